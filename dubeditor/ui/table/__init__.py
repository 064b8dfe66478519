"""The table of all lines."""
