"""The current line: its source, its text and its candidates."""
