import copy
import datetime
import random
import tomllib
from pathlib import Path

import pytest
import tomli_w
from msgspec.structs import replace

from hexwright_engine.errors import FileError, HexwrightError
from hexwright_engine.files.formats import open_game, open_with_warnings, save_game
from hexwright_engine.files.scenario import reader
from hexwright_engine.model.state import GM, PUBLIC
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.session import step_text
from support.games.builders import flying_orders, play

EXAMPLES = ["air-turn", "campaign-armies", "campaign-supply", "skirmish-cover"]
ODD_VALUES = [
    0, -1, 2, 7, 10**12, 3.0, 1.5, float("nan"), True, False, "", "x", "A1", "P1", "red", "{x}",
    [], [1], [3, 4], [-5, 900], ["A1"], [[]], [{}], {}, {"x": 1}, datetime.date(2000, 1, 1),
]  # fmt: skip


def read(text):
    return reader.read(text.encode(), Path("test.toml"))[0]


@pytest.fixture
def text(examples):
    return (examples / "air-turn.toml").read_text("utf-8")


@pytest.fixture
def under_way(examples):
    """The worked turn, with blue moved and one of red's orders waiting."""
    session = open_game(examples / "air-turn.toml")
    play(session, "gm dice d6", *flying_orders(examples)[:4])
    return session


def rounded(state):
    """A scenario keeps six decimals of the grid's placement."""
    grid = state.board.grid
    origin, step = (tuple(round(x, 6) for x in point) for point in (grid.origin, grid.step))
    return state.with_board(grid=replace(grid, origin=origin, step=step))


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_open_without_warnings_and_read_back(examples, tmp_path, name):
    session, warnings = open_with_warnings(examples / f"{name}.toml")
    save_game(session, tmp_path / "copy.toml")
    assert warnings == []
    assert open_game(tmp_path / "copy.toml").state == rounded(session.state)


def test_a_game_under_way_goes_on_the_same_from_a_scenario(under_way, tmp_path):
    save_game(under_way, tmp_path / "game.toml")
    opened = open_game(tmp_path / "game.toml")
    assert opened.state == rounded(under_way.state)
    rest = ("done red", "gm dice 5d20", "P2 fly H13 facing 3 speed 7", "done blue")
    assert play(opened, *rest) == play(under_way, *rest)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_from_windows_editors(text, tmp_path, encoding):
    path = tmp_path / "GAME.TOML"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert open_game(path).state == read(text).state


def test_another_code_page_is_refused_at_its_first_letter(text, tmp_path):
    path = tmp_path / "game.toml"
    path.write_bytes(text.encode("cp1251"))
    with pytest.raises(FileError, match="line 29: The text is not in UTF-8"):
        open_game(path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 3", "from a newer Hexwright"),
        ("format = 1", "format = 3.0", "from a newer Hexwright"),
        ("format = 1", "```toml", "backticks"),
        ('rules = "air"', 'rules = "sea"', "one of air, campaign"),
        ('rules = "air"', "rules = air", "goes in quotes"),
        ('rules = "air"', "rules = “air”", "straight quotes"),
        ('rules = "air"', 'rules =\u00a0"air"', "no-break"),
        ('kind = "hex-flat"', 'kind = "square"', "cannot be played on this grid"),
        ("criticals = false", "critical = false", "nearest known one is “criticals”"),
        ("criticals = false", "sector = 90", "60 or 120"),
        ("columns = 16", 'columns = "16"', "whole number.*without quotes"),
        ("rows = 22", "rows = 0", "from 1 to 2000, not 0"),
        ("[stores.bomb]", "[store.bomb]", "nearest known one is “stores”"),
        ("piloting = 6", "pilotting = 6", "nearest known one is “piloting”"),
        ('at = "N3"', 'at = "Z3"', "Unit Z1: Z3 is off the map"),
        ('id = "M4"', 'id = "m2"', "duplicate"),
        ('id = "M4"', 'id = "gm"', "means something else"),
        ('type = "tanks"', 'type = "tank"', "no type “tank”.*“tanks”"),
        ('units = ["P2"]', 'units = ["P22"]', "no unit “P22”"),
        ("stores = { ir = 2 }", "stores = { irr = 2 }", "“irr” is not in"),
        ("radar = 5", "stores = { irr = 2 }", "“irr” is not in"),
        ("range = [2, 7]", "range = [7, 2]", "smaller first"),
        ("facing = 4", "facing = 7", "1 to 6"),
        ("altitude = 3", "altitude = 9", "above its ceiling"),
        ('colour = "#f2c200"', 'colour = "yellow"', "a colour like"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(text, old, new, cause):
    line = text[: text.index(old)].count("\n") + 1
    with pytest.raises(FileError, match=f"^test.toml, line {line}: .*{cause}"):
        read(text.replace(old, new, 1))


def test_a_warning_names_its_line(text):
    text = text.replace("altitude = 5\nspeed = 5", "altitude = 1\nspeed = 9")
    _session, [warning] = reader.read(text.encode(), Path("test.toml"))
    assert (warning.rule, warning.line) == ("A11", text[: text.index('id = "P1"')].count("\n"))


def use(session):
    """Whatever opened has to be fit to look at and to play."""
    session.order("done gm")
    for head in (0, 1):
        session.go_to(head)
        for viewer in (GM, PUBLIC, *(side.id for side in session.state.sides)):
            view = session.view(viewer)
            display_of(view)
            session.rules.decisions(view)
            step_text.describe_steps(session.done_steps, view)


def test_a_scenario_cut_off_anywhere_opens_or_names_the_file(text):
    data, refusals = text.encode(), []
    for length in range(0, len(data), 3):
        try:
            reader.read(data[:length], Path("test.toml"))
        except FileError as error:
            refusals.append(error)
    assert {error.file for error in refusals} == {"test.toml"}


def places(node):
    """Every table or list in a document, with each of its keys."""
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def spoilt(document, rng, within=None):
    document = copy.deepcopy(document)
    holder, key = rng.choice(list(places(document[within] if within else document)))
    if rng.random() < 0.15:
        del holder[key]
    else:
        holder[key] = rng.choice(ODD_VALUES)
    return tomli_w.dumps(document)


def refusal_of(text):
    try:
        session = read(text)
    except FileError as error:
        return error
    use(session)
    return None


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_wrong_value_anywhere_is_played_or_refused_with_its_line(examples, name):
    document, rng = tomllib.loads((examples / f"{name}.toml").read_text("utf-8")), random.Random(1)
    refusals = list(filter(None, (refusal_of(spoilt(document, rng)) for _ in range(300))))
    assert len(refusals) > 150
    assert all(error.line or "is missing." in error.message for error in refusals)


def test_a_wrong_value_in_a_game_under_way_is_played_or_refused(under_way, tmp_path):
    under_way.order("M4 fly F16 facing 6 altitude 3 speed 12 via J18 roll 4 modifier 1")
    save_game(under_way, tmp_path / "game.toml")
    document, rng = tomllib.loads((tmp_path / "game.toml").read_text("utf-8")), random.Random(1)
    refusals = list(filter(None, (refusal_of(spoilt(document, rng, "game")) for _ in range(250))))
    assert len(refusals) > 125
    assert all(error.line for error in refusals)


def test_a_jumbled_order_is_carried_out_or_changes_nothing(examples):
    session, rng = open_game(examples / "air-turn.toml"), random.Random(1)
    lines = [*flying_orders(examples), "gm move P1 C4 facing 2", "gm dice 2d6 for it roll 1"]
    lines += ["P1 leave", "P2 recover roll 3", "P2 cancel"]
    words = " ".join([*lines, 'via modifier hidden 0 -1 999999999 " , # T3 Z1 one {x} ٣']).split()
    for _ in range(1500):
        line = rng.choice(lines).split()
        for _change in range(rng.randint(0, 2)):
            at = rng.randint(0, len(line))
            line[at : at + rng.randint(0, 1)] = rng.sample(words, rng.randint(0, 2))
        before = session.state
        try:
            step = session.order(" ".join(line))
        except HexwrightError:
            assert session.state is before
        else:
            assert any(step_text.describe_step(step, session.state)[:2])
        if session.state.turn > 2:
            session.go_to(0)
