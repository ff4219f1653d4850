"""Counters and markers, whose values no rule reads."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.display import Counter, CounterStyle, PrintedFace
from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.printed_counters import (
    BACK_PICTURE,
    COUNTER,
    ECHELON,
    FLIPPED,
    GROUP,
    HIDDEN,
    SYMBOL,
    WHOLE_PICTURE,
)
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.unit_kinds import DESTROYED, NAME, UnitKind
from hexwright_engine.text import N_, _

RULES_ID = "free"
NUMBERS = {"attack": N_("Attack"), "defence": N_("Defence"), "movement": N_("Movement")}
_BACK = (
    Field("back_name", N_("Name on the back"), "text", "", heading=N_("The back"), since=2),
    Field("back_attack", N_("Attack on the back"), default=0, since=2),
    Field("back_defence", N_("Defence on the back"), default=0, since=2),
    Field("back_movement", N_("Movement on the back"), default=0, since=2),
    BACK_PICTURE,
)
_FACE_DOWN = Field("face_down", N_("Face down"), "bool", False, heading=N_("Secrets"), since=2)
_MARKER_COLOUR = "#fff3bf"

_MOST_LETTERS, _MOST_WITH_DIGITS = 3, 8
"""The most characters on a face: of a name that is cut short, and of one that has a number."""
_MOST_LEGIBLE = 5
"""The longest name that can be read on the face alone, with no label beside it."""


def _face_text(name: str) -> str:
    """Return what a counter's face shows of its name.

    A number is shown whole or not at all, since a part of 4-6-7 would read as other values.
    """
    if any(map(str.isdecimal, name)) and len(name) <= _MOST_WITH_DIGITS:
        return name
    words = [word for word in name.split() if not any(map(str.isdecimal, word))]
    if len(words) > 1:
        return "".join(word[0] for word in words[:_MOST_LETTERS])
    return words[0][:_MOST_LETTERS] if words else ""


def has_back(values: Values) -> bool:
    """Return whether anything is printed on a counter's back."""
    return any(values[field.key] for field in _BACK)


def upper_side(values: Values) -> dict[str, Any]:
    """Return the name, numbers and picture that lie upward. The back repeats what it lacks."""
    front = {key: values[key] for key in ("name", "picture", *NUMBERS)}
    if not values["flipped"]:
        return front
    back = {key: values[f"back_{key}"] for key in front}
    # Its numbers count as a whole, since one of them may well be 0.
    own_numbers = NUMBERS if any(back[key] for key in NUMBERS) else ()
    return {key: back[key] if back[key] or key in own_numbers else front[key] for key in front}


def _is_masked(unit: Unit) -> bool:
    """Return whether this is all that another side's view has of a face-down counter."""
    return "masked" in unit.values


class PlainCounter(UnitKind):
    """A counter with a name, a picture or a printed face."""

    id = COUNTER
    name = N_("Counter")
    needs_side = False
    fields = (
        NAME,
        Field("picture", N_("Picture"), "picture", ""),
        Field("colour", N_("Colour"), "colour", ""),
        Field("facing", N_("Facing"), "facing", 0, high=8),
        Field("note", N_("Note"), "text", ""),
        DESTROYED,
        SYMBOL,
        ECHELON,
        *(Field(key, label, default=0, since=2) for key, label in NUMBERS.items()),
        WHOLE_PICTURE,
        GROUP,
        *_BACK,
        FLIPPED,
        _FACE_DOWN,
        Field("mask_picture", N_("Picture while face down"), "picture", "", since=2),
        HIDDEN,
    )

    def display_name(self, state: State, unit: Unit) -> str:
        """Return its name, else its id, which is what the counter shows."""
        if _is_masked(unit):
            return _("A face-down counter")
        return str(self.values(state, unit)["name"] or unit.id)

    def has_back(self, state: State, unit: Unit) -> bool:
        return has_back(self.values(state, unit))

    def errors(self, state: State, unit: Unit) -> Iterator[InvalidValue]:
        values = self.values(state, unit)
        for key in ("face_down", "hidden") if state.rules != RULES_ID else ():
            if values[key]:
                yield InvalidValue(_("Only free play keeps such a counter secret."), key)

    def counter(self, state: State, unit: Unit) -> Counter:
        values = self.values(state, unit)
        look = CounterStyle(
            "tile",
            values["colour"] or self._colour(state, unit),
            facing=values["facing"],
            picture=values["picture"],
            destroyed=values["destroyed"],
        )
        legend = ("" if self.lies_on_top else state.side_title(unit.side)) or _(self.name)
        if _is_masked(unit):
            look = replace(
                look, picture=values["mask_picture"], printed=PrintedFace(face_down=True)
            )
            return Counter(unit.id, unit.at, look, legend=_("Face down"))
        if self._is_printed(values):
            return Counter(
                unit.id, unit.at, _printed(look, unit, values), "", values["note"], legend
            )
        label = values["name"] or unit.id
        initials = _face_text(label)
        is_legible = label == initials and len(label) <= _MOST_LEGIBLE and not look.picture
        shown = "" if is_legible else label
        return Counter(
            unit.id, unit.at, replace(look, text=initials), shown, values["note"], legend
        )

    def _colour(self, state: State, unit: Unit) -> str:
        return state.side_colour(unit.side)

    def _is_printed(self, values: Values) -> bool:
        """Return whether it is drawn as a printed counter, and not as a tile with initials."""
        keys = "symbol", "whole_picture", "flipped", "face_down", "hidden", *NUMBERS
        return has_back(values) or any(values[key] for key in keys)


def _printed(look: CounterStyle, unit: Unit, values: Values) -> CounterStyle:
    """Return a counter's look with the face of the side that is up."""
    upper = upper_side(values)
    numbers = [upper[key] for key in NUMBERS]
    has_numbers = any(numbers) and not (values["whole_picture"] and upper["picture"])
    face = PrintedFace(
        values["symbol"],
        values["echelon"],
        "-".join(map(str, numbers)) if has_numbers else "",
        str(upper["name"] or ("" if values["symbol"] else unit.type or unit.id)),
        back=values["flipped"],
        concealed=values["face_down"] or values["hidden"],
    )
    return replace(look, picture=str(upper["picture"]), printed=face)


class Marker(PlainCounter):
    """A counter that says something of the stack under it, such as “Dug in”."""

    id = "marker"
    since = 2
    name = N_("Marker")
    lies_on_top = True

    def _colour(self, state: State, unit: Unit) -> str:
        return _MARKER_COLOUR

    def _is_printed(self, values: Values) -> bool:
        return True
