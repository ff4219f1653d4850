"""The game's orders as sentences."""

from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish.deployment import CORNERS
from hexwright_engine.ruleset.capabilities import OrderWording
from hexwright_engine.text import N_, _

_SENTENCES = {
    "end": N_("{unit} ends its activation"),
    "place": N_("{unit} is placed in {to}"),
    "corner": N_("{side} picks its corner: {corner}"),
    "pass": N_("{side} does not react"),
}


class SkirmishOrderWording(OrderWording):
    """The sentences of the orders that no event reports at once."""

    sentences = _SENTENCES

    def word_name(self, view: State, key: str, word: str) -> str:
        return _(CORNERS[word]) if word in CORNERS else word
