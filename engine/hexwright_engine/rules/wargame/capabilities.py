"""The optional parts of the rule set interface that a wargame has."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.cards import Card
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.display import Area
from hexwright_engine.model.events import Event
from hexwright_engine.model.fields import Field
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.overviews import Overview, SupplyOverlay
from hexwright_engine.model.preview import Attack, Destination, Draft, MoveRange, Odds
from hexwright_engine.model.reports import ReportSection, ReportSource
from hexwright_engine.model.results import Casualty, Goal
from hexwright_engine.model.state import ELIMINATED, REINFORCEMENTS, State, Unit
from hexwright_engine.rules.wargame import (
    attack_preview,
    cards,
    combat,
    decisions,
    move_preview,
    orders,
    overlays,
    report,
    secrets,
    standings,
    turn,
)
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.turn_state import Advance, TurnState
from hexwright_engine.rules.wargame.unit_kinds import FORMATION, formation_of
from hexwright_engine.ruleset.capabilities import (
    Bots,
    Combat,
    CombatOdds,
    Detection,
    GmActions,
    Goals,
    Movement,
    Overviews,
    Reports,
    Supply,
    UnitActions,
)
from hexwright_engine.ruleset.gm_orders import REASON
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_, _

_ATTACK_RULINGS = (
    Field("shift", N_("Columns to shift"), default=0, low=-20, high=20),
    Field("modifier", N_("Modifier"), default=0, low=-20, high=20),
    Field("overruled", N_("Result, in place of the table's"), "text", ""),
    REASON,
)


class FormationActions(UnitActions):
    """A formation's card, and its orders that need no gesture."""

    def facts(self, view: State, unit: Unit) -> list[Message]:
        return cards.facts(Position(view), unit) if unit.kind == FORMATION.id else []

    def card(self, view: State, unit: Unit) -> Card | None:
        return cards.card(view, unit) if unit.kind == FORMATION.id else None

    def alerts(self, view: State, unit: Unit) -> list[Message]:
        return list(cards.alerts(Position(view), unit)) if unit.kind == FORMATION.id else []

    def choices(self, view: State, unit: Unit) -> list[Choice]:
        return decisions.unit_choices(view, unit)

    def check_can_order(self, view: State, unit: Unit) -> None:
        if unit.kind != FORMATION.id:
            return
        turn_state, position = TurnState.of(view), Position(view)
        if turn_state.winners is not None:
            raise IllegalOrder(_("The game is over."), rule="W18")
        if turn_state.queue and not isinstance(turn_state.queue[0], Advance):
            raise turn.waiting_refusal(view, turn_state.queue[0])
        is_waiting = unit.tray == REINFORCEMENTS
        formation = position.formation(unit.id) if is_waiting else position.on_map(unit.id)
        if position.options.enforce != "advise":
            orders.check_has_arrived(view, formation)
            orders.check_may_act(view, turn_state, turn_state.current_phase(view).kind, [formation])


class FormationMovement(Movement):
    """A formation or a stack goes by the cheapest way through its waypoints (W6)."""

    def applies_to(self, unit: Unit) -> bool:
        return unit.kind == FORMATION.id

    def move_range(self, view: State, draft: Draft) -> MoveRange:
        move_preview.check_can_move(view, draft)
        return move_preview.reach_of(view, draft)

    def list_moves(self, view: State, unit: str) -> list[dict[str, Any]]:
        routes = move_preview.reach_of(view, Draft.of(unit)).routes
        costs = {cell: routes[cell].cost for cell in sorted(routes)}
        return [
            {"to": view.board.grid.name(cell), "cost": int(cost) if cost == int(cost) else cost}
            for cell, cost in costs.items()
        ]

    def is_time_to_plan(self, view: State, side: str) -> bool:
        return TurnState.of(view).side_to_play(view) == side

    def badge_meaning(self, destination: Destination) -> str:
        return _("A number is what the move to that hex costs.")

    def planning_areas(self, view: State, unit: Unit, reach: Collection[Cell]) -> list[Area]:
        return overlays.enemy_zones(Position(view, unseen_by=unit.side), unit.side)


class FormationCombat(Combat, CombatOdds):
    """Any formations attack a hex together (W9)."""

    def attacks(
        self, view: State, attackers: Sequence[Unit], *, as_ordered: bool = True
    ) -> list[Attack]:
        return attack_preview.attacks(view, attackers, now=as_ordered)

    def ranges(self, view: State, unit: Unit) -> list[Area]:
        if unit.kind != FORMATION.id or unit.tray or (reach := formation_of(view, unit).range) == 1:
            return []
        cells = frozenset(view.board.grid.within(unit.at, reach))
        return [Area(cells, view.side_colour(unit.side), _("Range"))]

    def best_attacks(self, view: State) -> list[Odds]:
        return attack_preview.best_attacks(view)

    def odds(self, view: State, cell: Cell, attackers: Sequence[str]) -> Odds:
        return attack_preview.odds(view, cell, attackers)


class Fog(Detection):
    """Fog, and hidden formations (W17)."""

    def visible_units(self, state: State, viewer: str) -> Mapping[str, Unit]:
        return secrets.visible_units(state, viewer)


class WargameSupply(Supply):
    """Paths to a side's sources (W15)."""

    def list_lines(self, view: State, side: str) -> dict[str, Any]:
        cells = overlays.supplied_cells(Position(view, unseen_by=side), side)
        return {
            view.board.grid.name(cell): {"distance": cells[cell], "turns": 0}
            for cell in sorted(cells)
        }

    def overlay(self, view: State, side: str) -> SupplyOverlay:
        return overlays.SupplyMap(view, side)


class WargameGoals(Goals):
    """The places and exits that give points (W18)."""

    def goals(self, view: State) -> list[Goal]:
        return standings.goals(view)


class WargameOverviews(Overviews):
    """The points, and the combat table."""

    titles: Mapping[str, str] = {"points": N_("Points"), "combat": N_("Combat table")}
    shown_first = False

    def overview(self, view: State, key: str) -> Overview:
        return (
            standings.points_overview(view) if key == "points" else standings.combat_overview(view)
        )

    def is_urgent(self, view: State, key: str) -> bool:
        return False


class WargameReports(Reports):
    """A report with an entry for each combat and each formation."""

    def sections(self, source: ReportSource) -> list[ReportSection]:
        return report.sections(source)

    def how_to_order(self, source: ReportSource) -> list[str]:
        return report.how_to_order()


class WargameGmActions(GmActions):
    """Shifts, modifiers, overruled results and eliminations (W19)."""

    settings = ("enforce",)
    answer_verbs = tuple(combat.ANSWERS)

    def choices(self, view: State, unit: Unit | None, cell: Cell | None) -> list[Choice]:
        offered = []
        if unit and unit.kind == FORMATION.id and not unit.tray:
            label = _("Eliminate {unit}…").format(unit=unit_name(view, unit))
            offered.append(Choice(label, make_order("gm-eliminate", unit=unit.id), asks=(REASON,)))
            try:
                order = attack_preview.odds(view, unit.at, ()).order
            except IllegalOrder:
                return offered
            if order:
                label = _("Attack {cell} with a ruling…").format(cell=view.board.grid.name(unit.at))
                offered.append(Choice(label, order, asks=_ATTACK_RULINGS))
        return offered


class WargameBots(Bots):
    """Bots play any side that the game runs."""

    def casualties(self, start: State, events: list[Event], end: State) -> list[Casualty]:
        return [
            Casualty(unit.side, unit.at, (unit.id,))
            for unit in end.sorted_units()
            if unit.tray == ELIMINATED and start.units[unit.id].tray != ELIMINATED
        ]
