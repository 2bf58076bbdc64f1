"""The stages of build_wordlists.py."""
