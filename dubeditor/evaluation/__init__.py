"""Scores of a translation's meaning and fit, and whether two systems really differ."""
