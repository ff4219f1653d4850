"""What lies beside the map under any rules: charts, trays and the turn track."""

from msgspec import Struct

from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.unit_kinds import Table
from hexwright_engine.text import N_

CHARTS = Table("charts", N_("Charts"), (Field("picture", N_("Picture"), "picture", "", since=2),))
TRAYS = Table("trays", N_("Trays"), ())
"""The trays that are there even while they are empty."""
TABLES = CHARTS, TRAYS
"""The tables that every game has. They are no secret."""


class TurnBox(Struct, frozen=True):
    """One turn on the turn track."""

    turn: int
    name: str = ""
    notes: tuple[str, ...] = ()
    """What is special about it, such as its weather and who arrives."""


def charts_of(view: State) -> list[tuple[str, str]]:
    """Return the name and the picture's key of each chart that has a picture."""
    charts = ((name, CHARTS.entry(view, name)["picture"]) for name in CHARTS.names(view))
    return [(name, picture) for name, picture in charts if picture]


def trays_of(view: State) -> dict[str, list[Unit]]:
    """Return the units in each tray, by the tray's key."""
    trays: dict[str, list[Unit]] = {key: [] for key in TRAYS.names(view)}
    for unit in view.sorted_units():
        if unit.tray:
            trays.setdefault(unit.tray, []).append(unit)
    return trays
