"""The three public routes, and what every route checks."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from PySide6.QtGui import QImage

from hexwright.host import limits, routes
from hexwright.host.gate import Gate
from hexwright_engine import open_game
from hexwright_engine.errors import FileError
from hexwright_engine.files import formats, saving
from support.games.builders import bandit, game, jet
from support.hosting import Visitor, hosting, saved

FLY = "P1 fly K11 facing 1"
_PILOTS = ("one", "P1"), ("two", "P2")


@pytest.fixture
def file(tmp_path):
    players = [{"name": name, "side": "blue", "units": [unit]} for name, unit in _PILOTS]
    sides = [{"id": "blue"}, {"id": "red", "control": "human"}]
    units = jet(at="K15"), jet(id="P2", at="B20"), bandit(at="K4", facing=4)
    return saved(game(*units, sides=sides, players=players), tmp_path)


@pytest.fixture
def table(file):
    with hosting(file) as running:
        yield running


def steps_in(file):
    return formats.open_game(file).head


def wait_until(condition):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_every_route_answers_a_bad_token_with_an_empty_401(table):
    good = table.link("one")
    strangers = [Visitor(good + "x"), Visitor(good, Authorization=good.partition("#")[2])]
    strangers.append(Visitor(good))
    strangers[-1].headers.clear()
    for route in routes.game_routes(Gate(None)):
        path = route.path_format.format(zoom=1, x=0, y=0, name="report", key="1")[1:]
        for stranger in strangers:
            reply = stranger.request(min(route.methods), path)
            assert (reply.status, reply.body) == (401, b""), path


def test_the_view_is_what_the_library_gives_that_seat(table, file):
    view, seat = table.visitor("one").get("api/view").json, open_game(file).player("one")
    assert (view["data"], view["report"]) == (seat.data(), seat.report())
    assert view["waiting"][0]["answers"] == ["done one"]


def test_an_order_is_in_the_file_when_it_is_answered(table, file):
    one = table.visitor("one")
    before = one.state()["revision"]
    reply = one.order(FLY)
    assert (reply.status, steps_in(file)) == (200, 1)
    assert before != reply.json["revision"] == one.get("api/view").json["revision"]
    assert "rolls 1d6" in one.order("one dice d6").json["told"]


def test_a_stale_order_is_409_and_can_be_sent_again_under_its_id(table, file):
    one, old = table.visitor("one"), table.visitor("one").state()["revision"]
    table.visitor("two").order("done two")
    assert one.order(FLY, revision=old, id="a").status == 409
    assert steps_in(file) == 1
    assert one.order(FLY, id="a").status == 200


@pytest.mark.parametrize(
    ("who", "text", "words"),
    [
        ("one", "P2 fly B16 facing 1", "another player's"),
        ("one", "done red", "another side's"),
        ("one", "gm move P1 A1", "Only the GM"),
        ("one", "one dice d6 roll 6", "The game rolls"),
        ("one", f"{FLY}\ndone one", "one order at a time"),
        ("public", "done blue", "another side's"),
    ],
)
def test_a_seat_gives_only_its_own_orders(table, file, who, text, words):
    reply = table.visitor(who).order(text)
    assert (reply.status, steps_in(file)) == (422, 0)
    assert words in reply.json["error"]["message"]


def test_a_refusal_names_its_rule_in_the_browsers_language(table):
    errors = [
        table.visitor("one", **{"Accept-Language": tags}).order("P1 fly A1 facing 1").json["error"]
        for tags in ("de, en;q=0.5", "en;q=0.3, ru-RU;q=0.8")
    ]
    assert errors[0]["rule"] == errors[1]["rule"]
    assert errors[0]["rule"].startswith("A")
    assert ["о" in each["message"] for each in errors] == [False, True]


def test_an_id_sent_many_times_at_once_is_carried_out_once(table, file):
    one = table.visitor("one")
    body = {"text": "one dice d20", "revision": one.state()["revision"], "id": "same"}
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _n: one.post("api/order", **body), range(6)))
    assert {(each.status, each.body) for each in replies} == {(200, replies[0].body)}
    assert steps_in(file) == 1
    # Another seat's ids are its own.
    assert "two" in table.visitor("two").order("two dice d6", id="same").json["told"]


def test_an_order_that_cannot_be_saved_is_not_taken(table, file, monkeypatch):
    def fail(*_arguments, **_options):
        raise FileError("The disk is full.").at(file)

    one = table.visitor("one")
    before = one.get("api/view")
    with monkeypatch.context() as patch:
        patch.setattr(saving, "save", fail)
        reply = one.order(FLY, id="a")
    assert (reply.status, one.get("api/view")) == (503, before)
    assert file.name.encode() not in reply.body
    assert (one.order(FLY, id="a").status, steps_in(file)) == (200, 1)


def test_a_long_poll_ends_with_news_or_at_its_time(table, monkeypatch):
    two = table.visitor("two")
    first = two.state()["revision"]
    with monkeypatch.context() as patch:
        patch.setattr(limits, "POLL_SECONDS", 0.05)
        assert two.get(f"api/view?after={first}").json["revision"] == first
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(two.get, f"api/page/state?after={first}")
        table.visitor("one").order("done one")
        assert poll.result(10).json["waiting"][0]["players"] == ["two"]


def test_revoking_ends_a_link_and_its_poll_and_reissuing_makes_another(table, file):
    old, seat = table.visitor("one"), table.seat("one")
    with ThreadPoolExecutor() as pool:
        revision = table.visitor("two").state()["revision"]
        poll = pool.submit(old.get, f"api/view?after={revision}")
        wait_until(lambda: seat in table.host.connected())
        table.host.revoke(seat)
        assert poll.result(10).status == 401
    assert table.host.link(seat) is None
    table.host.reissue(seat)
    assert table.visitor("one").state()["revision"] == revision
    assert old.get("api/view").status == 401


def test_a_seat_that_closes_its_page_is_no_longer_connected(table, monkeypatch):
    monkeypatch.setattr("hexwright.host.gate._CONNECTED_SECONDS", 0)
    one = table.visitor("one")
    path = f"/api/view?after={one.state()['revision']}"
    with closing(one.connect()) as connection:
        connection.request("GET", path, headers=one.headers)
        wait_until(lambda: table.host.connected() == {table.seat("one")})
    wait_until(lambda: not table.host.connected())


def test_the_picture_has_the_width_that_is_asked_for(table, monkeypatch):
    one = table.visitor("one")
    assert QImage.fromData(one.get("api/map.png?width=320").body).width() == 320
    for width in ("199", "4097", "wide", "9" * 5000):
        assert one.get(f"api/map.png?width={width}").status == 400
    monkeypatch.setattr(limits, "MAX_PICTURE_PIXELS", 100_000)
    assert "too large" in one.get("api/map.png?width=900").json["error"]["message"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"{",
        b"\xff",
        b'{"text": "\xff", "revision": 1, "id": "a"}',
        b"[" * 9000,
        b'{"text": 1, "revision": 1, "id": "a"}',
        b'{"text": "\\ud800", "revision": 1, "id": "a"}',
    ],
    ids=range(8),
)
def test_a_malformed_order_is_400(table, body):
    reply = table.visitor("one").request("POST", "api/order", body)
    assert reply.status == 400
    assert "malformed" in reply.json["error"]["message"]


def test_a_large_body_is_refused_whether_or_not_it_says_its_length(table):
    one, body = table.visitor("one"), json.dumps({"text": "x" * limits.MAX_BODY_BYTES}).encode()
    assert one.request("POST", "api/order", body).status == 413
    assert one.request("POST", "api/order", iter([body[:9000], body[9000:]])).status == 413


def test_a_link_that_asks_too_fast_is_refused_and_no_other_is(table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_POINTS", 3)
    monkeypatch.setattr(limits, "POINTS_A_SECOND", 0)
    replies = [table.visitor("one").get("api/view") for _request in range(4)]
    assert [each.status for each in replies] == [200, 200, 200, 429]
    assert replies[-1].headers["retry-after"] == "1"
    assert table.visitor("two").get("api/view").status == 200


def test_points_come_back_with_time_up_to_the_most():
    now = [0.0]
    limit = limits.RateLimit(lambda: now[0])
    assert (limit.spend(limits.MAX_POINTS), limit.spend(1)) == (True, False)
    now[0] = 1
    assert (limit.spend(limits.POINTS_A_SECOND), limit.spend(1)) == (True, False)
    now[0] = 1000
    assert not limit.spend(limits.MAX_POINTS + 1)


def test_every_answer_has_the_policy_and_stays_out_of_caches(table):
    one = table.visitor("one")
    for path in ("api/view", "api/page/tile/2/0/0", "strings.json", "api/map.png?width=1"):
        headers = one.get(path).headers
        assert headers["content-security-policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["content-security-policy"]
        assert headers["cache-control"] == "no-store"
