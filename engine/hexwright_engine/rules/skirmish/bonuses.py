"""Applies the GM's own abilities and the open modifiers to the characters (S31, S32)."""

from collections.abc import Collection, Mapping
from itertools import groupby

from msgspec.structs import replace

from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish.geometry import BoardGeometry
from hexwright_engine.rules.skirmish.own_abilities import OwnAbility, own_abilities
from hexwright_engine.rules.skirmish.turn_state import Modifier
from hexwright_engine.rules.skirmish.unit_kinds import Character
from hexwright_engine.text import _


class Bonuses:
    """Works out what affects each character, wherever they stand."""

    def __init__(
        self, state: State, geometry: BoardGeometry, modifiers: Mapping[str, Modifier]
    ) -> None:
        self._abilities, self._geometry, self._modifiers = own_abilities(state), geometry, modifiers

    def affects_others(self, character: Character) -> bool:
        return any(self._abilities[name].affects != "self" for name in character.own_abilities)

    def applied(
        self, cards: Mapping[str, Character], moved: Collection[str], only: str = ""
    ) -> dict[str, Character]:
        """Return the characters, or only one, with all that affects them.

        `cards` have no bonuses yet, and `moved` are those who have moved in this round.
        """
        owned = sorted((name, each.id) for each in cards.values() for name in each.own_abilities)
        owners = [
            (self._abilities[name], [cards[owner] for _name, owner in pairs])
            for name, pairs in groupby(owned, key=lambda pair: pair[0])
        ]
        result = {}
        for character in [cards[only]] if only else cards.values():
            bonuses = [
                ability
                for ability, characters in owners
                if _meets_condition(ability, character, has_moved=character.id in moved)
                and any(self.reaches(ability, owner, character) for owner in characters)
            ]
            if modifier := self._modifiers.get(character.id):
                bonuses.append(OwnAbility(modifier.reason or _("Modifier"), attack=modifier.amount))
            result[character.id] = _with_bonuses(character, bonuses) if bonuses else character
        return result

    def reaches(self, ability: OwnAbility, owner: Character, other: Character) -> bool:
        """Return whether an owner's ability is for this character, whatever its condition."""
        if other.id == owner.id:
            return ability.affects in ("self", "side")
        if ability.affects == "self" or (ability.affects == "enemies") == (
            other.side == owner.side
        ):
            return False
        if ability.group and ability.group.casefold() != other.group.casefold():
            return False
        match ability.where:
            case "within":
                return self._geometry.is_within(owner.at, other.at, ability.within)
            case "adjacent":
                return self._geometry.is_adjacent(owner.at, other.at)
            case "sight":
                return self._geometry.sees(owner.at, other.at)
        return True


def _meets_condition(ability: OwnAbility, character: Character, *, has_moved: bool) -> bool:
    match ability.when:
        case "wounded":
            return character.is_wounded
        case "unhurt":
            return not character.is_wounded
        case "still":
            return not has_moved
    return True  # Any other is judged in each attack.


def _with_bonuses(character: Character, bonuses: list[OwnAbility]) -> Character:
    return replace(
        character,
        bonuses=tuple(bonuses),
        speed=max(0, character.speed + sum(each.speed for each in bonuses)),
        abilities=character.abilities | {each.grants for each in bonuses if each.grants},
    )
