"""The abilities that a GM makes: whom each affects, when, and what it does (S31)."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.state import State
from hexwright_engine.model.unit_kinds import Table
from hexwright_engine.rules.skirmish.abilities import ABILITIES, ability_name
from hexwright_engine.text import N_, _

_AFFECTS = {
    "self": N_("Itself"),
    "allies": N_("Its allies"),
    "side": N_("Itself and its allies"),
    "enemies": N_("Its enemies"),
}
_WHERE = {
    "within": N_("Within a distance"),
    "adjacent": N_("Adjacent to it"),
    "sight": N_("In its sight"),
    "anywhere": N_("Anywhere"),
}
_WHEN = {
    "always": N_("Always"),
    "wounded": N_("While wounded"),
    "unhurt": N_("While unhurt"),
    "still": N_("Until they move in a round"),
    "close": N_("In attacks from a neighbouring square"),
    "ranged": N_("In attacks from farther off"),
    "against-wounded": N_("Against a wounded enemy"),
}
_IN_ATTACKS = ("close", "ranged", "against-wounded")
"""The conditions that depend on who attacks whom."""

TARGET_FIELDS = (
    Field("affects", N_("Affects"), "choice", "self", choices=_AFFECTS, since=2),
    Field("where", N_("Where"), "choice", "within", choices=_WHERE, since=2),
    Field("within", N_("Within, in squares"), default=6, low=1, high=99, since=2),
    Field("group", N_("Only of the group"), "text", "", empty=N_("Any group"), since=2),
    Field("when", N_("When"), "choice", "always", choices=_WHEN, since=2),
)
EFFECT_FIELDS = (
    Field("attack", N_("Attack"), low=-99, high=99, since=2),
    Field("defence", N_("Defence"), low=-99, high=99, since=2),
    Field("damage", N_("Damage"), low=-999, since=2),
    Field("speed", N_("Speed"), low=-12, high=12, since=2),
    Field("extra_attacks", N_("Extra attacks"), low=1, high=9, since=2),
    Field(
        "grants",
        N_("A granted ability"),
        "choice",
        choices={key: name for key, (name, _rule) in ABILITIES.items()},
        since=2,
    ),
    Field("save", N_("Avoids a hit on this or more"), low=1, high=20, since=2),
)
OWN_ABILITIES = Table("abilities", N_("Own abilities"), (*TARGET_FIELDS, *EFFECT_FIELDS))


class OwnAbility(Struct, frozen=True):
    """One entry of `OWN_ABILITIES`. An effect that it lacks is 0 or empty."""

    name: str
    affects: str = "self"
    where: str = "within"
    within: int = 6
    group: str = ""
    when: str = "always"
    attack: int = 0
    defence: int = 0
    damage: int = 0
    speed: int = 0
    extra_attacks: int = 0
    grants: str = ""
    save: int = 0

    @property
    def is_helpful(self) -> bool:
        return min(self.attack, self.defence, self.damage, self.speed) >= 0


def ability_from(name: str, values: Values) -> OwnAbility:
    """Return the ability that an entry of `OWN_ABILITIES` describes."""
    return msgspec.convert({**values, "name": name}, OwnAbility)


def own_abilities(state: State) -> dict[str, OwnAbility]:
    """Return a game's own abilities by name."""
    entries = state.tables.get(OWN_ABILITIES.key, {})
    return {name: ability_from(name, entries[name]) for name in sorted(entries)}


def unused_keys(ability: OwnAbility) -> set[str]:
    """Return the keys that mean nothing beside the ability's other values."""
    keys: set[str] = set()
    if ability.affects == "self":
        keys |= {"where", "within", "group"}
    if ability.where != "within":
        keys.add("within")
    if ability.when in _IN_ATTACKS:
        keys |= {"speed", "extra_attacks", "grants"}
    if ability.when == "still":
        keys.add("speed")
    return keys


def errors(state: State) -> Iterator[InvalidValue]:
    """Yield an error for each value that would be ignored."""
    for name, ability in own_abilities(state).items():
        for key in sorted(unused_keys(ability) & state.tables[OWN_ABILITIES.key][name].keys()):
            cause = "affects" if ability.affects == "self" else "where"
            if any(field.key == key for field in EFFECT_FIELDS):
                cause = "when"
            message = _(
                "In the ability “{name}”, “{key}” means nothing when “{other}” is “{value}”."
            )
            text = message.format(name=name, key=key, other=cause, value=getattr(ability, cause))
            yield InvalidValue(text, OWN_ABILITIES.key, name, key, rule="S31")


_WHO = {
    "self": N_("This character"),
    "allies": N_("Allies"),
    "side": N_("This character and its allies"),
    "enemies": N_("Enemies"),
}
_PLACES = {
    "within": N_("{who} within {within}"),
    "adjacent": N_("{who} adjacent to it"),
    "sight": N_("{who} in its sight"),
    "anywhere": N_("{who} anywhere"),
}
_CONDITIONS = {
    "wounded": N_("{who}, while wounded"),
    "unhurt": N_("{who}, while unhurt"),
    "still": N_("{who}, until they move in a round"),
    "close": N_("{who}, in attacks from a neighbouring square"),
    "ranged": N_("{who}, in attacks from farther than a neighbouring square"),
    "against-wounded": N_("{who}, against a wounded enemy"),
}
_EFFECTS = {
    "attack": N_("{attack:+} attack"),
    "defence": N_("{defence:+} defence"),
    "damage": N_("{damage:+} damage"),
    "speed": N_("{speed:+} speed"),
    "extra_attacks": N_("extra attack × {extra_attacks}"),
    "grants": N_("the ability {grants}"),
    "save": N_("a roll of {save} or more avoids a hit"),
}


def describe(ability: OwnAbility) -> str:
    """Return an ability in words, as in "Allies within 6: +2 attack"."""
    who = _(_WHO[ability.affects])
    if ability.affects != "self":
        if ability.group:
            who = _("{who} of the group “{group}”").format(who=who, group=ability.group)
        who = _(_PLACES[ability.where]).format(who=who, within=ability.within)
    return f"{_with_condition(who, ability)}: {_effects_text(ability)}"


def describe_received(ability: OwnAbility) -> str:
    """Return what an ability does for one whom it affects, as in "Inspiring: +2 attack"."""
    return f"{_with_condition(ability.name, ability)}: {_effects_text(ability)}"


def _with_condition(who: str, ability: OwnAbility) -> str:
    return _(_CONDITIONS[ability.when]).format(who=who) if ability.when in _CONDITIONS else who


def _effects_text(ability: OwnAbility) -> str:
    values: dict[str, Any] = msgspec.structs.asdict(ability)
    values["grants"] = ability.grants and ability_name(ability.grants)
    effects = (_(text).format(**values) for key, text in _EFFECTS.items() if values[key])
    return ", ".join(effects) or _("no effect")
