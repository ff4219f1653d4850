"""A seat takes back its order although others have taken steps since."""

import pytest

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.ruleset.edits import board_edits
from hexwright_engine.session.own_undo import undo_own_order
from hexwright_engine.session.seats import Seat
from support.games.builders import bandit, game, jet
from support.games.secret_pairs import stages

ONE = Seat("blue", "one")
FLY = "P1 fly K11 facing 1"


def played(*steps):
    players = [{"name": "one", "side": "blue", "units": ["P1"]}]
    players.append({"name": "two", "side": "blue", "units": ["P2"]})
    sides = [{"id": "blue"}, {"id": "red", "control": "human"}]
    units = jet(at="K15"), jet(id="P2", at="B20"), bandit(at="K4", facing=4)
    session = game(*units, sides=sides, players=players, seed=5)
    for step in steps:
        if step == "paint":
            session.edit(board_edits.paint_terrain(session.state, [(0, 0)], "forest"))
        else:
            session.order(step)
    return session


@pytest.mark.parametrize(
    "later", [["P2 fly B16 facing 1", "done two"], ["gm dice d20 hidden"], ["paint", "done two"]]
)
def test_the_game_is_as_if_the_order_had_never_been_given(later):
    session, without = played(FLY, *later), played(*later)
    undo_own_order(session, ONE)
    assert session.state == without.state
    assert [step.events for step in session.steps] == [step.events for step in without.steps]


def test_orders_come_back_latest_first():
    session = played(FLY, "P2 fly B16 facing 1", "done one")
    undo_own_order(session, ONE)
    assert [step.order.verb for step in session.done_steps] == ["fly", "fly"]
    undo_own_order(session, ONE)
    assert [step.order["unit"] for step in session.done_steps] == ["P2"]


@pytest.mark.parametrize(
    "steps",
    [["done two"], ["one dice d6"], [FLY, "two dice d6"], [FLY, "done one", "done two"]],
    ids=["no order", "own roll", "a roll since", "carried out"],
)
def test_it_is_refused_after_a_roll_or_a_reveal(steps):
    session = played(*steps)
    before = session.state, list(session.steps)
    with pytest.raises(IllegalOrder, match="never a roll or a reveal"):
        undo_own_order(session, ONE)
    assert (session.state, session.steps) == before


def test_another_sides_sealed_order_stays():
    session, without = next(stages("campaign", "seed"))[0], next(stages("campaign", "seed"))[0]
    for line in ("done blue", "red K4 move K5"):
        session.order(line)
    without.order("red K4 move K5")
    undo_own_order(session, Seat("blue"))
    assert session.state == without.state
