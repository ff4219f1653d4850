"""One aircraft's orders: weigh every end of its move, and take the best."""

from collections.abc import Iterator

from hexwright_engine.game.orders import Order, order
from hexwright_engine.rules.air.bots import approach, dangers, dogfights
from hexwright_engine.rules.air.bots.ends import Ends
from hexwright_engine.rules.air.bots.shots import Shots
from hexwright_engine.rules.air.bots.situation import Situation
from hexwright_engine.rules.air.bots.tasks import Aim, aim_of
from hexwright_engine.rules.air.flight import Flight
from hexwright_engine.rules.air.forces import Aircraft

# How much each danger weighs. The surer the harm, the more.
MISSILES = 2.5
AA = 1.5
BANDITS = 0.6
CORNER = 100.0
"""More than anything else can make up for."""
PATIENCE = 8
"""By this turn it fears fire half as much, so that no stand-off lasts for ever."""


def orders_for(situation: Situation, plane: Aircraft) -> list[Order]:
    if plane.stalled:
        return [order("recover", unit=plane.id)]
    aim = aim_of(situation, plane)
    if situation.play.dogfight_of(plane.id):
        return [dogfights.fight_on(situation, plane, aim)]
    if aim.purpose == "leave" and _can_slip_away(situation, plane, aim):
        return [order("withdraw", unit=plane.id)]
    if (ends := _ends_for(situation, plane, aim)) is None:
        return [order("leave", unit=plane.id)]
    return _fly(situation, ends, aim)


def _can_slip_away(situation: Situation, plane: Aircraft, aim: Aim) -> bool:
    flight = Flight(situation.view, plane, plane.speed)
    if situation.grid.distance(plane.at, aim.at) >= plane.speed and flight.can_stay():
        return False
    way = flight.way_out()
    safe = way is not None and way.doom is None and way.obstacle is None
    return safe or (way is not None and not flight.can_stay())


def _flights(situation: Situation, plane: Aircraft, aim: Aim) -> Iterator[Flight]:
    """The one that it would like best first. Searching is the dear part, and few need two."""
    view, speed = situation.view, approach.pace(situation, plane, aim)
    if aim.purpose == "reach" and 0 < situation.grid.distance(plane.at, aim.at) <= plane.speed:
        yield Flight(view, plane, speed, via=(aim.at,))
    yield Flight(view, plane, speed)
    if speed != plane.speed:
        yield Flight(view, plane, plane.speed)


def _ends_for(situation: Situation, plane: Aircraft, aim: Aim) -> Ends | None:
    """None if it cannot stay on the map."""
    troubles: dict[Ends, tuple[float, bool]] = {}
    for flight in _flights(situation, plane, aim):
        if flight.can_stay():
            ends = Ends(flight)
            roomy = ends.possible & ~approach.cornered(ends, aim)
            troubles[ends] = ends.risk, not roomy.any()
            if not any(troubles[ends]):
                break
    return min(troubles, key=troubles.__getitem__, default=None)


def _fly(situation: Situation, ends: Ends, aim: Aim) -> list[Order]:
    plane, shots = ends.plane, Shots(situation, ends, aim)
    caution = PATIENCE / (PATIENCE + situation.view.turn - 1)
    end = ends.best(
        shots.worth()
        + approach.progress(situation, ends, aim)
        - MISSILES * dangers.from_missiles(situation, ends)
        - AA * caution * dangers.from_aa(situation, ends, aim)
        - BANDITS * caution * dangers.from_bandits(situation, ends)
        - CORNER * approach.cornered(ends, aim)
    )
    moved = situation.friends[plane.id] = ends.plane_at(end)
    if aim.quarry:
        situation.hunters[aim.quarry.id] += 1
    speed = approach.trim(situation, moved, aim, ends.flight.speed)
    move = order(
        "fly",
        unit=plane.id,
        to=moved.at,
        facing=moved.facing,
        altitude=moved.altitude if moved.altitude != plane.altitude else None,
        speed=speed if speed != plane.speed else None,
        via=ends.flight.via,
    )
    attack = shots.fire(end)
    return [move, attack] if attack else [move]
