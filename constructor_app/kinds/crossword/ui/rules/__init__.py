"""Fill rules, limits on slots and cells, and the search tree, in the window."""
