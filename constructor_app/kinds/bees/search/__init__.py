"""Finding the pairs that fit a board, the layouts of a pair, and the boards for a pair."""
