"""The sections of a map that can be CSV files, and their columns."""

import re
from collections.abc import Iterable, Mapping
from unicodedata import normalize

from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.rosters import Term, find_term
from hexwright_engine.text import N_, _

UNITS, TYPES = "units", "types"
"""The sections that every map has. Any other is a rule set's table, and has its key."""

_KIND = Term(N_("Kind"))
UNIT_COLUMNS = {
    "id": Term(N_("Id"), ("unit", "unit id")),
    "kind": _KIND,
    "type": Term(N_("Type"), ("unit type",)),
    "side": Term(N_("Side")),
    "player": Term(N_("Player")),
    "at": Term(N_("Cell"), ("hex", "square", "position", "location")),
    "tray": Term(N_("Tray")),
}
_TYPE_KEY_COLUMNS = {"type": UNIT_COLUMNS["type"], "kind": _KIND}


def section_titles(state: State) -> dict[str, str]:
    """Return the title of each section: those of the map's rules, and any other tables it has."""
    rules = registry.rules_of(state)
    keys = [*(table.key for table in rules.tables), *state.tables]
    own_dialog = rules.rosters.table.key if rules.rosters else None
    tables = (registry.tables(state.rules)[key] for key in keys if key != own_dialog)
    # A row is known by its name, and the one entry of a single table has none.
    titles = {table.key: _(table.label) for table in tables if not table.single}
    return {UNITS: _("Units on the map"), TYPES: _("Unit types"), **titles}


def key_columns(rules_id: str, section: str) -> Mapping[str, Term]:
    """Return the columns that come before the values. The first one names the row."""
    if section in (UNITS, TYPES):
        return UNIT_COLUMNS if section == UNITS else _TYPE_KEY_COLUMNS
    # The table's own name as a title shows which section the file holds.
    return {section: Term(registry.tables(rules_id)[section].label, (section.removesuffix("s"),))}


def fields_of(rules_id: str, section: str) -> list[Field]:
    """Return every field that a row of this section may have, whatever its kind."""
    if section in (UNITS, TYPES):
        return [field for kind in registry.kinds().values() for field in kind.fields]
    return list(registry.tables(rules_id)[section].fields)


def terms(fields: Iterable[Field]) -> dict[str, Term]:
    """Return the term by which a header names each field."""
    return {field.key: Term(field.label) for field in fields}


def match_title(title: str, among: Mapping[str, Term]) -> str | None:
    """Return the key that a column's title means, or None.

    Text in brackets is ignored if the whole title matches nothing.
    """
    title = normalize("NFKC", title)
    for words in (title, re.sub(r"\(.*\)", "", title)):
        if (key := _as_key(words)) in among:
            return key
        if key and (match := find_term(words, among)):
            return match
    return None


def _as_key(words: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", words.casefold()))
