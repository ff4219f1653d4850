"""Characters and their cards."""

from typing import Any

from hexwright_engine.game.display import Counter, Look
from hexwright_engine.game.fields import Field
from hexwright_engine.game.kinds import DESTROYED, NAME, Kind
from hexwright_engine.game.state import State, Unit
from hexwright_engine.text import N_


class Character(Kind):
    id = "character"
    name = N_("Character")
    fields = (
        NAME,
        Field("health", N_("Hit points left")),
        DESTROYED,
        Field("hit_points", N_("Hit points"), default=10, low=1, heading=N_("Card")),
        Field("defence", N_("Defence"), default=10, high=99),
        Field("attack", N_("Attack"), default=0, low=-99, high=99),
        Field("damage", N_("Damage"), default=10),
        Field("abilities", N_("Abilities"), "words", []),
    )

    def values(self, state: State, unit: Unit) -> dict[str, Any]:
        values = super().values(state, unit)
        values.setdefault("health", values["hit_points"])
        return values

    def counter(self, state: State, unit: Unit) -> Counter:
        values = self.values(state, unit)
        label = values["name"] or unit.id
        look = Look(
            "disc",
            state.side_colour(unit.side),
            text=label[:3] if len(label) <= 3 else label[:1].upper(),
            destroyed=values["destroyed"],
        )
        shown = "" if label == look.text else label
        return Counter(unit.id, unit.at, look, shown, legend=state.side_title(unit.side))
