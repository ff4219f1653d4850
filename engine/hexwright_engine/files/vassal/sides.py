"""Tells a module's sides, and whose each piece is, from the palette's groups."""

import re
from collections.abc import Iterable
from itertools import takewhile

from hexwright_engine.files.vassal.module import Module
from hexwright_engine.model.state import GM, PUBLIC, SIDE_COLOURS, Side

_MARKER_WORDS = re.compile(
    r"\b(markers?|marqueurs?|marcadores|info\w*|status|admin\w*|misc\w*|common|general|tracks?)\b",
    re.IGNORECASE,
)
_NOT_PLAYING = re.compile(
    r"\W*(solo|solitaire|referee|umpire|observer|moderator|both)\b.*", re.IGNORECASE
)


def is_marker_group(groups: tuple[str, ...]) -> bool:
    """Return whether a group, or the one that holds it, is named for markers."""
    return any(_MARKER_WORDS.search(name) for name in groups[-2:])


class Sides:
    """The module's own sides if the palette names them, or else the palette's main groups."""

    def __init__(self, module: Module) -> None:
        paths = list(dict.fromkeys(slot.groups for slot in module.palette))
        # The windows' own names come first, and may be all that tells the sides apart.
        self.groups = {path: _without_shared_start(path, paths) for path in paths}
        names = [name for name in module.sides if not _NOT_PLAYING.fullmatch(name)]
        named = {_named_in(path, names) for path in paths} - {""}
        if len(named) < 2:
            others = (self.groups[path] for path in paths if not _named_in(path, names))
            main = [
                *dict.fromkeys(each[0] for each in others if each and not is_marker_group(each))
            ]
            if len(named) + len(main) >= 2 and len(named) + len(main) <= len(SIDE_COLOURS):
                names = [*(name for name in names if name in named), *main]
        self._ids: dict[str, str] = {}
        for name in names:
            word = re.sub(r"\W+", "-", name.casefold()).strip("-") or "side"
            is_free = word not in (GM, PUBLIC, "done", *self._ids.values())
            self._ids.setdefault(name, word if is_free else f"{word}-{len(self._ids) + 1}")

    def all(self) -> tuple[Side, ...]:
        return tuple(Side(identifier, name) for name, identifier in self._ids.items())

    def named_in(self, texts: Iterable[str]) -> str:
        """Return the id of the first side that one of these texts names, or ""."""
        return self._ids.get(_named_in(texts, list(self._ids)), "")


def _without_shared_start(path: tuple[str, ...], paths: list[tuple[str, ...]]) -> tuple[str, ...]:
    """Return a group's path less what all the groups in its window share, but never nothing."""
    levels = zip(*(each for each in paths if each[:1] == path[:1]), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    return path[shared:] or path[-1:]


def _named_in(texts: Iterable[str], names: list[str]) -> str:
    longest_first = sorted(names, key=len, reverse=True)
    for text in map(str.casefold, texts):
        for name in longest_first:
            # “Germans” names the side “German”, but “Russia” does not name “US”.
            stem = name.casefold()
            stem = stem.removesuffix("s") if len(stem) > 3 else stem
            if stem in text and re.search(rf"(?<![^\W_]){re.escape(stem)}s?(?![^\W_])", text):
                return name
    return ""
