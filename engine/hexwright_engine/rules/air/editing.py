"""How aircraft, AA and ground targets are listed in the library, and laid out for editing."""

from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType

from hexwright_engine.model.fields import Values, defaults
from hexwright_engine.model.listings import Listing, Section
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.unit_kinds import UnitKind
from hexwright_engine.rules.air.cards import counted_weapons, weapon_text
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit, combatant_of
from hexwright_engine.rules.air.options import options_of
from hexwright_engine.rules.air.tables import STORES
from hexwright_engine.rules.air.traits import (
    FIGHTER_ROLES,
    SHIPPED_TRAITS,
    STRIKE_ROLES,
    traits_text,
)
from hexwright_engine.rules.air.unit_kinds import (
    KINDS,
    hardpoints_of,
    is_enemy,
    is_player_unit,
    role_of,
)
from hexwright_engine.rules.air.weapons import (
    Weapon,
    range_text,
    table_weapon,
    weapon_name,
    weapons_of,
)
from hexwright_engine.ruleset.unit_editing import OWN_DESIGN, UnitEditing, joined
from hexwright_engine.text import N_, _

_FIGHTERS, _STRIKE, _SUPPORT = N_("Fighters"), N_("Strike aircraft"), N_("Support aircraft")
_GUNS, _MISSILES, _BOTH = N_("Guns"), N_("SAM systems"), N_("Guns with SAMs")
_TARGETS = N_("Ground targets")
_STORE_GROUPS = {
    "air-missile": N_("Missiles against aircraft"),
    "ground-missile": N_("Missiles against the ground"),
    "bomb": N_("Bombs"),
    "rockets": N_("Rocket pods"),
}

_GROUND_NUMBERS = Section(N_("Values"), ("durability", "radar", "armoured"))
_ROUTE = Section(N_("Movement"), ("route", "speed"))
_CONDITION = Section("", ("health",))
_SECTIONS = {
    "aircraft": (
        Section("", ("altitude", "speed", "facing", "stores")),
        Section(
            N_("Aircraft"),
            (
                *("speeds", "hardpoints", "manoeuvre", "acceleration", "ceiling"),
                *("durability", "radar", "ew"),
            ),
        ),
        Section(N_("Pilot"), ("piloting", "luck")),
        Section(N_("As a bot"), ("task", "task_units", "task_at")),
    ),
    "ground": (_ROUTE, _GROUND_NUMBERS),
    "aa": (
        Section(N_("Weapons"), ("gun", "shots", "sam")),
        _GROUND_NUMBERS,
        _ROUTE,
    ),
}


class AirEditing(UnitEditing):
    """The air game's library and cards."""

    groups = (_FIGHTERS, _STRIKE, _SUPPORT, _GUNS, _MISSILES, _BOTH, *_STORE_GROUPS.values())
    note = N_("Game values, not data about real equipment.")
    hints = dict.fromkeys(KINDS, OWN_DESIGN)
    placing_hints = MappingProxyType(
        {"ground": N_("To make it move, give it a route under Inspector.")}
    )
    naming_hints = MappingProxyType(
        {"task_units": N_("With the task Escort, pick its friends. With any other, pick enemies.")}
    )
    own_keys = UnitEditing.own_keys | {
        *("colour", "altitude", "speed", "stalled", "withdrawn", "detected", "arrives", "used"),
        *("task_units", "task_at", "route", "place_near", "place_within"),
    }

    def listing(self, state: State, kind: UnitKind, unit: Unit) -> Listing:
        combatant = combatant_of(state, unit)
        role = traits_text(combatant.traits)
        durability = _("durability {count}").format(count=kind.values(state, unit)["durability"])
        if isinstance(combatant, Aircraft):
            group, details = _aircraft_group(state, combatant), counted_weapons(combatant.stores)
            numbers = joined(
                _("speed {slowest}–{fastest}").format(
                    slowest=combatant.speeds[0], fastest=combatant.speeds[1]
                ),
                _("manoeuvre {count}").format(count=combatant.manoeuvre),
                durability,
            )
        else:
            weapons = weapons_of(state, combatant)
            group = _ground_group(combatant)
            details = "\n".join(f"{weapon_name(w.name)}: {weapon_text(w)}" for w in weapons)
            numbers = _reach(weapons) or joined(
                durability,
                _("Armoured").lower() if combatant.armoured else "",
                _("radar {count}").format(count=combatant.radar) if combatant.radar else "",
            )
        return Listing(kind.type_name(unit.type), _(group), role, numbers, details)

    def entry_listing(self, state: State, table: str, name: str) -> Listing:
        weapon = table_weapon(state, name)
        group = _(_STORE_GROUPS[STORES.entry(state, name)["type"]])
        return Listing(weapon_name(name), group, numbers=weapon_text(weapon))

    def slots(self, state: State, unit: Unit) -> Mapping[str, int]:
        return {"stores": hardpoints_of(state, unit)} if unit.kind == "aircraft" else {}

    def sections(self, state: State, kind: UnitKind) -> tuple[Section, ...]:
        return (_CONDITION, *_SECTIONS[kind.id]) if state.started else _SECTIONS[kind.id]

    def remark(self, state: State, unit: Unit) -> str:
        if unit.kind != "aircraft" or not is_player_unit(state, unit):
            return ""
        text = _("A player's aircraft: hardpoints × 2, durability × {times}")
        return text.format(times=options_of(state).player_durability)

    def unused_keys(self, state: State, unit: Unit) -> set[str]:
        values, side = KINDS[unit.kind].values(state, unit), state.side(unit.side)
        unused = set()
        if not state.started and not values.get("used"):
            unused.add("used")
        if role_of(state, unit) == "player" and side and side.control == "human":
            unused |= {"task", "task_units", "task_at"}
        if values.get("task") not in ("patrol", "withdraw") and not values.get("task_at"):
            unused.add("task_at")
        if values.get("task") in ("patrol", "withdraw") and not values["task_units"]:
            unused.add("task_units")
        return unused

    def can_name(self, state: State, unit: Unit, key: str, other: Unit) -> bool:
        if key != "task_units":
            return True
        if other.id == unit.id or other.kind not in KINDS:
            return False
        is_friend = is_enemy(state, unit) == is_enemy(state, other)
        is_escort: bool = KINDS[unit.kind].values(state, unit)["task"] == "escort"
        return is_friend == is_escort

    def fitted(self, state: State, unit: Unit) -> Unit:
        if unit.kind != "aircraft":
            return unit
        values = KINDS[unit.kind].values(state, unit)
        slowest, fastest = values["speeds"]
        within = {
            "speed": max(slowest, min(fastest, values["speed"])),
            "altitude": min(values["ceiling"], values["altitude"]),
        }
        return unit.with_values(**{k: v for k, v in within.items() if v != values[k]})

    def fitted_type(self, kind: str, values: Values) -> Values:
        """Return the values without the stores that only a player's extra hardpoints hold (A2)."""
        stores = Counter[str](values.get("stores", {}))
        if not stores:
            return values
        hardpoints = {**defaults(KINDS[kind].fields), **values}["hardpoints"]
        while stores.total() > hardpoints:
            stores[stores.most_common(1)[0][0]] -= 1
        return {**values, "stores": dict(+stores)}


def _aircraft_group(state: State, plane: Aircraft) -> str:
    """Return its group by its first trait, or else by what it carries."""
    if plane.traits and (role := plane.traits[0]) in SHIPPED_TRAITS:
        if role in FIGHTER_ROLES:
            return _FIGHTERS
        return _STRIKE if role in STRIKE_ROLES else _SUPPORT
    carried = {STORES.entry(state, name)["type"] for name in plane.stores}
    if carried - {"air-missile"}:
        return _STRIKE
    return _FIGHTERS if carried else _SUPPORT


def _ground_group(unit: GroundUnit) -> str:
    if unit.gun:
        return _BOTH if unit.sam else _GUNS
    return _MISSILES if unit.sam else _TARGETS


def _reach(weapons: list[Weapon]) -> str:
    """Return the range, ceiling and damage of the weapon that reaches farthest."""
    if not weapons:
        return ""
    weapon = max(weapons, key=lambda each: each.farthest)
    return joined(
        _("range {reach}").format(reach=range_text(weapon)),
        _("ceiling {ceiling}").format(ceiling=weapon.ceiling),
        _("damage {damage}").format(damage=weapon.damage),
    )
