"""A battle that one game offers and another fights, as plain data between the two."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Literal, Protocol, runtime_checkable

from msgspec import Struct

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.state import Player, Side, State
from hexwright_engine.ruleset.rosters import Pick

BattleAim = Literal["scout", "demolish", "hold", "destroy"]


class Party(Struct, frozen=True):
    side: Side
    players: tuple[Player, ...]
    size: int
    """Of the force that fights, from 1."""
    faction: str = ""
    picks: tuple[Pick, ...] = ()
    """Its list for that size. Empty if it has written none."""


class Engagement(Struct, frozen=True):
    key: str
    """The same for as long as this battle waits, and for no other in the game."""
    title: str
    aim: BattleAim
    """The attacker's. The defender wins by preventing it."""
    attacker: Party
    defender: Party
    start: Cell
    at: Cell
    has_base: bool
    defences: int
    picks_corner: bool
    seed: int


class BattleSite(Struct, frozen=True):
    """The contested cell and its neighbours, enlarged onto a battle's own grid."""

    board: Board
    """With their piece of the image, their terrain and their roads."""
    contested: frozenset[Cell]
    centre: Cell
    approach: Cell
    """The middle of the neighbour that the attack comes from."""


class BattleResult(Struct, frozen=True):
    attacker_won: bool
    losses: tuple[int, int]
    """The percent lost by the attacker, and by the defender."""


def percent_lost(units: Iterable[tuple[float, bool]]) -> int:
    """From what each of a force's units is worth, and whether it was lost."""
    force = list(units)
    total = sum(worth for worth, _lost in force)
    return round(100 * sum(worth for worth, lost in force if lost) / total) if total else 0


def name_words(name: str) -> list[str]:
    """For finding a list's choice among a library's types: case, signs and plurals do not count."""
    return [word.removesuffix("s") for word in re.findall(r"[^\W_]+", name.casefold())]


class Arena(ABC):
    """What a rule set must have in order to fight another's battles."""

    @abstractmethod
    def grid(self, engagement: Engagement) -> Grid:
        """Only its kind, columns and rows count."""

    @abstractmethod
    def stage(self, engagement: Engagement, site: BattleSite, library: State) -> State:
        """A game that has not begun, for the GM to edit. Its sides keep their ids.

        `library` has the unit types to draw on.
        """

    def with_veterans(self, staged: State, earlier: Sequence[State]) -> State:
        """With whoever lasts from the campaign's other battles by these rules, oldest first."""
        return staged

    @abstractmethod
    def result(self, state: State) -> BattleResult | None:
        """None while it goes on. A draw is the defender's."""


@runtime_checkable
class HasArena(Protocol):
    """A rule set that can fight another game's battles."""

    def arena(self) -> Arena:
        """Return its arena, which is imported only now."""


def arena_of(rules: object) -> Arena | None:
    """Return the rule set's arena, or None if it cannot fight another game's battles."""
    return rules.arena() if isinstance(rules, HasArena) else None
