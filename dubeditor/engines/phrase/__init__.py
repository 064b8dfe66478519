"""Factored phrase-based translation (Hardmeier and Volk 2009), for a studio's own archive."""
