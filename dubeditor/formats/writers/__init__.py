"""One module for each format that is delivered. Each returns the bytes of a file."""
