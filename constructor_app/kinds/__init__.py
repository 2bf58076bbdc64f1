"""The puzzle kinds, in the order of the start page."""

from typing import Any

from constructor_app.core.kind import Kind
from constructor_app.kinds.bees.kind import BEES
from constructor_app.kinds.crossword.kind import CROSSWORD
from constructor_app.kinds.hive.kind import HIVE
from constructor_app.kinds.wordle.kind import WORDLE

KINDS: tuple[Kind[Any], ...] = (CROSSWORD, BEES, HIVE, WORDLE)
