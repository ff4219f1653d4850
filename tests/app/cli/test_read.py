import json
import subprocess
import sys

import pytest

from hexwright.cli import main
from support.forum_pages import phpbb_post, phpbb_text

POST = "Holding speed, over to D11 facing 3, two bombs on the tanks. Rolls: 7, 15."
ORDERS = ["P2 fly D11 facing 3", "P2 attack T3 with bomb count 2 roll 7 15"]


@pytest.fixture
def read(examples, capsys):
    def read(*words, game="air-turn.toml"):
        status = main(["read", str(examples / game), *map(str, words), "--json"])
        return status, json.loads(capsys.readouterr().out)

    return read


@pytest.mark.parametrize("whose", [("--unit", "p2"), ("--player", "two"), ("--player", "игрок 2")])
def test_a_post_is_a_file_or_the_text_itself(read, tmp_path, whose):
    (tmp_path / "пост.txt").write_text(POST, "utf-16")
    for post in (tmp_path / "пост.txt", "The night is long. " * 30 + POST):
        status, answer = read(post, *whose)
        assert (status, answer["orders"]) == (0, ORDERS)


def test_standard_input_is_read_without_qt_and_prints_a_file_of_orders(examples, tmp_path):
    script = "import sys, hexwright.cli as c; c.main(); sys.exit('PySide6' in sys.modules)"
    game = str(examples / "air-turn.toml")
    command = [sys.executable, "-c", script, "read", game, "-", "--unit", "P2"]
    done = subprocess.run(command, input=POST.encode(), capture_output=True, check=True)
    assert done.stdout.decode().splitlines()[:2] == ORDERS
    (tmp_path / "turn.orders").write_bytes(done.stdout)
    assert main(["play", game, str(tmp_path / "turn.orders")]) == 0


def test_an_illegal_order_is_a_question_with_a_reply(read):
    post = "Army B4 moves to F4."
    status, answer = read(post, "--player", "purple", game="campaign-armies.toml")
    assert (status, answer["orders"]) == (0, ["purple B4 move F4"])
    [question], [details] = answer["questions"], answer["details"]
    assert (details["rule"], details["blocks"]) == ("C13", True)
    assert details["answers"][0] == "purple B4 move C4"
    assert "in B4 is to move to C4" in question
    assert question in answer["reply"]
    _status, finnish = read(post, "--unit", "B4", "--language", "fi", game="campaign-armies.toml")
    assert details["text"] not in finnish["reply"]


def test_an_unseen_unit_is_answered_like_one_that_is_not_there(read):
    unseen, none = (read(f"Bomb on {name}.", "--unit", "P2")[1] for name in ("Z1", "Z2"))
    assert json.dumps(unseen).replace("Z1", "Z2") == json.dumps(none)


@pytest.mark.parametrize(
    ("words", "game", "cause"),
    [
        (("post.txt", "--unit", "P2"), "air-turn.toml", "no such file"),
        ((POST, "--player", "too"), "air-turn.toml", "“two”"),
        ((POST, "--unit", "M2", "--as", "blue"), "air-turn.toml", "another side"),
        ((POST, "--unit", "captain"), "skirmish-cover.toml", "cannot be read"),
    ],
)
def test_refusals(read, words, game, cause):
    status, answer = read(*words, game=game)
    assert status == 1
    assert cause in answer["error"]["message"]


@pytest.mark.parametrize(
    ("name", "thread"),
    [
        ("thread.txt", phpbb_text(("Rook", "Altitude 4."), ("Игрок 2", POST))),
        ("thread.html", phpbb_post("Rook", "Altitude 4.") + phpbb_post("Игрок 2", POST, "Speed 4")),
    ],
    ids=["text", "html"],
)
def test_a_whole_thread_is_cut_into_posts(read, tmp_path, name, thread):
    (tmp_path / name).write_text(thread, "utf-8")
    status, answer = read(tmp_path / name)
    keys = ("author", "player", "orders", "questions")
    posts = [tuple(post[key] for key in keys) for post in answer["posts"]]
    assert (status, posts) == (0, [("Rook", None, [], []), ("Игрок 2", "two", ORDERS, [])])
