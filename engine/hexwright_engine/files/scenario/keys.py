"""The keys of a scenario that every game shares. Rule sets describe those of their units."""

from collections.abc import Iterable
from typing import Any, get_args

from hexwright_engine.board.grid import GRID_KINDS, MAX_CELLS_ACROSS
from hexwright_engine.board.labels import (
    MAX_LABEL_NUMBER,
    LabelLetters,
    LabelPattern,
    LabelSeparator,
    LabelStyle,
)
from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import CONTROLS, ROLES, SEATINGS


def _choice(key: str, *choices: str, since: int = 1) -> Field:
    return Field(key, "", "choice", choices=dict.fromkeys(choices, ""), since=since)


def _text(key: str) -> Field:
    return Field(key, "", "text")


def _flag(key: str) -> Field:
    return Field(key, "", "bool")


_COLOUR = Field("colour", "", "colour")
_HEIGHT = Field("height", "", high=99)

TOP = (
    Field("format", "", low=1, high=10**9),
    _text("title"),
    _choice("seating", *SEATINGS),
    Field("seed", "", low=-(2**63), high=2**63 - 1),
    Field("turn", "", low=1, high=10**6),
)
TOP_TABLES = (
    "rules", "options", "grid", "image", "terrain", "terrain_types", "sides", "players", "types",
    "roads", "walls", "notes", "earth", "heights", "game", "terrain_marks", "hexside_types",
    "hexsides",
)  # fmt: skip
GRID = (
    _choice("kind", *GRID_KINDS),
    Field("columns", "", low=1, high=MAX_CELLS_ACROSS),
    Field("rows", "", low=1, high=MAX_CELLS_ACROSS),
    _choice("stagger", "even", "odd"),
    Field("rotation", "", "number", low=-45, high=45),
    Field("skew", "", "number", low=-45, high=45),
    _choice("label_style", *get_args(LabelStyle)),
    _choice("label_order", "column-row", "row-column"),
    _choice("columns_run", "right", "left"),
    _choice("rows_run", "down", "up"),
    Field("label_digits", "", low=2, high=5),
    _choice("label_separator", *get_args(LabelSeparator), since=2),
    _choice("label_letters", *get_args(LabelLetters), since=2),
    _choice("label_pattern", *get_args(LabelPattern), since=2),
    Field("label_signed", "", "bool", since=2),
    _flag("cell_labels"),
    _COLOUR,
    Field("opacity", "", "number", high=1),
    Field("scale", "", "number", high=10**6),
    _text("unit"),
)
GRID_PAIRS = (
    *(
        Field(key, "", "numbers", (0, 0), low=-MAX_LABEL_NUMBER, high=MAX_LABEL_NUMBER)
        for key in ("corner", "label_start")
    ),
    Field("label_widths", "", "numbers", (0, 0), high=5, since=2),
)
OVERLAY = (_text("file"), *(Field(key, "", low=-(10**8), high=10**8) for key in ("left", "top")))
IMAGE = (
    _text("file"),
    Field("stretch", "", "number", low=0.0001, high=10000),
    *(Field(key, "", "bool", since=2) for key in ("dim", "grey")),
    Field("credit", "", "text", since=2),
)
TERRAIN = (
    _COLOUR,
    Field("cost", "", "number", low=0.1, high=999),
    _flag("passable"),
    _flag("blocks_sight"),
    _HEIGHT,
    Field("class_cost", "", "amounts", low=0.1, high=999, since=2),
    Field("stops", "", "bool", since=2),
    Field("shift", "", low=-20, high=20, since=2),
    Field("defence_factor", "", "number", low=0.1, high=99, since=2),
)
HEXSIDE_TYPE = (
    Field("colour", "", "colour", since=2),
    Field("cost", "", "number", since=2),
    *(
        Field(key, "", "bool", since=2)
        for key in ("passable", "takes_all", "blocks_zones", "one_way")
    ),
    Field("shift", "", low=-20, high=20, since=2),
    Field("attack_factor", "", "number", high=99, since=2),
)
SIDE = (
    _text("id"),
    _text("name"),
    _COLOUR,
    _choice("role", *ROLES),
    _choice("control", *CONTROLS),
    _text("briefing"),
    Field("hints", "", "words"),
)
PLAYER = (
    _text("name"),
    _text("side"),
    _COLOUR,
    Field("aliases", "", "words"),
    Field("units", "", "words"),
)
UNIT = (
    _text("id"),
    _text("side"),
    _text("type"),
    _text("kind"),
    Field("tray", "", "text", since=2),
    Field("stack_order", "", high=1_000_000, since=2),
)
ROAD = (_text("side"),)
WALL = (_flag("door"), _flag("open"), _HEIGHT, Field("window", "", "bool", since=2))
NOTE = (_text("text"), _COLOUR, Field("size", "", "number", low=0.05, high=20), _flag("gm_only"))


def non_default_values(struct: Any, default: Any, fields: Iterable[Field]) -> dict[str, Any]:
    """Return a struct's values under these fields' keys, where they differ from the default's."""
    values = {field.key: getattr(struct, field.key) for field in fields}
    return {key: value for key, value in values.items() if value != getattr(default, key)}
