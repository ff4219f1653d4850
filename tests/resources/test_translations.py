"""Every shipped language says everything, with the right blanks to fill."""

import gettext
import runpy
import string
import tomllib
from functools import cache
from io import BytesIO

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

import hexwright_resources
from hexwright import language
from support.paths import CHECKOUT

SCRIPT = runpy.run_path(str(CHECKOUT / "resources" / "translate.py"))
TRANSLATED = sorted(language.NAMES.keys() - {language.ENGLISH})
PLURALS = {"fi": 2, "hu": 2, "ru": 3}
GLOSSARY = {
    "ru": "Удача, Пилотирование, Манёвренность, Ускорение, Потолок, Радар, Электронная борьба, "
    "Прочность, Дальность, Точность, Урон, Уклонение, Сваливание, БВБ, ЗРК, сектор обзора, Мастер",
    "fi": "tukikohta, puolustus, joukkojen tuotto, huoltoreitti, salakuuntelu, tiedustelu, "
    "sabotaasi, valloitus, huoltoreitin tuhoaminen, päämaja, ruutu, pelinjohtaja",
    "hu": "legális célpont, látótengely, fedezék, szomszédos, lopakodás, pontos lövés",
}
each_language = pytest.mark.parametrize("code", TRANSLATED)
source = cache(SCRIPT["extract_messages"])


@cache
def catalogue(code):
    with SCRIPT["po_file"](code).open("rb") as file:
        return read_po(file)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def blanks(text):
    try:
        return {part[1:] for part in string.Formatter().parse(text) if part[1] is not None}
    except ValueError:
        return {"a stray brace"}


def faults(wanted, found):
    for message in (each for each in wanted if each.id):
        english, own = forms(message.id), found.get(message.id)
        texts = forms(own.string or "") if own and forms(own.id) == english else [""]
        filled = list(map(blanks, texts))
        if not all(map(str.strip, texts)) or own.fuzzy:
            yield "missing", english[0]
        elif len(texts) != (found.num_plurals if message.pluralizable else 1):
            yield "plural forms", english[0]
        # The form for one may leave out what the English one does.
        elif filled[0] not in map(blanks, english) or any(
            each != blanks(english[-1]) for each in filled[1:]
        ):
            yield "placeholders", english[0]


def reference(code):
    files = sorted((hexwright_resources.FOLDER / "reference" / code).glob("*.toml"))
    return {path.name: tomllib.loads(path.read_text("utf-8")) for path in files}


def shape(value):
    """The keys and the lengths of lists, and whether each text says anything."""
    if isinstance(value, dict):
        return {key: shape(each) for key, each in value.items()}
    return list(map(shape, value)) if isinstance(value, list) else bool(value.strip())


def test_every_catalogue_is_on_offer():
    assert sorted(path.parent.name for path in language.CATALOGUES.glob("*/LC_*")) == TRANSLATED


@each_language
def test_no_message_is_missing_or_mismatched(code):
    assert catalogue(code).num_plurals == PLURALS[code]
    found = list(faults(source(), catalogue(code)))
    assert not found, f"{len(found)} to mend after resources/translate.py: {found[:10]}"


@pytest.mark.parametrize(
    ("english", "russian", "fault"),
    [
        ("Open", None, "missing"),
        ("Open", " ", "missing"),
        ("Wrote {file}.", "Записан {файл}.", "placeholders"),
        ("Wrote {file}.", "Записан {file.", "placeholders"),
        ("{bonus:+}", "{bonus}", "placeholders"),
        (("{n} hex", "{n} hexes"), ("{n} гекс", "{n} гекса"), "plural forms"),
        (("{n} hex", "{n} hexes"), ("{n} гекс", "{n} гекса", "гексов"), "placeholders"),
    ],
)
def test_each_kind_of_fault_is_found(english, russian, fault):
    wanted, found = Catalog(), Catalog("ru")
    wanted.add(english)
    if russian:
        found.add(english, russian)
    assert [kind for kind, _message in faults(wanted, found)] == [fault]


@each_language
def test_the_compiled_catalogue_is_up_to_date(code):
    def read(data):
        texts = gettext.GNUTranslations(BytesIO(data))._catalog
        return {key: text for key, text in texts.items() if key}

    write_mo(fresh := BytesIO(), catalogue(code))
    stale = read(SCRIPT["po_file"](code).with_suffix(".mo").read_bytes()) != read(fresh.getvalue())
    assert not stale, "run resources/translate.py"


@each_language
def test_the_rule_reference_has_the_same_rules_and_rulings(code):
    assert catalogue(code)["reference/en"].string == f"reference/{code}"
    assert shape(reference(code)) == shape(reference("en"))


@pytest.mark.parametrize("code", GLOSSARY)
def test_each_game_has_its_players_own_terms(code):
    texts = [text for message in catalogue(code) for text in forms(message.string)]
    said = " ".join(f"{texts} {reference(code)}".replace("\\n", " ").split()).casefold()
    assert [term for term in GLOSSARY[code].split(", ") if term.casefold() not in said] == []
