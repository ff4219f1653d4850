"""The skirmish's options: the rules that a scenario can change."""

from msgspec import Struct

from hexwright_engine.model.fields import Field
from hexwright_engine.model.options import options_reader
from hexwright_engine.text import N_

OPTIONS = (
    Field("diagonal", N_("A diagonal step counts"), default=2, low=1, high=2, rule="S3"),
    Field(
        "diplomats_protect_each_other",
        N_("Diplomats protect each other"),
        "bool",
        False,
        rule="S12",
    ),
    Field("sweep_hits_allies", N_("A Lightsaber Sweep hits allies"), "bool", True, rule="S19"),
    Field("opportunity_attacks", N_("Attacks of opportunity"), "bool", False, rule="S25"),
    Field("turn_limit", N_("Last round"), default=20, low=1, high=9999, rule="S27"),
    Field("picks_corner", N_("Picks its corner"), "side", "", rule="S29"),
)


class Options(Struct, frozen=True):
    """The values of `OPTIONS` in one scenario."""

    diagonal: int
    diplomats_protect_each_other: bool
    sweep_hits_allies: bool
    opportunity_attacks: bool
    turn_limit: int
    picks_corner: str


options_of = options_reader("skirmish", OPTIONS, Options)
