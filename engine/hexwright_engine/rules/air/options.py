"""The rulings that a scenario can change."""

import msgspec
from msgspec import Struct

from hexwright_engine.game.fields import Field, defaults
from hexwright_engine.game.state import State
from hexwright_engine.text import N_

OPTIONS = (
    Field(
        "player_durability",
        N_("Players' durability, times"),
        default=2,
        low=1,
        high=10,
        rule="A2",
    ),
    Field("natural_rolls", N_("A 1 always succeeds, a 20 fails"), "bool", False, rule="A5"),
    Field("climb_moves_forward", N_("Changing altitude flies a hex"), "bool", False, rule="A9"),
    Field("sector", N_("Sector, in degrees"), default=120, low=60, high=120, rule="A18"),
    Field("criticals", N_("Critical damage"), "bool", True, rule="A31"),
    Field("contacts_fade", N_("Contacts fade"), "bool", False, rule="A34"),
)
_DEFAULTS = defaults(OPTIONS)


class Options(Struct, frozen=True):
    player_durability: int
    natural_rolls: bool
    climb_moves_forward: bool
    sector: int
    criticals: bool
    contacts_fade: bool


def options_of(state: State) -> Options:
    # Under other rules the options are not ours, and an aircraft is only a counter.
    own = state.options if state.rules == "air" else {}
    return msgspec.convert({**_DEFAULTS, **own}, Options)
