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
    """The attacker or the defender of a battle, with the force that it brings."""

    side: Side
    players: tuple[Player, ...]
    size: int
    """The size of the force that fights, from 1."""
    faction: str = ""
    picks: tuple[Pick, ...] = ()
    """Its army list for that size, which is empty if it has written none."""


class Engagement(Struct, frozen=True):
    """A battle that waits to be fought, described for the rules that will fight it."""

    key: str
    """A name that is the same for as long as this battle waits, and is no other's in the game."""
    title: str
    aim: BattleAim
    """The attacker's aim. The defender wins by preventing it."""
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
    """Their board, with their part of the image, their terrain and their roads."""
    contested: frozenset[Cell]
    centre: Cell
    approach: Cell
    """The middle of the neighbour that the attack comes from."""


class BattleResult(Struct, frozen=True):
    """How a battle ended, as the campaign needs to know it."""

    attacker_won: bool
    losses: tuple[int, int]
    """The percent lost by the attacker, and by the defender."""
    is_draw: bool = False


def percent_lost(units: Iterable[tuple[float, bool]]) -> int:
    """Return the percent of a force that was lost, from each unit's worth and whether it was."""
    force = list(units)
    total = sum(worth for worth, _lost in force)
    return round(100 * sum(worth for worth, lost in force if lost) / total) if total else 0


def name_words(name: str) -> list[str]:
    """Return a name's words without case, signs or plurals, to match a pick to a library's type."""
    return [word.removesuffix("s") for word in re.findall(r"[^\W_]+", name.casefold())]


class Arena(ABC):
    """The capability of fighting another game's battles."""

    @abstractmethod
    def grid(self, engagement: Engagement) -> Grid:
        """Return the grid that the battle needs. Only its kind, columns and rows count."""

    @abstractmethod
    def stage(self, engagement: Engagement, site: BattleSite, library: State) -> State:
        """Return the battle as a game that has not begun, for the GM to edit.

        Its sides keep their ids. `library` has the unit types to draw on.
        """

    def with_veterans(self, staged: State, earlier: Sequence[State]) -> State:
        """Return the battle with the survivors of the campaign's `earlier` ones, oldest first."""
        return staged

    @abstractmethod
    def result(self, state: State) -> BattleResult | None:
        """Return how it ended, or None while it goes on."""


@runtime_checkable
class HasArena(Protocol):
    """A rule set that can fight another game's battles."""

    def arena(self) -> Arena:
        """Return its arena, which is imported only now."""


def arena_of(rules: object) -> Arena | None:
    """Return the rule set's arena, or None if it cannot fight another game's battles."""
    return rules.arena() if isinstance(rules, HasArena) else None
