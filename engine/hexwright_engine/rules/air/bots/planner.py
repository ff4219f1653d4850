"""Planning one aircraft's orders: score every end of its move, and take the best."""

from collections.abc import Iterator

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.air.bots import approach_score, danger_score, dogfights
from hexwright_engine.rules.air.bots.attack_score import AttackScorer
from hexwright_engine.rules.air.bots.move_ends import MoveEnds
from hexwright_engine.rules.air.bots.objectives import Objective, choose_objective
from hexwright_engine.rules.air.bots.situation import Situation
from hexwright_engine.rules.air.combatants import Aircraft
from hexwright_engine.rules.air.move_rules import PossibleMoves

# How much each danger weighs. The more certain the damage, the higher the weight.
MISSILE_WEIGHT = 2.5
AA_WEIGHT = 1.5
AIRCRAFT_WEIGHT = 0.6
CORNER_WEIGHT = 100.0
"""The penalty for risking being forced off the map. It outweighs every other score."""
CAUTION_HALVING_TURNS = 8
"""The turns after which danger counts half as much, so that no stand-off lasts for ever."""


def orders_for(situation: Situation, plane: Aircraft) -> list[Order]:
    """Return an aircraft's orders for this turn."""
    if plane.stalled:
        return [make_order("recover", unit=plane.id)]
    objective = choose_objective(situation, plane)
    if situation.turn_state.dogfight_of(plane.id):
        return [dogfights.choose_order(situation, plane, objective)]
    if objective.purpose == "leave" and _can_withdraw(situation, plane, objective):
        return [make_order("withdraw", unit=plane.id)]
    if (ends := _ends_for(situation, plane, objective)) is None:
        return [make_order("leave", unit=plane.id)]
    return _fly(situation, ends, objective)


def _can_withdraw(situation: Situation, plane: Aircraft, objective: Objective) -> bool:
    moves = PossibleMoves(situation.view, plane, plane.speed)
    if situation.grid.distance(plane.at, objective.at) >= plane.speed and moves.can_stay_on_map():
        return False
    exit_move = moves.exit_move()
    safe = exit_move is not None and exit_move.fatal_leg is None and exit_move.obstacle_leg is None
    return safe or (exit_move is not None and not moves.can_stay_on_map())


def _candidate_moves(
    situation: Situation, plane: Aircraft, objective: Objective
) -> Iterator[PossibleMoves]:
    """Yield sets of moves, the preferred first. Searching is slow, and few aircraft need two."""
    view, speed = situation.view, approach_score.choose_speed(situation, plane, objective)
    if (
        objective.purpose == "reach"
        and 0 < situation.grid.distance(plane.at, objective.at) <= plane.speed
    ):
        yield PossibleMoves(view, plane, speed, via=(objective.at,))
    yield PossibleMoves(view, plane, speed)
    if speed != plane.speed:
        yield PossibleMoves(view, plane, plane.speed)


def _ends_for(situation: Situation, plane: Aircraft, objective: Objective) -> MoveEnds | None:
    """Return the safest table of ends, or None if the aircraft cannot stay on the map."""
    drawbacks: dict[MoveEnds, tuple[float, bool]] = {}
    for moves in _candidate_moves(situation, plane, objective):
        if moves.can_stay_on_map():
            ends = MoveEnds(moves)
            uncornered = ends.possible & ~approach_score.cornered_ends(ends, objective)
            drawbacks[ends] = ends.risk, not uncornered.any()
            if not any(drawbacks[ends]):
                break
    return min(drawbacks, key=drawbacks.__getitem__, default=None)


def _fly(situation: Situation, ends: MoveEnds, objective: Objective) -> list[Order]:
    plane, attacks = ends.plane, AttackScorer(situation, ends, objective)
    caution = CAUTION_HALVING_TURNS / (CAUTION_HALVING_TURNS + situation.view.turn - 1)
    end = ends.best(
        attacks.best_scores()
        + approach_score.score_progress(situation, ends, objective)
        - MISSILE_WEIGHT * danger_score.from_missiles(situation, ends)
        - AA_WEIGHT * caution * danger_score.from_aa(situation, ends, objective)
        - AIRCRAFT_WEIGHT * caution * danger_score.from_aircraft(situation, ends)
        - CORNER_WEIGHT * approach_score.cornered_ends(ends, objective)
    )
    moved = situation.friends[plane.id] = ends.plane_at(end)
    if objective.main_target:
        situation.pursuers[objective.main_target.id] += 1
    speed = approach_score.adjust_speed(situation, moved, objective, ends.moves.speed)
    move = make_order(
        "fly",
        unit=plane.id,
        to=moved.at,
        facing=moved.facing,
        altitude=moved.altitude if moved.altitude != plane.altitude else None,
        speed=speed if speed != plane.speed else None,
        via=ends.moves.via,
    )
    attack = attacks.choose_attack(end)
    return [move, attack] if attack else [move]
