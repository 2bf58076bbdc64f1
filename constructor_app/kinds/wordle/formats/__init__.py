"""Wordle's file formats, one to a module."""

from collections.abc import Sequence

from constructor_app.core.kind import Format
from constructor_app.kinds.wordle.formats import json_export, web_player
from constructor_app.kinds.wordle.model import WordlePuzzle

FORMATS: Sequence[Format[WordlePuzzle]] = (json_export.FORMAT, web_player.FORMAT)
