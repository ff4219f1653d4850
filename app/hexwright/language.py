"""Chooses the language of everything that users read."""

import gettext

import hexwright_resources
from hexwright_engine.text import use_catalogue

CATALOGUES = hexwright_resources.FOLDER / "translations"


def follow_system() -> None:
    use_catalogue(gettext.translation("hexwright", CATALOGUES, fallback=True))


def follow(tags: list[str]) -> None:
    """Use the first of these languages, such as "pt-BR", that has a catalogue."""
    names = [name for tag in tags for name in (tag.replace("-", "_"), tag.partition("-")[0])]
    use_catalogue(gettext.translation("hexwright", CATALOGUES, names, fallback=True))
