"""What every engine needs around its model: sentences in, sound candidates out."""
