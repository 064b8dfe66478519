"""Marking lines as ON, OFF or close-up."""
