"""Two games that differ only in something a side cannot know look the same to it, to the byte."""

from pathlib import Path

import pytest

from hexwright.cli import main
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.model.preview import Draft
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.session import step_text
from hexwright_engine.session.seat_client import SeatClient
from hexwright_engine.session.seats import Seat
from support.games.secret_pairs import CASES, VIEWERS, secret_pair, stages

PROBES = (
    "M9 cancel",
    "P1 attack M9 with gun",
    "P1 attack Z8 with ir",
    "P1 attack M2 with ir",
    "P1 attack M3 with gun roll 1 2 3",
    "P1 evade roll 1 2",
    "P1 fly A1 facing 1",
    "P2 withdraw",
    "M2 cancel",
    "done red",
    "gm reveal M9",
    "gm confirm",
    "blue C3 troops",
    "red cancel",
    "done blue",
)


def outcome(attempt):
    try:
        return attempt()
    except HexwrightError as error:
        return type(error), str(error)


def flight(client, unit):
    options = client.move_options(draft := Draft.of(unit))
    return options, [
        client.preview_move(draft, cell) for cell, _ in sorted(options.destinations)[:1]
    ]


def previews(session, viewer):
    client = SeatClient(session, Seat(viewer))
    view, features = client.view, client.features()
    answers = [client.revision, client.status(), client.decisions(), client.history(80)]
    for unit in view.sorted_units():
        answers += [client.unit_card(unit.id), client.attacks([unit.id])]
    answers += [client.overview(key) for key, _title in features.overviews]
    for side in view.sides if features.has_supply else ():
        answers += [client.supply_overlay(side.id)]
        for ask in (client.supply_line, client.supply_choices):
            answers += [ask(side.id, unit.at) for unit in view.sorted_units()]
    return [*answers, outcome(lambda: flight(client, "P1"))]


def history(session, viewer):
    view = session.view(viewer)
    entries = [step_text.describe_step(step, view) for step in session.done_steps]
    return [each for each in entries if any(each)], step_text.motions(session.done_steps, view)


def answers(session, viewer):
    """What each probe gives: its refusal, or its report."""

    def answer(line):
        lines = step_text.describe_steps([session.order(line, by=viewer)], session.view(viewer))
        session.undo()
        return lines

    return [outcome(lambda line=line: answer(line)) for line in PROBES]


def exports(session, viewer, folder):
    paths = folder / "known.toml", folder / "known.hexw"
    for path in paths:
        save_game(session.as_known_to(viewer), path)
    return [path.read_bytes() for path in paths]


@pytest.mark.parametrize(("rules", "secret"), CASES)
def test_a_secret_makes_no_difference_at_any_stage(rules, secret, tmp_path):
    differed = False
    for one, other in stages(rules, secret):
        differed |= one.state != other.state
        for viewer in VIEWERS:
            assert one.as_known_to(viewer).state == other.as_known_to(viewer).state
            assert history(one, viewer) == history(other, viewer)
        assert display_of(one.view("blue")) == display_of(other.view("blue"))
        assert exports(one, "blue", tmp_path) == exports(other, "blue", tmp_path)
        assert previews(one, "blue") == previews(other, "blue")
        assert answers(one, "blue") == answers(other, "blue")
    assert differed
    assert set(open_game(tmp_path / "known.toml").state.units) == set(one.view("blue").units)


@pytest.mark.parametrize(("rules", "secret"), CASES)
def test_a_secret_makes_no_difference_to_a_command(rules, secret, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("turn.orders").write_text("done blue\n")
    commands = [("show",), ("moves", "P1"), ("moves", "M9"), ("targets", "P1"), ("targets", "M2")]
    printed = []
    for session in secret_pair(rules, secret):
        save_game(session, Path("game.hexw"))
        statuses = [
            main([name, "game.hexw", *words, "--as", "blue", "--json"])
            for name, *words in [*commands, ("play", "turn.orders")]
        ]
        printed.append((statuses, capsys.readouterr()))
    assert printed[0] == printed[1]
    assert printed[0][0][0] == 0
