"""Advice on a fill in the making, all of it proved by filling: suggestions, status, alternatives and repairs."""
