"""The optional parts of the rule set interface that air combat has."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.cards import Card
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.display import Area
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order
from hexwright_engine.model.overviews import Overview
from hexwright_engine.model.preview import Attack, Draft, MoveRange
from hexwright_engine.model.reports import ReportSection, ReportSource
from hexwright_engine.model.results import Goal
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.air import (
    attack_preview,
    cards,
    choices,
    deployment,
    detection,
    gm_orders,
    goals,
    order_guide,
    orders,
    partial_results,
    planning,
    report,
    unit_facts,
)
from hexwright_engine.rules.air.goal_text import goal_progress_text
from hexwright_engine.rules.air.move_preview import FlightPreview
from hexwright_engine.rules.air.move_rules import PossibleMoves
from hexwright_engine.rules.air.options import GM_SETTINGS
from hexwright_engine.rules.air.pilots import overview, transfer
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.ruleset.capabilities import (
    CarryOver,
    Combat,
    Detection,
    GmActions,
    Goals,
    Movement,
    Overviews,
    Reports,
    UnitActions,
)
from hexwright_engine.text import N_, _


class AirUnitActions(UnitActions):
    """An aircraft's or an AA unit's facts and orders."""

    def facts(self, view: State, unit: Unit) -> list[Message]:
        return unit_facts.unit_facts(view, unit)

    def alerts(self, view: State, unit: Unit) -> list[Message]:
        return unit_facts.unit_alerts(view, unit)

    def summary(self, view: State, unit: Unit) -> list[Message]:
        if unit.kind == "aircraft":
            return unit_facts.unit_condition(view, unit)
        return super().summary(view, unit)

    def card(self, view: State, unit: Unit) -> Card | None:
        return cards.card(view, unit)

    def choices(self, view: State, unit: Unit) -> list[Choice]:
        return choices.unit_choices(view, unit)

    def pending_orders(self, view: State, unit: Unit) -> list[Order]:
        return TurnState.of(view).orders_of(unit.id)

    def check_can_order(self, view: State, unit: Unit) -> None:
        if not deployment.is_placeable(unit):
            orders.check_turn(view, TurnState.of(view), unit)


class AirGmActions(GmActions):
    """The GM's rulings, and the answers to the game's questions."""

    settings = GM_SETTINGS
    answer_verbs = gm_orders.ANSWER_VERBS

    def choices(self, view: State, unit: Unit | None, cell: Cell | None) -> list[Choice]:
        return choices.gm_choices(view, unit, cell)

    def drag_choice(self, view: State, unit: Unit, cell: Cell) -> Choice | None:
        plane = partial_results.aircraft_in_question(view, TurnState.of(view))
        return partial_results.choice(view, plane, cell) if plane and plane.id == unit.id else None


class AirMovement(Movement):
    """Flight, and the placing of AA before the first turn."""

    def applies_to(self, unit: Unit) -> bool:
        return unit.kind == "aircraft" or deployment.is_placeable(unit)

    def move_range(self, view: State, draft: Draft) -> MoveRange:
        if deployment.is_placeable(unit := view.units[draft.unit]):
            return deployment.AAPlacement(view, unit)
        return FlightPreview(
            view, orders.require_movable(view, TurnState.of(view), draft.unit), draft
        )

    def list_moves(self, view: State, unit: str) -> list[dict[str, Any]]:
        aircraft = orders.require_movable(view, TurnState.of(view), unit)
        return [
            {"to": view.board.grid.name(cell), "facing": facing, "altitude": altitude}
            for cell, facing, altitude in sorted(
                PossibleMoves(view, aircraft, aircraft.speed).survivable_ends()
            )
        ]

    def reach_legends(self, view: State, unit: Unit) -> tuple[str, str]:
        if unit.kind != "aircraft":
            return super().reach_legends(view, unit)
        altitude = KINDS[unit.kind].values(view, unit)["altitude"]
        level = _("Can fly here at altitude {altitude}").format(altitude=altitude)
        return level, _("Only at another altitude")

    def planning_areas(self, view: State, unit: Unit, reach: Collection[Cell]) -> list[Area]:
        return planning.planning_areas(view, unit)


class AirCombat(Combat):
    """Each unit attacks alone, from where its move ends."""

    follows_move = True

    def attacks(
        self, view: State, attackers: Sequence[Unit], *, as_ordered: bool = True
    ) -> list[Attack]:
        return [
            attack
            for unit in attackers
            for attack in attack_preview.attacks_of(view, unit, as_ordered=as_ordered)
        ]

    def ranges(self, view: State, unit: Unit) -> list[Area]:
        return attack_preview.ranges_of(view, unit)


class AirDetection(Detection):
    """A side knows only the enemies that it has found (A34)."""

    def visible_units(self, state: State, viewer: str) -> Mapping[str, Unit]:
        return detection.known_units(state, viewer)


class AirGoals(Goals):
    """The mission's goals (A6)."""

    def goals(self, view: State) -> list[Goal]:
        decided = TurnState.of(view).goals
        return [
            Goal(goal.side, goal_progress_text(view, goal), decided.get(goal.name, "open"))
            for goal in goals.goals_of(view)
        ]


class AirReports(Reports):
    """A report with an entry for each unit."""

    def sections(self, source: ReportSource) -> list[ReportSection]:
        return report.sections(source)

    def how_to_order(self, source: ReportSource) -> list[str]:
        return order_guide.paragraphs(source)


class PilotOverviews(Overviews):
    """The named pilots' records (A38)."""

    titles: Mapping[str, str] = {"pilots": N_("Pilots")}
    shown_first = False

    def overview(self, view: State, key: str) -> Overview:
        return overview.pilots_overview(view)


class PilotCarryOver(CarryOver):
    """Named pilots go on from one mission to the next (A38)."""

    label = N_("Bring in the pilots of an &earlier game…")

    def carry_over(self, state: State, earlier: State) -> Edit:
        return transfer.import_pilots(state, earlier)
