"""A skirmish from the command line."""

import json
from pathlib import Path

import pytest

from hexwright.cli import main

MAP = "skirmish-cover.toml"


@pytest.fixture(autouse=True)
def folder(tmp_path, examples, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (examples / MAP).read_text("utf-8")
    Path(MAP).write_text(text.replace('id = "red"', 'id = "red"\ncontrol = "human"'), "utf-8")


@pytest.fixture
def ask(capsys):
    def ask(*words):
        assert main([*words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return ask


def orders(*lines):
    Path("turn.orders").write_text("\n".join(lines), "utf-8")
    return "turn.orders"


def rewrite(old, new):
    Path(MAP).write_text(Path(MAP).read_text("utf-8").replace(old, new), "utf-8")


def test_s6_targets(ask):
    found = {each["target"]: each for each in ask("targets", MAP, "captain", "--as", "blue")}
    assert {name: (v["legal"], v["rule"], v["chance"]) for name, v in found.items()} == {
        "d4": (True, "S6", 0.9),
        "d5": (False, "S6", 0),
        "d8": (False, "S6", 0),
        "hidden": (False, "S5", 0),
        "open": (True, "S5", 0.95),
    }
    assert "low object in B9, and drone (4) is nearer: 4 against 5" in found["d5"]["why"]


def test_s26_moves_are_what_is_left_of_the_activation(ask):
    found = {each["to"]: each["cost"] for each in ask("moves", MAP, "captain")}
    assert (found["E6"], max(found.values()), "F6" in found) == (4, 12, False)
    ask("play", MAP, orders("captain attack d4 roll 1", "captain move B8"), "-o", "after.hexw")
    assert max(each["cost"] for each in ask("moves", "after.hexw", "captain")) == 4


def test_s26_sight_follows_a_door(ask):
    assert not ask("sight", MAP, "A1", "F1")["visible"]
    ask("play", MAP, orders("hidden move C1"), "-o", "after.toml")
    assert ask("sight", "after.toml", "A1", "F1")["visible"]


def test_s27_play_a_round(ask):
    lines = "blue initiative roll 15 4", "captain attack d4 roll 3", "captain attack open roll 1"
    lines += "d5 attack captain roll 20", *["done red"] * 2
    played = ask("play", MAP, orders(*lines), "-o", "after.hexw")
    assert played["turn"] == 2
    assert "rolls 3 (typed in) + 11 = 14 against 14 with cover, a hit" in " ".join(played["report"])
    health = {unit["id"]: unit["health"] for unit in ask("show", "after.hexw")["units"]}
    assert (health["captain"], health["d4"], health["open"]) == (50, 0, 10)


def test_s6_an_illegal_order_names_its_rule_and_saves_nothing(capsys):
    assert main(["play", MAP, orders("captain attack d5"), "-o", "after.hexw"]) == 1
    assert "(S6)" in capsys.readouterr().err
    assert not Path("after.hexw").exists()


def test_s15_a_reaction_comes_in_the_other_players_file(ask):
    rewrite("[types.drone]", '[types.drone]\nforce = 1\nabilities = ["force-alter"]')
    ask("play", MAP, orders("captain attack d4 roll 15"), "-o", "asked.hexw")
    assert ask("show", "asked.hexw")["waiting"] == ["red"]
    played = ask("play", "asked.hexw", orders("d5 react roll 2"), "--as", "red")
    assert "a miss" in played["report"][-1]


@pytest.mark.parametrize("cell", ["L10", "F6"])
def test_s1_check_names_the_character(cell, capsys):
    rewrite("B6", cell)
    assert main(["check", MAP]) == 1
    assert "captain" in "".join(capsys.readouterr())
