"""What a player needs to plan a turn from a picture: where each of their units can go."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.display import Area
from hexwright_engine.model.preview import Draft, MoveRange
from hexwright_engine.model.reports import ReportSource
from hexwright_engine.model.state import REINFORCEMENTS, State, Unit
from hexwright_engine.ruleset import registry, reporting
from hexwright_engine.ruleset.views import counter_of
from hexwright_engine.text import _

_REACH_COLOUR, _OTHER_COLOUR, _RISK_COLOUR = "#38d9f5", "#b197fc", "#ffd43b"
_ATTACK_COLOUR = "#ff8cc6"


class UnitPlan(NamedTuple):
    """Where one unit can go, and what to beware of."""

    unit: Unit
    reach: dict[Cell, str]
    """Each cell where its move can end, with a short note: the facings, the cost or the odds."""
    main_reach: frozenset[Cell] = frozenset()
    """Those of them that a picture must show."""
    areas: tuple[Area, ...] = ()
    remark: str = ""
    """What the notes mean, or why it cannot move."""


def unit_plans(view: State, player: str = "") -> list[UnitPlan]:
    """Return a plan for each unit in play that the viewer, or this player of theirs, orders.

    A game that is over has none, and nor has a side that must first see another move.
    """
    if registry.rules_of(view).result(view):
        return []
    source, plans = ReportSource(view, [], player), []
    movement = registry.rules_of(view).movement
    if movement and not movement.is_time_to_plan(view, view.viewer):
        return []
    for unit in view.sorted_units():
        if not reporting.is_own(source, unit):
            continue
        counter = counter_of(view, unit)
        is_put_away = unit.tray not in ("", REINFORCEMENTS)
        if counter.style.destroyed or counter.style.absent or is_put_away:
            continue
        if movement and movement.applies_to(unit):
            try:
                plans.append(_plan(view, unit, movement.move_range(view, Draft.of(unit.id))))
            except IllegalOrder as error:
                if not unit.tray:
                    plans.append(UnitPlan(unit, {}, remark=error.message))
        elif not (movement or counter.fixed):
            plans.append(UnitPlan(unit, {}))
    return plans


def joint_areas(plans: list[UnitPlan]) -> list[Area]:
    """Return the plans' areas, with those of one kind made into one."""
    kinds: dict[Area, set[Cell]] = {}
    for area in (area for plan in plans for area in plan.areas):
        kinds.setdefault(replace(area, cells=frozenset()), set()).update(area.cells)
    return [replace(kind, cells=frozenset(cells)) for kind, cells in kinds.items()]


def _plan(view: State, unit: Unit, move_range: MoveRange) -> UnitPlan:
    movement = registry.rules_of(view).movement
    assert movement is not None
    usual, other = movement.reach_legends(view, unit)
    # Where sides hold cells, a blue outline or any tint would pass for a holding.
    colour = _RISK_COLOUR if view.owners else _REACH_COLOUR
    groups: dict[tuple[str, str], set[Cell]] = {}
    reach, main, remark = {}, set(), ""
    for cell, destination in sorted(move_range.destinations.items()):
        if destination.risk >= 1:
            continue
        if destination.hostile:
            group = _ATTACK_COLOUR, _("Can attack here")
        elif destination.risk:
            group = _RISK_COLOUR, _("Can move here, at a risk")
        else:
            group = (colour, usual) if destination.as_dialled else (_OTHER_COLOUR, other)
        groups.setdefault(group, set()).add(cell)
        if destination.as_dialled:
            main.add(cell)
        if facings := move_range.facings(cell):
            safest = [facing for facing, risk in facings.items() if risk <= destination.risk]
            reach[cell] = format_facings(safest, len(view.board.grid.directions))
            remark = _(
                "Order a lit hex, a facing and any attack from there. Numbers are the facings "
                "that it can end with: 6–2 means 6, 1 or 2. With no number, any will do."
            )
        else:  # Odds would give away the values that they are worked out from.
            hidden = destination.hostile and view.disclosure != "exact"
            reach[cell] = "" if hidden else destination.badge.strip("…")
            if reach[cell]:
                remark = remark or movement.badge_meaning(destination)
    areas = [
        Area(frozenset(cells), *group, filled=not view.owners) for group, cells in groups.items()
    ]
    aids = movement.planning_areas(view, unit, reach.keys())
    return UnitPlan(unit, reach, frozenset(main or reach), (*areas[::-1], *aids), remark)


def format_facings(facings: Collection[int], count: int) -> str:
    """Return facings as clockwise runs, like "6–2" for 6, 1 and 2; "" for all `count`."""
    runs = []
    for first in sorted(each for each in facings if (each - 2) % count + 1 not in facings):
        last = first
        while last % count + 1 in facings:
            last = last % count + 1
        runs.append(str(first) if first == last else f"{first}–{last}")
    return ",".join(runs)
