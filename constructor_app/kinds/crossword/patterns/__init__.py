"""Designing patterns of blocks and bars, by simulated annealing around whatever entries are already placed."""
