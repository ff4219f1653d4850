"""A campaign's battle as a skirmish (S30)."""

from collections import Counter

import pytest
from msgspec.structs import replace

from hexwright_engine.rules.skirmish import defences, deployment
from hexwright_engine.rules.skirmish.arena.squads import strength
from hexwright_engine.rules.skirmish.objectives import objectives_of
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.unit_kinds import living_characters
from hexwright_engine.ruleset.rosters import Pick
from support.games.skirmish_battles import ARENA, play_to_end, staged_skirmish


@pytest.mark.parametrize(
    ("aim", "land"),
    [("scout", "water"), ("demolish", "city"), ("hold", "mountain"), ("destroy", "forest")],
)
def test_everything_can_be_walked_to_on_any_land(aim, land):
    state = staged_skirmish(aim, (4, 4), lands=[land], defences=3).state
    pieces = defences.unbuilt_defences(state)
    assert len(pieces) == 3
    for piece in pieces:
        state = defences.with_defence_built(state, piece)
    walls = {key: replace(wall, open=wall.door) for key, wall in state.board.walls.items()}
    reached = dict(Position(state.with_board(walls=walls)).geometry.nearest_squares((12, 12)))
    wanted = [
        each.at for each in (*living_characters(state).values(), *objectives_of(state)) if each.at
    ]
    assert {*wanted, *deployment.corners_of(state.board.grid).values()} <= reached.keys()


def test_forces_are_in_proportion_to_the_sizes():
    totals = Counter()
    for each in living_characters(staged_skirmish("destroy", (1, 3)).state).values():
        totals[each.side] += strength(each)
    assert totals["red"] / totals["blue"] == pytest.approx(3, rel=0.1)


def test_picks_are_matched_by_name_or_else_by_slot():
    picks = Pick("Tithe Shades", "elite", 200), Pick("Ilse", "hq", 130), Pick("Levy", "troops", 600)
    units = staged_skirmish("destroy", (2, 1), picks=picks).state.units.values()
    squad = Counter((each.type, each.values.get("name")) for each in units if each.side == "blue")
    assert list(squad) == [
        ("lantern-captain", "Ilse"),
        ("lantern-guard", "Levy"),
        ("tithe-shade", None),
    ]
    leaders, levy, shades = squad.values()
    assert leaders == 1 <= shades < levy


def test_bots_fight_it_out_and_the_losses_are_counted():
    session = staged_skirmish("destroy", (2, 1), defences=1, picks_corner=True, lands=["city"])
    assert ARENA.result(session.state) is None
    ending = play_to_end(session)
    assert ending.attacker_won
    assert ending.losses[0] < 50 <= ending.losses[1]
