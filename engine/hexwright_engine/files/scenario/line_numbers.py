"""Finds the line of a key in TOML text, which the parser does not report."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence

KeyPath = tuple[str | int, ...]

_PART = r"""(?:[\w-]+|"(?:[^"\\]|\\.)*"|'[^']*')"""
_KEY = rf"{_PART}(?:\s*\.\s*{_PART})*"
_HEADER = re.compile(rf"\s*(\[\[?)\s*({_KEY})\s*\]\]?\s*(?:#.*)?$")
_ASSIGNMENT = re.compile(rf"\s*({_KEY})\s*=")


def line_of(text: str, path: Sequence[str | int]) -> int | None:
    """Return the line of this key, or else of the nearest table or key that holds it."""
    lines = _index(text)
    holders = (tuple(path[:length]) for length in range(len(path), 0, -1))
    return next((lines[holder] for holder in holders if holder in lines), None)


def _index(text: str) -> dict[KeyPath, int]:
    lines: dict[KeyPath, int] = {}
    lengths: Counter[KeyPath] = Counter()
    table: KeyPath = ()
    in_long_string = False
    for number, line in enumerate(text.split("\n"), 1):
        path: KeyPath = ()
        if in_long_string:
            pass
        elif header := _HEADER.match(line):
            *outer, last = _parts(header[2])
            for part in outer:
                path = (*path, part)
                if path in lengths:
                    path = (*path, lengths[path] - 1)
            path = (*path, last)
            if header[1] == "[[":
                lengths[path] += 1
                path = (*path, lengths[path] - 1)
            table = path
        elif assignment := _ASSIGNMENT.match(line):
            path = (*table, *_parts(assignment[1]))
        for length in range(1, len(path) + 1):
            lines.setdefault(path[:length], number)
        in_long_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
    return lines


def _parts(key: str) -> list[str]:
    try:
        node = tomllib.loads(f"{key} = 0")
    except tomllib.TOMLDecodeError:
        return [key]
    parts = []
    while isinstance(node, dict):
        [(part, node)] = node.items()
        parts.append(part)
    return parts
