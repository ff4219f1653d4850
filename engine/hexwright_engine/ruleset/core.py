"""The interface between a game's rules and everything else. Private: it can still change.

Rules are pure. They take a state or a view and return data; whatever a game is waiting for is
an entry in `State.play`. The defaults here judge nothing: sides take turns, all is in the open,
and the GM moves the counters.
"""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from hexwright_engine.board.grid import GridKind
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder, InvalidValue
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.display import Area, Link, Motion, Path
from hexwright_engine.model.events import Event, make_event
from hexwright_engine.model.fields import Field, defaults
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.overviews import Overview, SupplyOverlay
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
from hexwright_engine.model.state import GM, Player, Role, Side, State, Unit
from hexwright_engine.model.unit_kinds import Table, UnitKind
from hexwright_engine.ruleset.edits import Edit
from hexwright_engine.ruleset.notation import Form, find_unit
from hexwright_engine.ruleset.rosters import RosterRules
from hexwright_engine.text import _

if TYPE_CHECKING:
    from hexwright_engine.posts.reader import PostReader
    from hexwright_engine.ruleset.engagements import Arena, BattleResult, Engagement


class Outcome(NamedTuple):
    state: State
    events: list[Event]


class Casualty(NamedTuple):
    side: str
    at: Cell
    units: tuple[str, ...]
    """Its names at the start: several if they have merged since, and none if it is new."""


class RuleSet:
    id: str
    name: str
    kinds: tuple[UnitKind, ...] = ()
    """The first is what a unit is when a scenario does not say."""
    tables: tuple[Table, ...] = ()
    options: tuple[Field, ...] = ()
    grids: tuple[GridKind, ...] = ("hex-flat", "hex-pointy", "square")
    forms: tuple[Form, ...] = ()
    """Its own orders. Those that every game shares are added to them."""
    pages: Mapping[str, str] = {}
    """The keys and titles of the lists that it offers beside the map."""
    pages_lead = True
    """Whether play opens on the first of them, rather than on the history and the mission."""
    rosters: RosterRules | None = None
    """Its army lists, if sides write any."""
    carries = ""
    """The menu's words for `carry`, if anything goes on from one game to the next."""
    has_roles = True
    """Whether to ask which sides are players, allies and the enemy."""
    has_supply = False
    has_bots = False
    """Whether the game can play a side by itself."""
    aims = False
    """A unit with a move ordered goes on to choose a target."""
    explains = False
    """Whether it has `explain` and `vantage`, for a unit that can move or attack at any time."""
    answers: tuple[str, ...] = ()
    """The verbs among them that answer a question."""
    gm_settings: tuple[str, ...] = ()
    """The options that are about how the game is run, which the window keeps at hand."""
    hides_units = False
    """Whether `known_units` can leave any out."""

    # Setting up

    def first_sides(self) -> tuple[tuple[Side, ...], tuple[Player, ...]]:
        """Who is on a new map."""
        return (Side("blue"), Side("red")), ()

    def default_role(self, place: int) -> Role:
        return "player"

    def settings(self, state: State) -> dict[str, Any]:
        return {**defaults(self.options), **state.options}

    def errors(self, state: State) -> Iterator[InvalidValue]:
        """What makes a state unplayable, beyond what the fields and kinds already check."""
        done = state.play.get("done", [])
        if set(state.play) - {"done"} or not isinstance(done, list):
            yield InvalidValue(_("This is not a game of these rules."), "game", "play")

    def warnings(self, state: State) -> Iterator[InvalidValue]:
        return iter(())

    def reconcile_edit(self, before: State, after: State) -> Outcome:
        """Bring what is waiting into line with a GM's edit."""
        return Outcome(after, [])

    def carry(self, state: State, earlier: State) -> Edit:
        """Bring in what lasts from an earlier game, or raise InvalidValue."""
        raise NotImplementedError

    # Playing

    def begin(self, state: State) -> Outcome:
        """Called once, before the first order."""
        return Outcome(state, [])

    def phase(self, view: State) -> str:
        return ""

    def decisions(self, view: State) -> list[Decision]:
        """What the game is waiting for, and from whom."""
        end = Choice(_("End turn"), make_order("done", who=GM))
        prompt, done = _("Drag counters to move them."), view.play.get("done", [])
        waiting = [side for side in view.player_sides() if not has_handed_in(view, side, done)]
        if view.seating == "gm" or not waiting:
            return [Decision(GM, prompt, (end,))]
        return [orders_decision(view, side, prompt, done) for side in waiting]

    def apply(self, state: State, order: Order, dice: Dice, present: frozenset[str]) -> Outcome:
        """Carry out `done` or one of `forms`, or raise IllegalOrder.

        Only those `present` are stopped for with a question; the others' take their defaults.
        """
        who = order["who"]
        done = state.play.get("done", [])
        if who in done:
            raise IllegalOrder(_("{who} has already handed in.").format(who=who))
        done = [*done, who]
        events = [make_event("done", state.everyone(), who=who)]
        if who == GM or all(has_handed_in(state, side, done) for side in state.player_sides()):
            events.append(make_event("turn", state.everyone(), turn=state.turn + 1))
            return Outcome(replace(state, turn=state.turn + 1, play={}), events)
        return Outcome(replace(state, play={"done": done}), events)

    def play_on(self, state: State) -> Order:
        """The GM's order that takes the game further when bots run every side."""
        pauses = (each.pause for each in self.decisions(state) if each.pause)
        return next((pause.default_order for pause in pauses), make_order("done", who=GM))

    def reader(self) -> "PostReader | None":
        """What finds its orders in players' posts. Imported when first asked for."""
        return None

    def result(self, view: State) -> Result | None:
        """None while the game goes on."""
        return None

    def casualties(self, start: State, events: list[Event], end: State) -> list[Casualty]:
        """What was destroyed from one state to a later one, given all that happened between."""
        wrecks = {unit.id for unit in start.units.values() if unit.values.get("destroyed")}
        return [
            Casualty(unit.side, unit.at, (unit.id,))
            for unit in end.sorted_units()
            if unit.values.get("destroyed") and unit.id not in wrecks
        ]

    def goals(self, view: State) -> list[Goal]:
        return []

    # Battles that are fought under other rules

    def engagements(self, view: State) -> "list[Engagement]":
        """Those that wait to be fought."""
        return []

    def settlement(self, view: State, key: str, ending: "BattleResult | None") -> Choice:
        """How the GM enters an engagement's result, with what it asks filled in from `ending`."""
        raise NotImplementedError

    def arena(self) -> "Arena | None":
        """What fights another game's battles by these rules. Imported when first asked for."""
        return None

    # Previews. They share with `apply` the code that judges what is legal.

    def moves_by_rule(self, unit: Unit) -> bool:
        """False for a counter that is simply put down somewhere."""
        return False

    def put(self, unit: Unit, cell: Cell, facing: int | None = None) -> Order:
        """The order that moves a counter which the rules do not move."""
        return make_order("gm-move", unit=unit.id, to=cell, facing=facing)

    def reach(self, view: State, draft: Draft) -> MoveRange:
        """Where a unit may go when its turn comes. Raises IllegalOrder if it cannot move."""
        message = _("These rules do not judge how {unit} moves: the GM moves it.")
        raise IllegalOrder(message.format(unit=draft.unit))

    def check_turn(self, view: State, unit: Unit) -> None:
        """Raise IllegalOrder if the unit cannot be given an order just now."""

    def choices(self, view: State, unit: Unit) -> list[Choice]:
        """The unit's orders that need no gesture on the map."""
        return []

    def gm_choices(self, view: State, unit: Unit | None, cell: Cell | None) -> list[Choice]:
        """What the GM can do to a unit, in a cell, or to the game, beyond the shared orders."""
        return []

    def attacks(self, view: State, unit: Unit, *, as_ordered: bool = True) -> list[Attack]:
        """Each known enemy with each weapon: after its ordered move, or from where it is now."""
        return []

    def targets(self, view: State, name: str) -> list[Attack]:
        """The answer to the `targets` command."""
        return self.attacks(view, view.units[name], as_ordered=False)

    def explain(self, view: State, name: str, target: str) -> Preview:
        """Why one unit may attack another, or may not."""
        raise NotImplementedError

    def vantage(self, view: State, name: str, target: str) -> frozenset[Cell]:
        """Where it could attack from this turn. It may be called off the window's thread."""
        raise NotImplementedError

    def unit_named(self, view: State, word: str) -> str:
        return find_unit(view, word)

    def supply(self, view: State, side: str) -> dict[str, Any]:
        """The answer to the `supply` command."""
        raise IllegalOrder(_("These rules have no supply lines."))

    def page(self, view: State, key: str) -> Overview:
        """One of `pages`."""
        raise KeyError(key)

    def is_urgent(self, view: State, key: str) -> bool:
        """Of a page. It is asked at every step, so there may be a quicker way to tell."""
        return self.page(view, key).urgent

    def lens(self, view: State, side: str) -> SupplyOverlay:
        """A side's supply, laid over the map. Only if `has_supply`."""
        raise NotImplementedError

    def unit_facts(self, view: State, unit: Unit) -> list[Message]:
        """What a player wants to know about a unit at a glance."""
        return []

    def orders(self, view: State, unit: Unit) -> list[Order]:
        """Those given to the unit and not yet carried out."""
        return []

    def moves(self, view: State, name: str) -> list[dict[str, Any]]:
        """The answer to the `moves` command."""
        raise IllegalOrder(_("These rules do not judge moves: any counter may go anywhere."))

    # Showing

    def visible_units(self, state: State, viewer: str) -> Mapping[str, Unit]:
        return state.units

    def conceal(self, state: State, view: State) -> State:
        """Cut the rule set's own secrets out of `view`, which has lost the common ones."""
        return view

    def paths(self, view: State) -> list[Path]:
        """Moves that are ordered and not yet made."""
        return []

    def links(self, view: State) -> list[Link]:
        return []

    def areas(self, view: State) -> list[Area]:
        """Places that matter, to be outlined."""
        return []

    def motion(self, event: Event, view: State) -> Motion | None:
        """How one of the rule set's own events looks as it happens."""
        return None

    def describe_event(self, event: Event, view: State) -> str:
        """One of the rule set's own events as a sentence."""
        return event.code


def orders_decision(
    view: State,
    side: str,
    prompt: str,
    done: list[str],
    owed: tuple[str, ...] = (),
    remark: Message | None = None,
) -> Decision:
    """A side is to give its orders, and hand in as a whole or player by player."""
    listed = [player.name for player in view.players if player.side == side]
    players = tuple(name for name in listed if name not in done) if len(listed) > 1 else ()
    singly = (replace(hand_in_choice(view, name, remark), menu=_("One player")) for name in players)
    return Decision(side, prompt, (*singly, hand_in_choice(view, side, remark)), owed, players)


def hand_in_choice(view: State, who: str, remark: Message | None = None) -> Choice:
    label = _("Hand in for {side}").format(side=view.side_title(who))
    return Choice(label, make_order("done", who=who), remark)


def has_handed_in(state: State, side: str, done: list[str]) -> bool:
    """A side hands in as a whole, or by each of its players doing so."""
    players = [player.name for player in state.players if player.side == side]
    return side in done or (bool(players) and all(name in done for name in players))
