"""Crosswords: American, British blocked and barred."""
