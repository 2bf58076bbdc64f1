"""Wordle: rate a word, prove a strategy, and set a puzzle with one answer."""
