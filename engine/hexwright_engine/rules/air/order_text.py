"""The game's orders as sentences."""

from hexwright_engine.model.state import State
from hexwright_engine.rules.air.tables import figure_name
from hexwright_engine.rules.air.weapons import weapon_name
from hexwright_engine.ruleset.capabilities import OrderWording
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_

_SENTENCES = {
    "fly": N_("{unit} is to fly to {to}, facing {facing}"),
    "aerobatics": N_("{unit} is to fly a figure: {figure}"),
    "leave": N_("{unit} is to leave the map and turn back"),
    "withdraw": N_("{unit} is to withdraw"),
    "recover": N_("{unit} is to recover from its stall"),
    "attack": N_("{unit} is to attack {target} with {weapon}"),
    "disengage": N_("{unit} is to leave the dogfight"),
    "hold": N_("{unit} is to hold its fire"),
    "evade": N_("{unit} is to evade"),
    "eject": N_("The pilot of {unit} is to eject"),
    "cancel": N_("An order of {unit} is cancelled"),
    "place": N_("{unit} is placed in {to}"),
    "approach": N_("{side} picks the approach “{name}”"),
    "pilot": N_("{name} flies {unit}"),
}
_DETAILS = {
    "fly": {
        "altitude": N_("altitude {altitude}"),
        "speed": N_("speed {speed}"),
        "via": N_("by way of {via}"),
    },
    "aerobatics": {"aim": N_("with the aim “{aim}”")},
    "attack": {"count": N_("{count} at once")},
}


class AirOrderWording(OrderWording):
    """The sentences of the orders that no event reports at once."""

    sentences = _SENTENCES
    details = _DETAILS

    def word_name(self, view: State, key: str, word: str) -> str:
        match key:
            case "target":
                return unit_name(view, word)
            case "weapon":
                return weapon_name(word)
            case "figure":
                return figure_name(word)
        return word
