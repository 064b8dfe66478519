"""A studio's translations as training text."""
