"""Making the stock of clues."""
