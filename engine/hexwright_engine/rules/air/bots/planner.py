"""One aircraft's orders: weigh every end of its move, and take the best."""

from collections.abc import Iterator

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.air.bots import approach_score, danger_score, dogfights
from hexwright_engine.rules.air.bots.attack_score import AttackScorer
from hexwright_engine.rules.air.bots.move_ends import MoveEnds
from hexwright_engine.rules.air.bots.objectives import Objective, choose_objective
from hexwright_engine.rules.air.bots.situation import Situation
from hexwright_engine.rules.air.combatants import Aircraft
from hexwright_engine.rules.air.move_rules import PossibleMoves

# How much each danger weighs. The surer the harm, the more.
MISSILE_WEIGHT = 2.5
AA_WEIGHT = 1.5
AIRCRAFT_WEIGHT = 0.6
CORNER_WEIGHT = 100.0
"""More than anything else can make up for."""
CAUTION_HALVING_TURNS = 8
"""By this turn it fears fire half as much, so that no stand-off lasts for ever."""


def orders_for(situation: Situation, plane: Aircraft) -> list[Order]:
    if plane.stalled:
        return [make_order("recover", unit=plane.id)]
    aim = choose_objective(situation, plane)
    if situation.play.dogfight_of(plane.id):
        return [dogfights.choose_order(situation, plane, aim)]
    if aim.purpose == "leave" and _can_slip_away(situation, plane, aim):
        return [make_order("withdraw", unit=plane.id)]
    if (ends := _ends_for(situation, plane, aim)) is None:
        return [make_order("leave", unit=plane.id)]
    return _fly(situation, ends, aim)


def _can_slip_away(situation: Situation, plane: Aircraft, aim: Objective) -> bool:
    flight = PossibleMoves(situation.view, plane, plane.speed)
    if situation.grid.distance(plane.at, aim.at) >= plane.speed and flight.can_stay_on_map():
        return False
    way = flight.exit_move()
    safe = way is not None and way.fatal_leg is None and way.obstacle_leg is None
    return safe or (way is not None and not flight.can_stay_on_map())


def _flights(situation: Situation, plane: Aircraft, aim: Objective) -> Iterator[PossibleMoves]:
    """The one that it would like best first. Searching is the dear part, and few need two."""
    view, speed = situation.view, approach_score.choose_speed(situation, plane, aim)
    if aim.purpose == "reach" and 0 < situation.grid.distance(plane.at, aim.at) <= plane.speed:
        yield PossibleMoves(view, plane, speed, via=(aim.at,))
    yield PossibleMoves(view, plane, speed)
    if speed != plane.speed:
        yield PossibleMoves(view, plane, plane.speed)


def _ends_for(situation: Situation, plane: Aircraft, aim: Objective) -> MoveEnds | None:
    """None if it cannot stay on the map."""
    troubles: dict[MoveEnds, tuple[float, bool]] = {}
    for flight in _flights(situation, plane, aim):
        if flight.can_stay_on_map():
            ends = MoveEnds(flight)
            roomy = ends.possible & ~approach_score.cornered_ends(ends, aim)
            troubles[ends] = ends.risk, not roomy.any()
            if not any(troubles[ends]):
                break
    return min(troubles, key=troubles.__getitem__, default=None)


def _fly(situation: Situation, ends: MoveEnds, aim: Objective) -> list[Order]:
    plane, shots = ends.plane, AttackScorer(situation, ends, aim)
    caution = CAUTION_HALVING_TURNS / (CAUTION_HALVING_TURNS + situation.view.turn - 1)
    end = ends.best(
        shots.best_scores()
        + approach_score.score_progress(situation, ends, aim)
        - MISSILE_WEIGHT * danger_score.from_missiles(situation, ends)
        - AA_WEIGHT * caution * danger_score.from_aa(situation, ends, aim)
        - AIRCRAFT_WEIGHT * caution * danger_score.from_aircraft(situation, ends)
        - CORNER_WEIGHT * approach_score.cornered_ends(ends, aim)
    )
    moved = situation.friends[plane.id] = ends.plane_at(end)
    if aim.main_target:
        situation.pursuers[aim.main_target.id] += 1
    speed = approach_score.adjust_speed(situation, moved, aim, ends.moves.speed)
    move = make_order(
        "fly",
        unit=plane.id,
        to=moved.at,
        facing=moved.facing,
        altitude=moved.altitude if moved.altitude != plane.altitude else None,
        speed=speed if speed != plane.speed else None,
        via=ends.moves.via,
    )
    attack = shots.choose_attack(end)
    return [move, attack] if attack else [move]
