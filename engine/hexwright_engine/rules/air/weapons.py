"""The weapons that a unit carries, all described by one type."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from hexwright_engine.model.state import State
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit
from hexwright_engine.rules.air.tables import STORES
from hexwright_engine.ruleset.notation import find_name
from hexwright_engine.text import N_, _

GUN_DAMAGE = 2
STRATOSPHERIC = "stratospheric"
"""The trait that lifts the ban on weapons above altitude 20 (A13)."""
MISSILE_TYPES = ("air-missile", "ground-missile", "sam")
BUILT_IN = {"gun": N_("gun"), "dogfight": N_("dogfight"), "sam": N_("SAM")}
_NAMES = BUILT_IN | {
    "heat-seeker": N_("heat-seeker"),
    "command-missile": N_("command missile"),
    "snap-missile": N_("snap missile"),
    "radar-missile": N_("radar missile"),
    "long-missile": N_("long-range missile"),
    "high-missile": N_("high-altitude missile"),
    "tv-missile": N_("TV missile"),
    "wire-missile": N_("wire-guided missile"),
    "sam-killer": N_("SAM killer"),
    "ship-killer": N_("ship killer"),
    "bomb": N_("bomb"),
    "light-bomb": N_("light bomb"),
    "heavy-bomb": N_("heavy bomb"),
    "rocket-pod": N_("rocket pod"),
    "heavy-rockets": N_("heavy rockets"),
    "dart-pod": N_("dart pod"),
}
"""The names of the built-in weapons, and of the shipped library's stores."""


class Weapon(Struct, frozen=True):
    """A store, gun, SAM or dogfight attack, as one unit has it now."""

    name: str
    type: str
    """The store's type, or else "gun", "dogfight", "aa-gun" or "sam"."""
    nearest: int = 0
    farthest: int = 0
    accuracy: int = 0
    damage: int = 0
    guidance: str = ""
    ceiling: int = 0
    left: int | None = None
    """The stores or salvos left, or None if it never runs out."""
    salvos: int = 1
    anti_air: bool = False
    stratospheric: bool = False


def weapon_name(name: str) -> str:
    """Return the translated name of a built-in or shipped weapon, or a store's own name."""
    return _(_NAMES[name]) if name in _NAMES else name


def range_text(weapon: Weapon) -> str:
    """Return a weapon's range, as in "4" or "2–9"."""
    spread = weapon.nearest not in (0, weapon.farthest)
    return f"{weapon.nearest}–{weapon.farthest}" if spread else str(weapon.farthest)


def find_weapon(word: str, keys: Collection[str]) -> str | None:
    """Return the key of the weapon that has this key, or else this name."""
    by_name = {weapon_name(key): key for key in keys}
    return find_name(word, keys) or by_name.get(find_name(word, by_name) or "")


def store_weapon(state: State, plane: Aircraft, name: str) -> Weapon:
    """Return one of an aircraft's stores as a weapon."""
    weapon = table_weapon(state, name)
    left = plane.stores.get(name, 0) * weapon.salvos - plane.used.get(name, 0) % weapon.salvos
    return replace(weapon, left=max(0, left))


def table_weapon(state: State, name: str) -> Weapon:
    """Return a store as a weapon, whoever carries it."""
    store = STORES.entry(state, name)
    reach = store["range"] if isinstance(store["range"], list) else (0, store["range"])
    salvos = store["salvos"] if store["type"] == "rockets" else 1
    return Weapon(
        name,
        store["type"],
        reach[0],
        reach[1],
        accuracy=store["accuracy"],
        damage=store["damage"],
        guidance=store["guidance"] if store["type"] in MISSILE_TYPES else "",
        salvos=salvos,
        anti_air=store["anti_air"],
        stratospheric=is_stratospheric(store["traits"]),
    )


def is_stratospheric(traits: list[str]) -> bool:
    return STRATOSPHERIC in map(str.casefold, traits)


def weapons_of(state: State, combatant: Aircraft | GroundUnit) -> list[Weapon]:
    """Return a unit's weapons, including stores that it has run out of."""
    if isinstance(combatant, Aircraft):
        stores = [store_weapon(state, combatant, name) for name in sorted(combatant.stores)]
        return [
            *stores,
            Weapon("gun", "gun", 1, 1, damage=GUN_DAMAGE),
            Weapon("dogfight", "dogfight"),
        ]
    return [
        Weapon(
            name,
            kind,
            *battery.range_limits,
            accuracy=battery.accuracy,
            damage=battery.damage,
            guidance=battery.guidance,
            ceiling=battery.ceiling,
            stratospheric=is_stratospheric(combatant.traits),
        )
        for name, kind, battery in (("gun", "aa-gun", combatant.gun), ("sam", "sam", combatant.sam))
        if battery
    ]
