"""The Spelling Bees editor."""
