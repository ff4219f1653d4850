"""The interface between a game's rules and everything else. It is private, and may change."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexwright_engine.board.grid import GridKind
from hexwright_engine.errors import IllegalOrder, InvalidValue
from hexwright_engine.model.decisions import Choice, Decision
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.display import Display, Motion
from hexwright_engine.model.events import Event
from hexwright_engine.model.fields import Field, defaults
from hexwright_engine.model.orders import Order
from hexwright_engine.model.play_aids import TurnBox
from hexwright_engine.model.results import Result
from hexwright_engine.model.shared_events import HandedIn, TurnBegan
from hexwright_engine.model.shared_orders import CommonArguments, HandIn
from hexwright_engine.model.state import GM, Player, Role, Side, State, Unit
from hexwright_engine.model.unit_kinds import Table, UnitKind
from hexwright_engine.ruleset.ability_design import AbilityDesign
from hexwright_engine.ruleset.capabilities import (
    AttackExplainer,
    Battles,
    Bots,
    CarryOver,
    Combat,
    CombatOdds,
    CounterAdoption,
    Detection,
    GmActions,
    Goals,
    Movement,
    OrderWording,
    Overviews,
    Reports,
    Supply,
    UnitActions,
)
from hexwright_engine.ruleset.handing_in import has_handed_in, orders_decision
from hexwright_engine.ruleset.notation import Form
from hexwright_engine.ruleset.rosters import RosterRules
from hexwright_engine.ruleset.setup import Setup
from hexwright_engine.ruleset.unit_editing import UnitEditing
from hexwright_engine.text import _

LAST_TURN_OPTION = "turn_limit"
"""The key of the option that ends a game, in all rules that have one. 0 means none."""


class Outcome(NamedTuple):
    """The state after an order or an edit, and what happened on the way."""

    state: State
    events: list[Event]


class RuleSet:
    """The rules of one game: a small core, and the capabilities that the game has.

    Rules are pure. They take a state or a view and return data, and whatever a game is waiting for
    is an entry in `State.play`. The defaults judge nothing: sides take turns, every unit is in the
    open, and the GM moves the counters.
    """

    id: str
    name: str
    since = 1
    """The scenario format that introduced it."""
    kinds: tuple[UnitKind, ...] = ()
    """Its kinds of unit. The first is what a unit is when a scenario does not say."""
    tables: tuple[Table, ...] = ()
    options: tuple[Field, ...] = ()
    grids: tuple[GridKind, ...] = ("hex-flat", "hex-pointy", "square")
    forms: tuple[Form, ...] = ()
    """The written forms of its own orders. Those that every game shares are added to them."""
    default_roles: tuple[Role, ...] = ()
    """The roles of a scenario's first sides; the last also goes to the rest. Empty for no roles."""
    open_modifiers = False
    """Whether all see every modifier, so that players may add their own when there is no GM."""
    open_moves = False
    """Whether all who know of a unit see it move at once, although the rules can hide units."""
    has_rounds = False
    """Whether its rule book calls a game turn a round, and a side's part of that a turn."""
    has_stacks = False
    """Whether its counters lie in stacks and trays, as cardboard ones do."""
    alert_events: tuple[str, ...] = ()
    """The codes of the events to announce, since the map does not show them, as a lost order."""
    turn_ending_verbs: tuple[str, ...] = ()
    """The verbs of its own orders that end a side's turn, as handing in does."""

    unit_actions: UnitActions = UnitActions()
    unit_editing: UnitEditing = UnitEditing()
    order_wording: OrderWording = OrderWording()
    gm_actions: GmActions = GmActions()
    setup: Setup = Setup()
    movement: Movement | None = None
    combat: Combat | None = None
    odds: CombatOdds | None = None
    attack_explainer: AttackExplainer | None = None
    detection: Detection | None = None
    supply: Supply | None = None
    goals: Goals | None = None
    overviews: Overviews | None = None
    reports: Reports | None = None
    bots: Bots | None = None
    battles: Battles | None = None
    rosters: RosterRules | None = None
    carry_over: CarryOver | None = None
    adoption: CounterAdoption | None = None
    ability_design: AbilityDesign | None = None
    # Two more are slow to import, so a rule set offers them by having a method: see
    # `engagements.HasArena` and `posts.reader.HasPostReader`.

    def first_sides(self) -> tuple[tuple[Side, ...], tuple[Player, ...]]:
        """Return the sides and players of a new map."""
        return (Side("blue"), Side("red")), ()

    def errors(self, state: State) -> Iterator[InvalidValue]:
        """Yield what makes a state unplayable, beyond what the fields and kinds already check."""
        if set(state.play) - {"done"} or not isinstance(state.play.get("done", []), list):
            yield InvalidValue(_("This is not a game of these rules."), "game", "play")

    def warnings(self, state: State) -> Iterator[InvalidValue]:
        """Yield what is allowed in a state, but probably not meant."""
        return iter(())

    def reconcile_edit(self, before: State, after: State) -> Outcome:
        """Bring the orders and questions that wait into line with a GM's edit."""
        return Outcome(after, [])

    def begin(self, state: State) -> Outcome:
        """Start the game. It is called once, before the first order."""
        return Outcome(state, [])

    def phase(self, view: State) -> str:
        """Return the name of the part of the turn that is being played, if turns have parts."""
        return ""

    def decisions(self, view: State) -> list[Decision]:
        """Return what the game is waiting for, and from whom."""
        prompt, done = _("Drag counters to move them."), view.play.get("done", [])
        waiting = [side for side in view.player_sides() if not has_handed_in(view, side, done)]
        if view.seating == "gm" or not waiting:
            return [Decision(GM, prompt, (Choice(_("End turn"), HandIn(GM).to_order()),))]
        return [orders_decision(view, side, prompt, done) for side in waiting]

    def chooser_of(self, order: Order, view: State) -> str | None:
        """Return the side that gives this order, if that need not be its units' own."""
        return None

    def apply(self, state: State, order: Order, dice: Dice, present: frozenset[str]) -> Outcome:
        """Carry out `HandIn` or one of `forms`, or raise IllegalOrder.

        The game stops to ask a question only of those `present`. The others get its default.
        """
        who, done = CommonArguments.of(order).who, state.play.get("done", [])
        if who in done:
            raise IllegalOrder(_("{who} has already handed in.").format(who=state.side_title(who)))
        done = [*done, who]
        events = [HandedIn(who).to_event(state.everyone())]
        if who == GM or all(has_handed_in(state, side, done) for side in state.player_sides()):
            events.append(TurnBegan(state.turn + 1).to_event(state.everyone()))
            return Outcome(replace(state, turn=state.turn + 1, play={}), events)
        return Outcome(replace(state, play={"done": done}), events)

    def result(self, view: State) -> Result | None:
        """Return how the game ended, or None while it goes on."""
        return None

    def resume(self, state: State, dice: Dice, present: frozenset[str]) -> Outcome:
        """Set a finished game's result aside, and play on from where it ended.

        Its last turn, if it has one, is still to come.
        """
        raise IllegalOrder(_("Under these rules, a game that is over cannot go on."))

    def make_view(self, state: State, view: State) -> State:
        """Finish a player's view: add to it what the viewer may know of `play` and `tables`.

        `view` comes with an empty `play`, and only those entries of tables that its units name. So
        whatever a rule set adds to a state stays secret until this method shows it.
        """
        return replace(view, play={"done": state.play["done"]}) if "done" in state.play else view

    def overlays(self, view: State) -> Display:
        """Return the ordered moves, missiles and areas to draw besides the counters."""
        return Display()

    def turn_track(self, view: State) -> list[TurnBox]:
        """Return the boxes of the turn track, if the game has one."""
        return []

    def describe_event(self, event: Event, view: State) -> str:
        """Return one of the rule set's own events as a sentence."""
        return event.code

    def motion(self, event: Event, view: State) -> Motion | None:
        """Return how to animate one of the rule set's own events, if anything moves in it."""
        return None


def default_role(rules: RuleSet, index: int) -> Role:
    """Return the role of a scenario's side with this index, where the scenario gives none."""
    roles = rules.default_roles or ("player",)
    return roles[min(index, len(roles) - 1)]


def option_values(rules: RuleSet, state: State) -> dict[str, Any]:
    """Return the value of every option, with the defaults filled in."""
    return {**defaults(rules.options), **state.options}


def moves_by_rule(rules: RuleSet, unit: Unit) -> bool:
    """Return whether the rules judge this unit's moves."""
    return rules.movement is not None and rules.movement.applies_to(unit)


def visible_units(rules: RuleSet, state: State, viewer: str) -> Mapping[str, Unit]:
    """Return the units that a side, or the public, knows of."""
    return rules.detection.visible_units(state, viewer) if rules.detection else state.units
