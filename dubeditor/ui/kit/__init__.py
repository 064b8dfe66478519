"""Building blocks that know no project."""
