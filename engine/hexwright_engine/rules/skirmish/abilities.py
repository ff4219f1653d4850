"""The characters' abilities, and the table of their costs, ranges and damage."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.state import State
from hexwright_engine.model.unit_kinds import Table
from hexwright_engine.text import N_, _

# The name and the rule number of each ability.
ABILITIES = {
    "stealth": (N_("Stealth"), "S8"),
    "accurate-shot": (N_("Accurate Shot"), "S9"),
    "super-stealth": (N_("Super Stealth"), "S10"),
    "cloaked": (N_("Cloaked"), "S10"),
    "invisible": (N_("Invisible"), "S11"),
    "diplomat": (N_("Diplomat"), "S12"),
    "draw-fire": (N_("Draw Fire"), "S13"),
    "melee": (N_("Melee"), "S14"),
    "lightsaber": (N_("Lightsaber"), "S14"),
    "evade": (N_("Evade"), "S14"),
    "lightsaber-throw": (N_("Lightsaber Throw"), "S14"),
    "force-alter": (N_("Force Alter"), "S15"),
    "force-burst": (N_("Force Burst"), "S16"),
    "force-repulse": (N_("Force Repulse"), "S17"),
    "force-storm": (N_("Force Storm"), "S18"),
    "lightsaber-sweep": (N_("Lightsaber Sweep"), "S19"),
    "lightsaber-throw-3": (N_("Lightsaber Throw 3"), "S20"),
    "lightsaber-throw-5": (N_("Lightsaber Throw 5"), "S20"),
    "kohun-infestation": (N_("Kohun Infestation"), "S21"),
    "sith-hatred": (N_("Sith Hatred"), "S22"),
    "sith-sorcery": (N_("Sith Sorcery"), "S23"),
    "whirlwind-attack": (N_("Whirlwind Attack"), "S24"),
    "double-attack": (N_("Double Attack"), "S26"),
}
ATTACK = "attack"
"""The weapon that every character has."""
OPPORTUNITY = "opportunity"
"""The weapon of an attack of opportunity, as the queue and the events name it."""
OWN_SAVE = "own-save"
"""What an event names as the ability, for a save that one of the GM's own gives."""
WIDE_THROWS = ("lightsaber-throw-3", "lightsaber-throw-5")
TARGETED_POWERS = ("lightsaber-throw", *WIDE_THROWS, "kohun-infestation")
AREA_POWERS = (
    "force-burst",
    "force-repulse",
    "force-storm",
    "lightsaber-sweep",
    "sith-sorcery",
    "whirlwind-attack",
)

POWERS = Table(
    "powers",
    N_("Abilities' numbers"),
    (
        Field("cost", N_("Force points"), default=0, high=99),
        Field("range", N_("Within, in squares"), default=0, high=99),
        Field("damage", N_("Damage"), default=0),
        Field("attacks", N_("Attacks on each"), default=0, high=9),
        Field("save", N_("Resisted on this or more"), default=11, low=1, high=21),
    ),
    {
        "stealth": {"range": 6},
        "draw-fire": {"range": 6, "save": 11},
        "evade": {"save": 11},
        "lightsaber-throw": {"cost": 1, "attacks": 1},
        "force-alter": {"cost": 1, "range": 6},
        "force-burst": {"cost": 1, "range": 6, "damage": 10},
        "force-repulse": {"cost": 3, "damage": 30},
        "force-storm": {"cost": 2, "damage": 20},
        "lightsaber-sweep": {"cost": 1, "attacks": 1},
        "lightsaber-throw-3": {"cost": 3, "attacks": 1},
        "lightsaber-throw-5": {"cost": 5, "attacks": 2},
        "kohun-infestation": {"cost": 1, "range": 12, "attacks": 1},
        "sith-hatred": {"range": 2, "damage": 10},
        "sith-sorcery": {"cost": 2, "range": 6, "save": 11},
        "whirlwind-attack": {"cost": 2, "attacks": 2},
    },
    titles=ABILITIES,
)
OWN_NUMBERS = Field(
    "powers",
    N_("Own numbers for an ability"),
    "group",
    {},
    fields=tuple(
        Field(
            name,
            ABILITIES[name][0],
            "group",
            fields=tuple(
                replace(field, default=numbers[field.key])
                for field in POWERS.fields
                if field.key in numbers
            ),
        )
        for name, numbers in POWERS.standard.items()
    ),
    needs=("abilities",),
    since=2,
)
"""A card's changes to `POWERS`."""


class Power(Struct, frozen=True):
    """An ability's numbers: one row of the `POWERS` table."""

    cost: int
    range: int
    damage: int
    attacks: int
    save: int


def power_of(state: State, name: str, own: Mapping[str, Values] | None = None) -> Power:
    """Return an ability's numbers, with the scenario's changes, and then with a card's `own`."""
    return Power(**{**POWERS.entry(state, name), **(own or {}).get(name, {})})


def ability_name(key: str) -> str:
    """Return an ability's translated name."""
    return _("Attack") if key == ATTACK else _(ABILITIES[key][0])


def rule_of(key: str) -> str:
    """Return the number of the rule that describes an ability."""
    return ABILITIES[key][1]
