"""The game's orders as sentences."""

from hexwright_engine.ruleset.capabilities import OrderWording
from hexwright_engine.text import N_

_SENTENCES = {
    "move": N_("The army of {side} in {at} is to move to {to}"),
    "base": N_("The army of {side} in {at} is to build a base"),
    "defence": N_("The army of {side} in {at} is to build a defence"),
    "troops": N_("{side} is to raise troops for {at}"),
    "road": N_("{side} is to build a road between {at} and {to}"),
    "eavesdrop": N_("The army of {side} in {at} is to eavesdrop on {victim}"),
    "recon": N_("The army of {side} in {at} is to reconnoitre {to}"),
    "sabotage": N_("The army of {side} in {at} is to sabotage {to}"),
    "conquer": N_("The army of {side} in {at} is to conquer {to}"),
    "cut": N_("The army of {side} in {at} is to cut the supply lines of {to}"),
    "cancel": N_("{side} cancels an order"),
    "reorder": N_("{side} moves order {number} to place {place}"),
}
_DETAILS = {
    "move": {"size": N_("size {size}")},
    "eavesdrop": {"ap": N_("for {ap} AP")},
}


class CampaignOrderWording(OrderWording):
    """The sentences of the orders that no event reports at once."""

    sentences = _SENTENCES
    details = _DETAILS
