import json
import os
import subprocess
import sys

from hexwright.cli import main
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.session import autoplay
from hexwright_engine.simulation import games
from hexwright_engine.text import format_percent


def test_it_needs_no_qt_and_counts_the_games_of_its_seed(examples):
    path = examples / "skirmish-cover.toml"
    words = ["simulate", str(path), "--games", "3", "--seed", "5", "--jobs", "1", "--json"]
    done = subprocess.run(
        [sys.executable, "-m", "hexwright", *words],
        env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"},  # The workers list theirs too.
        capture_output=True,
        text=True,
        check=True,
    )
    assert "skirmish.geometry.movement" in done.stderr
    assert "PySide6" not in done.stderr
    found = json.loads(done.stdout)
    played = [games.play(open_game(path).state, 5, number) for number in (1, 2, 3)]
    wins = {side: sum(side in game.winners for game in played) for side in ("blue", "red")}
    assert (found["games"], found["wins"], found["draws"]) == (3, wins, 3 - sum(wins.values()))
    assert sum(found["deaths"].values()) == sum(len(game.casualties) for game in played)


def test_a_finished_game_is_simulated_only_from_its_start(examples, tmp_path, capsys):
    session, path = open_game(examples / "air-turn.toml"), tmp_path / "over.hexw"
    list(autoplay.play_out(session))
    save_game(session, path)
    assert main(["simulate", str(path), "--games", "1"]) == 1
    assert "over.hexw" in capsys.readouterr().err
    assert main(["simulate", str(path), "--games", "1", "--from-start"]) == 0
    assert "100% (21–100%)" in capsys.readouterr().out


def test_a_rare_outcome_is_not_rounded_away():
    assert [format_percent(n / 1000) for n in (0, 1, 500, 999, 1000)] == [
        "0%",
        "1%",
        "50%",
        "99%",
        "100%",
    ]
