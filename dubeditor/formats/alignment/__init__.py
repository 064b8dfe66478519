"""Files that give the time of each word."""
