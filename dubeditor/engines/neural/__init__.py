"""Translation networks and their search. The only package that imports torch."""
