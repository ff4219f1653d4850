"""Edits to the selected units."""

from hexwright_engine.model.selection import Selection
from hexwright_engine.model.state import UnitType
from hexwright_engine.ruleset.edits import selection_edits, table_edits
from support.games.builders import game


def test_a_type_that_names_a_unit_follows_its_renaming_and_its_deletion():
    session = game({"id": "P1", "side": "blue", "at": "C3"})
    escort = UnitType("aircraft", {"task": "escort", "task_units": ["P1"]})
    session.edit(table_edits.set_type(session.state, "Escort", escort))

    session.edit(selection_edits.rename(session.state, "P1", "P9"))
    assert session.state.types["Escort"].values["task_units"] == ["P9"]

    session.edit(selection_edits.delete(session.state, Selection.of("P9")))
    assert session.state.types["Escort"].values["task_units"] == []
