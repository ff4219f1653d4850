"""The choice of language for the window, and for published reports and pictures. It loads no Qt."""

import gettext
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

import hexwright_resources
from hexwright_engine.text import set_catalogue, using_catalogue

CATALOGUES = hexwright_resources.FOLDER / "translations"
ENGLISH = "en"
NAMES = {ENGLISH: "English", "hu": "Magyar", "fi": "Suomi", "ru": "Русский"}
"""Each language's name for itself, so that it can be found in a window that one cannot read."""

_report_catalogue: gettext.NullTranslations | None = None


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    """Return a language's translations."""
    return gettext.translation("hexwright", CATALOGUES, [code], fallback=True)


def first_supported(tags: Iterable[str]) -> str:
    """Return the code of the first translated language among tags like "fi-FI" or "ru_RU.UTF-8".

    It is English if there is none.
    """
    codes = (tag.replace("_", "-").replace(".", "-").partition("-")[0].lower() for tag in tags)
    return next((code for code in codes if code in NAMES), ENGLISH)


def set_language(code: str) -> None:
    """Set the language of the window and of the commands' messages."""
    set_catalogue(catalogue(code))


def use_system_language() -> None:
    """Set the language from the environment's variables, in gettext's order."""
    named = filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
    set_language(first_supported(next(named, "").split(":")))


def set_report_language(code: str) -> None:
    """Set the language of reports and pictures. An empty code means the user's own language."""
    global _report_catalogue
    _report_catalogue = catalogue(code) if code else None


@contextmanager
def report_language() -> Iterator[None]:
    """Translate into the report language within this context, for text that players will read.

    Run no event loop inside it, or the window is translated into that language too.
    """
    with using_catalogue(_report_catalogue):
        yield
