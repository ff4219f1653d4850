"""The squad skirmish behind the rule set interface."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.decisions import Decision
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.display import Display, Motion
from hexwright_engine.model.events import Event
from hexwright_engine.model.orders import Order
from hexwright_engine.model.results import Result
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish import (
    capabilities,
    decisions,
    event_text,
    objective_display,
    orders,
    reconcile,
    turn,
    validation,
)
from hexwright_engine.rules.skirmish.abilities import POWERS
from hexwright_engine.rules.skirmish.ability_design import SkirmishAbilityDesign
from hexwright_engine.rules.skirmish.context import SkirmishContext
from hexwright_engine.rules.skirmish.defences import DEFENCE
from hexwright_engine.rules.skirmish.disclosure import is_disclosed
from hexwright_engine.rules.skirmish.editing import SkirmishEditing
from hexwright_engine.rules.skirmish.objectives import OBJECTIVES
from hexwright_engine.rules.skirmish.options import OPTIONS
from hexwright_engine.rules.skirmish.order_text import SkirmishOrderWording
from hexwright_engine.rules.skirmish.own_abilities import OWN_ABILITIES
from hexwright_engine.rules.skirmish.setup import SkirmishSetup
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER, Character, living_characters
from hexwright_engine.ruleset.capabilities import Bots
from hexwright_engine.ruleset.core import Outcome, RuleSet
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_, _, ngettext

if TYPE_CHECKING:
    from hexwright_engine.ruleset.engagements import Arena


class SkirmishRules(RuleSet):
    """The skirmish's core: its turn and its events."""

    id = "skirmish"
    name = N_("Skirmish")
    kinds = (CHARACTER, DEFENCE)
    tables = (POWERS, OBJECTIVES, OWN_ABILITIES)
    options = OPTIONS
    grids = ("square",)
    forms = orders.FORMS
    has_rounds = True
    turn_ending_verbs = ("defer",)

    order_wording = SkirmishOrderWording()
    unit_editing = SkirmishEditing()
    unit_actions = capabilities.CharacterActions()
    setup = SkirmishSetup()
    movement = capabilities.CharacterMovement()
    combat = capabilities.CharacterCombat()
    attack_explainer = capabilities.SkirmishAttackExplainer()
    goals = capabilities.SkirmishGoals()
    reports = capabilities.SkirmishReports()
    overviews = capabilities.SquadOverviews()
    ability_design = SkirmishAbilityDesign()
    bots = Bots()
    open_modifiers = True

    def errors(self, state: State) -> Iterator[InvalidValue]:
        return validation.errors(state)

    def reconcile_edit(self, before: State, after: State) -> Outcome:
        return reconcile.reconcile_edit(before, after)

    def phase(self, view: State) -> str:
        return decisions.phase(view)

    def decisions(self, view: State) -> list[Decision]:
        return decisions.decisions(view)

    def apply(self, state: State, order: Order, dice: Dice, present: frozenset[str]) -> Outcome:
        context = SkirmishContext(state, dice)
        turn.apply(context, order, present)
        return context.outcome()

    def result(self, view: State) -> Result | None:
        if (winners := TurnState.of(view).winners) is None:
            return None
        survivors = (_survivor_text(view, each) for each in living_characters(view).values())
        verdict = event_text.result_text(view, winners)
        return Result(tuple(winners), (verdict, *objective_display.summary(view), *survivors))

    def resume(self, state: State, dice: Dice, present: frozenset[str]) -> Outcome:
        context = SkirmishContext(state, dice)
        turn.resume(context)
        return context.outcome()

    def arena(self) -> "Arena":
        from hexwright_engine.rules.skirmish.arena import SkirmishArena

        return SkirmishArena()

    def make_view(self, state: State, view: State) -> State:
        """Show everything: a skirmish is played in the open."""
        own = {
            table.key: state.tables[table.key] for table in self.tables if table.key in state.tables
        }
        return replace(view, play=state.play, tables={**view.tables, **own})

    def overlays(self, view: State) -> Display:
        links, areas = objective_display.links(view), objective_display.areas(view)
        return Display(links=tuple(links), areas=tuple(areas))

    def motion(self, event: Event, view: State) -> Motion | None:
        return event_text.motion(event)

    def describe_event(self, event: Event, view: State) -> str:
        return event_text.describe_event(event, view)


def _survivor_text(view: State, character: Character) -> str:
    text = _("{unit} of {side} stands.")
    if is_disclosed(view, character.id):
        text = ngettext(
            "{unit} of {side} stands, with {health} hit point.",
            "{unit} of {side} stands, with {health} hit points.",
            character.health,
        )
    return text.format(
        unit=unit_name(view, character.id),
        side=view.side_title(character.side),
        health=character.health,
    )
