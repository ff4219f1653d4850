"""Chooses the language of the window, and of what is published. No Qt here."""

import gettext
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import hexwright_resources
from hexwright_engine.text import set_catalogue, using_catalogue

CATALOGUES = hexwright_resources.FOLDER / "translations"
ENGLISH = "en"
NAMES = {ENGLISH: "English", "hu": "Magyar", "fi": "Suomi", "ru": "Русский"}
"""Each in its own language, so that it can be found in a window that one cannot read."""

_report_catalogue: gettext.NullTranslations | None = None


def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("hexwright", CATALOGUES, [code], fallback=True)


def first_supported(tags: Iterable[str]) -> str:
    """Of the like of "fi-FI" or "ru_RU.UTF-8", best liked first."""
    codes = (tag.replace("_", "-").replace(".", "-").partition("-")[0].lower() for tag in tags)
    return next((code for code in codes if code in NAMES), ENGLISH)


def set_language(code: str) -> None:
    set_catalogue(_catalogue(code))


def use_system_language() -> None:
    """As the environment names it, in gettext's order."""
    named = filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
    set_language(first_supported(next(named, "").split(":")))


def set_report_language(code: str) -> None:
    """Empty for the user's own language."""
    global _reports
    _report_catalogue = _catalogue(code) if code else None


@contextmanager
def report_language() -> Iterator[None]:
    """For whatever the players will read. Run no event loop in it, or the window speaks it too."""
    with using_catalogue(_report_catalogue):
        yield
