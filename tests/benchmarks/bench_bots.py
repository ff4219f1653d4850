"""How well the bots fight, and how fast they plan, beside a player who flies at random.

It plays 200 mirrored fights, two MiG-21s a side, starting unseen at opposite ends of 24 × 16 hexes,
with `player_durability = 1`, on seeds that the bots were not tuned on. The opponent picks a random
speed and a move that is not fatal, and makes its best legal attack. It seldom gets a shot, so this
shows that the bots beat random play, not that they would beat a person.
"""

import random
import statistics
import sys
import time
from collections import Counter

from msgspec.structs import replace

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Grid
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.state import Side, State, Unit
from hexwright_engine.rules.air import bots
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.bots.expected_damage import expected_damage
from hexwright_engine.rules.air.combatants import Aircraft, active_combatants
from hexwright_engine.rules.air.move_rules import PossibleMoves, reachable_speeds
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.weapons import weapons_of
from hexwright_engine.session.session import Session

DECIDED, WON, PLAN_SECONDS = 0.7, 0.9, 0.5
SEEDS = range(1000, 1200)
"""Tune the bots on others, or the figures will flatter them."""

GRID = Grid("hex-flat", 24, 16)
SIDES = Side("blue"), Side("red", role="enemy")
MISSILE = {"type": "air-missile", "damage": 4}
STORES = {
    "ir": {**MISSILE, "guidance": "infrared", "range": 4, "accuracy": 3},
    "command": {**MISSILE, "guidance": "radio-command", "range": [2, 7], "accuracy": 5},
}
MIG = {
    "speeds": [4, 14], "manoeuvre": 3, "acceleration": 4, "ceiling": 14, "radar": 4, "ew": 2,
    "durability": 3, "luck": 3, "piloting": 3, "stores": {"ir": 2, "command": 2},
}  # fmt: skip


def mirrored(seed, starts, **values):
    """Red has what blue has, turned half round about the middle of the map."""
    units = []
    for number, ((column, row), facing, altitude, speed) in enumerate(starts, 1):
        jet = {**MIG, "facing": facing, "altitude": altitude, "speed": speed, **values}
        opposite = GRID.columns - 1 - column, GRID.rows - 1 - row
        turned = {**jet, "facing": GRID.turned(facing, 3)}
        units.append(Unit(f"B{number}", "aircraft", (column, row), "blue", "", jet))
        units.append(Unit(f"R{number}", "aircraft", opposite, "red", "", turned))
    return State(
        "air",
        board=Board(GRID),
        options={"player_durability": 1},
        sides=SIDES,
        tables={"stores": STORES},
        units={unit.id: unit for unit in units},
        seed=seed,
    )


def random_player(luck):
    """It draws a speed and a move that is not fatal, then makes the best attack that it has."""

    def orders_for(attack_rules, plane, enemies):
        if plane.stalled:
            yield make_order("recover", unit=plane.id)
            return
        if not attack_rules.turn_state.dogfight_of(plane.id):
            speeds = luck.choice(reachable_speeds(plane, 1)), plane.speed
            flights = (PossibleMoves(attack_rules.state, plane, speed) for speed in speeds)
            if (flight := next((each for each in flights if each.can_stay_on_map()), None)) is None:
                yield make_order("leave", unit=plane.id)
                return
            cell, facing, altitude = luck.choice(flight.survivable_ends())
            end = {"facing": facing, "altitude": altitude}
            yield make_order("fly", unit=plane.id, to=cell, speed=flight.speed, **end)
            plane = replace(plane, at=cell, **end)
        attacks = [
            (expected_damage(attack_rules, plane, weapon, target), weapon.name, target.id)
            for weapon in weapons_of(attack_rules.state, plane)
            for target in enemies
        ]
        expected, weapon, target = max(attacks, default=(0, "", ""))
        if expected:
            yield make_order("attack", unit=plane.id, target=target, weapon=weapon)

    def plan(view, side):
        attack_rules, planes = (
            AttackRules(view),
            [each for each in active_combatants(view) if isinstance(each, Aircraft)],
        )
        enemies = [plane for plane in planes if plane.side != side]
        own = [plane for plane in planes if plane.side == side]
        return [given for plane in own for given in orders_for(attack_rules, plane, enemies)]

    return plan


def fight(seed, player):
    """Two against two, from opposite ends. Each start is played once from either side."""
    luck = random.Random(seed // 2)
    starts = [
        ((luck.randint(1, 3), row), luck.choice((2, 3)), luck.randint(4, 8), luck.randint(5, 7))
        for row in luck.sample(range(3, 13), 2)
    ]
    ours, theirs = ("blue", "red") if seed % 2 else ("red", "blue")
    players = {ours: player, theirs: random_player(random.Random(seed))}
    session = Session(mirrored(seed, starts))
    while (winners := TurnState.of(session.state).winners) is None:
        for side in ("blue", "red"):
            for given in players[side](session.view(side), side):
                session.order(given)
            session.order(f"done {side}")
    return "drawn" if not winners else "won" if winners == [ours] else "lost"


def record(name, player, seeds):
    """The share of fights that were decided, and the share of those that the player won."""
    results = Counter(fight(seed, player) for seed in seeds)
    decided = results["won"] + results["lost"]
    shares = decided / len(seeds), results["won"] / max(1, decided)
    print(f"{name}: {decided} decided ({shares[0]:.0%}), {results['won']} won ({shares[1]:.0%})")
    return shares


def planning_seconds(player, speed):
    """Twelve against twelve, all known to each other and within a move of the fight."""
    starts = [((8 + n % 3, 4 + 2 * (n // 3)), 2 + n % 2, 5 + n % 4, speed) for n in range(12)]
    view = Session(mirrored(0, starts, detected=True)).view("blue")
    times = []
    for _run in range(5):
        start = time.perf_counter()
        player(view, "blue")
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> bool:
    baseline, met = random_player(random.Random(0)), True
    print(f"12 bots plan a turn, median seconds; target: under {PLAN_SECONDS}")
    for speed in (8, 14):
        ours, plain = planning_seconds(bots.plan_turn, speed), planning_seconds(baseline, speed)
        print(f"at speed {speed}: {ours:.3f}; baseline, at random: {plain:.3f}")
        met &= ours < PLAN_SECONDS

    print(f"{len(SEEDS)} mirrored fights against a random player;", end=" ")
    print(f"target: {DECIDED:.0%} decided, and {WON:.0%} of those won")
    decided, won = record("bots", bots.plan_turn, SEEDS)
    record("baseline, at random", baseline, SEEDS)
    return met and decided >= DECIDED and won >= WON


if __name__ == "__main__":
    sys.exit(not main())
