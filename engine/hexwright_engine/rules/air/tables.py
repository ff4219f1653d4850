"""A mission's tables: stores (A1), figures (A14), goals (A6), approaches and pilots."""

from hexwright_engine.model.fields import Field
from hexwright_engine.model.unit_kinds import FACING, Table
from hexwright_engine.text import N_, _

GUIDANCE = {
    "infrared": N_("Infrared"),
    "electro-optical": N_("Electro-optical"),
    "radio-command": N_("Radio command"),
    "semi-active": N_("Semi-active radar"),
    "active": N_("Active radar"),
}
STORE_TYPES = {
    "air-missile": N_("Air missile"),
    "ground-missile": N_("Guided missile, at ground"),
    "bomb": N_("Bomb"),
    "rockets": N_("Rocket pod"),
}
GOAL_TYPES = {
    "destroy": N_("Destroy"),
    "protect": N_("Protect"),
    "reach": N_("Reach"),
    "leave": N_("Leave"),
    "survive": N_("Survive"),
    "hold": N_("Be the stronger"),
    "deny": N_("Stop the other team"),
}

RANGE = Field("range", N_("Range"), "range", 0, high=99)
ACCURACY = Field("accuracy", N_("Accuracy"), default=0, low=-20, high=99)
DAMAGE = Field("damage", N_("Damage"), default=1)
TRAITS = Field("traits", N_("Traits"), "words", [])
_POD = ("type", "rockets")

STORES = Table(
    "stores",
    N_("Stores"),
    (
        Field("type", N_("Type"), "choice", "bomb", choices=STORE_TYPES),
        Field(
            "guidance",
            N_("Guidance, of a missile"),
            "choice",
            "infrared",
            choices=GUIDANCE,
            rule="A30",
            needs=("type", "air-missile", "ground-missile"),
        ),
        RANGE,
        ACCURACY,
        DAMAGE,
        Field("salvos", N_("Salvos, in a pod"), default=3, low=1, high=99, rule="A25", needs=_POD),
        Field(
            "anti_air",
            N_("Its rockets can fire at aircraft"),
            "bool",
            False,
            rule="A25",
            needs=_POD,
        ),
        TRAITS,
    ),
)

LEAST_SPEED = -30
"""The change of speed that slows any aircraft to its minimum."""
_FIGURE_NAMES = {
    "cobra": N_("Cobra"),
    "bell": N_("Bell"),
    "immelmann": N_("Immelmann"),
    "split-s": N_("Split-S"),
    "barrel-roll": N_("Barrel roll"),
}
FIGURES = Table(
    "figures",
    N_("Aerobatics"),
    (
        Field("difficulty", N_("Added to the roll"), default=0, low=-20, high=20, rule="A14"),
        Field("hexes", N_("Hexes flown ahead"), default=0, high=30),
        Field("turn", N_("Sides turned right"), default=0, low=-3, high=3),
        Field("climb", N_("Levels climbed"), default=0, low=-20, high=20),
        Field("speed", N_("Speed gained"), default=0, low=LEAST_SPEED, high=30),
        Field("evasion", N_("Off its evasion rolls"), default=0, low=-20, high=20, rule="A29"),
        Field("all_round", N_("It can then fire in any direction"), "bool", False),
    ),
    {
        "cobra": {"speed": -2, "all_round": True},
        "bell": {"difficulty": 1, "turn": 3, "speed": LEAST_SPEED, "evasion": 2},
        "immelmann": {"difficulty": 1, "turn": 3, "climb": 2, "speed": -2},
        "split-s": {"difficulty": 1, "turn": 3, "climb": -2, "speed": 2},
        "barrel-roll": {"difficulty": -2, "hexes": 2, "evasion": 2},
    },
    titles={key: (name, "A14") for key, name in _FIGURE_NAMES.items()},
)

GOALS = Table(
    "goals",
    N_("Goals"),
    (
        Field("side", N_("Side"), "side", ""),
        Field("type", N_("Goal"), "choice", "destroy", choices=GOAL_TYPES, rule="A6"),
        Field("units", N_("Units"), "units", []),
        Field("count", N_("How many; 0 for the usual"), default=0),
        Field("at", N_("Hex to reach or hold"), "cell"),
        Field("radius", N_("Or within"), default=0, high=99),
        Field("turn", N_("By or until turn; 0 for the last"), default=0, high=9999),
        Field("text", N_("In the briefing's words"), "text", ""),
    ),
)

APPROACHES = Table(
    "approaches",
    N_("Approaches"),
    (
        Field("side", N_("Side"), "side", ""),
        Field("at", N_("The leader's hex"), "cell", rule="A37"),
        FACING,
    ),
)

FATES = {
    "fit": N_("Unhurt"),
    "wounded": N_("Wounded"),
    "captured": N_("Captured"),
    "dead": N_("Dead"),
}
GROUNDED_FATES = ("captured", "dead")
PILOTS = Table(
    "pilots",
    N_("Pilots"),
    (
        Field("side", N_("Side"), "side", ""),
        Field("flies", N_("Flies"), "units", [], rule="A38"),
        Field("luck", N_("Luck"), default=3, high=30),
        Field("piloting", N_("Piloting"), default=3, high=30),
        Field("missions", N_("Missions"), default=0, high=9999, heading=N_("Before this mission")),
        Field("kills", N_("Kills"), default=0, high=9999),
        Field("ground_kills", N_("Ground targets"), default=0, high=9999),
        Field("fate", N_("Fate"), "choice", "fit", choices=FATES, rule="A32"),
    ),
)


def figure_name(key: str) -> str:
    """Return the translated name of a standard figure, or the key of any other."""
    return _(_FIGURE_NAMES[key]) if key in _FIGURE_NAMES else key
