"""A campaign's battle as an air mission (A36), and setting up (A37)."""

import pytest
from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.ruleset.engagements import BattleResult
from hexwright_engine.ruleset.rosters import Pick
from hexwright_engine.ruleset.views import values_of
from support.games.air_battles import ARENA, mission, party, play_to_end, reopened


def planes(session, side):
    units = session.state.sorted_units()
    return [unit for unit in units if unit.kind == "aircraft" and unit.side == side]


def waiting(session, viewer="gm"):
    return [each.who for each in session.rules.decisions(session.view(viewer))]


def near_middle(session, facing, steps):
    grid = session.state.board.grid
    return grid.name(grid.ahead(session.state.units["T1"].at, facing, steps))


def test_forces_follow_the_sizes_and_both_sides_are_treated_alike():
    session = mission(sizes=(3, 1))
    blue, red = planes(session, "blue"), planes(session, "red")
    assert (len(blue), len(red)) == (6, 2)
    assert {values_of(session.state, unit)["health"] for unit in blue + red} == {4}
    assert len({unit.at for unit in blue + red}) == 8


@pytest.mark.parametrize(
    ("picks", "types"),
    [
        ([("2 stoats", "fast", 300), ("Boar", "heavy", 100), ("Infantry", "troops", 500)], "SSBS"),
        ([("Guards", "troops", 300), ("Scouts", "fast", 100), ("Lorry", "transport", 90)], "KKMK"),
        ([("Lorry", "transport", 0)], "KKKK"),
    ],
)
def test_a_list_gives_types_by_name_or_else_by_slot_and_points(picks, types):
    session = mission(attacker=party("blue", 2, picks=tuple(Pick(*each) for each in picks)))
    assert sorted(unit.type[0] for unit in planes(session, "blue")) == sorted(types)


def test_the_area_to_hold_is_outlined_and_only_scouts_have_jammers():
    hold, scout = mission("hold"), mission("scout")
    for viewer in ("blue", "red", "gm"):
        [area] = hold.rules.overlays(hold.view(viewer)).areas
        assert area.cells == set(hold.state.board.grid.within(hold.state.units["T1"].at, 5))
    assert hold.rules.overlays(mission().state).areas == ()
    assert [scout.state.units[name].values.get("ew") for name in ("P1", "P3")] == [6, None]
    assert "ew" not in hold.state.units["P1"].values


def test_raiders_carry_bombs_and_have_a_target_even_with_no_base():
    session = mission("demolish", (1, 2), has_base=False)
    assert [unit.values["stores"] for unit in planes(session, "blue")] == [{"bomb": 4}] * 2
    assert planes(session, "red")[0].values["stores"] == {"heat-seeker": 4}
    assert set(session.view("blue").units) == {"T1", *(f"P{n}" for n in range(1, 7))}


@pytest.mark.parametrize("suffix", [".hexw", ".toml"])
def test_both_set_up_in_secret_and_it_outlasts_saving(tmp_path, suffix):
    session = mission(defences=2, picks_corner=True)
    blue, red = session.view("blue"), session.view("red")
    assert "F1" not in blue.units
    assert "approaches" not in red.tables
    assert waiting(session, "blue") == waiting(session, "red") == ["blue", "red"]

    session.order(f"F1 place {near_middle(session, 4, 4)}", by="red")
    assert session.view("blue").units == blue.units
    with pytest.raises(IllegalOrder, match="within 4"):
        session.order(f"F1 place {near_middle(session, 4, 5)}", by="red")
    red = session.view("red")
    step = session.order("blue approach south", by="blue")
    assert session.view("red") == red
    assert not any(each.is_visible_in(red) for each in step.events)
    session.order("done Blue", by="blue")

    session = reopened(session, tmp_path / f"half{suffix}")
    for refused in ("P1 withdraw", "done blue", "blue approach north"):
        with pytest.raises(IllegalOrder):
            session.order(refused, by="blue")
    session.order("done red", by="red")
    grid, units = session.state.board.grid, session.state.units
    assert grid.name(units["F1"].at) == near_middle(session, 4, 4)
    assert (grid.name(units["P1"].at), units["P1"].values["facing"]) == (
        near_middle(session, 4, 11),
        1,
    )
    assert (session.state.turn, waiting(session)) == (1, ["blue"])
    with pytest.raises(IllegalOrder, match="not to be placed"):
        session.order(f"F1 place {near_middle(session, 1, 1)}", by="red")


@pytest.mark.parametrize(
    ("aim", "order", "ending"),
    [
        ("destroy", "P3 eject", BattleResult(True, (0, 50))),
        ("destroy", "P1 eject", BattleResult(False, (50, 0))),
        ("destroy", "gm set P1 luck 3", BattleResult(False, (0, 0))),
        ("hold", "P3 eject", BattleResult(False, (0, 50))),
    ],
)
def test_the_last_turn_goes_to_the_stronger_and_a_tie_to_the_defender(aim, order, ending):
    session = mission(aim)
    for unit in planes(session, "blue") + planes(session, "red"):
        session.order(f"gm set {unit.id} speed 3")
    session.order(order)
    assert ARENA.result(session.state) is None
    session.state = replace(session.state, turn=10)
    assert ARENA.result(play_to_end(session).state) == ending
    assert [goal.state == "met" for goal in session.rules.goals.goals(session.view("red"))] == [
        not ending.attacker_won
    ]


@pytest.mark.parametrize("aim", ["scout", "demolish", "hold", "destroy"])
def test_unopposed_bots_reach_the_aim(aim):
    session = mission(aim, (2, 1), "bot")
    for unit in planes(session, "red"):
        session.order(f"{unit.id} eject")
    assert ARENA.result(play_to_end(session).state) == BattleResult(True, (0, 100))
