from collections import Counter

import pytest

from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.dice import Dice
from support.games.builders import game, jet, play


def thrown(session, line="blue dice 9d20"):
    return [roll.value for roll in session.order(line).rolls]


def test_every_face_is_about_as_likely():
    dice = Dice(7)
    faces = Counter(dice.roll(1, "P1", "test", index).value for index in range(10_000))
    assert sorted(faces) == list(range(1, 21))
    assert all(420 < count < 580 for count in faces.values())


def test_a_roll_depends_on_seed_turn_unit_purpose_and_index_alone():
    keys = [(1, "P1", "a", 0), (2, "P1", "a", 0), (1, "P2", "a", 0), (1, "P1", "b", 0)]
    keys.append((1, "P1", "a", 1))

    def values(seed, keys):
        dice = Dice(seed)
        return [dice.roll(*key, sides=10**9).value for key in keys]

    assert values(1, keys) == values(1, keys[::-1])[::-1]
    assert len({*values(1, keys), *values(2, keys)}) == 10


@pytest.mark.parametrize("seed", [1, None])
def test_undoing_gains_nothing(seed):
    session = game(seed=seed)
    first = thrown(session)
    session.undo()
    assert thrown(session) == first != thrown(session)


def test_without_a_seed_each_game_draws_its_own():
    assert thrown(game(seed=None)) != thrown(game(seed=None))


def test_a_hidden_roll_shifts_no_other():
    session = game()
    thrown(session, "gm dice d20 hidden")
    assert thrown(session) == thrown(game())


def test_typed_dice_are_used_and_marked_and_the_rest_are_rolled():
    rolls = game().order("blue dice 3d6 roll 6 5").rolls
    assert [(roll.value, roll.typed) for roll in rolls[:2]] == [(6, True), (5, True)]
    assert (rolls[2].value, rolls[2].typed) == (thrown(game(), "blue dice 3d6")[2], False)
    assert "total 13" in play(game(), "blue dice 2d6+2 roll 6 5")[0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("blue dice d6 roll 1 2", "rolls 1 die, and gives 2"),
        ("blue dice d6 roll 7", "d6 cannot show 7"),
        ("blue dice six", "not dice"),
        ("P1 fly K7 facing 1 roll 3", "rolls 0 dice"),
        ("P1 fly K7 facing 1 speed 8 roll 0", "d20 cannot show 0"),
    ],
)
def test_dice_that_cannot_be_used_are_refused(line, cause):
    with pytest.raises(HexwrightError, match=cause):
        game(jet()).order(line)
