"""Reading, layering, scoring and searching word lists. Nothing here imports Qt or knows a puzzle."""
