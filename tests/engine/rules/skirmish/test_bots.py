"""The skirmish's bots. How often they win is in benchmarks/bench_squads.py."""

import pytest

from hexwright_engine.board.board import Board, Wall
from hexwright_engine.board.grid import Grid
from hexwright_engine.model.state import Side, State, Unit
from hexwright_engine.rules.skirmish import bots
from hexwright_engine.rules.skirmish.abilities import ABILITIES
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.targeting import Targeting
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import living_characters
from hexwright_engine.session.session import Session

CARD = {"hit_points": 100, "defence": 15, "attack": 5, "damage": 10}


def blue(name, at, *abilities, side="blue", **card):
    return Unit(name, "character", at, side, values=CARD | card | {"abilities": list(abilities)})


def red(name, at, *abilities, **card):
    return blue(name, at, *abilities, side="red", **card)


def skirmish(*units, size=(12, 5), walls=(), terrain=None, control="human", **options):
    board = Board(Grid("square", *size), terrain=terrain or {}, walls=dict(enumerate(walls)))
    sides = Side("blue", control=control), Side("red", control=control)
    by_id = {unit.id: unit for unit in units}
    return Session(
        State("skirmish", board=board, sides=sides, units=by_id, options=options, seed=1)
    )


def decision(session):
    return bots.decide(session.view("blue"), "blue")


def blue_turn(session):
    """The bot's orders for one turn of blue's. Red does nothing."""
    if not TurnState.of(session.state).sequence:
        session.order("blue initiative roll 20 1")
    while TurnState.of(session.state).side == "red":
        session.order("done red")
    given = []
    while TurnState.of(session.state).winners is None and (not given or given[-1].verb != "done"):
        given.append(decision(session))
        session.order(given[-1])
    return given


def blows(order):
    """Each as its power, or else its target."""
    return [
        each.get("ability") or each.get("weapon") or each["target"]
        for each in order
        if each.verb in ("attack", "use")
    ]


def test_it_rolls_for_who_starts():
    session = skirmish(blue("ann", (0, 0)), red("rex", (9, 0)))
    session.order(decision(session))
    assert sorted(TurnState.of(session.state).sequence) == ["blue", "red"]


def test_it_shoots_and_ends_in_cover():
    terrain = dict.fromkeys([(2, 3), (2, 4)], "low")
    session = skirmish(blue("ann", (3, 0)), red("rex", (11, 2)), terrain=terrain)

    def has_cover():
        position = Position(session.state)
        return Targeting(position, "rex").verdict(position.characters["ann"]).cover

    assert not has_cover()
    assert blows(blue_turn(session)) == ["rex"]
    assert has_cover()


def test_it_steps_round_a_wall_for_a_shot():
    session = skirmish(blue("ann", (3, 0)), red("rex", (6, 0)), walls=[Wall(((5, 0), (5, 3)))])
    given = blue_turn(session)
    assert (given[0].verb, blows(given)) == ("move", ["rex"])


def test_it_picks_the_enemy_that_it_can_finish():
    session = skirmish(blue("ann", (0, 2)), red("rex", (9, 0)), red("roy", (9, 4), health=10))
    assert blows(blue_turn(session)) == ["roy"]


def test_it_stands_still_for_a_double_attack():
    session = skirmish(blue("ann", (0, 2), "double-attack"), red("rex", (9, 2)))
    assert blows(blue_turn(session)) == ["rex", "rex"]


def test_a_melee_fighter_runs_and_then_charges():
    session = skirmish(blue("ann", (0, 2), "melee"), red("rex", (17, 2)), size=(18, 5))
    assert [blows(blue_turn(session)) for _round in range(2)] == [[], ["rex"]]


def test_it_opens_a_door_that_lies_away_from_the_enemy():
    walls = [Wall(((6, 0), (6, 4))), Wall(((6, 4), (6, 5)), door=True)]
    session = skirmish(blue("ann", (5, 0)), red("rex", (6, 0)), walls=walls)
    assert "rex" in blows(blue_turn(session) + blue_turn(session))


@pytest.mark.parametrize(("force", "blow"), [(1, "force-burst"), (0, "rex")])
def test_it_bursts_a_crowd_if_it_can_pay(force, blow):
    ann = blue("ann", (0, 2), "force-burst", force=force)
    session = skirmish(ann, red("rex", (4, 0), health=50), red("roy", (4, 4)))
    assert blows(blue_turn(session)) == [blow]


def test_it_keeps_its_force_when_a_plain_attack_is_better():
    ann = blue("ann", (0, 2), "force-burst", force=1, attack=12, damage=30)
    assert blows(blue_turn(skirmish(ann, red("rex", (4, 2))))) == ["rex"]


def test_it_never_catches_more_friends_than_foes():
    # The friends are harmless and the foe is deadly, so that the burst would otherwise pay.
    ann = blue("ann", (0, 0), "force-burst", force=1)
    friends = blue("bo", (1, 0), damage=0), blue("cy", (1, 1), damage=0)
    session = skirmish(
        ann, *friends, red("rex", (2, 0), health=10, damage=90, defence=40), size=(3, 2)
    )
    assert "force-burst" not in blows(blue_turn(session))


@pytest.mark.parametrize(("frail", "verb"), [("ann", "react"), ("bo", "pass")])
def test_the_sturdy_draw_fire_from_the_frail(frail, verb):
    health = {"ann": 100, "bo": 100, frail: 10}
    session = skirmish(
        blue("ann", (0, 0), health=health["ann"]),
        blue("bo", (0, 3), "draw-fire", health=health["bo"]),
        red("rex", (9, 2)),
    )
    session.order("rex attack ann")
    assert decision(session).verb == verb


@pytest.mark.parametrize(("attack", "verb"), [(0, "react"), (30, "pass")])
def test_it_alters_a_hit_only_if_the_next_roll_may_miss(attack, verb):
    ann = blue("ann", (0, 0), "force-alter", force=1)
    session = skirmish(ann, red("rex", (4, 0), attack=attack))
    session.order("rex attack ann roll 19")
    assert decision(session).verb == verb


def test_it_ends_its_turn_when_there_is_no_way_to_the_enemy():
    session = skirmish(blue("ann", (0, 0)), red("rex", (9, 0)), walls=[Wall(((6, 0), (6, 5)))])
    given = blue_turn(session)
    assert (blows(given), given[-1].verb) == ([], "done")


@pytest.mark.parametrize("opportunity", [False, True])
def test_bots_with_every_ability_fight_to_the_end(opportunity):
    keys = list(ABILITIES)
    units = [
        make(f"{make.__name__}-{row}", (column, row), *keys[row::4], force=6, hit_points=40)
        for make, column in ((blue, 0), (red, 8))
        for row in range(4)
    ]
    session = skirmish(*units, size=(9, 4), control="bot", opportunity_attacks=opportunity)
    for _round in range(22):
        if TurnState.of(session.state).winners is None:
            session.order("done gm")
    survivors = {each.side for each in living_characters(session.state).values()}
    assert [TurnState.of(session.state).winners] == [[side] for side in survivors]
