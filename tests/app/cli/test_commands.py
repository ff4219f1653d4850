import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from hexwright.cli import main, no_console
from hexwright_engine.files import images
from support.games.builders import flying_orders

AIR, ORDERS, PHOTO = "бой 空.toml", "ход 1.orders", "вид сверху.jpg"
READERS = [
    ("check",),
    ("show",),
    ("moves", "P1"),
    ("targets", "P1"),
    ("sight", "A1"),
    ("play", ORDERS),
    ("export", "out.toml"),
]


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def folder(tmp_path, examples, monkeypatch):
    folder = shutil.copytree(examples, tmp_path / "мои игры")
    monkeypatch.chdir(folder)
    shutil.copy("air-turn.toml", AIR)
    Path(ORDERS).write_text("# turn 1\n\n" + "\n".join(flying_orders(examples)), "utf-8")
    Path(PHOTO).write_bytes((images.vips().Image.black(600, 400) + 150).jpegsave_buffer())
    return folder


@pytest.fixture
def run(capsys):
    def run(*words):
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def ask(run):
    def ask(*words):
        result = run(*words, "--json")
        assert (result.status, result.err) == (0, "")
        return json.loads(result.out)

    return ask


def units(shown):
    return {unit["id"]: unit for unit in shown["units"]}


@pytest.mark.parametrize("out", ["карта 1.hexw", "карта 1.toml"])
@pytest.mark.parametrize("kind", ["hex-flat", "hex-pointy", "square"])
def test_new_lays_a_grid_on_an_image(ask, out, kind):
    ask("new", out, "--image", PHOTO, "--grid", kind, "--columns", "12")
    shown = ask("show", out)
    grid = shown["grid"]
    assert shown["image"] == {"width": 600, "height": 400}
    assert (grid["kind"], grid["columns"]) == (kind, 12)
    assert 530 < grid["origin"][0] + 11 * grid["step"][0] < 600
    assert 300 < grid["origin"][1] + (grid["rows"] - 1) * grid["step"][1] < 400


@pytest.mark.parametrize("rules", ["air", "campaign", "skirmish", "free"])
def test_new_under_any_rules(ask, rules):
    ask("new", "map.hexw", "--image", PHOTO, "--rules", rules)
    Path(PHOTO).unlink()
    assert ask("show", "map.hexw")["rules"] == rules


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has such names")
def test_new_from_an_image_whose_name_is_not_unicode(ask):
    name = os.fsdecode("фото.jpg".encode("cp1251"))
    shutil.copy(PHOTO, name)
    ask("new", "map.hexw", "--image", name)
    assert ask("show", "map.hexw")["image"]


def test_check_exits_0_on_warnings(run, ask):
    text = Path(AIR).read_text("utf-8").replace("seed = 1\n", "")
    Path(AIR).write_text(text, "utf-8")
    assert run("check", AIR) == (0, f"{AIR}: no errors.\n", "")
    Path(AIR).write_text(text.replace("= 5\nspeed = 5", "= 1\nspeed = 9"), "utf-8")
    [warning] = ask("check", AIR)["warnings"]
    assert (warning["file"], warning["rule"]) == (AIR, "A11")
    assert ask("check", AIR, "--as", "red")["warnings"] == []


def test_show(run, ask):
    shown = ask("show", AIR)
    expected = {"side": "blue", "type": "fighter", "at": "E20", "facing": 2, "speed": 5}
    expected |= {"health": 12, "destroyed": False, "stores": {"ir": 2}}
    assert expected.items() <= units(shown)["P1"].items()
    assert (shown["turn"], shown["waiting"], shown["image"]) == (1, ["blue"], None)
    assert "E20" in run("show", AIR).out
    assert ask("show", "campaign-supply.toml")["owners"]["A6"] == "orange"
    door = ask("show", "skirmish-cover.toml")["walls"][1]
    assert (door["points"], door["door"]) == ([[3, 1], [3, 0]], True)


@pytest.mark.parametrize("viewer", ["blue", "Blue", "public"])
def test_show_as_a_side(run, ask, viewer):
    shown = units(ask("show", AIR, "--as", viewer))
    assert set(shown) == {"P1", "P2", "M2", "M4", "T3"}
    assert not shown["M2"]["stores"]
    assert "Z1" not in run("show", AIR, "--as", viewer).out


def test_moves(run, ask):
    found = ask("moves", AIR, "p2", "--as", "blue")
    assert {"to": "D11", "facing": 3, "altitude": 3} in found
    assert len(run("moves", AIR, "P2").out.splitlines()) == len(found)
    assert "No unit “Z1” is known" in run("moves", AIR, "Z1", "--as", "blue").err


def test_targets(run, ask):
    Path(ORDERS).write_text("gm move P1 J17")
    ask("play", AIR, ORDERS, "-o", "near.hexw")
    found = {(each["target"], each["weapon"]): each for each in ask("targets", "near.hexw", "p1")}
    assert set(found) == {(t, w) for t in ("M2", "M4", "T3") for w in ("ir", "gun", "dogfight")}
    assert found["M2", "ir"] == {
        "target": "M2",
        "weapon": "ir",
        "legal": True,
        "rule": "A20",
        "why": "luck 8 + accuracy 3 + radar 5 = 16: 80%",
        "chance": 0.8,
        "cover": False,
    }
    assert [found["M2", "gun"][key] for key in ("legal", "rule", "chance")] == [False, "A19", 0]
    assert "16: 80%" in run("targets", "near.hexw", "P1", "--as", "blue").out
    assert "No unit “Z1” is known" in run("targets", AIR, "Z1", "--as", "blue").err
    assert run("targets", AIR, "T3").out == "It has no target.\n"


def test_sight(ask):
    assert ask("sight", "skirmish-cover.toml", "B6", "B2") == {"visible": False, "line": None}
    clear = ask("sight", "skirmish-cover.toml", "в6", "H11", "--as", "blue")
    assert (clear["visible"], len(clear["line"])) == (True, 2)
    cells = set(ask("sight", "skirmish-cover.toml", "B6")["cells"])
    assert cells & {"B6", "H11", "B2"} == {"B6", "H11"}


@pytest.mark.parametrize("out", ["после.hexw", "после.toml"])
def test_play_writes_only_to_out(run, ask, folder, out):
    def files():
        return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != out}

    before = files()
    assert "two (2) flies from D6 to D11" in run("play", AIR, ORDERS).out
    assert ask("play", AIR, ORDERS, "-o", out)["turn"] == 2
    assert files() == before
    assert units(ask("show", out))["M4"]["at"] == "F16"


def test_play_the_worked_turn_with_its_rolls(ask):
    lines = ask("play", AIR, "air-turn.orders", "-o", "after.hexw")["report"]
    assert sum("(typed in)" in line for line in lines) == 6
    shown = units(ask("show", "after.hexw", "--as", "blue"))
    assert {name for name, unit in shown.items() if unit["destroyed"]} == {"M2", "T3"}
    assert (shown["P2"]["stores"], shown["M4"]["stores"]) == ({"bomb": 2}, {})


def test_play_takes_a_modifier_from_the_gm_alone_and_no_roll_too_many(run, ask):
    def bombing(dice):
        Path(ORDERS).write_text(f"P2 attack T3 with bomb {dice}\ndone blue")
        return "play", AIR, ORDERS

    assert "tanks (3) takes 12 damage" in run(*bombing("roll 9"), "--as", "blue").out
    assert "9 (typed in) + 1 = 10: failure" in run(*bombing("roll 9 modifier 1")).out
    assert "line 1: Only the GM" in run(*bombing("modifier -5"), "--as", "blue").err
    assert "rolls 1 die, and gives 2" in run(*bombing("roll 9 9")).err
    assert "cannot show 21" in run(*bombing("roll 21")).err
    assert ask(*bombing("count 2 roll 9")) == ask(*bombing("count 2 roll 9"))


def test_play_and_show_give_the_final_report(ask):
    Path(ORDERS).write_text("P1 eject roll 9\nP2 eject\ndone blue\ndone red")
    lines = ask("play", AIR, ORDERS, "-o", "over.toml")["report"]
    shown = ask("show", "over.toml", "--as", "blue")
    assert (shown["waiting"], shown["result"]["winners"]) == ([], ["red"])
    assert "Ejection of one (1): 1, where lower is better (A32)." in lines
    final = shown["result"]["report"]
    assert final[0] == "The battle is over. Victory: Red."
    assert lines[-len(final) :] == final


def test_play_carries_out_no_order_if_one_is_refused(run):
    Path(ORDERS).write_text("P2 fly D11 facing 3\n\nP1 fly A1 facing 1\n")
    result = run("play", AIR, ORDERS, "-o", "out.hexw", "--json")
    error = json.loads(result.out)["error"]
    assert (result.status, error["file"], error["line"], error["rule"]) == (1, ORDERS, 3, "A7")
    assert not Path("out.hexw").exists()


def test_play_as_a_side_gives_only_its_orders_and_its_report(run, ask):
    assert "line 6: That is another side's order" in run("play", AIR, ORDERS, "--as", "blue").err
    Path(ORDERS).write_text("P1 fly J17 facing 2\ndone blue")
    assert "one (1) is detected" in run("play", AIR, ORDERS).out
    assert "detected" not in run("play", AIR, ORDERS, "--as", "blue", "-o", "blue.hexw").out
    assert "Z1" not in units(ask("show", "blue.hexw"))


@pytest.mark.parametrize("suffix", ["png", "JPG", "webp"])
@pytest.mark.usefixtures("qapp")
def test_export_a_picture(ask, suffix):
    out = f"карта 1.{suffix}"
    written = ask("export", AIR, out, "--width", "500", "--as", "public")
    asset, image = images.read(Path(out))
    assert images.detect_format(asset.data) == suffix.lower()
    assert (image.width, image.height) == (500, written["height"])


@pytest.mark.usefixtures("qapp")
def test_a_sides_picture_does_not_depend_on_what_it_has_not_seen(ask):
    def picture(*words):
        ask("export", AIR, "out.png", "--width", "400", *words)
        return Path("out.png").read_bytes()

    blue, gm = picture("--as", "blue"), picture()
    Path(AIR).write_text(Path(AIR).read_text("utf-8").replace("N3", "P9"), "utf-8")
    assert picture("--as", "blue") == blue
    assert picture() != gm


@pytest.mark.parametrize(
    ("out", "start"),
    [("a.svg", b"<"), ("a.pdf", b"%PDF"), ("a.gif", b"GIF8"), ("a.bbcode", b"["), ("a.md", b"#")],
)
def test_export_chooses_by_extension(ask, out, start):
    assert ask("export", AIR, out, "--turn", "1")["file"] == out
    assert Path(out).read_bytes().startswith(start)


def test_export_a_past_turn(ask):
    Path("gm.orders").write_text("gm move P1 A1", "utf-8")
    ask("play", AIR, ORDERS, "-o", "played.hexw")
    ask("play", "played.hexw", "gm.orders", "-o", "later.hexw")
    for suffix in ("png", "md"):
        ask("export", "played.hexw", f"then.{suffix}", "--turn", "1")
        ask("export", "later.hexw", f"past.{suffix}", "--turn", "1")
        ask("export", "later.hexw", f"now.{suffix}")
        then, past, now = (Path(f"{n}.{suffix}").read_bytes() for n in ("then", "past", "now"))
        assert then == past != now


@pytest.mark.parametrize("suffix", ["png", "jpg"])
def test_export_within_a_size(ask, suffix):
    ask("export", AIR, f"full.{suffix}")
    most = Path(f"full.{suffix}").stat().st_size * 2 // 3
    ask("export", AIR, f"small.{suffix}", "--max-size", str(most))
    assert Path(f"small.{suffix}").stat().st_size <= most


def test_export_a_sides_scenario(ask):
    ask("export", AIR, "blue.toml", "--as", "blue")
    text = Path("blue.toml").read_text("utf-8")
    assert not any(secret in text for secret in ("seed", "Z1", "ZSU", "command"))


@pytest.mark.parametrize("command", READERS, ids=lambda command: command[0])
@pytest.mark.parametrize(
    ("name", "content", "line", "cause"),
    [
        ("нет.toml", None, None, "no such file"),
        (".", None, None, "a folder"),
        (PHOTO, None, None, "an image, not a map"),
        (ORDERS, None, None, "neither a Hexwright game"),
        ("empty.hexw", b"", None, "empty"),
        ("zip.toml", b"PK\3\4\0\0", None, "not a text file"),
        ("cut.toml", b'format = 1\nrules = "ai', 2, "cut off"),
        ("new.toml", b"\nformat = 7\nmore = 1", 2, "newer Hexwright"),
    ],
)
def test_a_bad_file_gets_one_message(run, command, name, content, line, cause):
    if content is not None:
        Path(name).write_bytes(content)
    words = command[0], name, *command[1:]
    status, out, err = run(*words)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert err.startswith(name)
    assert cause in err
    error = json.loads(run(*words, "--json").out)["error"]
    assert (error["file"], error["line"], error["rule"]) == (name, line, None)
    assert cause in error["message"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("new", "map.hexw", "--image", AIR), f"{AIR}: This is not a JPEG"),
        (("new", "map.txt", "--image", PHOTO), "map.txt: A game is saved as"),
        (("new", "no/map.toml", "--image", PHOTO), "folder does not exist"),
        (("new", "map.hexw", "--rules", "air", "--grid", "square"), "cannot be played"),
        (("show", AIR, "--as", "green"), "no side or player “green”"),
        (("moves", AIR, "T3"), "not an aircraft"),
        (("sight", AIR, "A1", "Z99"), "Z99 is off the map"),
        (("play", AIR, "none.orders"), "none.orders: There is no such file"),
        (("play", AIR, PHOTO), "not a text file"),
        (("export", AIR, "out.bmp"), "must end in one of"),
        (("export", AIR, "out.pdf", "--max-size", "1MiB"), "--max-size does not apply"),
        (("export", AIR, "out.png", "--turn", "9"), "no turn 9"),
        (("export", AIR, "out.png", "--region", "A1"), "two opposite corners"),
        (("export", AIR, AIR, "--as", "blue"), "would lose the rest"),
    ],
)
def test_a_refusal_exits_1_and_writes_nothing(run, folder, words, cause):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    status, out, err = run(*words)
    assert (status, out) == (1, "")
    assert cause in err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    "words",
    [("shwo",), ("shwo", AIR), ("show",), ("show", AIR, "-x"), ("new", "a.hexw", "--columns", "0")],
)
def test_wrong_usage_exits_2(run, words):
    status, out, err = run(*words)
    assert (status, out) == (2, "")
    assert "usage:" in err


def without_display(*words):
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in displays}
    done = subprocess.run(
        [sys.executable, "-m", "hexwright", *words],
        env={**environment, "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        encoding="utf-8",
    )
    return Result(done.returncode, done.stdout, done.stderr)


def test_export_needs_no_display_and_prints_any_script():
    assert without_display("export", AIR, "карта.png")[:2] == (0, "Wrote карта.png.\n")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_window_names_the_commands():
    status, _out, err = without_display(AIR)
    assert status == 1
    assert "no display" in err
    assert "export" in err


@pytest.mark.parametrize(
    "words",
    [
        ("new", "map.hexw", "--title", "\udcff"),
        ("read", AIR, "P1 \udcff", "--unit", "P1"),
        ("moves", AIR, "\udcff"),
        ("show", AIR, "--as", "\udcff"),
    ],
    ids=range(4),
)
def test_an_argument_that_is_not_text_is_refused(run, words):
    result = run(*words)
    assert result.status == 1
    assert "holds bytes that are not text" in result.err


def test_a_huge_number_in_an_option_is_told_the_limit(run):
    assert "not a whole number from 1 to" in run("new", "a.hexw", "--columns", "9" * 5000).err


def test_orders_in_another_encoding_need_it_named(run):
    Path(ORDERS).write_text("blue dice d6 for удача", "cp1251")
    refused = run("play", AIR, ORDERS)
    assert (refused.status, "--encoding" in refused.err) == (1, True)
    assert "удача" in run("play", AIR, ORDERS, "--encoding", "windows-1251").out
    for name in ("klingon", "base64"):
        assert "not a known encoding" in run("play", AIR, ORDERS, "--encoding", name).err


@pytest.mark.parametrize(("words", "cause"), [(["show", "x.toml"], "no such file"), (["-x"], "-x")])
def test_with_no_standard_error_a_failure_is_shown_in_a_box(monkeypatch, words, cause):
    shown = []
    with monkeypatch.context() as patch:
        patch.setattr(no_console, "show_message", shown.append)
        patch.setattr(sys, "stderr", None)
        patch.setattr(sys, "stdout", None)
        assert main(["check", AIR]) == 0
        assert main(words) != 0
    [text] = shown
    assert cause in text
