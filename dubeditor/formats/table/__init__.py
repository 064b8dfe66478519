"""The steps of reading a dialogue list: its rows, what its columns hold, and its times."""
