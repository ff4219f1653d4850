"""Bots playing games out, one or many. How fast is in benchmarks/bench_simulation.py."""

import multiprocessing

import pytest
from msgspec.structs import replace

from hexwright_engine.errors import HexwrightError, IllegalOrder
from hexwright_engine.files.formats import open_game
from hexwright_engine.model.events import make_event
from hexwright_engine.model.results import Casualty
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.session import autoplay
from hexwright_engine.simulation import games
from hexwright_engine.simulation.batch import Batch
from hexwright_engine.simulation.games import SimulatedGame
from hexwright_engine.simulation.summary import Share, Summary


@pytest.fixture
def air(examples):
    return open_game(examples / "air-turn.toml")


@pytest.fixture
def campaign(examples):
    return open_game(examples / "campaign-supply.toml")


@pytest.mark.parametrize("name", ["air-turn", "skirmish-cover"])
def test_bots_take_over_and_can_be_stopped_and_go_on(examples, name):
    session = open_game(examples / f"{name}.toml")
    session.present = present = frozenset([GM, "blue", "red"])
    for _step in autoplay.play_out(session):
        assert session.present == present
        if session.state.turn > 1:
            break
    assert session.rules.result(session.state) is None
    assert list(autoplay.play_out(session))
    assert session.rules.result(session.state).winners
    assert not list(autoplay.play_out(session))


def test_a_question_that_waits_for_the_gm_takes_its_default(air):
    air.state = replace(air.state, options={**air.state.options, "confirm": "all"})
    air.state = games.set_up(air.state, 1, 1).state
    air.present = frozenset([GM])
    while not any(each.question for each in air.rules.decisions(air.state)):
        air.order("done gm")
    list(autoplay.play_out(air))
    assert air.rules.result(air.state)


def test_a_campaign_with_no_end_rolls_its_battles_and_is_left_unfinished(campaign):
    steps = list(autoplay.play_out(campaign, max_turns=8))
    assert "gm-battles" in {step.order.verb for step in steps}
    assert (campaign.state.turn, campaign.rules.result(campaign.state)) == (9, None)


@pytest.mark.parametrize(
    ("change", "why"), [({"rules": "free"}, "no bots"), ({"units": {}}, "No side has a unit")]
)
def test_what_bots_cannot_play_is_refused(air, change, why):
    with pytest.raises(IllegalOrder, match=why):
        Batch(replace(air.state, **change), 1, 1)


def test_the_start_has_the_edits_that_built_it_and_none_of_the_play(air):
    air.edit(selection_edits.set_values(air.state, ["P1"], {"luck": 2}))
    built = air.state
    assert games.starting_state(air) is built
    list(autoplay.play_out(air))
    assert games.starting_state(air) == built
    with pytest.raises(IllegalOrder, match="over"):
        Batch(air.state, 1, 1)


def test_other_processes_play_the_games_that_this_one_does(air):
    with Batch(air.state, 4, seed=7, jobs=2) as batch:
        here = [games.play(air.state, 7, number) for number in (1, 2, 3, 4)]
        while not batch.is_done:
            batch.collect(timeout=1)
    assert batch.games == here
    assert len({(game.turns, game.casualties) for game in here}) > 1
    assert not multiprocessing.active_children()


def test_two_seeds_share_no_games(air):
    assert len({games.set_up(air.state, s, n).state.seed for s in (1, 2) for n in (1, 2)}) == 4


def test_a_process_that_dies_is_an_error_and_not_a_wait(air):
    with Batch(air.state, 100, seed=1, jobs=1) as batch:
        batch.collect()
        (worker,) = multiprocessing.active_children()
        worker.kill()
        worker.join()
        with pytest.raises(HexwrightError, match="has stopped"):
            batch.collect(timeout=1)


def test_a_wreck_from_before_is_no_casualty(air):
    position = air.state.with_units(air.state.units["M2"].with_values(destroyed=True, health=0))
    game = games.play(position, 1, 1)
    assert [each.units for each in game.casualties] == [("M4",)]
    assert "M2" not in Summary(position, [game]).survival


def test_an_army_is_followed_through_splits_and_mergers(campaign):
    one, other = [u for u in campaign.state.sorted_units() if u.kind == "army"][:2]
    happened = [
        make_event("campaign.took", unit="", start=one.at, to=(20, 20)),
        make_event("campaign.merged", unit=one.id, start=one.at, to=other.at),
        make_event("campaign.trapped", side="purple", at=(20, 20)),
        make_event("campaign.losses", side="purple", at=other.at, left=1),
        make_event("campaign.retreated", unit=other.id, start=other.at, to=(21, 21)),
        make_event("campaign.losses", side="purple", at=(21, 21), left=0),
    ]
    assert campaign.rules.bots.casualties(campaign.state, happened, campaign.state) == [
        Casualty("purple", (20, 20), ()),
        Casualty("purple", (21, 21), (other.id, one.id)),
    ]


@pytest.mark.parametrize(
    ("times", "of", "interval"),
    # Newcombe, Statistics in Medicine 17 (1998), the score method's examples.
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_the_interval_is_wilsons(times, of, interval):
    assert Share(times, of).interval == pytest.approx(interval, abs=5e-5)


def test_a_summary_counts_wins_draws_lengths_and_losses(air):
    mig, fighter = Casualty("red", (1, 1), ("M2",)), Casualty("blue", (1, 1), ("P1",))
    summary = Summary(
        air.state,
        [
            SimulatedGame(1, ("blue",), True, 3, (mig,)),
            SimulatedGame(2, (), True, 20, (mig._replace(at=(2, 2)), fighter)),
            SimulatedGame(3, (), False, 100, ()),
        ],
    )
    assert summary.wins == {"blue": (1, 3), "red": (0, 3)}
    assert (summary.draws, summary.unfinished, summary.median_turns) == ((2, 3), 1, 20)
    assert [summary.survival[name].times for name in ("P1", "M2", "T3")] == [2, 1, 3]
    assert summary.deaths() == {(1, 1): 2, (2, 2): 1}
    assert summary.deaths(side="red") == {(1, 1): 1, (2, 2): 1}
    assert summary.deaths(unit="P1") == {(1, 1): 1}
