"""`hexwright serve` as a process: what it prints, what it refuses, and what outlives a kill."""

import http.client
import json
import random
import socket
import sys
import threading
from itertools import count
from urllib.parse import urlsplit

import pytest

from hexwright.cli import main
from hexwright.host.store import HostStore
from hexwright_engine.files import formats, locks
from hexwright_engine.model.state import GM
from support.games.builders import bandit, game, jet
from support.hosting import Visitor, hosting, links_of, saved, serving


@pytest.fixture
def file(tmp_path):
    sides = [{"id": "blue"}, {"id": "red", "control": "bot"}]
    session = game(
        jet(at="K15"), bandit(at="K4"), sides=sides, players=[{"name": "one", "side": "blue"}]
    )
    return saved(session, tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_it_prints_one_line_and_keeps_tokens_out_of_the_file_and_the_log(file, own_home):
    with serving(file) as (process, line):
        assert [(seat["name"], seat["side"]) for seat in line["seats"]] == [
            *(("one", "blue"), ("red", "red"), ("public", None), ("gm", None))
        ]
        assert urlsplit(line["url"]).hostname == "127.0.0.1"
        tokens = {link.removeprefix(line["url"] + "#") for link in links_of(line).values()}
        assert Visitor(links_of(line)["one"]).order("done one").status == 200
        process.terminate()
        out, log = process.communicate()
    assert (process.returncode, out) == (0, "")
    assert log == "Only programs on this computer can reach the game.\n"
    assert [len(token) * 6 for token in tokens] == [144] * 4
    assert not any(token.encode() in file.read_bytes() for token in tokens)
    assert {path.stat().st_mode & 0o077 for path in own_home.glob("hosted/*")} == {0}
    with serving(file, "--reissue", "one", "--url", "https://example.org/a") as (_process, again):
        new = {k: v.removeprefix("https://example.org/a/#") for k, v in links_of(again).items()}
    assert [name for name, token in new.items() if token not in tokens] == ["one"]


def test_killed_in_mid_order_it_starts_again_with_each_order_once_and_the_same_links(file):
    rng, numbers, answers, first_line, port = random.Random(1), count(), {}, None, 0
    unanswered = None
    for is_last in (False, False, False, True):
        with serving(file, port=port) as (process, line):
            assert line == (first_line := first_line or line)
            port, one = urlsplit(line["url"]).port, Visitor(links_of(line)["one"])
            for body, reply in answers.values():
                assert one.post("api/order", **body) == reply
            killer = threading.Timer(rng.uniform(0, 0.08), process.kill)
            try:
                for sent in count():
                    if sent == 2 and is_last:
                        break
                    if sent == 2:
                        killer.start()
                    if not unanswered:
                        revision, name = one.state()["revision"], f"n{next(numbers)}"
                        text = f"one dice d6 for {name}"
                        unanswered = {"id": name, "text": text, "revision": revision}
                    reply = one.post("api/order", **unanswered)
                    assert reply.status == 200
                    answers[unanswered["id"]], unanswered = (unanswered, reply), None
            except (OSError, http.client.HTTPException):
                process.wait()
    assert [step.order["reason"] for step in formats.open_game(file).steps] == list(answers)


@pytest.mark.parametrize("was_saved", [False, True])
def test_a_kill_on_either_side_of_the_save_leaves_an_order_to_be_taken_once(
    file, monkeypatch, was_saved
):
    with hosting(file) as table, monkeypatch.context() as patch:
        patch.setattr(HostStore, "confirm_answer", lambda *_arguments: None)
        if not was_saved:
            patch.setattr(table.owner, "store", lambda: None)
        one = table.visitor("one")
        body = {"text": "one dice d20", "id": "a", "revision": one.state()["revision"]}
        first = one.post("api/order", **body)
    with hosting(file) as table:
        assert table.visitor("one").post("api/order", **body).body == first.body
    assert formats.open_game(file).head == 1


@pytest.mark.parametrize("ask_gm", [False, True])
def test_the_gm_is_awaited_only_if_asked_for(file, ask_gm):
    with hosting(file, ask_gm=ask_gm) as table:
        table.visitor("one").order("done one")
        assert table.visitor(GM).state()["your_turn"] == ask_gm
    with hosting(file) as table:  # A question that was left open takes its default.
        assert table.visitor("one").state()["status"]["turn"] == 2


def refusal(capsys, *words):
    assert main(["serve", *map(str, words), "--json"]) == 1
    return json.loads(capsys.readouterr().out)["error"]["message"]


def test_it_refuses_a_scenario_an_open_game_and_a_port_in_use(file, examples, capsys):
    assert "Only a .hexw" in refusal(capsys, examples / "air-turn.toml")
    assert "no side or player “nobody”" in refusal(capsys, file, "--reissue", "nobody")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in refusal(capsys, file, "--port", taken.getsockname()[1])
    lock = locks.lock_file(file)
    assert "open in a window" in refusal(capsys, file)
    lock.release()
