"""Chooses the language of everything that users read."""

import gettext
from pathlib import Path

import hexwright_resources
from hexwright_engine.text import use_catalogue

CATALOGUES = Path(hexwright_resources.__file__).with_name("translations")


def follow_system() -> None:
    use_catalogue(gettext.translation("hexwright", CATALOGUES, fallback=True))
