"""Updates the message catalogues from the source, and compiles them.

python resources/translate.py        every language there is
python resources/translate.py pl     the same, after starting a catalogue for Polish
"""

import sys
import tomllib
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

CHECKOUT = Path(__file__).resolve().parent.parent
FOLDER = CHECKOUT / "resources" / "hexwright_resources" / "translations"
_KEYWORDS = {**DEFAULT_KEYWORDS, "N_": None}
_SOURCE_KINDS = {".py": "python", ".js": "javascript"}
_JS = {"jsx": False, "parse_template_string": True}
_HEADER = "# Hexwright's texts. The translation is model-made."


def extract_messages() -> Catalog:
    """Return a catalogue of every translatable string in the source, and the samples' titles."""
    catalogue = Catalog(project="Hexwright")
    files = (path for top in ("app", "engine") for path in (CHECKOUT / top).rglob("*.*"))
    sources = (path for path in files if path.suffix in _SOURCE_KINDS)
    for path in sorted(sources):
        location = path.relative_to(CHECKOUT).as_posix()
        kind = _SOURCE_KINDS[path.suffix]
        for line, message, _comments, context in extract_from_file(kind, path, _KEYWORDS, (), _JS):
            catalogue.add(message, locations=[(location, line)], context=context)
    for path in sorted((CHECKOUT / "maps" / "hexwright_maps").glob("*.toml")):
        title = tomllib.loads(path.read_text("utf-8"))["title"]  # The start page shows it.
        catalogue.add(title, locations=[(path.relative_to(CHECKOUT).as_posix(), 1)])
    return catalogue


def po_file(language: str) -> Path:
    return FOLDER / language / "LC_MESSAGES" / "hexwright.po"


def update(language: str, template: Catalog) -> int:
    """Update and compile a language's catalogue. Return how many messages are untranslated."""
    path = po_file(language)
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file, locale=language)
    else:
        path.parent.mkdir(parents=True)
        catalogue = Catalog(language, project="Hexwright", header_comment=_HEADER, fuzzy=False)
        catalogue.last_translator = catalogue.language_team = "Hexwright"
        catalogue.msgid_bugs_address = catalogue.version = "-"
        catalogue.revision_date = catalogue.creation_date
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)
    texts = (each.string if each.pluralizable else [each.string] for each in catalogue)
    return sum(not all(forms or [""]) for forms in texts)


if __name__ == "__main__":
    template = extract_messages()
    for name in sorted({*sys.argv[1:], *(each.parent.name for each in FOLDER.glob("*/LC_*"))}):
        print(f"{name}: {update(name, template)} of {len(template)} messages to translate")
