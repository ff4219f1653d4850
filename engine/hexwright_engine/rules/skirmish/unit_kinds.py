"""The character: its kind of unit, its card's fields and its counter."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.disclosure import disclosure_of
from hexwright_engine.model.display import Counter, CounterStyle
from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.state_cache import cached_for_last_state
from hexwright_engine.model.unit_kinds import DESTROYED, NAME, UnitKind
from hexwright_engine.rules.skirmish.abilities import ABILITIES, OWN_NUMBERS
from hexwright_engine.rules.skirmish.character_names import TYPE_NAMES, character_name, initials
from hexwright_engine.rules.skirmish.disclosure import wound_word
from hexwright_engine.rules.skirmish.own_abilities import OWN_ABILITIES, OwnAbility
from hexwright_engine.rules.skirmish.turn_state import STANDARD_SPEED
from hexwright_engine.text import N_, _


class CharacterKind(UnitKind):
    """The unit kind of a character."""

    id = "character"
    name = N_("Character")
    loss_name = N_("Defeated")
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
        Field("speed", N_("Speed"), default=STANDARD_SPEED, high=24, rule="S26", since=2),
        Field("cost", N_("Cost in points"), default=0, since=2),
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
        Field(
            "own_abilities",
            OWN_ABILITIES.label,
            "words",
            [],
            table=OWN_ABILITIES.key,
            rule="S31",
            since=2,
        ),
        OWN_NUMBERS,
        Field("picture", N_("Portrait"), "picture", "", since=2),
        Field("notes", N_("Notes"), "prose", "", since=2),
    )

    def values(self, state: State, unit: Unit) -> dict[str, Any]:
        values = super().values(state, unit)
        values.setdefault("health", values["hit_points"])
        values.setdefault("force_left", values["force"])
        return values

    def display_name(self, state: State, unit: Unit) -> str:
        return character_name(state, unit)

    def counter(self, state: State, unit: Unit) -> Counter:
        values, name = self.values(state, unit), self.display_name(state, unit)
        health, full, defeated = values["health"], values["hit_points"], values["destroyed"]
        disclosure = "none" if defeated else disclosure_of(state, unit.side)
        acted = state.rules == "skirmish" and unit.id in state.play.get("acted", ())
        style = CounterStyle(
            "disc",
            state.side_colour(unit.side),
            text=initials(state, unit),
            picture=values["picture"],
            destroyed=defeated,
            acted=acted and not defeated,
            health=min(1.0, health / full) if disclosure == "exact" else 1.0,
            points=str(health) if disclosure == "exact" else "",
        )
        # The token of a nameless character says all that its id would: its side and its number.
        told = name in (style.text, f"{unit.side}-{style.text}") and not style.picture
        return Counter(
            unit.id,
            unit.at,
            style,
            "" if told or defeated else name,
            wound_word(health, full) if disclosure == "words" and health < full else "",
            state.side_title(unit.side),
            defeated,
            legend_notes=_legend_notes(style),
        )


def _legend_notes(style: CounterStyle) -> tuple[str, ...]:
    parts = (
        _("The number on a token is its hit points") if style.points else "",
        _("A faded token has acted this round") if style.acted else "",
    )
    return tuple(filter(None, parts))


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
    speed: int
    cost: int
    own_abilities: tuple[str, ...]
    powers: dict[str, dict[str, int]]
    bonuses: tuple[OwnAbility, ...] = ()
    """What affects it where it stands. `Position` adds them, also to `speed` and `abilities`."""

    @property
    def is_wounded(self) -> bool:
        return self.health < self.hit_points

    @property
    def extra_attacks(self) -> int:
        return sum(each.extra_attacks for each in self.bonuses)

    @property
    def has_lightsaber(self) -> bool:
        """Whether it counts as having a lightsaber, as any lightsaber ability does (S14)."""
        return any("lightsaber" in ability for ability in self.abilities)


def character_of(state: State, unit: Unit) -> Character:
    """Return a character's values as they are on its card, without bonuses."""
    values = {**CHARACTER.values(state, unit), "id": unit.id, "side": unit.side, "at": unit.at}
    return msgspec.convert(values, Character)


@cached_for_last_state
def living_characters(state: State) -> Mapping[str, Character]:
    """Return the undefeated characters by id, in the order of their ids."""
    characters = (
        character_of(state, unit) for unit in state.sorted_units() if unit.kind == CHARACTER.id
    )
    return {each.id: each for each in characters if not each.destroyed}
