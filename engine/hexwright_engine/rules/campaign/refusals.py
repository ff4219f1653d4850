"""The reasons that an action is refused. Each is a code and facts, since it goes in the history."""

from typing import Any

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.fields import Values
from hexwright_engine.model.phrases import with_names
from hexwright_engine.model.state import State
from hexwright_engine.text import N_, _

_CELLS = ("at", "to", "start", "other")
_SIDES = ("side", "owner", "victim", "attacker", "defender", "winner")
_REASONS = {
    "no-army": ("C11", N_("{side} has no army in {at}.")),
    "acted": ("C11", N_("The army in {at} has already acted or moved this turn.")),
    "ap": ("C11", N_("It costs {cost} AP, and {side} has {left} left.")),
    "dearer": ("C12", N_("It now costs {cost} AP, more than was set aside for it.")),
    "not-neighbour": ("", N_("{to} is not next to {at}.")),
    "held": ("C21", N_("The army in {at} cannot move until turn {turn}.")),
    "size": ("C9", N_("The army in {at} has size {has}, so {size} cannot move from it.")),
    "enemy-hex": ("C13", N_("{to} is held by {owner}: only a conquest enters it.")),
    "too-large": ("C6", N_("That would make size {size} in {to}, and 4 is the largest.")),
    "second-largest": ("C6", N_("That would make a second army of size 4: one is in {other}.")),
    "no-base": ("C14", N_("There is no base in {at}.")),
    "has-base": ("C14", N_("There is already a base in {at}.")),
    "defences": ("C15", N_("{at} already has 3 defences.")),
    "no-supply": ("C16", N_("{at} has no supply line to the headquarters.")),
    "no-hq": ("C26", N_("{side} has no headquarters, and so no supply line.")),
    "has-road": ("C17", N_("A road already joins {at} and {to}.")),
    "enemy-road": ("C17", N_("{to} is held by {owner}, and no road is built from an enemy's hex.")),
    "cut-road": ("C22", N_("The roads of {other} are cut: none can be built there.")),
    "own-victim": ("C18", N_("Choose an enemy to eavesdrop on.")),
    "least-ap": ("C18", N_("Eavesdropping takes at least {cost} AP.")),
    "not-active": ("C18", N_("AP from eavesdropping go only to active actions.")),
    "not-enemy": ("", N_("{to} is not an enemy's hex.")),
    "banned": ("", N_("{to} cannot be conquered until turn {turn}.")),
    "already-cut": ("C22", N_("The roads of {to} are already cut.")),
}


def facts_with_names(facts: Values, state: State) -> dict[str, Any]:
    """Return the facts with their cells and sides replaced by names."""
    return with_names(facts, state, _CELLS, _SIDES)


def describe_refusal(code: str, facts: Values, state: State) -> str:
    """Return the sentence for a refusal's code and facts."""
    return _(_REASONS[code][1]).format(**facts_with_names(facts, state))


class ActionRefused(IllegalOrder):
    """An illegal action, with the code and the facts of the reason."""

    def __init__(self, state: State, code: str, rule: str = "", /, **facts: Any) -> None:
        super().__init__(describe_refusal(code, facts, state), rule=rule or _REASONS[code][0])
        self.code, self.facts = code, facts
