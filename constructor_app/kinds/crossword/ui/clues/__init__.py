"""The clue desk, and the dialogs behind it."""
