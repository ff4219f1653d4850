"""Formations (W1): their values, and how they are drawn."""

from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.disclosure import disclosure_of
from hexwright_engine.model.display import Counter, CounterStyle, PrintedFace
from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.printed_counters import (
    BACK_PICTURE,
    ECHELON,
    FLIPPED,
    GROUP,
    HIDDEN,
    SYMBOL,
    WHOLE_PICTURE,
)
from hexwright_engine.model.state import ELIMINATED, REINFORCEMENTS, State, Unit
from hexwright_engine.model.unit_kinds import NAME, UnitKind, number_of
from hexwright_engine.text import N_, LocalisedNumber, _

_STRENGTHS = (
    Field("attack", N_("Attack"), "number", 1, rule="W1"),
    Field("defence", N_("Defence"), "number", 1, rule="W1"),
    Field("movement", N_("Movement"), "number", 4, high=99, rule="W1"),
)
_ENTRY = Field("entry", N_("Enters at"), "cells", [], rule="W16", needs=("arrive",))


class Strengths(NamedTuple):
    """The three values on one side of a counter."""

    attack: float
    defence: float
    movement: float

    def __str__(self) -> str:
        return "-".join(map(number_text, self))


class Formation(NamedTuple):
    """A formation's values as they are printed, before supply and weather."""

    id: str
    side: str
    at: Cell
    printed: Strengths
    """The side that is up."""
    reduced: Strengths | None
    """What it becomes by losing a step, or None if that eliminates it."""
    unit_class: str
    range: int
    zone: bool
    size: float
    arrive: int
    entry: tuple[Cell, ...]
    unknown: bool
    """Whether it stands for a stack of which the viewer knows only that it is there (W17)."""

    @property
    def steps(self) -> int:
        return 2 if self.reduced else 1


def number_text(number: float) -> str:
    """Return a cost or a strength with no more decimals than it needs, and two at most."""
    return f"{LocalisedNumber(round(number, 2)):g}"


class FormationKind(UnitKind):
    """A counter with an attack, a defence and a movement."""

    id = "formation"
    since = 2
    name = N_("Combat unit")
    fields = (
        NAME,
        *_STRENGTHS,
        SYMBOL,
        ECHELON,
        Field("class", N_("Class"), "text", "foot", rule="W1"),
        Field("reduced", N_("Reduced side"), "group", fields=_STRENGTHS, rule="W1"),
        FLIPPED,
        Field("range", N_("Range"), default=1, low=1, high=99, rule="W1", heading=N_("More")),
        Field("zone", N_("Has a zone of control"), "bool", True, rule="W1"),
        Field("size", N_("Size in a stack"), "number", 1, rule="W1"),
        Field("arrive", N_("Arrives in turn"), default=0, rule="W16", empty=N_("On the map")),
        _ENTRY,
        HIDDEN,
        Field("picture", N_("Picture"), "picture", ""),
        BACK_PICTURE,
        WHOLE_PICTURE,
        GROUP,
        Field("colour", N_("Colour"), "colour", ""),
        Field("unknown", N_("Unknown"), "bool", False, rule="W17"),
    )

    def display_name(self, state: State, unit: Unit) -> str:
        """Return its own name; else the name of all its type, with its number; else its id."""
        values = self.values(state, unit)
        if values["unknown"]:
            return _("Unknown stack")
        if values["name"] and "name" not in unit.values:
            return f"{values['name']} ({number_of(unit)})"
        return str(values["name"] or unit.id)

    def id_prefix(self, state: State, unit: Unit) -> str:
        """Return the start of its type's name, since one letter and a number read as a hex."""
        return "".join(filter(str.isalpha, unit.type))[:3].title() or "Unit"

    def starting_tray(self, values: Values) -> str:
        return REINFORCEMENTS if values.get("arrive") else ""

    def has_back(self, state: State, unit: Unit) -> bool:
        return bool(self.values(state, unit).get("reduced"))

    def json_values(self, state: State, unit: Unit) -> dict[str, object]:
        """Return its values, with the strengths of the side that is up."""
        values = self.values(state, unit)
        if values["unknown"]:
            return {"unknown": True}
        printed = formation_of(state, unit).printed
        return {**values, **printed._asdict(), "destroyed": unit.tray == ELIMINATED}

    def counter(self, state: State, unit: Unit) -> Counter:
        values, legend = self.values(state, unit), state.side_title(unit.side)
        if values["unknown"]:
            face = PrintedFace(face_down=True)
            look = CounterStyle("tile", state.side_colour(unit.side), text="?", printed=face)
            return Counter(unit.id, unit.at, look, legend=legend)
        is_told = disclosure_of(state, unit.side) == "exact"
        strengths = str(formation_of(state, unit).printed) if is_told else ""
        is_back = bool(values["flipped"] and values.get("reduced"))
        name = self.display_name(state, unit)
        picture = (values["flipped"] and values["back_picture"]) or values["picture"]
        printed = "" if picture and values["whole_picture"] else strengths
        look = CounterStyle(
            "tile",
            values["colour"] or state.side_colour(unit.side),
            text=strengths,
            picture=picture,
            acted=unit.id in state.play.get("acted", ()),
            printed=PrintedFace(values["symbol"], values["echelon"], printed, name, is_back),
        )
        return Counter(unit.id, unit.at, look, legend=legend)


FORMATION = FormationKind()


def formation_of(state: State, unit: Unit) -> Formation:
    """Return a formation's values. A reduced side has the front's value for any that it lacks."""
    values = FORMATION.values(state, unit)
    front = Strengths(values["attack"], values["defence"], values["movement"])
    back = front._replace(**values["reduced"]) if values.get("reduced") else None
    printed, reduced = (back, None) if back and values["flipped"] else (front, back)
    return Formation(
        unit.id,
        unit.side,
        unit.at,
        printed,
        reduced,
        values["class"],
        values["range"],
        values["zone"],
        values["size"],
        values["arrive"],
        tuple(_ENTRY.cells_in(values["entry"])) or (unit.at,),
        values["unknown"],
    )


def flag_of(state: State, unit: Unit, key: str, default: bool) -> bool:
    """Return one of a formation's flags. It is far quicker than `formation_of`."""
    if key in unit.values or not unit.type:
        return bool(unit.values.get(key, default))
    return bool(state.types[unit.type].values.get(key, default))
