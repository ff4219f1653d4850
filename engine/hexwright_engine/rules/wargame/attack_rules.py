"""Who may attack a hex (W9), with what strengths (W10), and on which column (W11)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.rules.wargame.options import FIGHT
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.supply import strengths_of
from hexwright_engine.rules.wargame.turn_state import TurnState
from hexwright_engine.rules.wargame.unit_kinds import Formation, number_text
from hexwright_engine.text import _


class Shift(NamedTuple):
    """A shift of the column, and its cause."""

    cause: Literal["terrain", "hexside", "gm"]
    name: str
    columns: int


class Assessment(NamedTuple):
    """An attack's sums, before the dice."""

    cell: Cell
    attackers: list[Formation]
    defenders: list[Formation]
    attack: float
    defence: float
    reached: int | None
    """The column that the strengths reach, if any."""
    shifts: list[Shift]
    column: int


def assess(position: Position, cell: Cell, names: Sequence[str], gm_shift: int = 0) -> Assessment:
    """Return the sums of an attack, legal or not. Raise IllegalOrder if there can be none."""
    board, table = position.state.board, position.table
    attackers = [position.on_map(name) for name in dict.fromkeys(names)]
    if len({each.side for each in attackers}) != 1:
        raise IllegalOrder(_("The attackers must be of one side."), rule="W9")
    defenders = [position.formation(u.id) for u in position.enemies_in(cell, attackers[0].side)]
    if not defenders:
        message = _("No enemy is known to be in {cell}.").format(cell=position.grid.name(cell))
        raise IllegalOrder(message, rule="W9")
    attack, crossings = 0.0, []
    for each in attackers:
        strength = strengths_of(position, each).attack
        if cell in position.ground[each.at]:
            crossings.append(board.hexsides_crossed(each.at, cell))
            for name in crossings[-1]:
                strength *= board.hexside_types[name].attack_factor
        attack += strength
    defence = sum(strengths_of(position, each).defence for each in defenders)
    if terrain := board.terrain_at(cell):
        defence *= terrain.defence_factor
    shifts = _ground_shifts(position, cell, crossings)
    if gm_shift:
        shifts.append(Shift("gm", "", gm_shift))
    reached = table.column_reached(attack, defence)
    column = table.shifted(reached, sum(each.columns for each in shifts))
    return Assessment(cell, attackers, defenders, attack, defence, reached, shifts, column)


def _ground_shifts(
    position: Position, cell: Cell, crossings: Sequence[Sequence[str]]
) -> list[Shift]:
    """Return the shifts that count, given the hexsides that each adjacent attacker crosses."""
    board, shifts = position.state.board, []
    if terrain := board.terrain_at(cell):
        shifts.append(Shift("terrain", board.terrain[cell], terrain.shift))
    for name in crossings[0] if crossings else ():
        if all(name in crossed for crossed in crossings):
            shifts.append(Shift("hexside", name, board.hexside_types[name].shift))
    shifts = [each for each in shifts if each.columns]
    if shifts and position.table.shifts == "best":
        return [min(shifts, key=lambda each: each.columns)]
    return shifts


def reach_refusal(position: Position, attacker: Formation, cell: Cell) -> IllegalOrder | None:
    """Return why a formation cannot attack a hex from where it stands, if it cannot."""
    if position.grid.distance(attacker.at, cell) > attacker.range:
        is_ranged = attacker.range > 1
        message = (
            _("{cell} is beyond the range of {unit}.")
            if is_ranged
            else _("{unit} is not next to {cell}.")
        )
    elif (step := position.ground[attacker.at].get(cell)) and step.barred_by_hexside:
        message = _("{unit} cannot attack {cell} across an impassable hexside.")
    else:
        return None
    names = {"unit": position.name(attacker.id), "cell": position.grid.name(cell)}
    return IllegalOrder(message.format(**names), rule="W9")


def check_attack(position: Position, sums: Assessment) -> None:
    """Raise IllegalOrder if the attack is illegal in any phase."""
    for attacker in sums.attackers:
        if refusal := reach_refusal(position, attacker, sums.cell):
            raise refusal
    is_known = not any(each.unknown for each in sums.defenders)
    if is_known and sums.reached is None and position.table.below_table == "barred":
        message = _("{attack} against {defence} does not reach the first column, {column}.")
        strengths = {"attack": number_text(sums.attack), "defence": number_text(sums.defence)}
        raise IllegalOrder(
            message.format(**strengths, column=position.table.columns[0]), rule="W11"
        )


def able_attackers(position: Position, turn_state: TurnState, side: str, cell: Cell) -> list[str]:
    """Return a side's formations that reach a hex, less those that this phase rules out."""
    phase, acted = turn_state.current_phase(position.state), set(turn_state.acted)
    is_fighting = phase.kind == FIGHT and side == turn_state.side_to_play(position.state)
    return [
        each.id
        for each in position.formations(side)
        # The distance comes first, since wording a refusal for every formation is slow.
        if position.grid.distance(each.at, cell) <= each.range
        and not reach_refusal(position, each, cell)
        and not (is_fighting and (each.id in acted or not phase.admits(each.unit_class)))
    ]


def owed_attacks(position: Position, turn_state: TurnState) -> Iterator[Cell]:
    """Yield the hexes that must still be attacked before the phase can end (W9)."""
    state = position.state
    if not position.options.must_attack or turn_state.current_phase(state).kind != FIGHT:
        return
    side = turn_state.side_to_play(state)
    zones = {
        cell for f in position.formations(side) for cell in position.zone_of(state.units[f.id])
    }
    for cell in sorted(zones.difference(turn_state.attacked)):
        if position.enemies_in(cell, side) and (
            able := able_attackers(position, turn_state, side, cell)
        ):
            is_barred = position.table.below_table == "barred"
            if not is_barred or assess(position, cell, able).reached is not None:
                yield cell


def owed_text(position: Position, cells: Iterable[Cell]) -> str:
    """Return the sentence that names the hexes of `owed_attacks`."""
    text = _("These enemies are in a zone of control, and must be attacked: {cells}.")
    return text.format(cells=", ".join(map(position.grid.name, cells)))
