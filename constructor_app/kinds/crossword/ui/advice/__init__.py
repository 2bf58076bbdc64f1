"""The advice in the window: the status light, proven suggestions, alternatives and repairs."""
