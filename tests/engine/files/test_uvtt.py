import base64
import json

import pytest

from hexwright_engine.board.board import Wall
from hexwright_engine.board.sight import Sight
from hexwright_engine.errors import FileError
from hexwright_engine.files import formats, images, limits
from hexwright_engine.rules.skirmish.geometry.board_layout import BoardLayout
from hexwright_engine.rules.skirmish.geometry.movement import Movement

PICTURE = base64.b64encode(images.vips().Image.black(80, 60).pngsave_buffer()).decode()


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def opened(folder, name="cellar.dd2vtt", size=(4, 3), **more):
    origin, size = line((2.5, 1), size)
    resolution = {"map_origin": origin, "map_size": size, "pixels_per_grid": 70}
    path = folder / name
    path.write_text(json.dumps({"format": 0.3, "resolution": resolution, "image": PICTURE, **more}))
    session, warnings = formats.open_with_warnings(path)
    return session.state, [warning.message for warning in warnings]


@pytest.mark.parametrize(
    ("name", "version"), [("a.dd2vtt", 0.2), ("a.UVTT", "0.3"), ("a.df2vtt", 1), ("a.json", "1.0")]
)
def test_the_grid_is_fitted_to_the_picture(tmp_path, name, version):
    state, told = opened(tmp_path, name, format=version)
    grid = state.board.grid
    assert (state.rules, grid.kind, grid.columns, grid.rows) == ("skirmish", "square", 4, 3)
    assert (grid.origin, grid.step, state.board.image.width, told) == ((10, 10), (20, 20), 80, [])


def test_walls_outlines_and_doors_are_moved_by_the_origin(tmp_path):
    across, off, edge = line((0, 2), (9, 2)), line((0, 2), (3, -9)), line((6.5, 0), (6.5, 9))
    state, told = opened(
        tmp_path,
        line_of_sight=[across, off, edge, line((3, 2))],
        objects_line_of_sight=[line((3, 2), (4, 2), (4, 3))],
        portals=[
            {"bounds": line((3, 1), (4, 1)), "closed": False},
            {"position": line((5, 3))[0], "rotation": 0},
        ],
        lights=[{}, {}],
    )
    assert list(state.board.walls.values()) == [
        Wall(((-2.5, 1), (6.5, 1))),
        Wall(((4, -1), (4, 8))),
        Wall(((0.5, 1), (1.5, 1), (1.5, 2))),
        Wall(((0.5, 0), (1.5, 0)), window=True),
        Wall(((2, 2), (3, 2)), door=True),
    ]
    assert told == [
        "1 wall or door that lies wholly off the picture was left out.",
        "1 wall or door with no length was left out.",
        "1 portal that is not closed was taken for a window, which is seen through and not "
        "walked through.",
        "2 lights were left out.",
    ]


@pytest.mark.parametrize("image", [None, "", "maps/cellar.jpg"])
def test_with_no_picture_it_opens_on_white(tmp_path, image):
    state, told = opened(tmp_path, image=image, size=(4.5, 3))
    assert (state.board.image, state.board.grid.columns, state.board.grid.size) == (None, 5, 70)
    assert "on white" in told[0]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"format": 2}, "format 2"),
        ({"size": (0, 3)}, "above 0"),
        ({"size": (10**6, 10**6)}, "over the limit"),
        ({"image": PICTURE[:-60]}, "cut off"),
        ({"line_of_sight": [[{"x": 1, "y": "far"}]]}, r"line_of_sight\[0\]\[0\].y"),
        ({"line_of_sight": [[]] * (limits.MAX_WALLS + 1)}, "too many walls"),
    ],
)
def test_faults_are_named(tmp_path, fault, words):
    with pytest.raises(FileError, match=words):
        opened(tmp_path, **fault)


def test_a_wall_too_long_for_a_scenario_is_refused(tmp_path):
    with pytest.raises(FileError, match="line_of_sight"):
        opened(tmp_path, line_of_sight=[line((3, 2), (3, 1e8))])


def test_two_portals_in_one_place_are_one_door(tmp_path):
    ends = (3, 2), (4, 2)
    portals = [{"bounds": line(*ends), "closed": False}, *[{"bounds": line(*ends[::-1])}] * 2]
    assert [wall.door for wall in opened(tmp_path, portals=portals)[0].board.walls.values()] == [
        True
    ]


@pytest.mark.parametrize("name", ["saved.toml", "saved.hexw"])
def test_a_window_is_seen_through_and_not_walked_through(tmp_path, name):
    state, _told = opened(tmp_path, portals=[{"bounds": line((4.5, 1), (4.5, 4)), "closed": False}])
    formats.save_game(formats.new_game(state.with_board(image=None)), tmp_path / name)
    board = formats.open_game(tmp_path / name).state.board
    sight = Sight(board)
    assert not sight.obstacles
    steps = dict(Movement(BoardLayout(board, sight.obstacles), 1).steps((1, 1)))
    assert {column for column, _row in steps} == {0, 1}
