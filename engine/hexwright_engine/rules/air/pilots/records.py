"""Pilots' records, including the current mission."""

from msgspec import Struct
from msgspec.structs import replace

from hexwright_engine.model.fields import Values
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.air.tables import GROUNDED_FATES, PILOTS
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS, pilot_of
from hexwright_engine.text import natural_sort_key

DOWN = "down"
"""The fate of a lost aircraft's pilot until the mission is over."""
_FATE_BY_EJECTION = ((8, "fit"), (12, "wounded"), (15, "captured"))
"""Each fate, with the highest ejection result that gives it. Any higher is death."""


class PilotRecord(Struct, frozen=True):
    """A pilot's values, totals and fate, including this mission."""

    name: str
    side: str
    luck: int
    piloting: int
    missions: int
    kills: int
    ground_kills: int
    fate: str
    unit: str = ""
    """The aircraft that the pilot flies in this mission, if any."""
    victims: tuple[str, ...] = ()
    """The units that the pilot has destroyed in this mission."""

    @property
    def can_fly(self) -> bool:
        return self.fate not in (*GROUNDED_FATES, DOWN)

    def table_entry(self) -> Values:
        """Return the entry for another mission's table, where the pilot has no aircraft yet."""
        return {f.key: getattr(self, f.key) for f in PILOTS.fields if f.key != "flies"}


def pilot_name(state: State, unit: Unit) -> str:
    """Return the name of a unit's pilot, or "".

    A player with one aircraft flies it in person, unless that name is already on the roster.
    """
    if unit.kind != "aircraft":
        return ""
    player = state.player_of(unit)
    in_person = player and len(player.units) == 1 and player.name not in PILOTS.names(state)
    return pilot_of(state, unit.id) or (player.name if player and in_person else "")


def default_fate(ejection: int | None) -> str:
    """Return the fate that follows from an ejection result, unless the GM sets another."""
    if ejection is None:
        return "dead"
    return next((fate for limit, fate in _FATE_BY_EJECTION if ejection <= limit), "dead")


def records_of(state: State) -> list[PilotRecord]:
    """Return every pilot's record, sorted by name."""
    turn_state = TurnState.of(state)
    flying = {name: unit for unit in state.units.values() if (name := pilot_name(state, unit))}
    records = []
    for name in sorted({*PILOTS.names(state), *flying}, key=natural_sort_key):
        entry = PILOTS.entry(state, name)
        del entry["flies"]
        record = PilotRecord(name, **entry)
        records.append(
            _with_this_mission(state, turn_state, record, flying[name])
            if name in flying
            else record
        )
    return records


def _with_this_mission(
    state: State, turn_state: TurnState, before: PilotRecord, unit: Unit
) -> PilotRecord:
    values, over = KINDS["aircraft"].values(state, unit), turn_state.winners is not None
    victims = tuple(name for name in turn_state.kills.get(unit.id, ()) if name in state.units)
    air_kills = sum(state.units[name].kind == "aircraft" for name in victims)
    fate = before.fate
    if unit.id in turn_state.fates:
        fate = turn_state.fates[unit.id].fate
    elif values["destroyed"]:
        fate = default_fate(turn_state.ejections.get(unit.id)) if over else DOWN
    return replace(
        before,
        side=unit.side,
        luck=values["luck"],
        piloting=values["piloting"],
        missions=before.missions + (over and values["arrives"] <= state.turn),
        kills=before.kills + air_kills,
        ground_kills=before.ground_kills + len(victims) - air_kills,
        fate=fate,
        unit=unit.id,
        victims=victims,
    )
