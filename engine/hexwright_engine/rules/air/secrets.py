"""What a side does not learn even of the units that it has found (A34)."""

from msgspec.structs import replace

from hexwright_engine.game.state import PUBLIC, State, Unit
from hexwright_engine.rules.air.pieces import KINDS, role_of
from hexwright_engine.rules.air.play import Play


def conceal(state: State, view: State) -> State:
    sides = state.player_sides() if view.viewer == PUBLIC else [view.viewer]
    teams = {side.role == "enemy" for side in state.sides if side.id in sides}

    def is_friend(unit: Unit) -> bool:
        return teams == {role_of(state, unit) == "enemy"}

    units = {}
    for name, unit in view.units.items():
        if unit.kind not in KINDS:
            units[name] = unit
        elif is_friend(unit):
            # Whether the enemy was briefed about it is the enemy's secret.
            stores = KINDS[unit.kind].values(state, unit).get("stores")
            units[name] = unit.with_values(detected=None, stores=stores or None)
        else:
            units[name] = unit.with_values(detected=True, stores=None)
    types = {
        name: replace(
            kind, values={k: v for k, v in kind.values.items() if k not in ("stores", "detected")}
        )
        for name, kind in view.types.items()
    }
    carried = {store for unit in units.values() for store in unit.values.get("stores", ())}
    stores = {name: s for name, s in state.tables.get("stores", {}).items() if name in carried}

    play = Play.of(state)
    play.moves = {
        name: given for name, given in play.moves.items() if state.units[name].side == view.viewer
    }
    tables = {"stores": stores} if stores else {}
    return replace(view, units=units, types=types, tables=tables, play=play.stored())
