"""Line of sight (S2)."""

import math
import random
from itertools import combinations, product

import pytest
import shapely

from hexwright_engine.board.board import Board, Wall
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.sight import Sight
from support.oracles import sight_oracle

SQUARES = Grid("square", 7, 7)
HEXES = [
    Grid(kind, 7, 7, stagger) for kind in ("hex-flat", "hex-pointy") for stagger in ("even", "odd")
]
GRIDS = [SQUARES, *HEXES]


def grid_name(grid):
    return f"{grid.kind}-{grid.stagger}" if grid.is_hex else grid.kind


every_grid = pytest.mark.parametrize("grid", GRIDS, ids=grid_name)


def board_of(grid, walls=(), solid=(), mountains=()):
    return Board(
        grid=grid,
        terrain=dict.fromkeys(solid, "solid") | dict.fromkeys(mountains, "mountain"),
        walls={index: Wall(tuple(points)) for index, points in enumerate(walls)},
    )


def rounded(points, digits):
    return [(round(x, digits), round(y, digits)) for x, y in points]


def assert_proves(board, line, a, b):
    start, end = rounded(line, 9)
    assert shapely.Polygon(board.grid.corners(a)).contains(shapely.Point(start))
    assert shapely.Polygon(board.grid.corners(b)).contains(shapely.Point(end))
    shape = shapely.MultiPoint([start, end]).convex_hull
    assert not any(shape.intersects(other) for other in sight_oracle.obstacles(board, (a, b)))


def sees(board, a, b):
    """The answer, once every way of asking has given the same and any proof has held."""
    sight = Sight(board)
    line = sight.line(a, b)
    visible = line is not None
    if visible:
        assert_proves(board, line, a, b)
    assert sight.line(b, a) == (line[::-1] if visible else None)
    assert (b in sight.seen_from(a)) == (a in sight.seen_from(b)) == visible
    assert bool(sight.blockers(a, b)) != visible
    return visible


# Joints on squares, in all eight symmetries

HIDDEN = {
    "L joint": ((1, 1), (5, 5), [[(3, 0), (3, 3)], [(3, 3), (0, 3)]], []),
    "L joint on a shared corner": ((2, 2), (3, 3), [[(3, 2), (3, 3), (2, 3)]], []),
    "T joint": ((2, 2), (3, 3), [[(0, 3), (7, 3)], [(3, 3), (3, 0)]], []),
    "T joint on a slant": ((1, 1), (5, 1), [[(0, 2), (7, 5)], [(3, 0), (3, 3.285714)]], []),
    "X joint": ((2, 2), (3, 3), [[(3, 3), end] for end in [(3, 2), (4, 3), (3, 4), (2, 3)]], []),
    "walls that cross": ((3, 1), (3, 5), [[(2, 2), (4.5, 4.5)], [(5, 2), (2.5, 4.5)]], []),
    "end to end": ((1, 3), (5, 3), [[(3, 0), (3, 3.5)], [(3, 3.5), (3, 7)]], []),
    "along a wall": ((0, 2), (6, 3), [[(0, 3), (7, 3)]], []),
    "along two walls' ends": ((0, 3), (6, 3), [[(2, 0), (2, 4)], [(4, 3), (4, 7)]], []),
    "grazing three ends": (
        (0, 3), (6, 3), [[(2, 0), (2, 3.5)], [(3, 3.5), (3, 7)], [(4, 0), (4, 3.5)]], [],
    ),
    "wall ending on the viewer's corner": ((2, 2), (5, 2), [[(3, 0), (3, 3)]], []),
    "wall on a shared side": ((2, 2), (3, 2), [[(3, 2), (3, 3)]], []),
    "slant through a shared corner": ((2, 2), (3, 3), [[(2, 4), (4, 2)]], []),
    "solids meeting on a shared corner": ((2, 2), (3, 3), [], [(2, 3), (3, 2)]),
    "solids meeting at a corner": ((1, 1), (4, 4), [], [(2, 3), (3, 2)]),
    "along a solid": ((1, 3), (5, 3), [], [(3, 3)]),
    "wall ending on a solid": ((1, 1), (4, 4), [[(3, 3), (3, 0)]], [(2, 3)]),
}  # fmt: skip
VISIBLE = {
    "round a wall's end": ((2, 2), (5, 3), [[(3, 0), (3, 3)]], []),
    "on the same side of a wall": ((0, 2), (6, 2), [[(0, 3), (7, 3)]], []),
    "down a corridor": ((0, 2), (6, 2), [[(0, 3), (7, 3)], [(0, 2), (7, 2)]], []),
    "past one solid on a shared corner": ((2, 2), (3, 3), [], [(2, 3)]),
    "past a solid on the diagonal": ((1, 1), (5, 5), [], [(3, 2)]),
    "through two slits": (
        (0, 3), (6, 3),
        [[(2, 0), (2, 3.3)], [(2, 3.301), (2, 7)], [(5, 0), (5, 3.6)], [(5, 3.601), (5, 7)]], [],
    ),
    "out of a cell that a wall crosses": ((2, 2), (6, 2), [[(2.9, 0), (2.9, 7)]], []),
    "between cells that one wall crosses": ((1, 1), (5, 5), [[(0, 0), (7, 7)]], []),
    "past a wall of no length": ((1, 1), (5, 1), [[(3.5, 1.5), (3.5, 1.5)]], []),
}  # fmt: skip


def symmetries(a, b, walls, solid):
    def moved(pair, most, flip_x, flip_y, swap):
        x, y = most - pair[0] if flip_x else pair[0], most - pair[1] if flip_y else pair[1]
        return (y, x) if swap else (x, y)

    for how in product((False, True), repeat=3):
        new_walls = [[moved(point, 7, *how) for point in wall] for wall in walls]
        board = board_of(SQUARES, new_walls, [moved(cell, 6, *how) for cell in solid])
        yield board, moved(a, 6, *how), moved(b, 6, *how)


@pytest.mark.parametrize("case", HIDDEN)
def test_s2_hidden(case):
    assert not any(sees(*position) for position in symmetries(*HIDDEN[case]))


@pytest.mark.parametrize("case", VISIBLE)
def test_s2_visible(case):
    assert all(sees(*position) for position in symmetries(*VISIBLE[case]))


# Joints on every grid


def separate_sides(grid, cell):
    corners = grid.corners(cell)
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


@every_grid
@pytest.mark.parametrize("digits", [6, 17])
def test_a_room_walled_from_the_neighbours_sides_does_not_leak(grid, digits):
    room = (3, 3)
    walls = [
        rounded(side, digits)
        for neighbour in grid.neighbours(room, diagonals=False)
        for side in separate_sides(grid, neighbour)
        if math.dist(shapely.LineString(side).centroid.coords[0], grid.centre(room)) < 0.51
    ]
    sight = Sight(board_of(grid, walls))
    assert sight.seen_from(room) == {room}
    for cell in set(grid.cells()) - {room}:
        assert sight.line(cell, room) is None
        assert room not in sight.seen_from(cell)


@every_grid
def test_saved_walls_that_end_on_solid_cells_do_not_leak(grid):
    room = (3, 3)
    for gap in grid.neighbours(room, diagonals=False):
        door = shapely.intersection(
            shapely.MultiPoint(rounded(grid.corners(room), 6)),
            shapely.MultiPoint(rounded(grid.corners(gap), 6)),
        )
        ring = set(grid.neighbours(room, diagonals=False)) - {gap}
        wall = [(point.x, point.y) for point in door.geoms]
        assert gap in Sight(board_of(grid, solid=ring)).seen_from(room)
        assert Sight(board_of(grid, [wall], ring)).seen_from(room) == {room}


@pytest.mark.parametrize("grid", HEXES, ids=grid_name)
def test_no_line_runs_along_the_sides_of_hexes(grid):
    # The two cells are joined by a side, with a solid hex to its left and to its right.
    for facing in range(1, 7):
        left, right = grid.ahead((3, 3), facing), grid.ahead((3, 3), grid.turned(facing, 1))
        beyond = grid.ahead(left, grid.turned(facing, 1))
        assert not sees(board_of(grid, solid=[left, right]), (3, 3), beyond)
        assert sees(board_of(grid, solid=[left]), (3, 3), beyond)


# Terrain, doors and heights


@every_grid
def test_a_solid_cell_is_never_seen_and_sees_only_itself(grid):
    board = board_of(grid, solid=[(3, 3), (3, 2)])
    assert Sight(board).seen_from((3, 3)) == {(3, 3)}
    assert not any(sees(board, (3, 3), other) for other in [(3, 2), (3, 4), (0, 6)])


@every_grid
def test_a_mountain_is_seen_and_sees_out_but_is_not_seen_through(grid):
    ring = grid.neighbours((3, 3), diagonals=False)
    assert Sight(board_of(grid, mountains=[(3, 3)])).seen_from((3, 3)) == set(grid.cells())
    assert Sight(board_of(grid, mountains=[(3, 3), *ring])).seen_from((3, 3)) == {(3, 3), *ring}
    assert sees(board_of(grid, mountains=[(0, 0), (6, 5)]), (0, 0), (6, 5))


def test_a_wall_hides_the_mountain_behind_it():
    assert not sees(board_of(SQUARES, [[(3, 0), (3, 7)]], mountains=[(3, 3)]), (1, 3), (3, 3))


def test_other_terrain_does_not_block():
    board = Board(SQUARES, terrain={(3, 3): "forest", (4, 3): "water"})
    assert Sight(board).seen_from((0, 3)) == set(SQUARES.cells())


@pytest.mark.parametrize("is_open", [False, True])
def test_s1_a_closed_door_is_a_wall(is_open):
    board = Board(SQUARES, walls={0: Wall(((3, 0), (3, 7)), door=True, open=is_open)})
    assert sees(board, (1, 3), (5, 3)) == is_open


@pytest.mark.parametrize(("height", "farthest"), [(0, 0), (1, 0), (2, 2), (3, 5), (4, 6)])
def test_a35_only_what_is_high_enough_blocks(height, farthest):
    board = Board(
        Grid("square", 7, 1),
        terrain={(1, 0): "solid", (5, 0): "mountain"},
        walls={0: Wall(((3, 0), (3, 1)), height=2)},
    )
    seen = Sight(board, height=height).seen_from((0, 0))
    assert seen == {(column, 0) for column in range(farthest + 1)}


def test_a_wall_may_run_far_off_the_map():
    assert not sees(board_of(SQUARES, [[(3, -1e7), (3, 1e7)]]), (1, 3), (5, 3))


# Proof, blame and the window


@every_grid
def test_the_proof_joins_the_centres_if_it_can(grid):
    line = Sight(board_of(grid, solid=[(0, 6)])).line((1, 1), (5, 2))
    assert line == (grid.centre((1, 1)), grid.centre((5, 2)))


def test_any_other_proof_keeps_its_distance():
    wall = [(3, 0), (3, 3.6)]
    line = Sight(board_of(SQUARES, [wall])).line((0, 3), (6, 3))
    assert shapely.LineString(line).distance(shapely.LineString(wall)) > 0.1


def test_a_cell_sees_itself_even_with_a_wall_through_its_centre():
    assert sees(board_of(SQUARES, [[(0, 0), (7, 7)]]), (3, 3), (3, 3))


def test_blame_names_only_what_is_in_the_way():
    walls = [[(3, 0), (3, 3), (3, 5), (0, 5)], [(0, 3), (2, 3)], [(6, 0), (6, 7)]]
    assert Sight(board_of(SQUARES, walls)).blockers((1, 3), (5, 3)) == [((3, 3), (3, 5))]


def test_blame_leaves_out_edges_buried_in_a_clump():
    sight = Sight(board_of(SQUARES, solid=[(2, 3), (3, 3)], mountains=[(5, 3)]))
    assert sorted(map(sorted, sight.blockers((0, 3), (5, 3)))) == [
        [(2, 3), (2, 4)],
        [(4, 3), (4, 4)],
    ]


@every_grid
@pytest.mark.parametrize("obstacles", [False, True])
def test_within_keeps_just_the_cells_that_touch_the_box(grid, obstacles):
    rng = random.Random(1)
    sight = Sight(random_board(grid, rng) if obstacles else Board(grid))
    for _ in range(30):
        viewer = rng.choice(list(grid.cells()))
        x, y = rng.uniform(-4, 9), rng.uniform(-4, 9)
        box = x, y, x + rng.uniform(0, 5), y + rng.uniform(0, 5)
        assert sight.seen_from(viewer, box) == {
            cell
            for cell in sight.seen_from(viewer)
            if shapely.box(*box).intersects(shapely.Polygon(grid.corners(cell)))
        }


# Random maps


def random_board(grid, rng):
    """Walls along sides, from corner to corner and anywhere, as saved; and blocking terrain."""
    cells = list(grid.cells())
    walls = [rng.choice(separate_sides(grid, cell)) for cell in rng.sample(cells, 12)]
    for cell in rng.sample(cells, 3):
        walls.append([rng.choice(grid.corners(end)) for end in rng.sample(grid.within(cell, 1), 2)])
    for x, y in map(grid.centre, rng.sample(cells, 3)):
        walls.append([(x + rng.uniform(-1, 1), y + rng.uniform(-1, 1)) for _ in range(3)])
    walls = [rounded(wall, 6) for wall in walls]
    return board_of(grid, walls, rng.sample(cells, 3), rng.sample(cells, 3))


@every_grid
@pytest.mark.parametrize("seed", range(4))
def test_s2_agrees_with_a_search_of_lines_through_vertices(grid, seed):
    rng = random.Random(seed)
    board = random_board(grid, rng)
    sight = Sight(board)
    for a, b in rng.sample(list(combinations(grid.cells(), 2)), 40):
        assert (sight.line(a, b) is not None) == sight_oracle.sees(board, a, b), (a, b)


@every_grid
def test_s2_is_symmetric_and_every_proof_holds(grid):
    board = random_board(grid, random.Random(10))
    sight = Sight(board)
    seen = {cell: sight.seen_from(cell) for cell in grid.cells()}
    for a, b in combinations(grid.cells(), 2):
        line = sight.line(a, b)
        assert (b in seen[a]) == (a in seen[b]) == (line is not None), (a, b)
        if line:
            assert_proves(board, line, a, b)


@every_grid
def test_what_is_blamed_is_enough_to_hide(grid):
    rng = random.Random(20)
    sight = Sight(random_board(grid, rng))
    for a, b in rng.sample(list(combinations(grid.cells(), 2)), 60):
        if sight.line(a, b) is None:
            assert Sight(board_of(grid, sight.blockers(a, b))).line(a, b) is None, (a, b)
