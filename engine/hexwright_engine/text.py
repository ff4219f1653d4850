"""Translation, and small helpers for formatting text. The app uses these too."""

import difflib
import gettext
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

_catalogue: gettext.NullTranslations = gettext.NullTranslations()
_temporary_catalogue: ContextVar[gettext.NullTranslations | None] = ContextVar(
    "catalogue", default=None
)


def set_catalogue(catalogue: gettext.NullTranslations) -> None:
    """Set the translations that `_` and `ngettext` use."""
    global _catalogue
    _catalogue = catalogue


@contextmanager
def using_catalogue(catalogue: gettext.NullTranslations | None) -> Iterator[None]:
    """Use other translations within the block, on this thread only. None means the user's own."""
    token = _temporary_catalogue.set(catalogue)
    try:
        yield
    finally:
        _temporary_catalogue.reset(token)


def _(message: str) -> str:
    """Return the message in the current language."""
    # gettext answers the empty string with the catalogue's header.
    return (_temporary_catalogue.get() or _catalogue).gettext(message) if message else ""


def ngettext(one: str, many: str, count: int) -> str:
    """Return the singular or plural message for `count`, in the current language."""
    return (_temporary_catalogue.get() or _catalogue).ngettext(one, many, count)


def N_(message: str) -> str:
    """Mark a string in a table for translation; `_` translates it where it is shown."""
    return message


def suggest_nearest(word: str, known: Iterable[str]) -> str:
    """Return a sentence that names the known word nearest to a mistyped one, or ""."""
    by_casefold = {candidate.casefold(): candidate for candidate in known}
    nearest = difflib.get_close_matches(word.casefold(), by_casefold, n=1, cutoff=0)
    return (
        _("The nearest known one is “{word}”.").format(word=by_casefold[nearest[0]])
        if nearest
        else ""
    )


def join_sentences(*parts: str) -> str:
    """Join the non-empty parts with spaces."""
    return " ".join(part for part in parts if part)


def format_ranges(numbers: Iterable[int]) -> str:
    """Format numbers with their runs shortened: 1, 2, 3, 5 becomes "1–3, 5"."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(
        f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs
    )


def format_percent(chance: float) -> str:
    """Format a chance from 0 to 1 as a whole percentage. Only a certainty is 0% or 100%."""
    number = round(chance * 100)
    if 0 < round(chance, 9) < 1:  # A sum of chances may miss 1 by a rounding error.
        number = min(99, max(1, number))
    return _("{number}%").format(number=number)


class LocalisedNumber(float):
    """A number that is formatted with the language's decimal mark. Not for text that is parsed."""

    def __format__(self, form: str) -> str:
        whole, point, fraction = format(float(self), form).partition(".")
        # Translators: a decimal number, such as 1.5.
        return _("{whole}.{fraction}").format(whole=whole, fraction=fraction) if point else whole


def valid_unicode(text: str) -> str:
    """Replace any lone surrogates, which a file's name may have and a game cannot store."""
    return text.encode(errors="replace").decode()


def parse_digits(word: str) -> int | None:
    """Return the number that a word of digits says, or None if it is not one or is absurdly long.

    `int` raises ValueError beyond 4,300 digits.
    """
    return int(word) if word.isdecimal() and len(word) <= 100 else None


def fold_for_search(text: str) -> str:
    """Normalise a query or the text that it searches: ignore case, and the dots of Russian yo."""
    return text.casefold().replace("\N{CYRILLIC SMALL LETTER IO}", "\N{CYRILLIC SMALL LETTER IE}")


@lru_cache(maxsize=16384)
def natural_sort_key(name: str) -> tuple[tuple[str | int, ...], str]:
    """Return a sort key that puts M2 before M10."""
    parts = re.split(r"([0-9]{1,9})", name.casefold())
    return tuple(int(part) if index % 2 else part for index, part in enumerate(parts)), name
