"""Spelling Bees: two answers, each a path through every cell, with a bee for a different letter in each."""
