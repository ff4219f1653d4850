"""The bot's combat phase: which hexes it attacks, in what order, and with whom."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import inf

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.state import State
from hexwright_engine.rules.wargame import attack_rules
from hexwright_engine.rules.wargame.bots.situation import Situation
from hexwright_engine.rules.wargame.unit_kinds import Formation

_OTHER_USE = 0.04
"""What it costs to use a formation that has another target."""


def phase_orders(look: Callable[[], State], side: str) -> Iterator[Order]:
    """Yield the attacks that gain something, the best first, and then any that are owed (W9)."""
    situation = Situation(look(), side)
    targets = _targets(situation)
    reaching: dict[Cell, list[str]] = defaultdict(list)
    for name, cells in targets.items():
        for cell in cells:
            reaching[cell].append(name)

    def best_attack(cell: Cell, names: list[str]) -> tuple[float, list[str]]:
        return _best_attack(situation, cell, names, targets)

    scores = {cell: best_attack(cell, names)[0] for cell, names in reaching.items()}
    for cell in sorted(scores, key=lambda cell: (-scores[cell], cell)):
        score, names = best_attack(cell, reaching[cell])
        if score > 0:
            yield make_order("attack", side=side, at=cell, units=names)
            situation.update(look())
    while owed := next(attack_rules.owed_attacks(situation.position, situation.turn_state), None):
        able = attack_rules.able_attackers(situation.position, situation.turn_state, side, owed)
        yield make_order("attack", side=side, at=owed, units=best_attack(owed, able)[1] or able)
        situation.update(look())


def _targets(situation: Situation) -> dict[str, list[Cell]]:
    """Return the enemies' hexes within the range of each formation that this phase admits."""
    position, phase = situation.position, situation.turn_state.current_phase(situation.view)
    return {
        each.id: [
            cell
            for cell in position.grid.within(each.at, each.range)
            if cell in position.stacks and position.enemies_in(cell, each.side)
        ]
        for each in situation.own
        if phase.admits(each.unit_class)
    }


def _best_attack(
    situation: Situation, cell: Cell, names: list[str], targets: dict[str, list[Cell]]
) -> tuple[float, list[str]]:
    """Return the score and the attackers of the best attack on a hex that these can still make."""
    position, turn_state = situation.position, situation.turn_state
    defenders = situation.enemies_in(cell)
    best: tuple[float, list[str]] = (-inf, [])
    if cell in turn_state.attacked or not defenders or any(each.unknown for each in defenders):
        return best

    def has_other_use(each: Formation) -> bool:
        return any(at != cell and at not in turn_state.attacked for at in targets[each.id])

    fresh = (n for n in names if n not in turn_state.acted and not situation.view.units[n].tray)
    able = [
        each
        for each in map(position.formation, fresh)
        if not attack_rules.reach_refusal(position, each, cell)
    ]
    able.sort(key=lambda each: (has_other_use(each), -situation.strengths(each).attack))
    friends = [near for near in position.ground[cell] if position.has_friend(near, situation.side)]
    for count in range(1, len(able) + 1):
        group = able[:count]
        sums = attack_rules.assess(position, cell, [each.id for each in group])
        if sums.reached is not None or position.table.below_table != "barred":
            stands = [each.at for each in group]
            score = situation.attack_score(
                situation.column(sums.column), cell, group, stands, friends
            )
            score -= _OTHER_USE * sum(map(has_other_use, group[1:]))
            if score > best[0]:
                best = score, [each.id for each in group]
    return best
