"""The file formats of Spelling Bees, one to a module."""

from collections.abc import Sequence

from constructor_app.core.kind import Format
from constructor_app.kinds.bees.formats import json_export, web_player
from constructor_app.kinds.bees.model import Bees

FORMATS: Sequence[Format[Bees]] = (json_export.FORMAT, web_player.FORMAT)
