"""The optional parts of a rule set. A game has those that it needs, and None for the others.

Code outside the rules asks whether a game has a capability, and never which game it is. A method
that takes a `view` knows only what that viewer does, so its answer gives no secret away. Previews
share with `RuleSet.apply` the code that judges what is legal.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.cards import Card
from hexwright_engine.model.decisions import Choice, Decision
from hexwright_engine.model.display import Area
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.events import Event
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order
from hexwright_engine.model.overviews import Overview, SupplyOverlay
from hexwright_engine.model.preview import Attack, Destination, Draft, MoveRange, Odds, Preview
from hexwright_engine.model.reports import ReportSection, ReportSource, TurnReport
from hexwright_engine.model.results import Casualty, Goal
from hexwright_engine.model.shared_orders import HandIn, MoveUnit
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.model.unit_kinds import DESTROYED
from hexwright_engine.ruleset.engagements import BattleResult, Engagement
from hexwright_engine.text import _


class UnitActions:
    """What can be said of a unit, and ordered with a click. The defaults suit a plain counter."""

    def facts(self, view: State, unit: Unit) -> list[Message]:
        """Return what a player wants to know of the unit at a glance, its condition first."""
        return []

    def card(self, view: State, unit: Unit) -> Card | None:
        """Return the unit's card, or None if its name says it all."""
        return None

    def alerts(self, view: State, unit: Unit) -> list[Message]:
        """Return what needs a player's attention just now, and is not on the unit's card."""
        return []

    def summary(self, view: State, unit: Unit) -> list[Message]:
        """Return the facts that a report always gives of a unit: by default, the first two."""
        return self.facts(view, unit)[:2]

    def choices(self, view: State, unit: Unit) -> list[Choice]:
        """Return the unit's orders that need no gesture on the map."""
        return []

    def pending_orders(self, view: State, unit: Unit) -> list[Order]:
        """Return the orders that the unit has been given and has not yet carried out."""
        return []

    def check_can_order(self, view: State, unit: Unit) -> None:
        """Raise IllegalOrder if the unit cannot be given an order just now."""

    def free_move_order(self, unit: Unit, cell: Cell, facing: int | None = None) -> Order:
        """Return the order that moves a unit which `Movement` does not."""
        return MoveUnit(unit.id, cell, facing).to_order()

    def stack_move_order(self, units: Sequence[Unit], cell: Cell) -> Order:
        """Return the order that moves such units together; or the first, if they go one by one."""
        return self.free_move_order(units[0], cell)

    def tray_order(self, units: Sequence[Unit], tray: str) -> Order | None:
        """Return the order that puts units in a tray, or None if only the rules do that."""
        return None

    def find_unit(self, view: State, word: str) -> str | None:
        """Return the id of a unit that a command's argument names in this game's own way."""
        return None


class OrderWording:
    """The sentences for those orders that wait, or that cause no event which says what they did."""

    sentences: Mapping[str, str] = {}
    """By verb, with no full stop. The names in braces are the keys of the order's form."""
    details: Mapping[str, Mapping[str, str]] = {}
    """By verb and key, the phrase to add for each optional argument that is given."""

    def word_name(self, view: State, key: str, word: str) -> str:
        """Return the display name of an argument that the form takes as a plain word."""
        return word


class Movement(Protocol):
    """Rules that judge where units may go."""

    has_waypoints: bool = True
    """Whether the player can steer a move through cells of their choice."""

    def applies_to(self, unit: Unit) -> bool:
        """Return whether the unit moves by these rules. Any other is simply put in a cell."""

    def move_range(self, view: State, draft: Draft) -> MoveRange:
        """Return where the draft may end when its turn comes. Raise IllegalOrder if nowhere."""

    def list_moves(self, view: State, unit: str) -> list[dict[str, Any]]:
        """Return the JSON of the `moves` command."""

    def is_time_to_plan(self, view: State, side: str) -> bool:
        """Return whether the side's next moves start from the position as it stands."""
        return True

    def reach_legends(self, view: State, unit: Unit) -> tuple[str, str]:
        """Return the legend's words for destinations that are `as_dialled`, and for the others."""
        return _("Can move here"), _("Can move here")

    def badge_meaning(self, destination: Destination) -> str:
        """Return a sentence on what a destination's badge says, if it needs one."""
        return ""

    def planning_areas(self, view: State, unit: Unit, reach: Collection[Cell]) -> list[Area]:
        """Return the quiet areas, such as known threats, to show with the unit's reach."""
        return []


class Combat(Protocol):
    """Rules that judge attacks."""

    follows_move: bool = False
    """Whether a unit's attack is ordered after its move, and made from where that ends."""

    def attacks(
        self, view: State, attackers: Sequence[Unit], *, as_ordered: bool = True
    ) -> list[Attack]:
        """Return each weapon against each known enemy, legal or not.

        They attack after their ordered moves; or, without `as_ordered`, from where they stand.
        """

    def ranges(self, view: State, unit: Unit) -> list[Area]:
        """Return the cells that each weapon reaches after the ordered move, under its name."""
        return []

    def list_targets(self, view: State, unit: str) -> list[Attack]:
        """Return the attacks that the `targets` command lists."""
        return self.attacks(view, [view.units[unit]], as_ordered=False)


class CombatOdds(Protocol):
    """Rules in which several units attack a cell together, on a table of odds."""

    def best_attacks(self, view: State) -> list[Odds]:
        """Return the best attack on each cell that the viewer can attack just now."""

    def odds(self, view: State, cell: Cell, attackers: Sequence[str]) -> Odds:
        """Return the attack of these units, or with none the best attack, in any phase.

        Raise IllegalOrder if there is nothing to work out.
        """


class AttackExplainer(Protocol):
    """Rules that can draw why any unit may attack another, at any time."""

    def explain(self, view: State, unit: str, target: str) -> Preview:
        """Return the sentences and lines that show why the attack is legal, or why not."""

    def firing_positions(self, view: State, unit: str, target: str) -> frozenset[Cell]:
        """Return the cells that it could attack from this turn. Safe to call on any thread."""


class Detection(Protocol):
    """Rules that hide units from the sides that have not found them."""

    def visible_units(self, state: State, viewer: str) -> Mapping[str, Unit]:
        """Return the units that a side, or the public, knows of."""


class Supply(Protocol):
    """Rules with supply lines from a side's headquarters."""

    def list_lines(self, view: State, side: str) -> dict[str, Any]:
        """Return the JSON of the `supply` command."""

    def overlay(self, view: State, side: str) -> SupplyOverlay:
        """Return the side's supply, to lay over the map."""


class Goals(Protocol):
    """Rules in which sides have goals."""

    def goals(self, view: State) -> list[Goal]:
        """Return the goals that the viewer knows of, and how each stands."""


class Overviews(Protocol):
    """Lists, tables and charts that the rules offer beside the map."""

    titles: Mapping[str, str]
    """The title of each overview, by its key."""
    shown_first: bool = True
    """Whether play opens on the first of them, rather than on the history and the mission."""

    def overview(self, view: State, key: str) -> Overview:
        """Return the overview that has this key in `titles`."""

    def is_urgent(self, view: State, key: str) -> bool:
        """Return `overview(view, key).urgent`. It is asked at every step, so keep it quick."""
        return self.overview(view, key).urgent


class Reports(Protocol):
    """Rules that write their own turn reports."""

    def sections(self, source: ReportSource) -> list[ReportSection]:
        """Return what the reader must do, then what happened, and last the folded sums and dice.

        The events that every game shares, such as the GM's rulings, are added by the caller.
        """

    def opening(self, source: ReportSource) -> list[ReportSection]:
        """Return what follows the briefings in the opening post; or none, for goals and cards."""
        return []

    def how_to_order(self, source: ReportSource) -> list[str]:
        """Return the paragraphs, after the opening post's cards, on how to write an order."""
        return []


class GmActions:
    """What the GM can do under these rules, beyond the orders that every game shares."""

    settings: tuple[str, ...] = ()
    """The keys of the options about how the game is run, which the GM's menu keeps at hand."""
    answer_verbs: tuple[str, ...] = ()
    """The verbs of the orders that answer a question."""

    def choices(self, view: State, unit: Unit | None, cell: Cell | None) -> list[Choice]:
        """Return what the GM can do to the unit, in the cell, and to the game."""
        return []

    def preview(self, view: State, order: Order) -> list[Message]:
        """Return what one of the GM's orders would change. Raise IllegalOrder if it cannot be."""
        return []

    def drag_choice(self, view: State, unit: Unit, cell: Cell) -> Choice | None:
        """Return the ruling that the GM makes by dragging a unit to a cell, if one is awaited."""
        return None


class Bots:
    """Marks rules whose `apply` plays any side that the game controls."""

    def next_order(self, state: State, decisions: Sequence[Decision]) -> Order:
        """Return the GM's order that takes the game further when bots run every side."""
        pauses = (decision.pause for decision in decisions if decision.pause)
        return next((pause.default_order for pause in pauses), HandIn(GM).to_order())

    def casualties(self, start: State, events: list[Event], end: State) -> list[Casualty]:
        """Return what was destroyed between two states, given the events in between."""
        wrecks = {unit.id for unit in start.units.values() if unit.values.get(DESTROYED.key)}
        return [
            Casualty(unit.side, unit.at, (unit.id,))
            for unit in end.sorted_units()
            if unit.values.get(DESTROYED.key) and unit.id not in wrecks
        ]


class Battles(Protocol):
    """Rules whose battles can be fought under other rules, by an `Arena`."""

    def engagements(self, view: State) -> list[Engagement]:
        """Return the battles that wait to be fought."""

    def sheet(self, view: State, key: str) -> TurnReport:
        """Return what the two players of a waiting battle take to the table."""

    def result_choice(self, view: State, key: str, result: BattleResult | None) -> Choice:
        """Return the GM's order that enters a battle's result, filled in from `result`."""


class CarryOver(Protocol):
    """Rules in which something, such as pilots, lasts from one game to the next."""

    label: str
    """The text of its menu item."""

    def carry_over(self, state: State, earlier: State) -> Edit:
        """Return the edit that brings it in from an earlier game, or raise InvalidValue."""


class CounterAdoption(Protocol):
    """The capability of taking free play's counters over as the game's own units."""

    def adopt(self, state: State) -> State:
        """Return a state that has just come under these rules, with its counters converted."""
