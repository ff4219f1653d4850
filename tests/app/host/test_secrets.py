"""Two games that differ in a secret give the other seat the same bytes on every route."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from hexwright.host import limits, questions, routes
from hexwright.host.gate import Gate
from support.games.secret_pairs import CASES, stages
from support.hosting import Visitor, hosting_session

_UNITS = ("P1", "M2", "M9", "nobody")


@pytest.fixture(autouse=True)
def no_rate_limit(monkeypatch):
    monkeypatch.setattr(limits.RateLimit, "spend", lambda _self, _cost: True)


def every_question(state):
    """Yield each question about an own unit, a seen one, a hidden one and none."""
    own = next((unit for unit in state["units"] if unit["side"] == "blue"), None)
    unit, (column, row) = (own["id"], own["at"]["cell"]) if own else ("P1", (2, 2))
    cell = column, row - 1
    for other in dict.fromkeys([unit, *_UNITS, *(each["id"] for each in state["units"][-2:])]):
        yield "unit", {"unit": other}
        yield "explain", {"unit": unit, "target": other}
    yield "moves", {"units": [unit]}
    yield "moves", {"units": ["M9"]}
    yield "preview", {"units": [unit], "cell": cell}
    yield "odds", {"units": [unit], "cell": cell}
    yield "free-move", {"unit": unit, "cell": cell}
    yield "cell", {"x": 3, "y": 3}
    yield "supply", {"side": "red"}
    yield "supply", {"side": "blue", "cell": cell}
    for key, _title in [*state["features"]["overviews"], ("none", "")]:
        yield "overview", {"key": key}
    yield "write", {"order": {"verb": "gm-move", "args": {"unit": "M9", "to": cell}}}
    yield "turn", {"turn": 1}
    yield "rule", {"number": "A1"}
    for name in ("given", "report", "briefing", "history"):
        yield name, {}


def read_everything(visitor):
    replies = {"api/page/state": visitor.get("api/page/state")}
    for path in ("api/view?after=1", "api/map.png?width=200", "api/page/tile/3/0/0"):
        replies[path] = visitor.get(path)
    replies["past tile"] = visitor.get("api/page/tile/3/0/0?turn=1")
    for _name, key in replies["api/page/state"].json["charts"]:
        replies["chart", key] = visitor.get(f"api/page/chart/{key}")
    for name, body in every_question(replies["api/page/state"].json):
        replies[name, str(body)] = visitor.post(f"api/page/ask/{name}", **body)
    return replies


def change_everything(visitor):
    return [
        visitor.undo(),
        visitor.order("M9 cancel"),
        visitor.post("api/page/story", id="story", text="Onward."),
        visitor.order("done blue"),
        visitor.undo(),
        visitor.get("api/view"),
    ]


@pytest.mark.parametrize(("rules", "secret"), CASES)
def test_no_route_tells_two_games_apart(rules, secret, tmp_path):
    *_earlier, sessions = stages(rules, secret)
    heard = []
    for number, session in enumerate(sessions):
        with hosting_session(session, tmp_path / f"{number}.hexw") as table:
            blue = next(seat for seat in table.host.seats() if seat.viewer == "blue")
            player, public = Visitor(table.host.link(blue)), table.visitor("public")
            watched = [public.get(path) for path in ("api/view", "api/page/state")]
            watched.append(public.get("api/page/tile/3/0/0"))
            heard.append((read_everything(player), watched, change_everything(player)))
    assert heard[0][0]["api/page/state"].status == 200
    assert not [key for key, reply in heard[0][0].items() if reply.status >= 500]
    assert heard[0] == heard[1]


def test_that_test_covers_every_route_and_question():
    state = {"units": [], "features": {"overviews": []}}
    assert {name for name, _body in every_question(state)} == set(questions.QUESTIONS)
    assert {route.path for route in routes.game_routes(Gate(None))} == {
        *("/api/view", "/api/order", "/api/map.png", "/api/page/state", "/api/page/undo"),
        *("/api/page/tile/{zoom}/{x}/{y}", "/api/page/ask/{name}", "/api/page/story"),
        "/api/page/chart/{key:path}",
    }


def test_the_same_requests_do_tell_the_gm_the_games_apart(tmp_path):
    *_earlier, sessions = stages("air", "unseen units exist")
    with ExitStack() as stack:
        one, other = (
            read_everything(
                stack.enter_context(hosting_session(each, tmp_path / name)).visitor("gm")
            )
            for name, each in zip("ab", sessions, strict=True)
        )
    for path in ("api/view?after=1", "api/map.png?width=200", "api/page/tile/3/0/0"):
        assert one[path].body != other[path].body


@pytest.mark.parametrize(
    ("rules", "own", "sealed"),
    [("air", "P1 fly K11 facing 1", "gm dice d20 hidden"), ("campaign", None, "red K4 move K5")],
)
@pytest.mark.parametrize("moment", range(2))
def test_a_hidden_step_shows_in_no_order_and_no_undo(rules, own, sealed, moment, tmp_path):
    heard = []
    for number, session in enumerate(next(stages(rules, "seed"))):
        with hosting_session(session, tmp_path / f"{number}.hexw") as table:
            blue = Visitor(table.host.link(table.host.seats()[0]))
            revision, replies = blue.state()["revision"], []
            for now, act in enumerate([lambda: None, blue.undo]):
                if number and now == moment:
                    assert table.visitor("gm").order(sealed).status == 200
                replies.append(act() or blue.order(own or "done blue", revision=revision))
            heard.append([*replies, blue.get("api/view"), blue.get("api/page/state")])
    assert [reply.status for reply in heard[0]] == [200] * 4
    assert heard[0] == heard[1]


def test_a_hidden_step_does_not_end_a_long_poll(tmp_path):
    session = next(stages("campaign", "seed"))[0]
    with hosting_session(session, tmp_path / "game.hexw") as table, ThreadPoolExecutor() as pool:
        blue, gm = Visitor(table.host.link(table.host.seats()[0])), table.visitor("gm")
        first = blue.state()["revision"]
        poll = pool.submit(blue.get, f"api/view?after={first}")
        assert gm.order("red K4 move K5").status == 200
        with pytest.raises(TimeoutError):
            poll.result(0.3)
        gm.order("gm dice d6")
        assert poll.result(10).json["revision"] != first
