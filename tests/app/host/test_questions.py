"""The page's private routes give all that it takes to play, in map coordinates."""

import math
import random
import tomllib

import pytest
from babel.messages.extract import extract_from_file
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage

import hexwright_maps
from hexwright.host import limits, page_strings
from hexwright_engine.files import images
from hexwright_engine.model.state import GM
from hexwright_engine.session import stories
from support.games.builders import game
from support.hosting import Visitor, hosting, hosting_session, saved, shipped


def first_shipped_maps():
    """Return the name of the first shipped scenario of each rule set that judges moves."""
    names = {}
    for path in sorted(hexwright_maps.FOLDER.glob("*.toml")):
        scenario = tomllib.loads(path.read_text("utf-8"))
        if scenario["rules"] != "free":
            names.setdefault(scenario["rules"], path.stem)
    return list(names.values())


def move_a_unit(visitor, state, rng):
    """Move one unit as the page would, and return whether the order was taken."""
    own = [unit["id"] for unit in state["units"] if unit["own"] and not unit["fixed"]]
    for unit in rng.sample(own, len(own)):
        card = visitor.ask("unit", unit=unit)["card"]
        ends = visitor.ask("moves", units=[unit])["destinations"] if not card["blocked"] else []
        if safe := [end for end in ends if not end["risk"]]:
            end = rng.choice(safe)
            preview = visitor.ask("preview", units=[unit], cell=end["cell"])
            assert preview["plan"]["path"][-1] == {
                key: end[key] for key in ("cell", "label", "x", "y")
            }
            return visitor.order(preview["plan"]["order"]["text"]).status == 200
    return False


@pytest.mark.parametrize("name", first_shipped_maps())
def test_players_alone_play_two_turns_by_the_private_routes(name, tmp_path, monkeypatch):
    monkeypatch.setattr(limits.RateLimit, "spend", lambda _self, _cost: True)
    rng, moves = random.Random(1), 0
    with hosting(saved(shipped(name), tmp_path)) as table:
        seats = [Visitor(table.host.link(seat)) for seat in table.host.seats() if seat.viewer != GM]
        while seats[0].state()["status"]["turn"] < 3:
            awaited = [each for each in seats if each.state()["your_turn"]]
            assert awaited, seats[0].state()["waiting"]
            visitor = awaited[0]
            moves += move_a_unit(visitor, visitor.state(), rng)
            for decision in visitor.state()["decisions"]:
                assert visitor.order(decision["choices"][-1]["order"]["text"]).status == 200
        assert moves >= 2
        past = seats[0].ask("turn", turn=1)
        assert past["report"]["title"].endswith(("turn 1", "Round 1"))
        assert past["map"]["picture"] != seats[0].state()["map"]["picture"]


@pytest.mark.parametrize("kind", ["hex-flat", "hex-pointy", "square"])
def test_a_tile_shows_a_unit_where_the_state_says_even_on_a_turned_grid(kind, tmp_path):
    session = game({"id": "X", "side": "red", "at": "F7"}, rules="free", grid={"kind": kind})
    grid = replace(session.state.board.grid, rotation=20.0)
    session.state = session.state.with_board(grid=grid)
    with hosting_session(session, tmp_path / "game.hexw") as table:
        gm = table.visitor("gm")
        unit = gm.state()["units"][0]
        assert gm.ask("cell", x=unit["x"], y=unit["y"])["place"]["label"] == "F7"
        assert gm.ask("cell", x=-5, y=-5)["place"] is None
        assert gm.ask("free-move", unit="X", cell=[0, 1])["text"] == "X move A2"
        x, y = (math.floor((unit[axis] + unit["radius"] * 0.4) * 128) for axis in "xy")
        tile = gm.get(f"api/page/tile/6/{x // 512}/{y // 512}?ratio=2").body
    picture = QImage.fromData(images.vips().Image.new_from_buffer(tile, "").pngsave_buffer())
    colour, wanted = picture.pixelColor(x % 512, y % 512), QColor(unit["style"]["colour"])
    assert picture.width() == 512
    assert math.dist(colour.getRgb(), wanted.getRgb()) < 40


@pytest.fixture
def table(tmp_path):
    with hosting_session(shipped("2-harbour-strike"), tmp_path / "game.hexw") as running:
        yield running


def test_a_story_is_kept_for_the_gm_and_does_not_stand_in_the_way_of_undo(table):
    lead, two = table.visitor("Lead"), table.visitor("Two")
    lead.order("done Lead")
    before = two.state()
    for text in ("First thoughts.", "<b>Tally-ho!</b>"):
        assert lead.post("api/page/story", id=text, text=text).status == 200
    assert lead.ask("given") == {
        "orders": ["done Lead"],
        "sentences": ["Lead hands in."],
        "story": "<b>Tally-ho!</b>",
    }
    assert (two.state(), two.ask("given")["story"]) == (before, "")
    assert lead.undo().status == 200
    assert [each.text for each in stories.stories(table.owner.session(), 1)] == ["<b>Tally-ho!</b>"]
    assert table.visitor("public").post("api/page/story", id="a", text="Boo").status == 422


def test_the_gms_take_back_is_announced(table):
    lead = table.visitor("Lead")
    lead.order("done Lead")
    assert table.visitor("gm").undo().status == 200
    assert lead.state()["your_turn"]
    assert lead.ask("history")["rows"][-1]["lines"] == ["The GM takes the game back to turn 1."]


def test_the_picture_keeps_its_key_while_nothing_on_it_changes(table):
    lead = table.visitor("Lead")
    lead.order("Lead dice d6")
    before = lead.state()
    lead.order("Lead dice d6")
    assert lead.state()["revision"] != before["revision"]
    assert lead.state()["map"] == before["map"]


def test_each_browser_gets_its_own_language_from_one_seat(table):
    cards, rules = [], []
    for code in ("en", "fi", "en"):
        visitor = table.visitor("Lead", **{"Accept-Language": code})
        cards.append(visitor.ask("unit", unit="P1")["card"]["printed"]["stats"][0]["label"])
        rules.append(visitor.ask("rule", number="A15")["title"])
    assert cards == ["Altitude", "Korkeus", "Altitude"]
    assert rules[0] == rules[2] != rules[1]


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("moves", {"units": []}),
        ("moves", {"units": ["P1"], "dials": {"speed": -9999, "nothing": 1}, "via": [[-99, 999]]}),
        ("moves", {"units": ["P1", "P2", "P1"]}),
        ("preview", {"units": ["P1"], "cell": [-9999, 9999], "facing": 99}),
        ("free-move", {"unit": "P1", "cell": [-9, -9], "facing": -1}),
        ("cell", {"x": "NaN", "y": 1}),
        ("turn", {"turn": -1}),
        ("write", {"order": {"verb": "nothing"}}),
        ("write", {"order": {"verb": "fly", "args": {"unit": [], "to": 1}}}),
        ("rule", {"number": "Z99"}),
        ("nothing", {}),
    ],
)
def test_a_senseless_question_is_no_crash(table, name, body):
    assert table.visitor("Lead").post(f"api/page/ask/{name}", **body).status < 500


def test_the_page_is_sent_every_text_that_translators_are_given():
    options = {"jsx": False, "parse_template_string": True}
    marked = {
        message
        for path in page_strings.PAGE_FOLDER.rglob("*.js")
        for _line, message, *_rest in extract_from_file(
            "javascript", path, {"_": None, "N_": None}, (), options
        )
    }
    assert set(page_strings.page_strings("fi")) == marked


def test_a_fallen_characters_attack_is_refused_and_not_explained(tmp_path):
    session = shipped("7-the-customs-yard")
    session.order("gm set Isko health 0")
    with hosting_session(session, tmp_path / "game.hexw") as table:
        reply = table.visitor("blue").post("api/page/ask/explain", unit="Isko", target="Grull")
    assert reply.status == 422
    assert "Isko" in reply.json["error"]["message"]
