"""The optional parts of the rule set interface that the campaign has."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder, MalformedOrder
from hexwright_engine.model.cards import Card
from hexwright_engine.model.decisions import Choice, Decision
from hexwright_engine.model.display import Area
from hexwright_engine.model.events import Event
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.overviews import Overview, SupplyOverlay
from hexwright_engine.model.preview import Attack, Destination, Draft, MoveRange
from hexwright_engine.model.reports import ReportSection, ReportSource, TurnReport
from hexwright_engine.model.results import Casualty
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.campaign import (
    battle_sheets,
    cards,
    casualties,
    choices,
    engagements,
    move_preview,
    orders,
    report,
)
from hexwright_engine.rules.campaign.battle_overview import preview_result, result_choice
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.options import GM_SETTINGS
from hexwright_engine.rules.campaign.overviews import TITLES, build_overview
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.supply import SupplyNetwork
from hexwright_engine.rules.campaign.supply_overlay import CampaignSupplyOverlay
from hexwright_engine.rules.campaign.turn_state import TurnState
from hexwright_engine.ruleset.capabilities import (
    Battles,
    Bots,
    Combat,
    GmActions,
    Movement,
    Overviews,
    Reports,
    Supply,
    UnitActions,
)
from hexwright_engine.ruleset.engagements import BattleResult, Engagement
from hexwright_engine.ruleset.names import find_unit
from hexwright_engine.text import _


class ArmyActions(UnitActions):
    """An army's facts and orders."""

    def facts(self, view: State, unit: Unit) -> list[Message]:
        return cards.facts(view, unit)

    def card(self, view: State, unit: Unit) -> Card | None:
        return cards.card(view, unit)

    def alerts(self, view: State, unit: Unit) -> list[Message]:
        return cards.alerts(CampaignContext(view), unit)

    def choices(self, view: State, unit: Unit) -> list[Choice]:
        return choices.army_choices(view, unit)

    def pending_orders(self, view: State, unit: Unit) -> list[Order]:
        steps = TurnPlan(view, unit.side).steps if unit.kind == "army" else []
        return [step.order for step in steps if step.army == unit.id]

    def check_can_order(self, view: State, unit: Unit) -> None:
        orders.check_can_order(view, TurnState.of(view), unit.side)

    def find_unit(self, view: State, word: str) -> str:
        """Return the army in the hex that the word names, or else the army of that name."""
        context, cell = CampaignContext(view), view.board.grid.labels.parse(word)
        if army := cell and context.army(cell):
            return army.id
        with suppress(MalformedOrder):
            if view.units[unit := find_unit(view, word)].kind == "army":
                return unit
        raise IllegalOrder(_("There is no army in “{word}”.").format(word=word), rule="C11")


class CampaignGmActions(GmActions):
    """The GM's orders: the player order, battles' results, and players who come and go."""

    settings = GM_SETTINGS
    answer_verbs = ("gm-next",)

    def choices(self, view: State, unit: Unit | None, cell: Cell | None) -> list[Choice]:
        return choices.gm_choices(view, cell)

    def preview(self, view: State, order: Order) -> list[Message]:
        return preview_result(view, order) if order.verb == "gm-battle" else []


class ArmyMovement(Movement):
    """All that an army may do to a neighbouring hex."""

    has_waypoints = False

    def applies_to(self, unit: Unit) -> bool:
        return unit.kind == "army"

    def move_range(self, view: State, draft: Draft) -> MoveRange:
        return move_preview.ArmyReach(view, draft)

    def badge_meaning(self, destination: Destination) -> str:
        if destination.hostile:
            return _("A percentage is the chance that the attack succeeds.")
        return ""

    def planning_areas(self, view: State, unit: Unit, reach: Collection[Cell]) -> list[Area]:
        return move_preview.threatened_areas(view, unit.side, reach)

    def list_moves(self, view: State, unit: str) -> list[dict[str, Any]]:
        grid, plan = view.board.grid, TurnPlan(view, view.units[unit].side)
        at = move_preview.planned_cell(plan, view.units[unit])
        return [
            {"to": grid.name(to), "size": size, "ap": price.ap}
            for to in sorted(grid.neighbours(at))
            for size in range(1, plan.context.size(at) + 1)
            if (
                price := move_preview.preview_action(
                    plan, make_order("move", side=plan.side, at=at, to=to, size=size)
                ).price
            )
        ]


class ArmyCombat(Combat):
    """An army's actions against the enemy's hexes."""

    def attacks(
        self, view: State, attackers: Sequence[Unit], *, as_ordered: bool = True
    ) -> list[Attack]:
        """Return none: an army attacks a hex, not a unit, and its move range offers that."""
        return []

    def list_targets(self, view: State, unit: str) -> list[Attack]:
        grid, plan = view.board.grid, TurnPlan(view, view.units[unit].side)
        at = move_preview.planned_cell(plan, view.units[unit])
        return [
            Attack(
                grid.name(to),
                action.order.verb,
                action.label,
                action.message,
                action.order if action.price else None,
                action.odds.chance / 100 if action.odds else 0.0,
            )
            for to in sorted(grid.neighbours(at))
            if plan.context.is_enemy_hex(to, plan.side)
            for action in move_preview.preview_actions_towards(plan, at, to)
        ]


class CampaignSupply(Supply):
    """Supply lines along roads (C16)."""

    def list_lines(self, view: State, side: str) -> dict[str, Any]:
        network = SupplyNetwork(CampaignContext(view), side)
        return {
            view.board.grid.name(cell): {"distance": distance, "turns": network.travel_turns(cell)}
            for cell, distance in sorted(network.distance.items())
        }

    def overlay(self, view: State, side: str) -> SupplyOverlay:
        return CampaignSupplyOverlay(view, side)


class CampaignOverviews(Overviews):
    """The plan, the battles and the standings."""

    titles = TITLES

    def overview(self, view: State, key: str) -> Overview:
        return build_overview(view, key)

    def is_urgent(self, view: State, key: str) -> bool:
        turn_state = TurnState.of(view)
        return bool(
            turn_state.listening or turn_state.queue or turn_state.battles
        ) and super().is_urgent(view, key)


class CampaignReports(Reports):
    """A report that starts with the battles to fight, and an opening post with the prices."""

    def sections(self, source: ReportSource) -> list[ReportSection]:
        return report.sections(source)

    def opening(self, source: ReportSource) -> list[ReportSection]:
        return report.opening(source)


class CampaignBots(Bots):
    """Bots roll for their battles, and lose armies rather than units."""

    def next_order(self, state: State, decisions: Sequence[Decision]) -> Order:
        if TurnState.of(state).battles:
            return make_order("gm-battles", winner="roll")
        return super().next_order(state, decisions)

    def casualties(self, start: State, events: list[Event], end: State) -> list[Casualty]:
        return casualties.destroyed_armies(start, events)


class CampaignBattles(Battles):
    """The battles that wait for the GM's result (C24)."""

    def engagements(self, view: State) -> list[Engagement]:
        return engagements.pending_engagements(CampaignContext(view))

    def sheet(self, view: State, key: str) -> TurnReport:
        return battle_sheets.sheet(CampaignContext(view), key)

    def result_choice(self, view: State, key: str, result: BattleResult | None) -> Choice:
        return result_choice(view, key, result)
