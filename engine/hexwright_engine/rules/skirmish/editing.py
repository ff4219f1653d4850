"""How characters are listed in the library, and laid out for editing."""

from hexwright_engine.model.listings import Listing, Section
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.unit_kinds import UnitKind
from hexwright_engine.rules.skirmish.abilities import ability_name
from hexwright_engine.rules.skirmish.own_abilities import ability_from, describe
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER
from hexwright_engine.ruleset.unit_editing import OWN_DESIGN, UnitEditing, joined
from hexwright_engine.text import N_, _, ngettext

_FACTIONS = {"lantern": N_("The Lantern Watch"), "tithe": N_("The Cinder Tithe")}
"""The shipped characters' factions, by the first word of a type's key."""
_CONDITION = Section("", ("health", "force_left"))
_SECTIONS = (
    Section("", ("hit_points", "defence", "attack", "damage", "speed", "force", "cost", "group")),
    Section("", ("own_abilities", "abilities", "powers", "picture", "notes")),
)


class SkirmishEditing(UnitEditing):
    """The skirmish's library and cards."""

    groups = tuple(_FACTIONS.values())
    hints = dict.fromkeys([CHARACTER.id], OWN_DESIGN)
    own_keys = UnitEditing.own_keys | {"force_left"}

    def listing(self, state: State, kind: UnitKind, unit: Unit) -> Listing:
        if kind is not CHARACTER:
            return super().listing(state, kind, unit)
        values = kind.values(state, unit)
        numbers = joined(
            _("hit points {count}").format(count=values["hit_points"]),
            _("attack {bonus}").format(bonus=f"{values['attack']:+}"),
            _("damage {damage}").format(damage=values["damage"]),
        )
        faction = _FACTIONS.get(unit.type.partition("-")[0], kind.name)
        cost = ngettext("{count} point", "{count} points", values["cost"])
        abilities = ", ".join([*map(ability_name, values["abilities"]), *values["own_abilities"]])
        role = joined(cost.format(count=values["cost"]) if values["cost"] else "", abilities)
        details = _("defence {count}").format(count=values["defence"])
        return Listing(kind.type_name(unit.type), _(faction), role, numbers, details)

    def entry_listing(self, state: State, table: str, name: str) -> Listing:
        return Listing(name, numbers=describe(ability_from(name, state.tables[table][name])))

    def sections(self, state: State, kind: UnitKind) -> tuple[Section, ...]:
        if kind is not CHARACTER:
            return super().sections(state, kind)
        return (_CONDITION, *_SECTIONS) if state.started else _SECTIONS

    def unused_keys(self, state: State, unit: Unit) -> set[str]:
        if unit.kind != CHARACTER.id:
            return set()
        values = CHARACTER.values(state, unit)
        return set() if values["force"] or values["force_left"] else {"force_left"}
