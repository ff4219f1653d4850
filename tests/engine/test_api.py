"""The public API, used as docs/reference/library.md says."""

import dataclasses
import inspect
import json
import re
import subprocess
import sys

import pytest

import hexwright_engine as hexwright
from support.paths import CHECKOUT

MANUAL = (CHECKOUT / "docs/reference/library.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
SURFACE = {
    "open_game": "(path, /, *, language='en', own_dice=False)",
    "Game.gm": "(self)",
    "Game.player": "(self, name, /)",
    "Game.public": "(self)",
    "Game.save": "(self, path, /, *, refuse_if_changed=False)",
    "Game.side": "(self, name, /)",
    "Seat.data": "(self)",
    "Seat.order": "(self, text, /)",
    "Seat.read_post": "(self, text, /)",
    "Seat.report": "(self, *, since=None)",
    "Seat.waiting": "(self)",
    **dict.fromkeys(["Reading.notes", "Reading.orders", "Reading.questions"], "value"),
    **{f"Wait.{name}": "value" for name in ("answers", "players", "question", "units", "who")},
    **dict.fromkeys(["FileError", "HexwrightError", "IllegalOrder", "MalformedOrder"], "error"),
    "FileChangedError": "error",
    "SaveWarning": "warning",
}


@pytest.fixture
def game(examples):
    return hexwright.open_game(examples / "air-turn.toml")


def call_of(function):
    found = inspect.signature(function).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in found]))


def test_the_surface_is_as_promised_and_all_of_it_is_in_the_manual(game):
    made = {"Game": game, "Seat": game.gm()}
    found = {}
    for name in dir(hexwright):
        thing = getattr(hexwright, name)
        if inspect.isfunction(thing):
            found[name] = call_of(thing)
        elif issubclass(thing, hexwright.HexwrightError):
            found[name] = "error"
        elif issubclass(thing, Warning):
            found[name] = "warning"
        elif dataclasses.is_dataclass(thing):
            found |= {f"{name}.{each.name}": "value" for each in dataclasses.fields(thing)}
        else:
            public = (each for each in dir(made[name]) if not each.startswith("_"))
            found |= {f"{name}.{each}": call_of(getattr(thing, each)) for each in public}
    assert found == SURFACE
    assert [name for name in SURFACE if f"| `{name}" not in MANUAL] == []


def test_importing_loads_nothing_and_playing_loads_no_qt(examples):
    script = """
import sys, hexwright_engine
assert [name for name in sys.modules if "hexwright_engine." in name] == []
seat = hexwright_engine.open_game(sys.argv[1]).player("one")
seat.read_post("I fly to J17"), seat.order("done one"), seat.report(), seat.data()
assert not {"PySide6", "hexwright"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, examples / "air-turn.toml"], check=True)


def test_the_manuals_careful_bot_loses_no_order_of_another_writer(game, tmp_path, monkeypatch):
    def open_and_be_overtaken(path):
        opened = hexwright.open_game(path)
        if overtaking:
            game.player("two").order(overtaking.pop())
            game.save(path)
        return opened

    monkeypatch.chdir(tmp_path)
    game.save("war.hexw")
    overtaking, names = ["P2 fly D11 facing 3 speed 4"], {}
    exec(EXAMPLES[1], names)
    names["open_game"] = open_and_be_overtaken
    names["give_order"]("one", "P1 fly J17 facing 2")
    assert hexwright.open_game("war.hexw").side("blue").waiting()[0].units == ()


def test_the_manuals_chat_bot(game, tmp_path, monkeypatch):
    code = EXAMPLES[0]
    assert len(code.splitlines()) <= 10
    monkeypatch.chdir(tmp_path)
    game.save(path := "war.hexw")
    talk = [
        ("one", "P2 fly D11 facing 3 speed 4", "That is another player's order to give."),
        ("one", "done two", "That is another player's order to give."),
        ("one", "done blue", "That is another player's order to give."),
        ("one", "M2 fly G14 facing 6", "That is another side's order to give."),
        ("one", "gm reveal M2", "Only the GM can give that order."),
        ("gm", "report", "There is no player “gm”."),
        ("red", "report", "There is no player “red”."),
        ("one", "P1 fly A1 facing 2", "(A"),
        ("one", "P1 fly J17 facing 2", "Noted."),
        ("one", "P1 attack M2 with ir roll 1", "The game rolls the dice here."),
        ("Игрок 2", "P2 fly D11 facing 3 speed 4", "Noted."),
        ("one", "done one", "one hands in."),
        ("two", "report", "Orders for turn 1, please: two."),
        ("two", "done two", "one (1) flies"),
        ("one", "report", "J17"),
    ]
    sent = []
    exec(code, {"messages": lambda: [t[:2] for t in talk], "send": lambda *to: sent.append(to)})
    for (author, _text, expected), (reader, answer) in zip(talk, sent, strict=True):
        assert reader == author
        assert expected in answer
        assert "ZSU-57-2" not in answer
    saved = hexwright.open_game(path)
    assert "ZSU-57-2" in saved.gm().report()
    assert {u["id"]: u["at"] for u in saved.public().data()["units"]}["P2"] == "D11"


def test_a_seat_knows_only_what_its_side_does(game):
    for seat in (game.player("one"), game.side("blue"), game.public()):
        assert "Z1" not in json.dumps([seat.data(), seat.report(), repr(seat.waiting())])
    assert "Z1" in json.dumps(game.side("red").data())
    refusals = []
    for name in ("Z1", "Z7"):
        with pytest.raises(hexwright.HexwrightError, match="is known") as caught:
            game.player("one").order(f"P1 attack {name} with gun")
        refusals.append((caught.type, str(caught.value).replace(name, "")))
    assert refusals[0] == refusals[1]


def test_a_campaigns_orders_stay_sealed(examples):
    game = hexwright.open_game(examples / "campaign-supply.toml")
    lines = (examples / "campaign-supply.orders").read_text("utf-8").splitlines()
    line = next(line for line in lines if line.partition("#")[0].strip())
    own = game.side(line.split()[0])
    other = next(game.side(w.who) for w in own.waiting() if w.who != line.split()[0])
    with pytest.raises(hexwright.IllegalOrder):
        other.order(line)
    game.gm().order("gm dice d6")  # The first order also puts a base under each headquarters.
    before = other.data(), other.report(), other.waiting()
    own.order(line)
    assert (other.data(), other.report(), other.waiting()) == before


def test_what_the_game_waits_for(game):
    game.player("one").order("P1 fly J17 facing 2")
    assert game.player("two").waiting() == (
        hexwright.Wait(
            who="blue", players=("one", "two"), units=("P2",), question="", answers=("done two",)
        ),
    )
    assert game.public().waiting()[0].answers == ()
    with pytest.raises(hexwright.IllegalOrder):
        game.public().order("done blue")


def test_a_post_is_read_and_nothing_is_given(game, examples):
    seat, before = game.player("one"), game.gm().waiting()
    read = seat.read_post("I fly to J17, facing 2.")
    assert (read.orders, read.questions) == (("P1 fly J17 facing 2",), ())
    assert seat.read_post("I fly to A1, facing 2.").questions
    assert game.gm().waiting() == before
    with pytest.raises(hexwright.IllegalOrder):
        game.gm().read_post("I fly to J17")
    trusting = hexwright.open_game(examples / "air-turn.toml", own_dice=True).player("one")
    trusting.order(read.orders[0])
    trusting.order("P1 attack M2 with ir roll 9")
    assert trusting.waiting()[0].units == ("P2",)


def test_errors_name_the_rule_and_the_place(game, examples, tmp_path):
    with pytest.raises(hexwright.IllegalOrder) as illegal:
        game.side("blue").order("P1 fly A1 facing 2")
    assert re.fullmatch("A[0-9]+", illegal.value.rule)
    for text in ("", "P1 dance", "done one\ndone two"):
        with pytest.raises(hexwright.MalformedOrder):
            game.gm().order(text)
    lines = (examples / "air-turn.toml").read_text("utf-8").splitlines()
    lines[place := lines.index('rules = "air"')] = 'rules = "chess"'
    (path := tmp_path / "bad.toml").write_text("\n".join(lines), "utf-8")
    with pytest.raises(hexwright.FileError) as fault:
        hexwright.open_game(str(path))
    assert (fault.value.file, fault.value.line) == (str(path), place + 1)
    with pytest.raises(hexwright.FileError):
        game.save(tmp_path / "game.doc")


def test_each_game_has_its_own_language(game, examples):
    russian = hexwright.open_game(examples / "air-turn.toml", language="ru")
    assert "ход" in russian.public().report()
    assert "turn 1" in game.public().report()
    with pytest.raises(ValueError, match="xx"):
        hexwright.open_game(examples / "air-turn.toml", language="xx")
