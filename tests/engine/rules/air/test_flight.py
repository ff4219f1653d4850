import random

import pytest

from hexwright_engine.board.grid import Grid
from hexwright_engine.files.formats import open_game
from hexwright_engine.model.preview import Draft
from hexwright_engine.rules.air.combatants import aircraft_of
from hexwright_engine.rules.air.move_rules import PossibleMoves
from hexwright_engine.ruleset import validation
from support.games.builders import bandit, facts, flak, flying_orders, game, jet, play, refusal
from support.oracles.flight_oracle import FlightOracle

name_of, cell_of = Grid().labels.name, Grid().labels.parse
POSE = ("at", "facing", "altitude", "speed")


def flown(line, *others, **values):
    """The game after P1, from K11 facing up, has flown this order."""
    keys = {key: values.pop(key) for key in ("terrain", "options") if key in values}
    session = game(jet(**values), *others, **keys)
    play(session, line, "done blue")
    return session


def trail(session):
    return [name_of(cell) for cell in session.state.trails["P1"].cells]


def random_sky(seed):
    rng = random.Random(seed)
    size, speed = rng.choice([5, 9, 12]), rng.choice([1, 2, 3, 4, 4, 5, 5, 6, 9])
    altitude = rng.choice([1, 1, 2, 2, 3, 4, 20, *([21, 22] if speed > 8 else [])])
    cells = [(column, row) for column in range(size) for row in range(size)]
    start = rng.choice(cells) if seed % 4 == 0 else (size // 2, size // 2)
    near = [cell for cell in cells if max(abs(cell[0] - start[0]), abs(cell[1] - start[1])) < 4]
    plane = jet(
        at=name_of(start),
        facing=rng.randint(1, 6),
        altitude=altitude,
        speed=speed,
        manoeuvre=rng.choice([3, 5, 6, 15]),
        acceleration=rng.randint(0, 2 if speed > 6 else 4),
        ceiling=altitude + rng.randint(0, 3),
    )
    change = rng.randint(-2, 2) * plane["acceleration"]
    sky = FlightOracle(
        rng.choice(["hex-flat", "hex-pointy"]),
        rng.choice(["even", "odd"]),
        size,
        plane,
        start,
        max(1, min(14, speed + change)),
        set(rng.sample(cells, len(cells) // 4)),
        [(cell, rng.randint(0, 2), rng.randint(1, 4)) for cell in rng.sample(near, 3)],
        (),
        seed % 2 == 1,
    )
    if seed % 3 == 0 and speed > 2:
        first = sky.ahead(sky.ahead(start, plane["facing"]), plane["facing"] % 6 + 1)
        sky.via = (first, sky.ahead(first, rng.randint(1, 6)))[: rng.randint(1, 2)]
    return sky


@pytest.mark.parametrize("seed", range(150))
def test_every_end_and_its_best_path_agree_with_the_rule_book(seed):
    sky = random_sky(seed)
    state = game(
        sky.plane,
        *(flak(name_of(cell), reach, top, detected=True) for cell, reach, top in sky.guns),
        grid={"kind": sky.kind, "stagger": sky.stagger, "columns": sky.size, "rows": sky.size},
        terrain={"forest" if seed % 5 else "city": [name_of(cell) for cell in sky.obstacles]},
        options={"climb_moves_forward": sky.climb_moves_forward},
    ).state
    flight, best = (
        PossibleMoves(state, aircraft_of(state, "P1"), sky.new_speed, sky.via),
        sky.best(),
    )
    risks = {
        (cell, altitude, facing): risk
        for cell in state.board.grid.cells()
        for altitude in flight.risks
        for facing, risk in flight.facings(cell, altitude).items()
    }
    assert risks == pytest.approx({end: risk for end, (risk, _exposure) in best.items()})
    assert {(c, a, f) for c, f, a in flight.survivable_ends()} == {
        e for e in best if best[e][0] < 1
    }
    for end in random.Random(seed).sample(sorted(best), min(60, len(best))):
        cell, altitude, facing = end
        legs = [tuple(leg) for leg in flight.best_move(cell, facing, altitude).legs]
        assert legs[-1] == end
        risk, exposure = sky.score(legs)
        assert risk == best[end][0]
        assert exposure == best[end][1] or risk == 1


@pytest.mark.parametrize("dials", [{}, {"altitude": 1}, {"altitude": 1, "speed": 9}])
def test_the_preview_offers_what_the_order_then_does(dials):
    session = game(jet(altitude=2, speed=5, acceleration=4), terrain={"forest": ["K9", "L8"]})
    reach = session.rules.movement.move_range(session.view("blue"), Draft.of("P1", dials))
    assert reach.destinations
    for cell in session.state.board.grid.within(cell_of("K11"), 6):
        if cell not in reach.destinations:
            assert reach.why_not(cell).rule in ("A7", "A8")
            continue
        ending = reach.plan(cell)
        assert ending.risk == reach.destinations[cell].risk
        if ending.risk == 0:
            session.order(ending.order)
            session.order("done blue")
            assert session.state.trails["P1"].cells == ending.path
            assert facts(session, "P1", *ending.values) == tuple(ending.values.values())
            session.go_to(0)


def test_the_worked_turn_ends_where_the_book_says(examples):
    session = open_game(examples / "air-turn.toml")
    play(session, *flying_orders(examples))
    assert session.state.turn == 2
    assert facts(session, "P1", *POSE, "health") == ("J17", 2, 5, 5, 12)
    assert facts(session, "P2", *POSE, "health") == ("D11", 3, 3, 4, 21)
    assert facts(session, "M2", *POSE, "health") == ("G14", 6, 3, 8, 3)
    assert facts(session, "M4", *POSE) == ("F16", 6, 3, 8)
    assert "Z1" not in session.view("blue").units


def test_a6_an_aircraft_with_no_order_flies_straight_on():
    session = game(jet())
    play(session, "done blue")
    assert facts(session, "P1", *POSE) == ("K7", 1, 5, 4)


def test_a6_players_then_allies_then_enemies_by_piloting_luck_and_id():
    sides = [{"id": "blue"}, {"id": "red"}, {"id": "green", "role": "ally"}]
    session = game(
        bandit(piloting=9),
        jet(id="A1", side="green", piloting=8),
        jet(id="P10"),
        jet(id="P9"),
        jet(id="P11", luck=4),
        jet(id="P12", piloting=6, luck=0),
        sides=sides,
    )
    events = session.order("done blue").events
    order = [each["unit"] for each in events if each.code == "air.flew"]
    assert order == ["P12", "P11", "P9", "P10", "A1", "M2"]
    assert session.state.turn == 2


def test_a6_nothing_moves_until_every_player_has_handed_in():
    players = [{"name": "one", "units": ["P1"]}, {"name": "two", "units": ["P2"]}]
    session = game(jet(), jet(id="P2"), bandit(), players=players)
    play(session, "done one")
    assert facts(session, "P1", "at") == ("K11",)
    for line in ("P1 fly K7 facing 1", "M2 fly K7 facing 1", "done one", "done red"):
        assert refusal(session, line) == "A6"
    play(session, "P2 fly K7 facing 2", "done two")
    assert facts(session, "P2", "at", "facing") == ("K7", 2)


def test_a6_a_second_order_replaces_the_first_and_cancel_drops_it():
    session = game(jet(), jet(id="P2"))
    play(session, "P1 fly K7 facing 2", "P1 fly K7 facing 6", "P2 fly K7 facing 2", "P2 cancel")
    play(session, "done blue")
    assert facts(session, "P1", "facing") + facts(session, "P2", "facing") == (6, 1)


def test_a6_a_game_of_bots_stops_at_each_turn():
    session = game(jet(), sides=[{"id": "blue", "control": "bot"}])
    play(session, "done gm")
    assert session.state.turn == 2


@pytest.mark.parametrize("cell", ["K9", "K6"])
def test_a7_it_spends_exactly_its_speed(cell):
    assert refusal(game(jet(acceleration=0, speed=4)), f"P1 fly {cell} facing 1") in ("A7", "A8")


def test_a7_any_number_share_a_hex():
    session = flown("P1 fly K7 facing 1", bandit(at="K7"), bandit(id="M3", at="K9"))
    assert facts(session, "P1", "at") == facts(session, "M2", "at")


@pytest.mark.parametrize(
    ("values", "speed", "facings"),
    [
        ({"manoeuvre": 5}, 1, {6, 1, 2}),
        ({"manoeuvre": 6}, 1, {5, 6, 1, 2, 3}),
        ({"manoeuvre": 6, "altitude": 1}, 1, {6, 1, 2}),
        ({"manoeuvre": 6, "speed": 8}, 8, {5, 6, 1, 2, 3}),
        ({"manoeuvre": 6, "speed": 8}, 9, {6, 1, 2}),
        ({"manoeuvre": 6, "speed": 9}, 8, {6, 1, 2}),
    ],
)
def test_a8_sides_turned_after_the_last_hex(values, speed, facings):
    plane = jet(**{"speed": 1, **values})
    session = game(plane)
    reach = session.rules.movement.move_range(session.state, Draft.of("P1", {"speed": speed}))
    assert set(reach.facings(cell_of(f"K{11 - plane['speed']}"))) == facings


def test_a8_the_first_hex_is_straight_ahead_and_a_climb_earns_no_turn():
    session = game(jet(speed=1))
    assert refusal(session, "P1 fly L10 facing 2") == "A8"
    assert refusal(session, "P1 fly K11 facing 2 altitude 6") == "A8"


@pytest.mark.parametrize(("altitude", "cell"), [(7, "K9"), (6, "K8"), (4, "K8"), (3, "K8")])
def test_a9_a_point_climbs_one_level_or_descends_two(altitude, cell):
    session = flown(f"P1 fly {cell} facing 1 altitude {altitude}")
    assert facts(session, "P1", "at", "altitude") == (cell, altitude)


@pytest.mark.parametrize("altitude", [0, 2, 7])
def test_a9_acceleration_ground_and_ceiling_limit_altitude(altitude):
    assert refusal(game(jet(ceiling=6)), f"P1 fly K9 facing 1 altitude {altitude}") == "A9"


def test_a9_levels_up_and_down_add_together():
    assert trail(flown("P1 fly K9 facing 1")) == ["K11", "K10", "K9"]
    assert refusal(game(jet(acceleration=3)), "P1 fly K11 facing 1") in ("A7", "A9")


def test_a9_climb_moves_forward():
    session = flown("P1 fly K7 facing 1 altitude 7", options={"climb_moves_forward": True})
    assert facts(session, "P1", "at", "altitude") == ("K7", 7)


def test_a10_the_new_speed_is_flown_next_turn():
    session = flown("P1 fly K7 facing 1 speed 6")
    assert not session.steps[-1].rolls
    play(session, "done red", "done blue")
    assert facts(session, "P1", "at") == ("K1",)


@pytest.mark.parametrize(("dice", "speed", "stalled"), [("7", 8, False), ("8", 4, True)])
def test_a10_twice_the_acceleration_tests_piloting_and_acceleration(dice, speed, stalled):
    session = flown(f"P1 fly K7 facing 1 speed 8 roll {dice}")
    assert facts(session, "P1", "at", "speed", "stalled") == ("K7", speed, stalled)


@pytest.mark.parametrize("speed", [2, 9])
def test_a10_limits_of_speed(speed):
    assert refusal(game(jet(speeds=[3, 14])), f"P1 fly K7 facing 1 speed {speed}") == "A10"


def test_a5_a_modifier_is_added_to_the_roll():
    assert facts(flown("P1 fly K7 facing 1 speed 8 roll 5 modifier 3"), "P1", "stalled") == (True,)


@pytest.mark.parametrize("natural", [False, True])
def test_a5_natural_rolls(natural):
    options = {"natural_rolls": natural}
    session = flown("P1 fly K7 facing 1 speed 8 roll 20", piloting=20, options=options)
    assert facts(session, "P1", "stalled") == (natural,)


@pytest.mark.parametrize(
    ("line", "values", "destroyed"),
    [
        ("P1 fly K3 facing 1 altitude 1", {"speed": 9, "altitude": 2}, True),
        ("P1 fly K3 facing 1 altitude 1 speed 8", {"speed": 9, "altitude": 2}, True),
        ("P1 fly K3 facing 1 speed 9", {"speed": 8, "altitude": 1}, True),
        ("P1 fly K3 facing 1", {"speed": 8, "altitude": 1}, False),
        ("P1 fly K4 facing 1 altitude 2 speed 9", {"speed": 8, "altitude": 1}, False),
    ],
)
def test_a11_supersonic_at_altitude_1(line, values, destroyed):
    assert facts(flown(line, **values), "P1", "destroyed") == (destroyed,)


@pytest.mark.parametrize("terrain", ["forest", "city"])
@pytest.mark.parametrize(("roll", "end"), [(8, ("K7", False)), (9, ("K10", True))])
def test_a12_one_test_a_turn_over_forest_or_city(terrain, roll, end):
    session = flown(f"P1 fly K7 facing 1 roll {roll}", altitude=1, terrain={terrain: ["K10", "K9"]})
    assert facts(session, "P1", "at", "destroyed") == end
    assert len(session.steps[-1].rolls) == 1


def test_a12_no_test_for_the_hex_it_starts_in_or_for_other_terrain():
    terrain = {"forest": ["K11"], "water": ["K10"], "mountain": ["K9"]}
    assert not flown("P1 fly K7 facing 1", altitude=1, terrain=terrain).steps[-1].rolls


def test_a12_typed_dice_go_to_the_terrain_and_then_to_the_speed():
    line = "P1 fly K7 facing 1 speed 8 roll 2 19"
    session = flown(line, altitude=1, terrain={"forest": ["K10"]})
    assert facts(session, "P1", "destroyed", "stalled") == (False, True)


def test_a13_only_supersonic_aircraft_are_above_20():
    high = {"altitude": 20, "ceiling": 25}
    session = flown("P1 fly K3 facing 1 altitude 21", speed=9, **high)
    assert facts(session, "P1", "altitude") == (21,)
    assert refusal(game(jet(speed=9, **high)), "P1 fly K3 facing 1 altitude 21 speed 8") == "A13"
    assert refusal(game(jet(speed=8, **high)), "P1 fly K4 facing 1 altitude 21 speed 9") == "A13"


def test_a13_one_that_the_dice_leave_subsonic_drops_to_20():
    session = flown("P1 recover roll 1", stalled=True, speed=9, altitude=24, ceiling=25)
    assert facts(session, "P1", "altitude", "speed") == (20, 1)


def test_a15_the_test_replaces_the_move():
    assert refusal(game(jet(stalled=True)), "P1 fly K7 facing 1") == "A15"
    assert refusal(game(jet()), "P1 recover") == "A15"
    session = flown("P1 recover roll 8", stalled=True, speeds=[2, 9])
    assert facts(session, "P1", "at", "altitude", "speed", "stalled") == ("K11", 5, 2, False)


def test_a15_failure_loses_three_levels_and_crashes_at_0():
    session = flown("P1 recover roll 9", stalled=True, altitude=4)
    assert facts(session, "P1", "altitude", "stalled", "destroyed") == (1, True, False)
    assert facts(flown("P1 recover roll 9", stalled=True, altitude=3), "P1", "destroyed") == (True,)


def test_a16_only_one_that_cannot_avoid_the_edge_leaves():
    assert refusal(game(jet()), "P1 leave") == "A16"


@pytest.mark.parametrize("kind", ["hex-flat", "hex-pointy"])
@pytest.mark.parametrize("manoeuvre", [3, 6])
def test_a16_it_is_back_on_an_edge_hex_facing_inward(kind, manoeuvre):
    size = {"kind": kind, "columns": 4, "rows": 4}
    grid = game(grid=size).state.board.grid
    planes = [
        jet(id=f"{name_of(cell)}-{facing}", at=name_of(cell), facing=facing, manoeuvre=manoeuvre)
        for cell in grid.cells()
        for facing in range(1, 7)
    ]
    session = game(*planes, grid=size)
    back = [each for each in session.order("done blue").events if each.code == "air.returned"]
    assert len(back) == len(planes)
    for unit in session.state.units.values():
        assert unit.at in grid
        assert len(grid.neighbours(unit.at)) < 6
        assert grid.ahead(unit.at, unit.values["facing"]) in grid
        assert unit.values["altitude"] == 5


def test_a16_on_a_tie_it_turns_right():
    assert facts(flown("P1 leave", at="K1"), "P1", "at") == ("M1",)


def test_a16_leaving_takes_typed_dice_for_the_way_to_the_edge():
    session = flown("P1 leave roll 20", at="K2", speed=8, altitude=1, terrain={"city": ["K1"]})
    assert facts(session, "P1", "at", "destroyed") == ("K1", True)


def test_a_path_avoids_only_the_guns_that_its_side_knows():
    line = "P1 fly L5 facing 1"
    usual = trail(flown(line, speed=7, acceleration=0))
    assert trail(flown(line, flak(usual[4], 0), speed=7, acceleration=0)) == usual
    known = flak(usual[4], 0, detected=True)
    assert usual[4] not in trail(flown(line, known, speed=7, acceleration=0))


@pytest.mark.parametrize(
    ("values", "seen"),
    [
        ({"at": "K14"}, True),
        ({"at": "K15"}, False),
        ({"at": "K14", "altitude": 2}, False),
        ({"at": "K13", "altitude": 2}, True),
        ({"at": "K6"}, True),
        ({"at": "K5"}, False),
        ({"at": "K6", "altitude": 1}, False),
        ({"at": "K7", "altitude": 1}, True),
        ({"at": "O9"}, True),
        ({"at": "O10"}, False),
        ({"at": "A21", "detected": True}, True),
    ],
)
def test_a34_three_hexes_or_radar_in_the_sector(values, seen):
    assert ("M2" in game(jet(radar=5), bandit(**values)).view("blue").units) == seen


def test_a34_ground_radar_looks_all_round():
    assert "P1" in game(jet(), flak("K5", radar=6)).view("red").units
    assert "P1" not in game(jet(), flak("K5", radar=5)).view("red").units


@pytest.mark.parametrize("fade", [False, True])
def test_a34_contacts_stay_unless_they_fade(fade):
    session = game(jet(), flak("K13"), options={"contacts_fade": fade})
    play(session, "done blue")
    assert ("Z-K13" in session.view("blue").units) != fade


def test_a34_what_one_detects_the_whole_team_sees():
    sides = [{"id": "blue"}, {"id": "red"}, {"id": "green", "role": "ally"}]
    session = game(jet(side="green"), flak("K4"), sides=sides)
    assert "Z-K4" not in session.view("blue").units
    assert "AA (4) is detected in K4 by Blue, Green (A34)." in play(session, "done blue")
    assert "Z-K4" in session.view("blue").units


def test_an_aircraft_over_solid_ground_gets_no_warning():
    def warnings(unit):
        session = game(unit, types={"Jet": {"altitude": 5}}, terrain={"solid": ["K11"]})
        return [
            each.message
            for each in validation.warnings(session.state)
            if "K11" in each.message or "stands" in each.message
        ]

    assert warnings({"id": "P1", "side": "blue", "at": "K11", "type": "Jet"}) == []
    assert warnings({"id": "T1", "side": "blue", "at": "K11", "kind": "ground"}) != []
