"""How much a published view tells of the other team's values."""

from hexwright_engine.model.disclosure import disclosure_of
from hexwright_engine.model.state import PUBLIC, Disclosure, State


def friendly_sides(view: State) -> set[str]:
    """Return the sides on the viewer's team; none for the GM, or a public that is on both."""
    sides = view.player_sides() if view.viewer == PUBLIC else [view.viewer]
    teams = {side.role == "enemy" for side in view.sides if side.id in sides}
    return {side.id for side in view.sides if teams == {side.role == "enemy"}}


def readers_team(view: State) -> set[str]:
    """Return the sides that a report is written for: the viewer's team, or else the players'."""
    return friendly_sides(view) or set(view.player_sides())


def disclosure_of_unit(view: State, name: str) -> Disclosure:
    """Return how much may be told of a unit's values. One that is out of sight is an enemy."""
    unit = view.units.get(name)
    return disclosure_of(view, unit.side if unit else "", friendly_sides(view))


def is_disclosed(view: State, name: str) -> bool:
    """Return whether a unit's exact values may be told."""
    return disclosure_of_unit(view, name) == "exact"
