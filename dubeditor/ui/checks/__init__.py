"""What is still wrong with the episode, and how it fits as a whole."""
