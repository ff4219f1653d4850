"""Small campaigns for tests. Hexes are written in one string, and armies like "C3:2 C4:1"."""

from hexwright_engine.model.state import GM
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.ruleset.views import values_of
from support.games.builders import game, play

HQS = {"blue": "A1", "red": "I9", "green": "A9"}


def _numbered(text, default):
    pairs = (word.partition(":") for word in text.split())
    return {cell: int(number or default) for cell, _colon, number in pairs}


def campaign(armies, *, holds=None, bases=None, roads=None, hqs=None, grid=None, **keys):
    """Return a campaign on 9 × 9 hexes.

    The arguments are by side, with "" for white. A base's number is its defences.
    """

    def of(side):
        return {"side": side} if side else {}

    holds, hqs = holds or {}, HQS | (hqs or {})
    sides = [
        {"id": side, "hq": hqs[side], "holds": holds.get(side, "").split()}
        for side in dict.fromkeys(["blue", "red", *armies])
    ]
    units = [
        {"side": side, "at": at, "size": size}
        for side, text in armies.items()
        for at, size in _numbered(text, 1).items()
    ]
    keys["bases"] = [
        {"at": at, "defences": defences, **of(side)}
        for side, text in (bases or {}).items()
        for at, defences in _numbered(text, 0).items()
    ]
    keys["roads"] = [
        {"cells": chain.split(), **of(side)}
        for side, text in (roads or {}).items()
        for chain in text.split(",")
    ]
    grid = {"columns": 9, "rows": 9, **(grid or {})}
    return game(*units, rules="campaign", grid=grid, sides=sides, **keys)


def front(blue=2, red=2, **keys):
    """Return a campaign in which blue in E4 faces red in E5, which can fall back to E6."""
    keys.setdefault("holds", {"red": "E5 E6"})
    return campaign({"blue": f"E4:{blue}", "red": f"E5:{red}" if red else "H8"}, **keys)


def turn(session, *lines):
    """Give the orders and close them, with the sides in their listed order. Return the report."""
    sides = " ".join(side.id for side in session.state.sides)
    return " ".join(play(session, f"gm order {sides}", *lines, "done gm"))


def cell(session, name):
    return session.state.board.grid.cell(name)


def armies(session, side):
    """Return a side's armies, written like "C3:2 C4:1"."""
    state = session.state
    own_armies = sorted(
        (u.at, u) for u in state.units.values() if (u.kind, u.side) == ("army", side)
    )
    name = state.board.grid.name
    return " ".join(f"{name(at)}:{values_of(state, army)['size']}" for at, army in own_armies)


def owner(session, name):
    return session.state.owners.get(cell(session, name))


def base(session, name):
    """Return the side and the defences of the base in a hex, or None."""
    context, at = CampaignContext(session.state), cell(session, name)
    return (unit := context.base(at)) and (unit.side, context.defences(at))


def road(session, one, other):
    return session.state.board.roads.get(tuple(sorted((cell(session, one), cell(session, other)))))


def planned(session, line):
    """Return the step that this order would add to its side's plan."""
    side = session.order(line).side
    step = TurnPlan(session.state, side).steps[-1]
    session.undo()
    return step


def cost(session, line):
    return planned(session, line).price.ap


def chance(session, line):
    return planned(session, line).odds.chance


def supply(session, side="blue"):
    """Return the length of each supplied hex's supply line."""
    lines = session.rules.supply.list_lines(session.state, side)
    return {name: line["distance"] for name, line in lines.items()}


def awaited(session, viewer=GM):
    """Return who the game waits for, as the viewer knows it."""
    return [decision.who for decision in session.rules.decisions(session.view(viewer))]


def overview_text(session, key, viewer=GM):
    rows = session.rules.overviews.overview(session.view(viewer), key).rows
    return "\n".join(text for r in rows for text in (r.heading, *(e.text for e in r.messages)))
