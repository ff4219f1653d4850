"""Chooses the language of everything that users read."""

import gettext

import hexwright_resources
from hexwright_engine.text import use_catalogue

CATALOGUES = hexwright_resources.FOLDER / "translations"


def follow_system() -> None:
    use_catalogue(gettext.translation("hexwright", CATALOGUES, fallback=True))
