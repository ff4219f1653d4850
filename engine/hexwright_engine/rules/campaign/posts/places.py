"""Recognises the hexes that have names: special hexes, bases and notes on the map."""

import re
from collections.abc import Iterator, Sequence

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.state import State
from hexwright_engine.posts.name_matching import Name, name_parts, transliterate
from hexwright_engine.posts.tokenizer import Token

_MAX_NAME_WORDS = 3
"""A longer note is a remark, and not a name."""
_MIN_STEM_LENGTH, _MAX_STEM_CHANGE = 3, 3
_FINNISH_CASES = {
    "from": re.compile(r"\w{0,4}[sl]t[aä]"),
    "at": re.compile(r"\w{0,4}(ss|ll)[aä]"),
    "to": re.compile(r"\w{0,4}(lle|([aeiouäö])\2n|h[aeiouäö]n)"),
    "inflected": re.compile(r"\w{0,3}[aeiouäö](n|t?t?[aä])"),
}
"""The endings that show a role, with the letters of the stem that may change before them."""


def names_in(view: State) -> Iterator[Name]:
    """Yield the names of the sides, armies and places. A place's key is its label."""
    grid = view.board.grid
    for side in view.sides:
        yield from (Name("side", side.id, each) for each in (side.id, side.title))
    for player in view.players:
        yield from (Name("side", player.side, each) for each in (player.name, *player.aliases))
    places = [(grid.cell_at(note.points[0]), note.text) for note in view.board.notes.values()]
    for unit in view.units.values():
        name = unit.values.get("name", "")
        if unit.kind != "army":
            heading, colon, _text = unit.values.get("benefit", "").partition(":")
            places.append((unit.at, heading if colon else ""))
        elif not unit.id.startswith(f"{unit.side}-"):
            yield Name("unit", unit.id, unit.id)
        if name and unit.kind == "army":
            yield Name("unit", unit.id, name)
        elif name:
            yield Name("place", grid.name(unit.at), name)
    for cell, text in places:
        if cell in grid and 0 < len(text.split()) <= _MAX_NAME_WORDS:
            yield Name("place", grid.name(cell), text)


def locate_names(tokens: Sequence[Token], view: State) -> None:
    """Recognise inflected names, and give a hex to each token that names exactly one."""
    parts = [(name[:2], part) for name in names_in(view) for part in name_parts(name.spelling)]
    for token in (token for token in tokens if token.text.isalpha() and not token.cell):
        for name, part in parts:
            may_be_name = token.is_unknown or name in token.names or token.text.startswith(part)
            if may_be_name and (case := _finnish_case(transliterate(token.text), part)):
                token.names |= {name}
                token.tags = frozenset((case,))
    for token in tokens:
        cells: set[Cell] = {view.board.grid.cell(label) for label in token.keys_of("place")}
        cells |= {view.units[name].at for name in token.keys_of("unit")}
        is_other_word = token.keys_of("side") or token.means("verb", "build")
        if len(cells) == 1 and not token.cell and not is_other_word:
            token.cell = cells.pop()
            token.tags &= set(_FINNISH_CASES)


def _finnish_case(word: str, name: str) -> str:
    """Return the role that a word has as a form of the name: "Myllymäelle" is "to" Myllymäki."""
    stem = max(length for length in range(len(name) + 1) if word.startswith(name[:length]))
    if len(word) <= len(name) or stem <= _MIN_STEM_LENGTH - (len(name) > stem > 2):
        return ""
    if stem < len(name) - min(_MAX_STEM_CHANGE, len(name) // 2):
        return ""
    return next((case for case, end in _FINNISH_CASES.items() if end.fullmatch(word, stem - 1)), "")
