"""A game with its history. Every order and every edit goes through here."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from hexwright_engine.errors import HexwrightError, IllegalOrder, InvalidValue
from hexwright_engine.model import records
from hexwright_engine.model.assets import Asset, assets_used
from hexwright_engine.model.dice import Dice, Roll, draw_seed
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.events import Event
from hexwright_engine.model.orders import Order
from hexwright_engine.model.records import Change
from hexwright_engine.model.shared_events import (
    Edited,
    OrdersResolved,
    ReasonGiven,
    TakenBack,
    TurnBegan,
)
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.ruleset import house_rules, order_dispatch, registry, validation
from hexwright_engine.ruleset.core import RuleSet
from hexwright_engine.ruleset.views import same_view, view_of
from hexwright_engine.session.rights import check_side
from hexwright_engine.text import _


class Step(Struct, frozen=True, eq=False):
    """One order or one edit, with its results, so that reading it never runs the rules."""

    turn: int
    """The turn in which it was taken."""
    side: str
    """The side that took it, or the GM."""
    order: Order | None
    rolls: tuple[Roll, ...]
    events: tuple[Event, ...]
    change: Change
    reason: str = ""
    """The GM's own note on it."""

    @property
    def back_to(self) -> int | None:
        """The number of steps done at the point that it took the game back to, if it did."""
        taken_back = TakenBack.of(self.events[0]) if self.events else None
        return taken_back.head if taken_back else None

    @property
    def resolves_orders(self) -> bool:
        """Whether it carried out waiting orders or began a turn, which ends players' undo."""
        return any(OrdersResolved.matches(each) or TurnBegan.matches(each) for each in self.events)

    @property
    def is_note(self) -> bool:
        """Whether it only keeps something on record for the GM, and changes nothing."""
        return self.order is None and not self.change and self.back_to is None


class Session:
    """A game with its history, and every secret. Players reach it only through a `SeatClient`.

    The history is also the undo stack: `head` steps are done, and the rest can be redone.
    """

    def __init__(self, state: State, assets: Mapping[str, Asset] | None = None) -> None:
        self.state = state
        self.assets = dict(assets or {})
        self.steps: list[Step] = []
        self.head = 0
        self.present: frozenset[str] = frozenset()
        """Who is there to be asked a question: sides, and the GM."""
        self.is_hosted = False
        """Whether players follow it from elsewhere, and so must be told of the GM's undo."""
        self.drawn_seed: int | None = None
        """The seed drawn for a scenario with none. It outlives undo, so a restart is no gain."""
        self.battles: dict[str, Session] = {}
        """The battles fought under other rules, by their engagements' keys: see `battles.py`."""
        self._effective_cache: tuple[Step | None, int, list[int]] = None, 0, []
        """The last step, the head and the answer, when `effective_steps` was last asked."""

    @property
    def rules(self) -> RuleSet:
        return registry.rules_of(self.state)

    @property
    def done_steps(self) -> list[Step]:
        return self.steps[: self.head]

    def view(self, viewer: str = GM) -> State:
        """Return the state as this viewer knows it."""
        return view_of(self.state, viewer)

    def as_known_to(self, viewer: str) -> Self:
        """Return a game that holds only what this viewer knows now, to hand to them."""
        if viewer == GM:
            return self
        view = self.view(viewer)
        # A first step that they were not told of has not begun the game for them.
        started = view.started and bool(view.turn > 1 or view.play or view.trails)
        view = replace(view, viewer=GM, started=started)
        return type(self)(view, {key: self.assets[key] for key in assets_used(view)})

    def add_asset(self, asset: Asset) -> str:
        """Store an image once, and return its key."""
        key = asset.key()
        self.assets.setdefault(key, asset)
        return key

    def add_battle(self, key: str, battle: "Session") -> None:
        """Keep a battle, in place of any with that key. The two share their images."""
        self.assets.update(battle.assets)
        battle.assets = self.assets
        self.battles[key] = battle

    def order(self, order: Order | str, by: str = GM, recorded: Iterable[Roll] = ()) -> Step:
        """Carry out an order. If it is refused, neither the state nor the dice have changed."""
        view = self.view(by)
        # Through its written form in any case, so that every way in is checked alike.
        line = order if isinstance(order, str) else order_dispatch.format_order(order, view)
        order = order_dispatch.parse_order(line, view)
        check_side(order, view)
        seed = self.state.seed
        if seed is None:
            seed = draw_seed() if self.drawn_seed is None else self.drawn_seed
        dice = Dice(seed, recorded)
        state, events = order_dispatch.apply_order(
            replace(self.state, seed=seed), order, dice, self.present
        )
        if self.state.seed is None:
            self.drawn_seed = seed
        return self._add_step(
            state, order_dispatch.ordering_side(order, view), order, dice.rolls, events
        )

    def edit(self, edit: Edit) -> Step | None:
        """Make a GM's edit, before the game or during it. Return None if it changes nothing."""
        before, after = self.state, edit.state
        if after == before:
            return None
        validation.check_state(after, _units_to_check(before, after))
        after, events = registry.rules_of(after).reconcile_edit(before, after)
        rule_changes = house_rules.change_events(before, edit.state)
        return self._add_step(after, GM, None, [], [edit.event, *rule_changes, *events])

    def add_note(self, event: Event) -> Step:
        """Keep an event on record for the GM, as a step that changes nothing."""
        return self._add_step(self.state, GM, None, [], [event])

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Take several steps together: if one is refused, none has been taken."""
        before = list(self.steps), self.head, self.state
        try:
            yield
        except HexwrightError:
            self.steps, self.head, self.state = before
            raise

    def take_back(self, head: int, because: str = "") -> Step:
        """Return to an earlier point in a step of its own, so that the rest stays on record."""
        if not 0 <= head <= self.head:
            raise InvalidValue(_("The game has not come to that step."))
        state = replace(self.state_at(head), seating=self.state.seating)
        events = [TakenBack(head, state.turn).to_event(state.everyone())]
        if because:
            events.append(ReasonGiven(because).to_event(state.everyone()))
        return self._add_step(state, GM, None, [], events)

    def effective_steps(self) -> list[int]:
        """Return the indexes of the steps that led to this state: none that was taken back."""
        last, known, before = self._effective_cache
        indexes, head = [], self.head
        # A step only ever follows one history, so all before a known one is known too.
        while head and not (head == known and self.steps[head - 1] is last):
            back_to = self.steps[head - 1].back_to
            if back_to is None:
                indexes.append(head - 1)
            head = head - 1 if back_to is None else back_to
        indexes = (before if head else []) + indexes[::-1]
        self._effective_cache = self.steps[self.head - 1] if self.head else None, self.head, indexes
        return list(indexes)

    def set_reason(self, index: int, reason: str) -> None:
        """Keep the GM's note on a step."""
        self.steps[index] = replace(self.steps[index], reason=reason)

    def can_undo(self, viewer: str = GM) -> bool:
        """Return whether this viewer may undo the last step."""
        return self.head > 0 and _can_undo_step(self.steps[self.head - 1], viewer)

    def can_redo(self, viewer: str = GM) -> bool:
        """Return whether this viewer may redo the next step."""
        return self.head < len(self.steps) and _can_undo_step(self.steps[self.head], viewer)

    def have_same_knowledge(self, one: str, other: str) -> bool:
        """Return whether one viewer can take the other's seat and learn nothing by it."""
        views = self.view(one), self.view(other)
        events = (
            event for step in self.done_steps for event in step.events if not Edited.matches(event)
        )
        return same_view(self.state, one, other) and all(
            event.is_visible_in(views[0]) == event.is_visible_in(views[1]) for event in events
        )

    def _add_step(
        self, state: State, side: str, order: Order | None, rolls: list[Roll], events: list[Event]
    ) -> Step:
        change = records.difference(self.state, state)
        step = Step(self.state.turn, side, order, tuple(rolls), tuple(events), change)
        self.steps[self.head :] = [step]
        self.head += 1
        self.state = state
        return step

    def state_at(self, head: int) -> State:
        """Return the state after this many steps."""
        first, last = sorted((head, self.head))
        changes = [step.change for step in self.steps[first:last]]
        return records.apply(self.state, changes, backwards=head < self.head)

    def _has_gm_at(self, head: int) -> bool:
        """Return whether the game had a GM after this many steps, without building that state."""
        first, last = sorted((head, self.head))
        changes = [{"game": s.change["game"]} for s in self.steps[first:last] if "game" in s.change]
        there = records.apply(self.state, changes, backwards=head < self.head)
        return not (there.started and there.seating == "no-gm")

    def check_can_go_to(self, head: int) -> None:
        """Raise IllegalOrder if undoing so far would hide that a GM entered a game without one."""
        if head < self.head and not self._has_gm_at(head):
            message = _("That would hide from the players that a GM came in. Use Take back.")
            raise IllegalOrder(message)

    def go_to(self, head: int) -> None:
        """Undo or redo until this many steps are done."""
        head = max(0, min(head, len(self.steps)))
        self.state, self.head = self.state_at(head), head

    def undo(self) -> None:
        self.go_to(self.head - 1)

    def redo(self) -> None:
        self.go_to(self.head + 1)


def _can_undo_step(step: Step, viewer: str) -> bool:
    """Return whether a viewer may undo a step: a player only their own, and no roll or reveal."""
    return viewer == GM or (step.side == viewer and not step.rolls and not step.resolves_orders)


def _units_to_check(before: State, after: State) -> list[Unit] | None:
    """Return the units that an edit may have made invalid, or None for all of them."""
    shared = ("rules", "sides", "types", "tables", "options")
    if before.board.grid is not after.board.grid or any(
        getattr(before, name) != getattr(after, name) for name in shared
    ):
        return None
    return [unit for unit in after.units.values() if unit is not before.units.get(unit.id)]
