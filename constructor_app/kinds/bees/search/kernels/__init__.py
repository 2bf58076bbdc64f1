"""The compiled inner loops. Sets of cells are bit masks throughout."""
