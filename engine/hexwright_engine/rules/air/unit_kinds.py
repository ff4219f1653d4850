"""The kinds of unit: aircraft, ground targets and AA (A1), with their counters (A4)."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.disclosure import condition_word
from hexwright_engine.model.display import Counter, CounterStyle, Symbol
from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import Role, State, Unit
from hexwright_engine.model.unit_kinds import DESTROYED, FACING, NAME, UnitKind, number_of
from hexwright_engine.rules.air.disclosure import disclosure_of_unit
from hexwright_engine.rules.air.options import options_of
from hexwright_engine.rules.air.tables import (
    ACCURACY,
    DAMAGE,
    GUIDANCE,
    PILOTS,
    RANGE,
    TRAITS,
)
from hexwright_engine.text import N_, _

MAX_SUBSONIC_SPEED = 8  # A11
STALL_FALL = 3
"""The levels that a stalled aircraft loses with each failed test (A15)."""
MAX_SUBSONIC_ALTITUDE = 20  # A13
ALLY_COLOUR, ENEMY_COLOUR = "#111111", "#e01b1b"
_MAX_HARDPOINTS = 99

TASKS = {
    "intercept": N_("Intercept"),
    "patrol": N_("Patrol"),
    "escort": N_("Escort"),
    "strike": N_("Strike"),
    "withdraw": N_("Withdraw"),
}
_DAMAGED_BAR, _BADLY_DAMAGED_BAR = 0.75, 0.3
"""The lengths of the health bar where only words may be told."""

_RADAR = Field("radar", N_("Radar"), default=0, high=99, rule="A34", empty=N_("none"))
_CEILING = Field("ceiling", N_("Ceiling"), default=10, low=1, high=99)
_DURABILITY = Field("durability", N_("Durability"), default=3, low=1, rule="A31")
_HEALTH = Field("health", N_("Durability left"), high=9999, rule="A31")
_DETECTED = Field("detected", N_("Known from the briefing"), "bool", False, rule="A34")
_ARMOURED = Field("armoured", N_("Armoured"), "bool", False, rule="A23")

_ARRIVES = Field(
    "arrives", N_("Arrives in turn"), default=0, high=9999, rule="A6", empty=N_("at the start")
)


def role_of(state: State, unit: Unit) -> Role:
    """Return the role of a unit's side. A unit with no side is an ally."""
    side = state.side(unit.side)
    return side.role if side else "ally"


def is_enemy(state: State, unit: Unit) -> bool:
    """Return whether a unit is on the enemy team. Players and allies make up the other team."""
    return role_of(state, unit) == "enemy"


def team_sides(state: State, *, enemy: bool) -> tuple[str, ...]:
    """Return the sides of the enemy team, or else of the other."""
    return tuple(side.id for side in state.sides if (side.role == "enemy") == enemy)


def is_player_unit(state: State, unit: Unit) -> bool:
    """Return whether a unit gets the players' extra durability and hardpoints (A2)."""
    role = role_of(state, unit)
    return role == "player" or (role == "enemy" and options_of(state).rivals)


def hardpoints_of(state: State, unit: Unit) -> int:
    """Return how many stores an aircraft can carry (A2)."""
    points: int = KINDS[unit.kind].values(state, unit)["hardpoints"]
    return points * (2 if is_player_unit(state, unit) else 1)


def pilot_of(state: State, name: str) -> str:
    """Return the pilot on the roster who flies this aircraft, or "" (A38)."""
    for pilot, entry in state.tables.get(PILOTS.key, {}).items():
        if name in entry.get("flies", ()):
            return pilot
    return ""


_TYPE_NAMES = {
    name: name
    for name in (
        N_("Bunker"),
        N_("Convoy"),
        N_("Corvette"),
        N_("Depot"),
        N_("Tanks"),
        N_("Watchtower"),
    )
}


class AirKind(UnitKind):
    """The base of this game's unit kinds."""

    type_names = _TYPE_NAMES
    symbol: Symbol
    friendly: str
    hostile: str

    def values(self, state: State, unit: Unit) -> dict[str, Any]:
        values = super().values(state, unit)
        if "health" not in values:
            values["health"] = self.full_health(state, unit, values)
        return values

    def _condition(
        self, state: State, unit: Unit, style: CounterStyle
    ) -> tuple[CounterStyle, list[str]]:
        """Return the style updated for the unit's damage or absence, and its status words."""
        values = self.values(state, unit)
        if values["destroyed"]:
            return replace(style, destroyed=True), []
        if values.get("withdrawn"):
            return replace(style, absent=True), [_("has left")]
        if values["arrives"] > state.turn:
            return replace(style, absent=True), [_("turn {turn}").format(turn=values["arrives"])]
        full = self.full_health(state, unit, values)
        left, words, share = values["health"], [], 1.0
        disclosure = disclosure_of_unit(state, unit.id)
        if left < full and disclosure == "exact":
            words, share = [_("{left} of {full}").format(left=left, full=full)], left / full
        elif left < full and disclosure == "words":
            words = [condition_word(left, full)]
            share = _DAMAGED_BAR if 2 * left > full else _BADLY_DAMAGED_BAR
        words += [_("stalled")] if values.get("stalled") else []
        return replace(style, health=share), words

    def full_health(self, state: State, unit: Unit, values: dict[str, Any]) -> int:
        """Return the unit's durability when undamaged."""
        return int(values["durability"])

    def display_name(self, state: State, unit: Unit) -> str:
        """Return its name, else its player's, else its type, with the number from its id."""
        player = state.player_of(unit)
        name = self.values(state, unit)["name"] or (player.name if player else "")
        return f"{name or self.type_name(unit.type) or _(self.name)} ({number_of(unit)})"

    def counter(self, state: State, unit: Unit) -> Counter:
        enemy = is_enemy(state, unit)
        plain = ENEMY_COLOUR if enemy else ALLY_COLOUR
        style = CounterStyle(
            self.symbol,
            state.side_colour(unit.side) if options_of(state).rivals else plain,
            filled=False,
            hostile=enemy,
        )
        style, status = self._condition(state, unit, style)
        return Counter(
            unit.id,
            unit.at,
            style,
            self.display_name(state, unit),
            "",
            _(self.hostile if enemy else self.friendly),
            status=", ".join(status),
        )


class AircraftKind(AirKind):
    """The kind for aircraft."""

    id = "aircraft"
    flies = True
    name = N_("Aircraft")
    symbol = "triangle"
    friendly, hostile = N_("Allied aircraft"), N_("Enemy aircraft")
    fields = (
        NAME,
        Field("colour", N_("Colour"), "colour", "", rule="A4"),
        FACING,
        Field("altitude", N_("Altitude"), low=1, high=99, rule="A9"),
        Field("speed", N_("Speed"), low=1, high=30, rule="A7"),
        _HEALTH,
        Field("stalled", N_("Stalled"), "bool", False, rule="A15"),
        Field("withdrawn", N_("Has left the battle"), "bool", False, rule="A16"),
        DESTROYED,
        _DETECTED,
        _ARRIVES,
        Field("luck", N_("Luck"), default=3, high=30, heading=N_("Pilot")),
        Field("piloting", N_("Piloting"), default=3, high=30),
        Field("speeds", N_("Speeds"), "span", [3, 8], low=1, high=30, heading=N_("Aircraft")),
        Field("manoeuvre", N_("Manoeuvre"), default=3, high=30, rule="A8"),
        Field("acceleration", N_("Acceleration"), default=2, high=12, rule="A10"),
        _CEILING,
        _RADAR,
        Field("hardpoints", N_("Hardpoints"), default=4, high=_MAX_HARDPOINTS),
        Field("ew", N_("EW"), default=0, high=30, rule="A29", empty=N_("none")),
        _DURABILITY,
        Field("electronics", N_("Electronics"), default=2, high=3, rule="A33"),
        TRAITS,
        Field("stores", N_("Stores"), "counts", {}, table="stores"),
        Field("used", N_("Stores and salvos used"), "counts", {}, table="stores"),
        Field("task", N_("Task"), "choice", "intercept", choices=TASKS, heading=N_("As a bot")),
        Field("task_units", N_("Units to escort or attack"), "units", []),
        Field("task_at", N_("Hex to patrol or make for"), "cell"),
    )

    def values(self, state: State, unit: Unit) -> dict[str, Any]:
        values = super().values(state, unit)
        if pilot := pilot_of(state, unit.id):
            entry = state.tables[PILOTS.key][pilot]
            values |= {
                k: entry[k] for k in entry.keys() & {"luck", "piloting"} - unit.values.keys()
            }
        slowest, fastest = values["speeds"]
        values.setdefault("speed", max(slowest, min(fastest, 5)))
        values.setdefault("altitude", min(values["ceiling"], 5))
        return values

    def full_health(self, state: State, unit: Unit, values: dict[str, Any]) -> int:
        times = options_of(state).player_durability if is_player_unit(state, unit) else 1
        return int(values["durability"]) * times  # A2

    def id_prefix(self, state: State, unit: Unit) -> str:
        return "P" if role_of(state, unit) == "player" else super().id_prefix(state, unit)

    def handed_over(self, state: State, unit: Unit, side: str) -> Unit:
        """Return the aircraft on another side.

        During a mission it keeps its stores and its durability, whatever A2 would give it.
        """
        handed, values = replace(unit, side=side), self.values(state, unit)
        old, new = role_of(state, unit), role_of(state, handed)
        if not state.started or old == new:
            return handed
        if is_player_unit(state, unit) and not is_player_unit(state, handed):
            handed = handed.with_values(hardpoints=min(_MAX_HARDPOINTS, 2 * values["hardpoints"]))
        if "enemy" in (old, new):  # Its task is the secret of the team that gave it.
            handed = handed.with_values(task="intercept", task_units=[], task_at=None)
        return handed.with_values(health=values["health"])

    def errors(self, state: State, unit: Unit) -> Iterator[InvalidValue]:
        values = self.values(state, unit)
        slowest, fastest = values["speeds"]
        if not slowest <= values["speed"] <= fastest:
            message = _("Speed {speed} is outside its speeds, {slowest} to {fastest}.")
            message = message.format(speed=values["speed"], slowest=slowest, fastest=fastest)
            yield InvalidValue(message, "speed", rule="A10")
        if values["altitude"] > values["ceiling"]:
            message = _("Altitude {altitude} is above its ceiling, {ceiling}.").format(**values)
            yield InvalidValue(message, "altitude", rule="A9")
        if values["altitude"] > MAX_SUBSONIC_ALTITUDE and values["speed"] <= MAX_SUBSONIC_SPEED:
            message = _("Only a supersonic aircraft can be above altitude 20.")
            yield InvalidValue(message, "altitude", rule="A13")
        points = hardpoints_of(state, unit)
        if (count := sum(values["stores"].values())) > points:
            message = _("It carries more stores ({count}) than it has hardpoints ({points}).")
            yield InvalidValue(message.format(count=count, points=points), "stores", rule="A1")

    def counter(self, state: State, unit: Unit) -> Counter:
        values, role, player = self.values(state, unit), role_of(state, unit), state.player_of(unit)
        flown = is_player_unit(state, unit) or player is not None
        colour = values["colour"] or (player.colour if player else "")
        if not colour:
            plain = ENEMY_COLOUR if role == "enemy" else ALLY_COLOUR
            colour = state.side_colour(unit.side) if flown else plain
        style = CounterStyle(
            self.symbol,
            colour,
            filled=flown,
            hostile=role == "enemy",
            facing=values["facing"],
        )
        style, status = self._condition(state, unit, style)
        label = self.display_name(state, unit)
        if flown:
            who = player.name if player else state.side_title(unit.side)
            about = [text for text in (who, unit.type) if text and text not in label]
            legend = f"{label}: {', '.join(about)}" if about else label
        else:
            legend = _(self.hostile if role == "enemy" else self.friendly)
        is_flying = not (style.destroyed or style.absent)
        detail = _("alt {altitude}, speed {speed}").format(**values) if is_flying else ""
        return Counter(unit.id, unit.at, style, label, detail, legend, status=", ".join(status))


class SurfaceKind(AirKind):
    """The base of the kinds that do not fly."""

    def json_values(self, state: State, unit: Unit) -> dict[str, Any]:
        values = self.values(state, unit)
        # Scripts may tell aircraft by their speed, so a unit that never moved is given none.
        if not values["route"] and not unit.values.keys() & {"route", "speed"}:
            del values["speed"]
        return values


class GroundKind(SurfaceKind):
    """The kind for unarmed ground targets."""

    id = "ground"
    name = N_("Ground target")
    symbol = "square"
    friendly, hostile = N_("Allied ground unit"), N_("Ground target")
    fields = (
        NAME,
        _HEALTH,
        DESTROYED,
        _DETECTED,
        _ARRIVES,
        _DURABILITY,
        _ARMOURED,
        _RADAR,
        Field("countermeasure", N_("Countermeasure"), default=0, high=20, rule="A26"),
        TRAITS,
        Field(
            "route",
            N_("Route"),
            "cells",
            [],
            rule="A39",
            empty=N_("None: it stays in place"),
            since=2,
        ),
        Field(
            "speed", N_("Hexes a turn"), default=1, high=30, rule="A39", needs=("route",), since=2
        ),
    )

    def id_prefix(self, state: State, unit: Unit) -> str:
        return "T"


class AAKind(SurfaceKind):
    """The kind for ground units with a gun, a SAM or both."""

    id = "aa"
    name = N_("AA")
    symbol = "diamond"
    friendly, hostile = N_("Allied AA"), N_("Enemy AA")
    fields = (
        *GroundKind.fields,
        Field("gun", N_("Gun"), "group", fields=(_CEILING, RANGE, ACCURACY, DAMAGE), rule="A27"),
        Field(
            "shots", N_("The gun's shots"), default=2, low=1, high=20, rule="A27", needs=("gun",)
        ),
        Field(
            "sam",
            N_("SAM"),
            "group",
            fields=(
                _CEILING,
                RANGE,
                ACCURACY,
                DAMAGE,
                Field("guidance", N_("Guidance"), "choice", "radio-command", choices=GUIDANCE),
            ),
            rule="A28",
        ),
        Field("place_near", N_("Its side places it near"), "cell", rule="A37"),
        Field(
            "place_within",
            N_("At most this far off"),
            default=4,
            high=99,
            rule="A37",
            needs=("place_near",),
        ),
    )


KINDS = {kind.id: kind for kind in (AircraftKind(), GroundKind(), AAKind())}
