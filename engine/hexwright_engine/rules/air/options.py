"""The rule options that a scenario can change."""

from typing import Literal

from msgspec import Struct

from hexwright_engine.model.fields import Field
from hexwright_engine.model.options import options_reader
from hexwright_engine.text import N_

CRITICALS = {
    "acceleration": N_("Acceleration −1"),
    "manoeuvre": N_("Manoeuvre −1"),
    "radar": N_("Radar lost"),
    "store": N_("One store lost"),
}
_CONFIRM = {
    "all": N_("Each result"),
    "judgement": N_("Only the judgement calls"),
    "none": N_("Nothing"),
}

OPTIONS = (
    Field("confirm", N_("The GM confirms"), "choice", "judgement", choices=_CONFIRM, rule="A5"),
    Field("review_bots", N_("The GM sees the bots' orders first"), "bool", True, rule="A6"),
    Field("typed_dice", N_("Dice are typed in from the table"), "bool", False, rule="A5"),
    Field(
        "player_durability", N_("Players' durability, times"), default=2, low=1, high=10, rule="A2"
    ),
    Field("rivals", N_("The enemy's aircraft are players' too"), "bool", False, rule="A2"),
    Field("natural_rolls", N_("A 1 always succeeds, a 20 fails"), "bool", False, rule="A5"),
    Field("turn_limit", N_("Last turn"), default=20, low=1, high=9999, rule="A6"),
    Field("climb_moves_forward", N_("Changing altitude flies a hex"), "bool", False, rule="A9"),
    Field(
        "low_evasion_penalty",
        N_("Evasion at altitude 1 is harder by"),
        default=2,
        high=20,
        rule="A12",
    ),
    Field("sector", N_("Sector, 60 or 120 degrees"), default=120, low=60, high=120, rule="A18"),
    Field("sam_slant_range", N_("A SAM's range counts altitude too"), "bool", False, rule="A28"),
    Field("criticals", N_("Critical damage"), "bool", True, rule="A31"),
    Field("critical_roll", N_("A critical on this or less"), default=3, high=20, rule="A31"),
    Field(
        "critical_table",
        N_("Criticals are drawn from"),
        "words",
        list(CRITICALS),
        choices=CRITICALS,
        repeats=True,
        rule="A31",
    ),
    Field("contacts_fade", N_("Contacts fade"), "bool", False, rule="A34"),
    Field("terrain_masking", N_("Terrain hides low aircraft"), "bool", False, rule="A35"),
    Field("level_metres", N_("Metres in a level"), default=500, low=1, high=9000, rule="A35"),
)
GM_SETTINGS = ("confirm", "review_bots", "typed_dice")


class Options(Struct, frozen=True):
    """The values of OPTIONS in one game."""

    confirm: Literal["all", "judgement", "none"]
    review_bots: bool
    typed_dice: bool
    player_durability: int
    rivals: bool
    natural_rolls: bool
    turn_limit: int
    climb_moves_forward: bool
    low_evasion_penalty: int
    sector: int
    sam_slant_range: bool
    criticals: bool
    critical_roll: int
    critical_table: tuple[str, ...]
    contacts_fade: bool
    terrain_masking: bool
    level_metres: int


options_of = options_reader("air", OPTIONS, Options)
