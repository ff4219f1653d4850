"""The whole of a game at one moment. Never changed: every step makes a new one."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from hexwright_engine.board.board import NO_SIDE, Board
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.fields import Values
from hexwright_engine.text import N_, _, natural_sort_key

GM = "gm"
PUBLIC = "public"
"""The viewer who knows what all the players' sides know. Any other viewer is a side's id."""

Role = Literal["player", "ally", "enemy"]
Control = Literal["human", "bot"]
ROLES: dict[str, str] = {"player": N_("Players"), "ally": N_("Allies"), "enemy": N_("Enemy")}
CONTROLS: dict[str, str] = {"human": N_("A person"), "bot": N_("The game")}

Seating = Literal["gm", "hotseat", "no-gm"]
SEATINGS: dict[str, str] = {
    "gm": N_("The GM runs it all"),
    "hotseat": N_("Hotseat, with a GM"),
    "no-gm": N_("Hotseat, with no GM"),
}

Disclosure = Literal["exact", "words", "none"]
DISCLOSURES: dict[str, str] = {
    "exact": N_("Exact values"),
    "words": N_("Words, such as “badly damaged”"),
    "none": N_("Nothing"),
}

SIDE_COLOURS = {
    "blue": "#1c7ed6",
    "red": "#e03131",
    "orange": "#f76707",
    "purple": "#9c36b5",
    "yellow": "#f2c200",
    "green": "#37b24d",
    "teal": "#15aabf",
    "pink": "#f06595",
}
_COLOUR_NAMES = {
    "blue": N_("Blue"),
    "red": N_("Red"),
    "orange": N_("Orange"),
    "purple": N_("Purple"),
    "yellow": N_("Yellow"),
    "green": N_("Green"),
    "teal": N_("Teal"),
    "pink": N_("Pink"),
}


REINFORCEMENTS, ELIMINATED, EXITED = "reinforcements", "eliminated", "exited"
UNPLACED = "unplaced"
STANDARD_TRAYS = {
    UNPLACED: N_("Not yet placed"),
    REINFORCEMENTS: N_("Reinforcements"),
    ELIMINATED: N_("Eliminated"),
    EXITED: N_("Left the map"),
}
"""The names of the trays that rules fill. Any other tray is called by its key."""


def tray_name(key: str) -> str:
    """Return a tray's name for display."""
    return _(STANDARD_TRAYS[key]) if key in STANDARD_TRAYS else key


class Side(Struct, frozen=True):
    """A team in the game, played by people or by bots."""

    id: str
    name: str = ""
    colour: str = ""
    role: Role = "player"
    control: Control = "human"
    hq: Cell | None = None
    briefing: str = ""
    hints: tuple[str, ...] = ()
    """Advice for its first turns, one for each."""

    @property
    def title(self) -> str:
        """Its name; else the colour that its id names, in the reader's language; else its id."""
        if not self.name and self.id in _COLOUR_NAMES:
            return _(_COLOUR_NAMES[self.id])
        return self.name or self.id


class Player(Struct, frozen=True):
    """A person. Several may share a side, each with units of their own."""

    name: str
    side: str
    colour: str = ""
    aliases: tuple[str, ...] = ()
    units: tuple[str, ...] = ()


class UnitType(Struct, frozen=True):
    """The values that several units share, such as an aircraft's model."""

    kind: str
    values: Values = {}


class Unit(Struct, frozen=True):
    """Anything that stands in a cell or lies in a tray, bases and stars included."""

    id: str
    kind: str
    at: Cell
    side: str = NO_SIDE
    type: str = ""
    values: Values = {}
    """Its own values only. Its kind adds those of its type, and the defaults."""
    tray: str = ""
    """The tray that holds it, if it is off the map. `at` is then only where it last stood."""
    stack_order: int = 0
    """Its place among the counters in its cell. A higher one lies on top."""

    def with_values(self, **values: Any) -> Self:
        """Return a copy with these values. None gives a value back to the type."""
        merged = {**self.values, **values}
        return replace(self, values={key: v for key, v in merged.items() if v is not None})


def bottom_up(units: Iterable[Unit]) -> list[Unit]:
    """Return units in the order in which they are stacked."""
    return sorted(units, key=lambda unit: (unit.stack_order, natural_sort_key(unit.id)))


class Trail(Struct, frozen=True):
    """The cells that a unit last went through, and who saw it go."""

    cells: tuple[Cell, ...]
    turn: int
    seen_by: tuple[str, ...]


class State(Struct, frozen=True):
    """The whole of a game at one moment; or, with the secrets cut out, one viewer's view of it."""

    rules: str
    title: str = ""
    board: Board = Board()
    options: Values = {}
    """The options that differ from the rules' defaults, or that the scenario names."""
    sides: tuple[Side, ...] = ()
    players: tuple[Player, ...] = ()
    types: Mapping[str, UnitType] = {}
    tables: Mapping[str, Mapping[str, Values]] = {}
    """The lists that rule sets keep, such as stores. They are secret until the rules show them."""
    units: Mapping[str, Unit] = {}
    owners: Mapping[Cell, str] = {}

    seating: Seating = "gm"
    """Who takes turns at the computer."""

    seed: int | None = None
    started: bool = False
    turn: int = 1
    dice_thrown: Mapping[str, int] = {}
    """The number of free rolls so far. It numbers the next, so that undo does not change one."""
    contacts: Mapping[str, tuple[str, ...]] = {}
    """The other sides' units that each side has found, where the rules hide units."""
    trails: Mapping[str, Trail] = {}
    play: Values = {}
    """The rule set's turn state: whose turn it is, and all that waits. It is secret until shown."""

    viewer: str = GM
    """Whose view this is. It is never stored."""
    disclosure: Disclosure = "exact"
    """How much of the enemy's values is told from this view. It is never stored."""
    former_names: Mapping[str, str] = {}
    """The names of the units that a report mentions and the view has lost. It is never stored."""

    def side(self, side_id: str) -> Side | None:
        """Return the side with this id, or None if there is none."""
        for side in self.sides:
            if side.id == side_id:
                return side
        return None

    def side_title(self, side_id: str) -> str:
        """Return the side's name; or the id itself, if there is no such side."""
        side = self.side(side_id)
        return side.title if side else side_id

    def side_colour(self, side_id: str) -> str:
        """Return the side's own colour, else the one that its id names, else one by its index."""
        for index, side in enumerate(self.sides):
            if side.id == side_id:
                by_place = list(SIDE_COLOURS.values())[index % len(SIDE_COLOURS)]
                return side.colour or SIDE_COLOURS.get(side_id.casefold(), by_place)
        return "#ffffff"

    def unused_colour(self) -> str:
        """Return a standard colour that no side or player has, or nothing if all are taken."""
        used = {self.side_colour(side.id) for side in self.sides}
        used |= {player.colour for player in self.players}
        return next((colour for colour in SIDE_COLOURS.values() if colour not in used), "")

    def player_of(self, unit: Unit) -> Player | None:
        """Return the player who has been given this unit, if any."""
        return next((player for player in self.players if unit.id in player.units), None)

    def player_sides(self) -> list[str]:
        """Return the sides that players play, as opposed to the GM's and the game's."""
        listed = {player.side for player in self.players}
        return [s.id for s in self.sides if (s.id in listed if listed else s.control == "human")]

    def everyone(self) -> tuple[str, ...]:
        """Return the audience of what is no secret."""
        return (PUBLIC, *(side.id for side in self.sides))

    def sorted_units(self) -> list[Unit]:
        """Return the units in the natural order of their ids: M2 before M10."""
        return sorted(self.units.values(), key=lambda unit: natural_sort_key(unit.id))

    def with_units(self, *units: Unit) -> Self:
        """Return a copy with these units added, or in place of those with their ids."""
        return replace(self, units={**self.units, **{unit.id: unit for unit in units}})

    def with_table(self, key: str, entries: Mapping[str, Values]) -> Self:
        """Return a copy with these as a table's entries. An empty table is not stored."""
        tables = {**self.tables, key: entries}
        return replace(self, tables={name: table for name, table in tables.items() if table})

    def with_board(self, **changes: Any) -> Self:
        return replace(self, board=replace(self.board, **changes))
