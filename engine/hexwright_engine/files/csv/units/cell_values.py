"""Formats a value for a CSV cell, and parses the many ways in which people type one."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any
from unicodedata import normalize

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files.csv.units import schema
from hexwright_engine.model.fields import Field, quote_value
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import validation
from hexwright_engine.ruleset.notation import find_name
from hexwright_engine.ruleset.rosters import Term
from hexwright_engine.text import _

EMPTY_VALUE = "(none)"
"""The text for an empty list or text. An empty cell means the type's value, or the default."""

_YES = {"yes", "y", "true", "1", "x", "✓", "да", "истина", "kyllä", "tosi", "igen", "igaz"}
_NO = {"no", "n", "false", "0", "нет", "ложь", "ei", "epätosi", "nem", "hamis"}
_ITEM = re.compile(r'\s*(?:"((?:[^"]|"")*)"|([^;,\n]+))')
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]{1,2})?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_COUNT_LAST = re.compile(r"(?P<name>.+?)(\s*[:=×]|\s+[xх])\s*(?P<count>[0-9]{1,9})")
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,9})\s*(×|[xх]\s)\s*(?P<name>.+)")


def write(field: Field, value: Any, state: State) -> str | float:
    """Return a field's value as the contents of a cell."""
    if value in ("", [], {}):
        return EMPTY_VALUE
    match field.shape:
        case "bool":
            return "yes" if value else "no"
        case "cell":
            return state.board.grid.name((value[0], value[1]))
        case "cells":
            return _joined(map(state.board.grid.name, field.cells_in(value)))
        case "span" | "range" if isinstance(value, list):
            return f"{value[0]}..{value[1]}"  # A spreadsheet would make a date of 3-8.
        case "words" | "units" | "numbers":
            return _joined(map(str, value))
        case "matrix":
            return _joined(" ".join(map(str, row)) for row in value)
        case "counts":
            return _joined(f"{name}: {count}" for name, count in value.items())
        case "group":
            present = (each for each in field.fields if each.key in value)
            return _joined(f"{each.key}: {write(each, value[each.key], state)}" for each in present)
    return value if isinstance(value, int | float) else str(value)


def _joined(items: Iterable[str]) -> str:
    return "; ".join(
        '"' + item.replace('"', '""') + '"' if re.search('[;,"\n]', item) else item
        for item in items
    )


def read(field: Field, text: str, state: State) -> Any:
    """Parse a cell as a field's value, or raise InvalidValue."""
    return field.check(_parsed(field, "" if text.casefold() == EMPTY_VALUE else text, state))


def _parsed(field: Field, text: str, state: State) -> Any:
    match field.shape:
        case "int" | "facing" | "number":
            return _number(field, text)
        case "bool":
            return _yes_or_no(field, text)
        case "choice":
            return _choice(field, text)
        case "cell":
            return list(parse_cell(text, state))
        case "cells":
            return [list(parse_cell(item, state)) for item in _items(text)]
        case "side":
            return parse_side(text, state)
        case "span" | "range":
            ends = re.split(r"\s*(?:\.\.+|…|[-–—;]|,\s|\bto\b)\s*", text.strip("[]"))
            if len(ends) == 1 and field.shape == "range":
                return _number(field, text)
            if len(ends) != 2 or not all(ends):
                raise field.refusal(text, _("two numbers, like 2..8"))
            return [_number(field, end) for end in ends]
        case "words":
            return [_choice(field, item) for item in _items(text)]
        case "units":
            return [find_name(item, state.units) or item for item in _items(text)]
        case "numbers":
            return [_number(field, item) for item in _items(text)]
        case "matrix":
            return [[_number(field, each) for each in row.split()] for row in _items(text)]
        case "counts":
            return _counts(text, state.tables.get(field.table, {}))
        case "group":
            return _group(field, text, state)
    return text


def _items(text: str) -> list[str]:
    items = (inner.replace('""', '"') or bare.strip() for inner, bare in _ITEM.findall(text))
    return [item for item in items if item]


def _number(field: Field, text: str) -> float:
    bare = re.sub(r"(?<=[0-9])[\s'’](?=[0-9]{3}\b)", "", normalize("NFKC", text))
    # As accountants write what is below zero: (1), or 1-.
    bare = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", bare.replace("−", "-"))
    if field.high >= 1000 and _THOUSANDS.fullmatch(bare):
        message = _("{value} could be thousands or a fraction. Write it in digits alone.")
        raise InvalidValue(message.format(value=quote_value(text)))
    if not _NUMBER.fullmatch(bare := bare.replace(",", ".")):
        raise InvalidValue(_("{value} is not a number.").format(value=quote_value(text)))
    if math.isinf(number := float(bare)):
        raise InvalidValue(_("{value} is too large a number.").format(value=quote_value(text)))
    return int(number) if number.is_integer() else number


def _yes_or_no(field: Field, text: str) -> bool:
    if text.casefold() not in _YES | _NO:
        raise field.refusal(text, _("yes or no"))
    return text.casefold() in _YES


def _choice(field: Field, text: str) -> str:
    return (
        schema.match_title(text, {key: Term(name) for key, name in field.choices.items()}) or text
    )


def _counts(text: str, known: Mapping[str, object]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for item in _items(text):
        match = _COUNT_LAST.fullmatch(item) or _COUNT_FIRST.fullmatch(item)
        word, count = (match["name"], match["count"]) if match and item not in known else (item, 1)
        name = find_name(word, known) or word
        counts[name] = counts.get(name, 0) + int(count)
    return counts


def _group(field: Field, text: str, state: State) -> dict[str, Any]:
    inner, group = {each.key: each for each in field.fields}, {}
    for item in _items(text):
        word, _colon, value = item.replace("=", ":").partition(":")
        if (key := schema.match_title(word, schema.terms(field.fields))) is None:
            raise validation.unknown_name_error(
                _("“{word}” is not one of its values."), word, inner
            )
        group[key] = _parsed(inner[key], value.strip(), state)
    return group


def parse_cell(text: str, state: State) -> Cell:
    """Return the map's cell with this label, or raise InvalidValue."""
    grid = state.board.grid
    if text.isdecimal():  # A spreadsheet drops the zero from 0101.
        text = text.zfill(grid.labels.columns.width + grid.labels.rows.width)
    return grid.cell(text)


def parse_side(text: str, state: State) -> str:
    """Return the id of the side with this id or title, or "" for an empty text."""
    sides = {side.title: side.id for side in state.sides} | {s.id: s.id for s in state.sides}
    if text and (name := find_name(text, sides)):
        return sides[name]
    if text:
        raise validation.unknown_name_error(_("There is no side “{word}”."), text, sides)
    return ""
