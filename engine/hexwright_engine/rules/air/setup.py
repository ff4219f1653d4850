"""Setting a mission up: each player's aircraft, the goals (A6) and the pilots (A38)."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.air.goal_text import goal_text
from hexwright_engine.rules.air.goals import goals_of
from hexwright_engine.rules.air.options import OPTIONS
from hexwright_engine.rules.air.tables import FATES, GOAL_TYPES, GOALS, PILOTS
from hexwright_engine.rules.air.unit_kinds import KINDS, is_enemy
from hexwright_engine.ruleset.names import unit_name, unit_names
from hexwright_engine.ruleset.setup import EntryList, Setup
from hexwright_engine.text import N_, _

_GOAL_FIELDS = {field.key: field for field in GOALS.fields}


def _field(key: str, label: str, empty: str = "", **changes: Any) -> Field:
    return replace(_GOAL_FIELDS[key], label=label, empty=empty, **changes)


_OWN_UNITS = _field("units", N_("Units"), N_("The side's aircraft"))
_ALL = _field("count", N_("How many"), N_("All"))
_ONE = _field("count", N_("How many"), N_("At least one"))
_BY_TURN = _field("turn", N_("By turn"), N_("No deadline"))
_UNTIL_TURN = _field("turn", N_("Until turn"), N_("The end"))
_RADIUS = _field("radius", N_("Or within"), N_("That hex only"))
_PLACE = _field("at", N_("Hex"), N_("Anywhere"))
_FIELDS_BY_TYPE = {
    "destroy": (_field("units", N_("Targets"), N_("The enemy's aircraft")), _ALL, _BY_TURN),
    "protect": (_OWN_UNITS, _ALL, _UNTIL_TURN),
    "reach": (_field("at", N_("Hex")), _RADIUS, _OWN_UNITS, _ONE, _BY_TURN),
    "leave": (_OWN_UNITS, _field("count", N_("How many"), N_("All that are left")), _BY_TURN),
    "survive": (_OWN_UNITS, _ONE, _UNTIL_TURN),
    "hold": (_PLACE, _RADIUS, _UNTIL_TURN),
    "deny": (_PLACE, _RADIUS),
}
_OWN_WORDS = _field("text", N_("Own words"), N_("Instead of the sentence above"))


class GoalList(EntryList):
    """A mission's goals."""

    table, types = GOALS, GOAL_TYPES

    def fields(self, values: Values) -> tuple[Field, ...]:
        own = _FIELDS_BY_TYPE[values["type"]]
        return (_GOAL_FIELDS["side"], _GOAL_FIELDS["type"], *own, _OWN_WORDS)

    def sentence(self, state: State, name: str) -> str:
        return next(goal_text(state, goal) for goal in goals_of(state) if goal.name == name)

    def can_name(self, state: State, values: Values, unit: Unit) -> bool:
        side = state.side(values["side"])
        if unit.kind not in KINDS or side is None:
            return False
        if values["type"] == "leave" and unit.kind != "aircraft":
            return False
        is_opponent = is_enemy(state, unit) != (side.role == "enemy")
        return is_opponent == bool(values["type"] == "destroy")

    def first_pick(self, values: Values) -> str:
        return {"destroy": "units", "protect": "units", "reach": "at"}.get(values["type"], "")


class PilotList(EntryList):
    """The named pilots."""

    table = PILOTS

    def fields(self, values: Values) -> tuple[Field, ...]:
        side, flies, *others = PILOTS.fields
        flies = replace(flies, high=1, empty=N_("Stays on the ground"))
        return (flies, *others) if values.get("flies") else (flies, side, *others)

    def sentence(self, state: State, name: str) -> str:
        entry = PILOTS.entry(state, name)
        if entry["flies"]:
            text = _("{pilot} flies {unit}.")
            return text.format(pilot=name, unit=unit_names(state, entry["flies"]))
        text = _("{pilot} stays on the ground.").format(pilot=name)
        return text if entry["fate"] == "fit" else f"{text} {_(FATES[entry['fate']])}."

    def can_name(self, state: State, values: Values, unit: Unit) -> bool:
        return unit.kind == "aircraft"

    def first_pick(self, values: Values) -> str:
        return "flies"

    def completed(self, state: State, values: Values) -> Values:
        flies = values.get("flies")
        return {**values, "side": state.units[flies[0]].side} if flies else values


class AirSetup(Setup):
    """A mission, in which each player flies an aircraft of their own."""

    summary = N_("Each player flies an aircraft, against enemies that the game or the GM flies.")
    player_kind = "aircraft"
    goals = GoalList()
    pilots = PilotList()

    def victory(self, state: State) -> str:
        return _("With no goal, the last team with aircraft wins.")

    def victory_fields(self, state: State) -> tuple[Field, ...]:
        return tuple(field for field in OPTIONS if field.key == "turn_limit")

    def goal_problems(self, state: State) -> Iterator[str]:
        for name in GOALS.names(state):
            entry = GOALS.entry(state, name)
            for unit in (state.units[each] for each in entry["units"]):
                if not self.goals.can_name(state, entry, unit):
                    text = _("{unit} does not suit this goal of {side}: {goal}")
                    yield text.format(
                        unit=unit_name(state, unit),
                        side=state.side_title(entry["side"]),
                        goal=self.goals.sentence(state, name),
                    )
