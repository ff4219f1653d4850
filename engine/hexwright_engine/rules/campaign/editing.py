"""How armies, bases and special hexes are listed in the library, and laid out for editing."""

from hexwright_engine.model.state import State, Unit
from hexwright_engine.ruleset.unit_editing import UnitEditing
from hexwright_engine.text import N_

_HINTS = {
    "army": N_("Takes hexes and fights battles"),
    "base": N_("Needed for defences, troops and roads"),
    "special": N_("Gives a benefit to whoever holds it"),
}


class CampaignEditing(UnitEditing):
    """The campaign's library and cards."""

    hints = _HINTS
    own_keys = UnitEditing.own_keys | {"held_until"}

    def unused_keys(self, state: State, unit: Unit) -> set[str]:
        unused = {"held_until"} if not state.started else set()
        if state.side(unit.side):
            unused.add("added")
        unused = {key for key in unused if not unit.values.get(key)}
        # A special hex serves whoever holds its hex.
        return unused | {"side"} if unit.kind == "special" and not unit.side else unused
