"""The ground of a skirmish: sight, steps, distance and cover (S1 to S4, S25)."""

import math
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product

import networkx
import pytest
import shapely
from msgspec.structs import replace

from hexwright_engine.board.board import STANDARD_TERRAIN, Board, Terrain, Wall
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.sight import Sight
from hexwright_engine.files.scenario import reader
from hexwright_engine.rules.skirmish.geometry import BoardGeometry, CoverSource, geometry_of
from support.oracles import cover_oracle

SIZE = 8
SQUARES = Grid("square", SIZE, SIZE)
NOBODY = frozenset()


def board_of(walls=(), **terrain):
    return Board(
        grid=SQUARES,
        terrain={cell: kind for kind, cells in terrain.items() for cell in cells},
        walls={index: Wall(tuple(points)) for index, points in enumerate(walls)},
    )


def symmetries(a, b, layout):
    """The ground, the two squares and where characters stand, in each of the eight."""
    for flip_x, flip_y, swap in product((False, True), repeat=3):

        def moved(pairs, most=SIZE - 1, flip_x=flip_x, flip_y=flip_y, swap=swap):
            flipped = [(most - x if flip_x else x, most - y if flip_y else y) for x, y in pairs]
            return [pair[::-1] if swap else pair for pair in flipped]

        walls = [moved(wall, SIZE) for wall in layout.get("walls", ())]
        cells = {kind: moved(cells) for kind, cells in layout.items() if kind != "walls"}
        occupied = frozenset(moved([a, b]) + cells.pop("characters", []))
        yield BoardGeometry(board_of(walls, **cells), 2), *moved([a, b]), occupied


def assert_explains(cover, attacker, target):
    assert cover.corner in SQUARES.corners(attacker)
    assert cover.line[0] == cover.corner
    assert cover_oracle.square(target).contains(shapely.Point(cover.line[1]))
    assert bool(cover.sources) == cover.covered
    if cover.covered:
        _, cell, points = cover.sources[0]
        shape = shapely.LineString(points) if cell is None else cover_oracle.square(cell)
        starts_on_it = shape.dwithin(shapely.Point(cover.corner), 2e-6)
        assert starts_on_it or cover_oracle.passes_through(shapely.LineString(cover.line), shape)


# Cover

# With these in the way, the attacker in (2, 2) has only its corner (3, 3) to reach (5, 5) from.
FLANKED = [(3, 2), (2, 3)]
OPEN = {
    "nothing between": ((0, 0), (7, 4), {}),
    "difficult ground and water": ((1, 3), (6, 3), {"difficult": [(4, 3)], "water": [(3, 3)]}),
    "low object in the attacker's square": ((1, 3), (6, 3), {"low": [(1, 3)]}),
    "low objects next to the attacker": ((1, 3), (6, 3), {"low": [(2, 2), (2, 3), (2, 4)]}),
    "things behind the target": (
        (1, 3), (5, 3), {"low": [(6, 3)], "characters": [(6, 4)], "walls": [[(6, 0), (6, 8)]]},
    ),
    "the best corner": ((1, 3), (6, 3), {"characters": [(3, 2)]}),
    "grazing the sides of squares": (
        (1, 3), (6, 3), {"characters": [(3, 2), (5, 4)], "low": [(4, 4)], "solid": [(5, 2)]},
    ),
    "grazing the corners of squares": ((2, 2), (5, 5), {"characters": FLANKED}),
    "grazing a corner halfway": ((0, 0), (5, 2), {"characters": [(1, 0), (2, 2)]}),
    "down a corridor": ((0, 2), (6, 2), {"walls": [[(0, 3), (8, 3)], [(0, 2), (8, 2)]]}),
    "grazing a wall's end": ((1, 3), (6, 3), {"walls": [[(4, 0), (4, 3)], [(4, 4), (4, 8)]]}),
    "a wall seen edge on": ((2, 2), (5, 5), {"walls": [[(4, 4), (5, 5)]], "characters": FLANKED}),
    "a wall seen edge on from its end": (
        (2, 2), (5, 5), {"walls": [[(3, 3), (5, 5)]], "characters": FLANKED},
    ),
    "past a wall that ends on the corner": ((2, 2), (5, 3), {"walls": [[(3, 0), (3, 3)]]}),
    "past the outside of an L": ((2, 2), (5, 3), {"walls": [[(3, 0), (3, 3), (8, 3)]]}),
    "past a solid square's corner": ((2, 2), (5, 3), {"solid": [(3, 2)]}),
    "from the near side of a wall in its square": (
        (2, 2), (6, 2), {"walls": [[(0, 0), (8, 8)]]},
    ),
    "adjacent, between characters": ((2, 2), (3, 3), {"characters": FLANKED, "low": [(3, 3)]}),
    "adjacent, through a slit": (
        (2, 2), (3, 2), {"walls": [[(3, 0), (3, 2.4)], [(3, 2.6), (3, 8)]]},
    ),
}  # fmt: skip
COVERED = {
    "behind a character": ("character", (1, 3), (6, 3), {"characters": [(4, 3)]}),
    "behind a character next to the attacker": (
        "character", (1, 3), (6, 3), {"characters": [(2, 3)]},
    ),
    "behind a low object two squares off": ("low", (1, 3), (6, 3), {"low": [(3, 3)]}),
    "on a low object": ("low", (1, 3), (3, 3), {"low": [(3, 3)]}),
    "partly behind a solid square": ("solid", (1, 1), (6, 3), {"solid": [(5, 3)]}),
    "behind a mountain": ("solid", (1, 3), (6, 3), {"mountain": [(4, 3)]}),
    "behind a thousandth of a wall": ("wall", (1, 3), (6, 3), {"walls": [[(6, 0), (6, 3.001)]]}),
    "a wall inside the target's square": (
        "wall", (1, 3), (6, 3), {"walls": [[(6.9, 3.4), (6.9, 3.6)]]},
    ),
    "a wall through the corner": ("wall", (2, 2), (5, 2), {"walls": [[(3, 0), (3, 8)]]}),
    "a slanting wall through the corner, as saved": (
        "wall", (2, 2), (5, 5), {"walls": [[(2, 3.333333), (5, 2.333333)]]},
    ),
    "back round a wall's end": ("wall", (2, 2), (5, 2), {"walls": [[(3, 2), (3, 3)]]}),
    "through an L joint": ("wall", (2, 2), (5, 5), {"walls": [[(3, 2), (3, 3), (2, 3)]]}),
    "a small joint on the only free corner": (
        "character", (2, 2), (5, 5),
        {"walls": [[(3, 2.8), (3, 3), (2.8, 3)]], "characters": FLANKED},
    ),
    "through a T joint": (
        "wall", (2, 2), (5, 3), {"walls": [[(0, 3), (8, 3)], [(3, 3), (3, 0)]]},
    ),
    "across a wall that it stands along": ("wall", (0, 2), (6, 3), {"walls": [[(0, 3), (8, 3)]]}),
    "a wall along the line, through both": ("wall", (2, 2), (5, 5), {"walls": [[(0, 0), (8, 8)]]}),
    "between solids that meet at the corner": ("solid", (2, 2), (5, 5), {"solid": FLANKED}),
    "a neighbour out of sight": ("wall", (2, 2), (3, 2), {"walls": [[(3, 2), (3, 3)]]}),
}  # fmt: skip


@pytest.mark.parametrize("case", OPEN)
def test_s4_no_cover(case):
    for ground, attacker, target, occupied in symmetries(*OPEN[case]):
        cover = ground.cover(attacker, target, occupied)
        assert not cover.covered
        assert_explains(cover, attacker, target)


@pytest.mark.parametrize("case", COVERED)
def test_s4_cover(case):
    kind, *position = COVERED[case]
    for ground, attacker, target, occupied in symmetries(*position):
        cover = ground.cover(attacker, target, occupied)
        assert {cause.kind for cause in cover.sources} == {kind}
        assert_explains(cover, attacker, target)


def test_s4_a_target_has_cover_even_if_it_is_hidden_by_a_hair():
    wall = (2.99999, 0), (2.99999, 8)
    ground = BoardGeometry(board_of([wall]), 2)
    assert not ground.sees((2, 2), (5, 2))
    cover = ground.cover((2, 2), (5, 2), NOBODY)
    assert cover.covered
    assert cover.sources == (CoverSource("wall", None, wall),)


def test_s4_causes_are_listed_from_the_attacker_on():
    wall = (5, 3.2), (5, 3.8)
    ground = BoardGeometry(board_of([wall], low=[(3, 3)]), 2)
    causes = (
        CoverSource("character", (2, 3)),
        CoverSource("low", (3, 3)),
        CoverSource("wall", None, wall),
    )
    assert ground.cover((0, 3), (7, 3), frozenset({(2, 3)})).sources == causes
    assert ground.cover((7, 3), (0, 3), frozenset({(2, 3)})).sources == causes[::-1]


def test_the_worked_example(examples):
    path = examples / "skirmish-cover.toml"
    session, _ = reader.read(path.read_bytes(), path)
    board = session.state.board
    ground, cell = geometry_of(board, 2), board.grid.cell
    captain, hidden = cell("B6"), cell("B2")
    occupied = frozenset(map(cell, ["B6", "F6", "B11", "G3", "H11", "B2"]))
    for at, distance, crate in [("F6", 4, "E6"), ("B11", 5, "B9"), ("G3", 8, "F3")]:
        assert ground.sees(captain, cell(at))
        assert ground.distance(captain, cell(at)) == distance
        assert ground.cover(captain, cell(at), occupied).sources == (
            CoverSource("low", cell(crate)),
        )
    assert ground.line(captain, cell("H11"))
    assert not ground.cover(captain, cell("H11"), occupied).covered
    assert not ground.sees(captain, hidden)
    assert ground.sight_blockers(captain, hidden) == [((0, 3), (3, 3))]
    assert ground.cover(captain, hidden, occupied).covered
    assert ground.distance(captain, hidden) == math.inf
    assert ground.shortest_path(captain, hidden) == []


def random_board(rng):
    """Crowded, and mostly on the grid's corners, where the hard cases are."""

    def wall():
        unit = rng.choice([1, 1, 1, 0.25])
        x, y = (rng.randint(0, int(SIZE / unit)) * unit for _ in "xy")
        dx, dy = rng.choice([*SQUARES.directions, (2, 1), (-1, 2), (0.75, 0.25)])
        length = rng.randint(1, 2)
        return (x, y), (x + dx * length, y + dy * length)

    cells = rng.sample(list(SQUARES.cells()), 8)
    walls = [wall() for _ in range(rng.randint(4, 16))]
    return board_of(walls, solid=cells[:3], low=cells[3:6], difficult=cells[6:7], water=cells[7:])


@pytest.mark.parametrize("seed", range(20))
def test_s4_agrees_with_the_slow_method(seed):
    rng = random.Random(seed)
    board = random_board(rng)
    ground = BoardGeometry(board, 2)
    free = [cell for cell in SQUARES.cells() if board.terrain.get(cell) != "solid"]
    for _ in range(40):
        attacker, target, *others = rng.sample(free, 5)
        occupied = frozenset([attacker, *others])
        cover = ground.cover(attacker, target, occupied)
        assert_explains(cover, attacker, target)
        if ground.is_adjacent(attacker, target):
            assert not cover.covered
            continue
        corners = cover_oracle.open_corners(board, attacker, target, occupied)
        assert not corners if cover.covered else cover.corner in corners
        assert set(cover.sources) <= set(
            cover_oracle.cover_shapes(board, attacker, target, occupied)
        )


# Steps and distance

STEPS = {
    "straight": (1, (3, 2), {}),
    "diagonal": (2, (3, 3), {}),
    "onto a low object": (2, (3, 2), {"low": [(3, 2)]}),
    "diagonally onto difficult ground": (4, (3, 3), {"difficult": [(3, 3)]}),
    "off a low object": (1, (3, 2), {"low": [(2, 2)]}),
    "between low objects": (2, (3, 3), {"low": FLANKED}),
    "past water": (2, (3, 3), {"water": FLANKED}),
    "along a wall": (1, (3, 2), {"walls": [[(0, 3), (8, 3)]]}),
    "along a slanting wall": (2, (3, 3), {"walls": [[(1, 0), (8, 7)]]}),
    "through a doorway": (1, (3, 2), {"walls": [[(3, 0), (3, 2)], [(3, 3), (3, 8)]]}),
    "into water": (None, (3, 2), {"water": [(3, 2)]}),
    "into a solid square": (None, (3, 2), {"solid": [(3, 2)]}),
    "through a wall": (None, (3, 2), {"walls": [[(3, 2), (3, 3)]]}),
    "through a joint": (None, (3, 2), {"walls": [[(3, 0), (3, 2.5)], [(3, 2.5), (3, 8)]]}),
    "onto a wall": (None, (3, 2), {"walls": [[(1, 0), (8, 7)]]}),
    "through a slanting wall": (None, (3, 3), {"walls": [[(0, 6), (6, 0)]]}),
    "past a wall's end": (None, (3, 3), {"walls": [[(3, 0), (3, 3)]]}),
    "past a wall's end, drawn short": (None, (3, 3), {"walls": [[(3, 0), (3, 2.9)]]}),
    "past a wall's corner": (None, (3, 3), {"walls": [[(3, 0), (3, 3), (8, 3)]]}),
    "past a solid square's corner": (None, (3, 3), {"solid": [(3, 2)]}),
}


@pytest.mark.parametrize("case", STEPS)
def test_s25_step(case):
    cost, end, layout = STEPS[case]
    for ground, a, b, _ in symmetries((2, 2), end, layout):
        assert dict(ground.steps(a)).get(b) == cost


@pytest.mark.parametrize(("diagonal", "count"), [(1, 5), (2, 8)])
def test_s3_slow_ground_counts_once(diagonal, count):
    ground = BoardGeometry(board_of(low=SQUARES.cells()), diagonal)
    assert ground.distance((0, 0), (5, 3)) == count
    assert dict(ground.steps((0, 0))) == {(1, 0): 2, (0, 1): 2, (1, 1): 2 * diagonal}


@pytest.mark.parametrize("is_open", [False, True])
def test_s1_a_closed_door_is_a_wall(is_open):
    board = board_of([[(3, 0), (3, 2)], [(3, 3), (3, 8)]])
    door = Wall(((3, 2), (3, 3)), door=True, open=is_open)
    ground = geometry_of(replace(board, walls={**board.walls, 2: door}), 2)
    assert ground.is_adjacent((2, 2), (3, 2)) == is_open
    assert ground.cover((1, 2), (5, 2), NOBODY).covered != is_open
    assert ground.distance((2, 0), (3, 0)) == (5 if is_open else math.inf)


def test_s3_only_neighbours_are_adjacent():
    ground = BoardGeometry(board_of(), 2)
    adjacent = {cell for cell in SQUARES.cells() if ground.is_adjacent((2, 2), cell)}
    assert adjacent == set(SQUARES.neighbours((2, 2)))


@pytest.mark.parametrize("seed", range(6))
def test_s3_agrees_with_a_plain_search(seed):
    board = random_board(random.Random(seed))
    ground = BoardGeometry(board, 2)
    walls = shapely.MultiLineString([wall.points for wall in board.walls.values()])
    graph = networkx.Graph()
    for a in SQUARES.cells():
        graph.add_node(a)
        for b, _ in ground.steps(a):
            assert not walls.intersects(shapely.LineString(map(SQUARES.centre, (a, b))))
            graph.add_edge(a, b, weight=abs(a[0] - b[0]) + abs(a[1] - b[1]))
    for a, counts in networkx.all_pairs_dijkstra_path_length(graph):
        assert dict(ground.nearest_squares(a)) == counts
        b = max(counts, key=counts.get)
        way = ground.shortest_path(a, b)
        assert (way[0], way[-1]) == (a, b)
        assert sum(graph.edges[step]["weight"] for step in pairwise(way)) == counts[b]


@pytest.mark.parametrize("diagonal", [1, 2])
@pytest.mark.parametrize("seed", range(4))
def test_s3_a_distance_is_the_same_in_whatever_order_it_is_asked(seed, diagonal):
    luck = random.Random(seed)
    board = random_board(luck) if seed else board_of([[(1, 1), (3, 1), (3, 2), (1, 2), (1, 1)]])
    ground = BoardGeometry(board, diagonal)
    tables = {a: dict(ground.nearest_squares(a)) for a in SQUARES.cells()}
    for a, b in luck.sample(list(product(tables, tables)), 1000):
        assert ground.distance(a, b) == tables[a].get(b, math.inf)


@pytest.mark.parametrize("seed", range(3))
def test_s4_the_quick_answer_on_cover_agrees_with_the_full_one(seed):
    luck = random.Random(seed)
    ground, cells = BoardGeometry(random_board(luck), 2), list(SQUARES.cells())
    for _ in range(100):
        a, b, *others = luck.sample(cells, 6)
        occupied = frozenset(others)
        assert ground.has_cover(a, b, occupied) == ground.cover(a, b, occupied).covered


# Remembering


def test_s2_sight_is_the_same_however_often_and_from_whichever_thread_it_is_asked():
    board = random_board(random.Random(0))
    sight = Sight(board)
    pairs = list(product([(0, 0), (3, 4), (6, 2)], SQUARES.cells()))
    pairs += [pair[::-1] for pair in pairs]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda pair: geometry_of(board, 2).sees(*pair), pairs))
    assert answers == [sight.line(*pair) is not None for pair in pairs]


def test_a_ground_is_kept_until_its_board_changes():
    board = board_of([[(3, 0), (3, 3)]], low=[(5, 5)])
    ground = geometry_of(board, 2)
    assert geometry_of(board, 1) is not ground
    for change in [
        {"walls": {}},
        {"terrain": {}},
        {"grid": Grid("square", 9, 9)},
        {"terrain_types": {**STANDARD_TERRAIN, "low": Terrain(passable=False)}},
    ]:
        assert geometry_of(replace(board, **change), 2) is not ground
    assert geometry_of(replace(board, walls=dict(board.walls)), 2) is ground


def test_importing_it_does_not_load_numpy():
    code = "import sys, hexwright_engine.rules.skirmish.geometry; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
