"""The optional parts of the rule set interface that the skirmish has."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.cards import Card
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.display import Area
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.overviews import Overview
from hexwright_engine.model.preview import Attack, Draft, MoveRange, Preview
from hexwright_engine.model.reports import ReportSection, ReportSource
from hexwright_engine.model.results import Goal
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.skirmish import (
    activation_rules,
    attack_explanation,
    cards,
    choices,
    move_preview,
    objective_display,
    report,
    squad_overview,
)
from hexwright_engine.rules.skirmish.defences import DEFENCE
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.targeting import Targeting
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER
from hexwright_engine.ruleset.capabilities import (
    AttackExplainer,
    Combat,
    Goals,
    Movement,
    Overviews,
    Reports,
    UnitActions,
)
from hexwright_engine.text import N_, _


class CharacterActions(UnitActions):
    """A character's facts and orders, and the placing of defences."""

    def facts(self, view: State, unit: Unit) -> list[Message]:
        return cards.facts(view, unit)

    def card(self, view: State, unit: Unit) -> Card | None:
        return cards.card(view, unit)

    def choices(self, view: State, unit: Unit) -> list[Choice]:
        return choices.choices(view, unit)

    def check_can_order(self, view: State, unit: Unit) -> None:
        if unit.kind != DEFENCE.id:
            activation_rules.check_turn(view, TurnState.of(view), unit.id)

    def free_move_order(self, unit: Unit, cell: Cell, facing: int | None = None) -> Order:
        if unit.kind == DEFENCE.id:
            return make_order("place", unit=unit.id, to=cell, facing=facing)
        return super().free_move_order(unit, cell, facing)


class CharacterMovement(Movement):
    """A character goes by the cheapest way (S3)."""

    has_waypoints = False

    def applies_to(self, unit: Unit) -> bool:
        return unit.kind == CHARACTER.id

    def move_range(self, view: State, draft: Draft) -> MoveRange:
        return move_preview.CharacterReach(view, draft.unit)

    def list_moves(self, view: State, unit: str) -> list[dict[str, Any]]:
        routes = move_preview.CharacterReach(view, unit).routes
        return [
            {"to": view.board.grid.name(cell), "cost": routes[cell].cost} for cell in sorted(routes)
        ]

    def reach_legends(self, view: State, unit: Unit) -> tuple[str, str]:
        return _("Can move here and attack"), _("Can move here, with no attack")

    def planning_areas(self, view: State, unit: Unit, reach: Collection[Cell]) -> list[Area]:
        return move_preview.threatened_areas(view, unit.id, reach)


class CharacterCombat(Combat):
    """Each character attacks alone, before or after it moves (S26)."""

    def attacks(
        self, view: State, attackers: Sequence[Unit], *, as_ordered: bool = True
    ) -> list[Attack]:
        return [attack for unit in attackers for attack in choices.attacks(view, unit, as_ordered)]


class SkirmishAttackExplainer(AttackExplainer):
    """Lines of sight and cover, drawn on the map."""

    def explain(self, view: State, unit: str, target: str) -> Preview:
        activation_rules.living_character(view, unit)  # It refuses one that has fallen.
        enemy = activation_rules.living_character(view, target)
        targeting = move_preview.best_targeting(Targeting(Position(view), unit), enemy)
        return attack_explanation.explain(targeting, enemy)

    def firing_positions(self, view: State, unit: str, target: str) -> frozenset[Cell]:
        return move_preview.firing_squares(view, unit, target)


class SquadOverviews(Overviews):
    """The squads' points, and who has still to act."""

    titles: Mapping[str, str] = {"squads": N_("Squads")}
    shown_first = False

    def overview(self, view: State, key: str) -> Overview:
        return squad_overview.overview(view)

    def is_urgent(self, view: State, key: str) -> bool:
        return False


class SkirmishReports(Reports):
    """A report with an entry for each character."""

    def sections(self, source: ReportSource) -> list[ReportSection]:
        return report.sections(source)


class SkirmishGoals(Goals):
    """The sides' objectives (S28)."""

    def goals(self, view: State) -> list[Goal]:
        return objective_display.goals(view)
