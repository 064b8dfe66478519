"""Budgets, and ranking by meaning against fit."""
