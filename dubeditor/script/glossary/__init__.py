"""Names and terms that a show always translates the same way."""
