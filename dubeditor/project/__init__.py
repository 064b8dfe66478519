"""The .dub file."""
