"""What the window can be told to do, by which keys, and what carries it out."""
