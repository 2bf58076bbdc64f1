"""Cellwright: a desktop studio for people who set word puzzles."""

__version__ = "0.1.0"
