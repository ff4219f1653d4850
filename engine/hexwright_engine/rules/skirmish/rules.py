"""The squad skirmish behind the rule set interface."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.display import Area, Link, Motion
from hexwright_engine.model.events import Event
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.preview import (
    Attack,
    Choice,
    Decision,
    Draft,
    Goal,
    Message,
    MoveRange,
    Preview,
    Result,
)
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.skirmish import (
    attack_explanation,
    choices,
    decisions,
    event_text,
    move_preview,
    objective_display,
    orders,
    reconcile,
    turn,
    validation,
)
from hexwright_engine.rules.skirmish.abilities import POWERS
from hexwright_engine.rules.skirmish.context import SkirmishContext
from hexwright_engine.rules.skirmish.defences import DEFENCE
from hexwright_engine.rules.skirmish.objectives import OBJECTIVES
from hexwright_engine.rules.skirmish.options import OPTIONS
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.targeting import Targeting
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER, living_characters
from hexwright_engine.ruleset.core import Outcome, RuleSet
from hexwright_engine.text import N_, _

if TYPE_CHECKING:
    from hexwright_engine.ruleset.engagements import Arena


class SkirmishRules(RuleSet):
    id = "skirmish"
    name = N_("Skirmish")
    kinds = (CHARACTER, DEFENCE)
    tables = (POWERS, OBJECTIVES)
    options = OPTIONS
    grids = ("square",)
    forms = orders.FORMS
    has_roles = False
    has_bots = True
    explains = True

    def errors(self, state: State) -> Iterator[InvalidValue]:
        return validation.errors(state)

    def reconcile_edit(self, before: State, after: State) -> Outcome:
        return reconcile.reconcile_edit(before, after)

    def phase(self, view: State) -> str:
        return decisions.phase(view)

    def decisions(self, view: State) -> list[Decision]:
        return decisions.decisions(view)

    def apply(self, state: State, order: Order, dice: Dice, present: frozenset[str]) -> Outcome:
        fight = SkirmishContext(state, dice)
        turn.apply(fight, order, present)
        return fight.outcome()

    def result(self, view: State) -> Result | None:
        if (winners := TurnState.of(view).winners) is None:
            return None
        line = _("{unit} of {side} stands, with {health} hit points.")
        left = (
            line.format(unit=c.id, side=view.side_title(c.side), health=c.health)
            for c in living_characters(view).values()
        )
        verdict = event_text.result_text(view, winners)
        return Result(tuple(winners), (verdict, *objective_display.summary(view), *left))

    def goals(self, view: State) -> list[Goal]:
        return objective_display.goals(view)

    def arena(self) -> "Arena":
        from hexwright_engine.rules.skirmish.arena import SkirmishArena

        return SkirmishArena()

    def put(self, unit: Unit, cell: Cell, facing: int | None = None) -> Order:
        if unit.kind == DEFENCE.id:
            return make_order("place", unit=unit.id, to=cell, facing=facing)
        return super().put(unit, cell, facing)

    def moves_by_rule(self, unit: Unit) -> bool:
        return unit.kind == CHARACTER.id

    def reach(self, view: State, draft: Draft) -> MoveRange:
        return move_preview.CharacterReach(view, draft.unit)

    def check_turn(self, view: State, unit: Unit) -> None:
        if unit.kind != DEFENCE.id:
            orders.check_turn(view, TurnState.of(view), unit.id)

    def choices(self, view: State, unit: Unit) -> list[Choice]:
        return choices.choices(view, unit)

    def attacks(self, view: State, unit: Unit, *, as_ordered: bool = True) -> list[Attack]:
        return choices.attacks(view, unit, as_ordered)

    def explain(self, view: State, name: str, target: str) -> Preview:
        enemy = orders.living_character(view, target)
        return attack_explanation.explain(
            move_preview.best_targeting(Targeting(Position(view), name), enemy), enemy
        )

    def vantage(self, view: State, name: str, target: str) -> frozenset[Cell]:
        return move_preview.firing_squares(view, name, target)

    def unit_facts(self, view: State, unit: Unit) -> list[Message]:
        return choices.facts(view, unit)

    def moves(self, view: State, name: str) -> list[dict[str, Any]]:
        ways = move_preview.CharacterReach(view, name).routes
        return [
            {"to": view.board.grid.name(cell), "cost": ways[cell].cost} for cell in sorted(ways)
        ]

    def links(self, view: State) -> list[Link]:
        return objective_display.links(view)

    def areas(self, view: State) -> list[Area]:
        return objective_display.areas(view)

    def motion(self, event: Event, view: State) -> Motion | None:
        return event_text.motion(event)

    def describe_event(self, event: Event, view: State) -> str:
        return event_text.describe_event(event, view)
