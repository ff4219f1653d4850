"""No command writes over what it reads, or silently over another writer's save."""

import json
import shutil
from pathlib import Path

import pytest

from hexwright.cli import main
from hexwright_engine import open_game
from hexwright_engine.files import disk
from support.marks import makes_symlinks
from support.paths import SAVED

TILED_MAP = """<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="tiles.tsx"/>
<layer width="2" height="1"><data encoding="csv">1,1</data></layer></map>"""
TILESET = """<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
<image source="flag.png"/></tileset>"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """`free.toml` has an image, an overlay and a unit's picture."""
    monkeypatch.chdir(tmp_path)
    for path in [*SAVED.glob("format-1/*.png"), *SAVED.glob("format-1/free.*")]:
        shutil.copy(path, ".")
    Path("turn.orders").write_text("gm dice d6")
    Path("map.tmx").write_text(TILED_MAP)
    Path("tiles.tsx").write_text(TILESET)


def contents():
    return {path: path.read_bytes() for path in Path().iterdir()}


def assert_refused(capsys, command):
    before = contents()
    assert main(command.split()) == 1
    assert "which is read as input" in capsys.readouterr().err
    assert contents() == before


def test_an_export_replaces_no_image_of_the_scenario(capsys):
    text = Path("free.toml").read_text("utf-8")
    names = [path.name for path in Path().glob("*.png") if f'"{path.name}"' in text]
    assert len(names) == 3
    for name in names:
        assert_refused(capsys, f"export free.toml {Path(name).absolute().parent}/./{name}")


@pytest.mark.parametrize(
    "link", [pytest.param(Path.symlink_to, marks=makes_symlinks), Path.hardlink_to]
)
@pytest.mark.parametrize(
    ("command", "read"),
    [
        *(
            (f"export free.toml out.{suffix}", "flag.png")
            for suffix in ("jpg", "svg", "pdf", "gif", "md", "csv", "hexw", "toml")
        ),
        ("export free.toml out.hexw", "free.toml"),
        ("export free.hexw out.md", "free.hexw"),
        ("export free.hexw out.toml", "free.hexw"),
        ("export map.tmx out.toml", "map.tmx"),
        ("export map.tmx out.md", "tiles.tsx"),
        ("export map.tmx out.png", "flag.png"),
        ("play free.hexw turn.orders -o out.hexw", "turn.orders"),
        ("new --image flag.png out.toml", "flag.png"),
    ],
)
def test_no_output_replaces_an_input_through_a_link(capsys, command, read, link):
    link(Path(command.split()[-1]), read)
    assert_refused(capsys, command)


@pytest.mark.parametrize("name", ["free.toml", "free.hexw"])
def test_a_game_is_saved_over_its_own_file_and_an_export_over_any_other(name, capsys):
    shutil.copy("flag.png", "copy.png")
    assert main(["play", name, "turn.orders", "-o", name]) == 0
    assert main(["export", name, "copy.png", "--width", "200"]) == 0
    assert capsys.readouterr().err == ""
    assert Path("copy.png").read_bytes() != Path("flag.png").read_bytes()


def test_play_says_that_the_file_changed_while_it_ran(monkeypatch, capsys):
    def read_lines(_path, _encoding):
        other = open_game("free.hexw")
        other.gm().order("gm dice d8")
        other.save("free.hexw")
        theirs.append(Path("free.hexw").read_bytes())
        return ["gm dice d6"]

    theirs = []
    monkeypatch.setattr(disk, "read_lines", read_lines)
    assert main(["play", "free.hexw", "turn.orders", "-o", "free.hexw", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["report"]
    assert [Path(err.strip().partition("kept as ")[2]).read_bytes()] == theirs


def test_check_warns_of_a_guessable_seed_and_offers_one_that_is_not(examples, capsys):
    def check(text, *options):
        Path("war.toml").write_text(text, "utf-8")
        assert main(["check", "war.toml", "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    text, clean = (examples / "air-turn.toml").read_text("utf-8"), {"ok": True, "warnings": []}
    for seed in (1, 0, -7, 20250305):
        answer = check(text.replace("seed = 1", f"seed = {seed}"))
        [warning] = answer["warnings"]
        assert (warning["line"], "easy to guess" in warning["message"]) == (7, True)
    assert check(text.replace("seed = 1", f"seed = {answer['new_seed']}")) == clean
    assert check(text.replace("seed = 1", "")) == clean
    assert check(text, "--as", "blue") == clean
    assert check((examples / "campaign-armies.toml").read_text("utf-8")) == clean
