"""Retiming, splitting and merging utterances."""
