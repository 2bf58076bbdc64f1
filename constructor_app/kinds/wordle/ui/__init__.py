"""Wordle in the window and on paper."""
