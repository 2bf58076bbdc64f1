"""Hives: seven letters, one of which every answer must use."""
