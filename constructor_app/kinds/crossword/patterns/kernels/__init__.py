"""The compiled loops of the pattern designer."""
