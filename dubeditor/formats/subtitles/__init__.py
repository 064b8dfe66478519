"""Subtitles and dubbing scripts, one module a format."""
