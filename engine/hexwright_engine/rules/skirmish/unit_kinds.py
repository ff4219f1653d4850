"""The character: its kind of unit, its card's fields and its counter."""

from typing import Any

import msgspec
from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Counter, CounterStyle
from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.unit_kinds import DESTROYED, NAME, UnitKind
from hexwright_engine.rules.skirmish.abilities import ABILITIES
from hexwright_engine.rules.skirmish.character_names import TYPE_NAMES, character_name
from hexwright_engine.text import N_, _


class CharacterKind(UnitKind):
    """The unit kind of a character."""

    id = "character"
    name = N_("Character")
    type_names = TYPE_NAMES
    fields = (
        NAME,
        Field("health", N_("Hit points left")),
        Field("force_left", N_("Force points left"), high=99),
        DESTROYED,
        Field("hit_points", N_("Hit points"), default=10, low=1, heading=N_("Card")),
        Field("defence", N_("Defence"), default=10, high=99),
        Field("attack", N_("Attack"), default=0, low=-99, high=99),
        Field("damage", N_("Damage"), default=10),
        Field("force", N_("Force points"), default=0, high=99),
        Field("group", N_("Group"), "text", "", rule="S10"),
        Field("commands", N_("Commands group"), "text", "", rule="S10"),
        Field(
            "abilities",
            N_("Abilities"),
            "words",
            [],
            choices={k: v[0] for k, v in ABILITIES.items()},
        ),
    )

    def values(self, state: State, unit: Unit) -> dict[str, Any]:
        values = super().values(state, unit)
        values.setdefault("health", values["hit_points"])
        values.setdefault("force_left", values["force"])
        return values

    def display_name(self, state: State, unit: Unit) -> str:
        return character_name(state, unit)

    def counter(self, state: State, unit: Unit) -> Counter:
        values = self.values(state, unit)
        label, defeated = values["name"] or unit.id, values["destroyed"]
        if not values["name"] and (number := unit.id.removeprefix(f"{unit.side}-")).isdecimal():
            label = number  # The colour shows the side.
        acted = state.rules == "skirmish" and unit.id in state.play.get("acted", ())
        look = CounterStyle(
            "disc",
            state.side_colour(unit.side),
            text=label if len(label) <= 3 else label[:1].upper(),
            destroyed=defeated,
            absent=acted and not defeated,
            health=1.0 if defeated else min(1.0, values["health"] / values["hit_points"]),
        )
        shown = "" if label == look.text or defeated else label
        key = _("faded: has acted this round") if acted else ""
        return Counter(
            unit.id, unit.at, look, shown, "", state.side_title(unit.side), defeated, label_key=key
        )


CHARACTER = CharacterKind()


class Character(Struct, frozen=True):
    """A character's values, typed and with the defaults filled in."""

    id: str
    side: str
    at: Cell
    health: int
    force_left: int
    destroyed: bool
    hit_points: int
    defence: int
    attack: int
    damage: int
    force: int
    group: str
    commands: str
    abilities: frozenset[str]

    @property
    def has_lightsaber(self) -> bool:
        """Whether it counts as having a lightsaber, as any lightsaber ability does (S14)."""
        return any("lightsaber" in ability for ability in self.abilities)


def character_of(state: State, unit: Unit) -> Character:
    values = {**CHARACTER.values(state, unit), "id": unit.id, "side": unit.side, "at": unit.at}
    return msgspec.convert(values, Character)


def living_characters(state: State) -> dict[str, Character]:
    """Return the undefeated characters by id, in the order of their ids."""
    characters = (
        character_of(state, unit) for unit in state.sorted_units() if unit.kind == CHARACTER.id
    )
    return {each.id: each for each in characters if not each.destroyed}
