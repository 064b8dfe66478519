"""Everything that turns requests into candidates."""
