"""Making, changing and removing the GM's own abilities (S31)."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from hexwright_engine.model.edit import Edit
from hexwright_engine.model.fields import Values
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish import own_abilities
from hexwright_engine.rules.skirmish.own_abilities import OWN_ABILITIES, ability_from
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER
from hexwright_engine.ruleset import validation
from hexwright_engine.ruleset.ability_design import AbilityDesign
from hexwright_engine.ruleset.edits import table_edits
from hexwright_engine.ruleset.names import unit_names
from hexwright_engine.text import _

_KEY = "own_abilities"
_SUGGESTIONS = {
    "affects": "allies",
    "attack": 2,
    "defence": 2,
    "damage": 10,
    "speed": 2,
    "extra_attacks": 1,
    "grants": "evade",
    "save": 11,
}


class SkirmishAbilityDesign(AbilityDesign):
    """Abilities that add to characters' numbers, or give them attacks, abilities or a save."""

    table = OWN_ABILITIES
    target_fields, effect_fields = own_abilities.TARGET_FIELDS, own_abilities.EFFECT_FIELDS
    suggestions: Mapping[str, Any] = _SUGGESTIONS

    def unused_keys(self, values: Values) -> set[str]:
        return own_abilities.unused_keys(ability_from("", values))

    def describe(self, values: Values) -> str:
        return own_abilities.describe(ability_from("", values))

    def reach(self, state: State, name: str) -> Message:
        ability, position = own_abilities.own_abilities(state)[name], Position(state)
        characters, group = position.characters.values(), ability.group.casefold()
        owners = [each for each in characters if name in each.own_abilities]
        if not owners:
            return Message(_("No character has it yet. Tick it on a card."))
        if group and all(each.group.casefold() != group for each in characters):
            text = _("No character is of the group “{group}” yet. Write it on their cards.")
            return Message(text.format(group=ability.group), tone="risky")
        reached = [
            each.id
            for each in characters
            if any(position.bonuses.reaches(ability, owner, each) for owner in owners)
        ]
        text = _("Held by {owners}. As they stand, it reaches {units}.")
        if not reached:
            text = _("Held by {owners}. As they stand, it reaches nobody.")
        held_by = unit_names(state, (each.id for each in owners))
        return Message(text.format(owners=held_by, units=unit_names(state, reached)))

    def put(
        self, state: State, old: str, name: str, values: Values, give_to: Collection[str] = ()
    ) -> Edit:
        validation.check_name(name, (each for each in self.table.names(state) if each != old))
        if old and old != name:
            state = table_edits.set_entry(
                _renamed(state, old, name), self.table.key, old, None
            ).state
        for unit in [state.units[each] for each in give_to]:
            if unit.kind == CHARACTER.id and name not in (
                had := CHARACTER.values(state, unit)[_KEY]
            ):
                state = state.with_units(unit.with_values(own_abilities=[*had, name]))
        return table_edits.set_entry(state, self.table.key, name, values)

    def remove(self, state: State, name: str) -> Edit:
        return table_edits.set_entry(_renamed(state, name, ""), self.table.key, name, None)


def _renamed(state: State, old: str, new: str) -> State:
    """Return the state with an ability renamed on every card, or taken off if `new` is empty."""

    def changed(values: Values) -> Values:
        names = (new if name == old else name for name in values[_KEY])
        return {**values, _KEY: [name for name in names if name]}

    units = (unit for unit in state.units.values() if old in unit.values.get(_KEY, ()))
    types = {
        name: replace(each, values=changed(each.values))
        for name, each in state.types.items()
        if old in each.values.get(_KEY, ())
    }
    state = state.with_units(*(replace(unit, values=changed(unit.values)) for unit in units))
    return replace(state, types={**state.types, **types})
