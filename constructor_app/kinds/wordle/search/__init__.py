"""The solver, the exact search and the maker of deduction puzzles."""
