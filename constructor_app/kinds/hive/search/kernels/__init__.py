"""The compiled loops. They have a folder to themselves because any change in it compiles them all again."""
