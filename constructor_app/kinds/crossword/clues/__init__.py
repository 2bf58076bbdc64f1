"""Clues: checking, keeping, suggesting, rating and drafting them."""
