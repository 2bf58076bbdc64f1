"""The hive's file formats, one to a module."""

from collections.abc import Sequence

from constructor_app.core.kind import Format
from constructor_app.kinds.hive.formats import json_export, web_player
from constructor_app.kinds.hive.model import HivePuzzle

FORMATS: Sequence[Format[HivePuzzle]] = (json_export.FORMAT, web_player.FORMAT)
