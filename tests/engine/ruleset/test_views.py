import pytest

from hexwright_engine.errors import MalformedOrder
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.session import step_text
from support.games.builders import bandit, flak, game, jet, play


def mission(secrets):
    """The same game as blue knows it, with or without a number of secrets."""
    known = bandit(at="C15", type="MiG", detected=True, stores={"sting": 2} if secrets else {})
    unseen = [flak("U1", 9, type="hush"), bandit(id="M9", at="U21")]
    notes = [{"points": [[1, 1]], "text": "hush", "gm_only": True}] if secrets else []
    session = game(
        jet(stores={"bomb": 1}, detected=secrets),
        known,
        *(unseen if secrets else ()),
        seed=987654321 if secrets else 5,
        players=[{"name": "one", "units": ["P1"]}],
        types={"MiG": {}, "hush": {"kind": "aa"}} if secrets else {"MiG": {}},
        stores={"bomb": {}, "sting": {"damage": 9}} if secrets else {"bomb": {}},
        notes=[*notes, {"points": [[2, 2]], "text": "open"}],
    )
    play(session, "done blue", "done red", "done blue")
    if secrets:
        play(session, "gm dice d20 hidden", "gm move M9 T20", "M2 fly C7 facing 2")
    return session


@pytest.mark.parametrize("viewer", ["blue", "public"])
def test_secrets_make_no_difference_to_a_view_or_its_report(viewer):
    def known(session):
        view = session.view(viewer)
        return view, display_of(view), step_text.describe_steps(session.done_steps, view)

    assert known(mission(True)) == known(mission(False))


@pytest.mark.parametrize("suffix", [".toml", ".hexw"])
@pytest.mark.parametrize("viewer", ["blue", "public"])
def test_a_file_for_a_side_holds_no_secret_and_opens(tmp_path, viewer, suffix):
    path = tmp_path / f"game{suffix}"
    save_game(mission(True).as_known_to(viewer), path)
    for secret in (b"987654321", b"hush", b"sting", b"M9", b"Z-U1", b"fly"):
        assert secret not in path.read_bytes()
    assert set(open_game(path).view(viewer).units) == {"P1", "M2"}


def test_a_side_sees_its_own_orders_and_stores():
    view = mission(True).view("red")
    assert view.units["M2"].values["stores"] == {"sting": 2}
    assert [path.cells[-1] for path in display_of(view).paths if path.planned] == [(2, 6)]


def test_the_history_shows_a_side_only_its_own_orders():
    session = mission(True)
    titles = {
        step_text.describe_step(step, session.view("blue")).order for step in session.done_steps
    }
    assert titles == {"done blue", ""}


def test_a17_an_unseen_unit_gets_the_same_answer_as_none():
    for secrets in (True, False):
        with pytest.raises(MalformedOrder, match=r"^No unit “M9” is known\.$"):
            mission(secrets).order("M9 cancel", by="blue")


def test_the_way_that_a_unit_came_unseen_stays_unknown():
    session = game(jet(speed=1), bandit(at="K16"))
    play(session, "done blue", "done red")
    assert "M2" in session.view("blue").units
    assert "M2" not in session.view("blue").trails


def test_moving_a_unit_by_hand_does_not_show_the_way_that_it_came():
    session = game(jet(), bandit(at="K4"))
    play(session, "done blue", "gm move P1 K8")
    assert "P1" in session.view("red").units
    assert "P1" not in session.view("red").trails


def test_public_is_what_all_the_players_sides_know():
    players = [{"name": "one", "side": "blue"}, {"name": "two", "side": "red"}]
    session = game(jet(), bandit(at="A1", detected=True), players=players)
    assert set(session.view("public").units) == {"M2"}
