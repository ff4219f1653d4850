"""The campaign's turn (C10, C12, C18), players who come and go, and the GM's corrections."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.state import GM
from hexwright_engine.rules.campaign import bots
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.ruleset import validation
from hexwright_engine.ruleset.edits import board_edits, selection_edits, setup_edits
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.session import step_text
from hexwright_engine.session.history_correction import try_correction
from support.games.builders import play, refusal
from support.games.campaigns import (
    armies,
    awaited,
    base,
    campaign,
    cell,
    cost,
    front,
    overview_text,
    owner,
    road,
    turn,
)
from support.paths import SAVED


def three(**keys):
    return campaign({"blue": "A1 E4 C2", "red": "E5 I9", "green": "A9"}, **keys)


def stepping(session):
    session.present = frozenset([GM])
    return session


def told(session, viewer):
    return " ".join(step_text.describe_steps(session.done_steps, session.view(viewer)))


def written(session, side="blue"):
    return [
        (each.verb, session.state.board.grid.name(each.cell("at")))
        for each in TurnPlan(session.state, side).orders
    ]


def test_c10_nothing_happens_until_all_have_handed_in():
    session = three()
    play(session, "blue E4 move E3", "done blue", "done red")
    assert (owner(session, "E3"), awaited(session)) == (None, ["green"])
    assert [refusal(session, line) for line in ("blue C2 base", "done blue")] == ["C10", "C10"]
    play(session, "done green")
    assert (owner(session, "E3"), session.state.turn) == ("blue", 2)


def test_c10_one_action_from_each_round_and_round():
    session = stepping(three())
    blue = "blue C2 base", "blue E4 base", "blue A1 defence"
    play(session, *blue, "red I9 defence", "red E5 base", "gm order red blue", "done gm")
    assert refusal(session, "gm order blue red") == "C10"
    steps = [play(session, "gm next")[0] for _action in range(5)]
    for step, at in zip(steps, ["I9", "C2", "E5", "E4", "A1"], strict=True):
        assert f"in {at}" in step
    assert (session.state.turn, refusal(session, "gm next")) == (2, "C10")


def test_c10_the_gm_can_step_once_and_then_have_all_the_rest():
    session = stepping(three())
    turn(session, "blue C2 base", "blue E4 base", "blue A1 defence")
    session.present = frozenset()  # As from the command line.
    assert len(play(session, "gm next")) == 1
    play(session, "done gm")
    assert (base(session, "A1"), session.state.turn) == (("blue", 1), 2)


def test_c10_without_step_through_it_all_happens_at_once():
    session = stepping(three(options={"step_through": False}))
    turn(session, "blue C2 base")
    assert session.state.turn == 2


def test_c10_the_player_order_is_drawn_each_turn():
    session = three()
    assert refusal(session, "gm order red red") == "C10"
    told = {line for _turn in range(40) for line in play(session, "done gm")}
    assert sum(line.startswith("The player order:") for line in told) == 6


@pytest.mark.parametrize(("first", "second"), [("blue", "red"), ("red", "blue")])
def test_c12_an_action_is_lost_when_the_hex_has_changed_owner(first, second):
    session = front()
    play(session, "blue E4 move D4", "red E5 move D4", f"gm order {first}", "done gm")
    assert owner(session, "D4") == first
    assert f"loses an action, and its 3 AP: Move from E{4 + (second == 'red')}. D4 is held" in told(
        session, second
    )
    assert "loses an action" not in told(session, first)


def test_c12_an_action_is_lost_when_the_army_is_gone():
    session = front()
    assert "Red has no army in E5" in turn(session, "blue E4 conquer E5 roll 0", "red E5 base")
    assert base(session, "E6") is None


@pytest.mark.parametrize(("ap", "done"), [(6, True), (4, False)])
def test_c12_a_move_that_has_become_dearer_needs_spare_ap(ap, done):
    sides = {"blue": "E4", "red": "E6:4 I9"}
    session = campaign(sides, holds={"red": "E5"}, roads={"": "E5 E6"}, options={"ap": ap})
    turn(session, "blue E4 cut E5", "red I9 road I8", "red E6 move E5")
    assert ("E5:4" in armies(session, "red")) == done


def test_c12_an_order_is_judged_as_if_the_earlier_ones_succeed():
    session = campaign({"blue": "E4 D4", "red": "E5"})
    assert refusal(session, "blue D4 move E5") == "C13"
    play(session, "blue E4 conquer E5", "blue D4 move E5")
    assert refusal(session, "blue reorder 2 to 1") == "C13"
    later = session.rules.overviews.overview(session.view("blue"), "plan").rows[1].choices[0]
    assert (later.label, later.disabled, later.message.rule) == ("Later", True, "C13")
    assert "no longer stands" in play(session, "blue cancel order 1")[0]
    assert written(session) == []


def test_the_list_can_be_changed_until_it_is_handed_in():
    session = three()
    play(session, "blue E4 move E3", "blue C2 base", "blue E4 move D4", "blue reorder 2 to 1")
    assert list(filter(None, overview_text(session, "plan", "blue").split("\n"))) == [
        "Blue: 3 of 6 AP left",
        "1. The army of Blue in C2 is to build a base. Cost: 1 AP.",
        "2. The army of Blue in E4 is to move to D4. Cost: move 1 + no road 1 = 2 AP.",
    ]
    assert refusal(session, "blue cancel order 3") is None
    play(session, "blue cancel")
    assert written(session) == []


def spying(words, **keys):
    session = three(**keys)
    turn(session, "red E5 move E6", "blue C2 base", f"blue A1 eavesdrop red {words}")
    return session


@pytest.mark.parametrize(
    ("words", "options", "hears"),
    [
        ("roll 49", {}, True),
        ("ap 5 roll 50", {}, False),
        ("roll 79", {"chances": {"eavesdrop": 80}}, True),
    ],
)
def test_c18_a_spy_hears_the_orders_and_the_victim_is_not_told(words, options, hears):
    session = spying(words, options=options)
    assert ("E5 is to move to E6" in told(session, "blue"), session.state.turn) == (hears, 2)
    assert not any("eavesdrop" in told(session, who) for who in ("red", "green", "public"))


def test_c18_it_takes_two_ap_or_more_and_an_enemy():
    session = three()
    assert cost(session, "blue A1 eavesdrop red") == 2
    words = "red ap 1", "blue", "red ap 7"
    assert [refusal(session, f"blue A1 eavesdrop {w}") for w in words] == ["C18", "C18", "C11"]


def test_c18_the_extra_ap_go_to_active_actions_of_idle_armies():
    session = spying("ap 5 roll 0")
    assert (awaited(session), armies(session, "red")) == (["blue"], "E5:1 I9:1")
    assert "E5 is to move to E6" in overview_text(session, "plan", "blue")
    lines = "E4 move E3", "E4 conquer E5", "C2 recon C3", "A1 recon A2"
    assert [refusal(session, f"blue {line}") for line in lines] == ["C18", "C11", "C11", "C11"]
    story = " ".join(play(session, "blue E4 recon E5", "done blue"))
    assert story.index("base in C2") < story.index("from E5 to E6") < story.index("Recon of E5")


def test_c18_nobody_else_can_tell_who_is_awaited():
    session = spying("ap 5 roll 0")
    assert [awaited(session, who) for who in ("red", "green", "public")] == [[GM]] * 3
    play(session, "done gm")
    assert session.state.turn == 2


def test_c18_a_bot_that_overhears_is_shown_its_own_orders(monkeypatch):
    def plan(view, side):
        own = TurnPlan(view, side)
        if own.is_adding:
            return [make_order("recon", side=side, at=(4, 4), to=(4, 3))] * (own.sealed_count == 1)
        return [make_order("eavesdrop", side=side, at=(8, 8), victim="blue", ap=5, roll=[0])]

    monkeypatch.setattr(bots, "plan_turn", plan)
    session = three()
    assert "Recon of E4" in turn(session, "gm control red bot")


def test_a_player_joins_late():
    session = three()
    turn(session)
    assert refusal(session, "gm join teal at E5") == "C13"
    assert refusal(session, "gm join Red at G2") is None
    play(session, "gm join teal at G2 size 3")
    assert "teal" in awaited(session)
    turn(session, "teal G2 troops")
    assert armies(session, "teal") == "G2:4"


def test_a_newcomer_is_offered_a_free_hex_even_before_the_first_order():
    session = three()
    choices = session.rules.gm_actions.choices(session.state, None, cell(session, "E4"))
    join = next(choice for choice in choices if choice.order.verb == "gm-join")
    session.order(join.with_answers({field.key: field.default for field in join.asks}))
    assert armies(session, "side4") == "A2:2"


def test_a_player_is_replaced():
    session = front()
    play(session, "red E5 base", "gm replace red with Olga", "done Olga", "done blue")
    assert (base(session, "E5"), session.state.turn) == (("red", 0), 2)


def test_a_neutral_side_only_defends_until_it_comes_back():
    session = three()
    play(session, "red E5 base", "gm neutral red")
    assert (awaited(session), refusal(session, "red E5 base")) == (["blue", "green"], None)
    play(session, "blue E4 conquer E5", "done blue", "done green", "gm battle E5 defender")
    play(session, "gm resume red")
    assert (base(session, "E5"), "red" in awaited(session)) == (None, True)


def test_a_removed_side_leaves_only_what_is_white():
    session = three(roads={"red": "E5 E6 E7", "": "E5 D5"}, bases={"": "E5"})
    assert "dropped" in play(session, "blue E4 recon E5", "gm remove red")[-1]
    assert (armies(session, "red"), owner(session, "I9"), base(session, "I9")) == ("", None, None)
    assert (base(session, "E5"), road(session, "E5", "D5"), road(session, "E6", "E7")) == (
        ("", 0),
        "",
        None,
    )
    assert cell(session, "I9") not in [badge.at for badge in display_of(session.state).badges]


def test_a_game_reopens_after_a_players_army_is_merged_away(tmp_path):
    players = [{"name": "one", "units": ["blue-1"]}]
    session = campaign({"blue": "C3 C4", "red": "I9"}, players=players)
    turn(session, "blue C3 move C4")
    save_game(session, tmp_path / "game.toml")
    assert armies(open_game(tmp_path / "game.toml"), "blue") == "C4:2"


def test_an_edit_drops_the_orders_that_it_makes_impossible():
    session = three()
    play(session, "blue E4 move E3", "blue C2 base")
    session.edit(board_edits.paint_owners(session.state, [cell(session, "E3")], "red"))
    assert (written(session), "dropped" in told(session, "blue")) == ([("base", "C2")], True)


def test_an_order_that_an_edit_spoils_while_a_spy_is_awaited_is_explained():
    session = spying("ap 5 roll 0")
    session.edit(board_edits.paint_owners(session.state, [cell(session, "E6")], "green"))
    play(session, "done blue")
    assert told(session, "red").count("E6 is held by Green") == 1


def test_an_edit_calls_off_a_battle_that_has_lost_its_attacker():
    session = front()
    turn(session, "blue E4 conquer E5")
    session.edit(selection_edits.delete(session.state, selection_edits.Selection.of("blue-1")))
    assert "called off" in told(session, "red")
    play(session, "done gm")
    assert session.state.turn == 2


def test_a_side_can_be_deleted_in_mid_turn():
    session = stepping(three())
    turn(session, "red E5 base", "blue C2 base")
    red = (unit.id for unit in session.state.units.values() if unit.side == "red")
    session.edit(selection_edits.delete(session.state, selection_edits.Selection.of(*red)))
    session.edit(setup_edits.remove_side(session.state, "red"))
    assert "red" not in overview_text(session, "plan")
    play(session, "done gm")
    assert (base(session, "C2"), session.state.turn) == (("blue", 0), 2)


@pytest.mark.parametrize(
    ("line", "at"), [("gm give red-1 blue", "E5"), ("gm move blue-1 E6", "E6")]
)
def test_c4_an_army_that_the_gm_puts_in_an_enemys_hex_takes_it(line, at):
    session = front(bases={"red": "E5 E6"})
    play(session, line)
    assert (owner(session, at), base(session, at)) == ("blue", None)


def test_paint_passes_an_army_by():
    session = front(bases={"red": "E5:2"})
    turn(session)
    session.edit(
        board_edits.paint_owners(session.state, [cell(session, "E5"), cell(session, "E6")], "blue")
    )
    assert (owner(session, "E5"), base(session, "E5"), owner(session, "E6")) == (
        "red",
        ("red", 2),
        "blue",
    )


@pytest.mark.parametrize("by_steps", [False, True])
@pytest.mark.parametrize(
    ("instead", "after"),
    [
        (["blue C2 move C1"], "A1:2 C1:1 E5:1"),
        ([], "A1:2 C2:1 E5:1"),
        (["blue C2 move C1", "blue A1 move A2"], None),
    ],
)
def test_a_mistake_is_mended_several_turns_back(by_steps, instead, after):
    session = stepping(three()) if by_steps else three()

    def resolve(*lines):
        number = session.state.turn
        turn(session, *lines)
        while by_steps and session.state.turn == number and session.state.play.get("queue"):
            play(session, "gm next")

    resolve("blue C2 move C3", "red I9 defence")
    resolve("blue E4 conquer E5")
    play(session, "gm battle E5 attacker")
    resolve("blue A1 troops")
    mending = try_correction(session, 1, instead)
    if after:
        assert (mending.refusal, mending.session.state.turn) == (None, 4)
        assert armies(mending.session, "blue") == after
    else:
        assert (mending.refusal.rule, mending.session.state.turn) == ("C11", 3)


def test_a_game_saved_in_mid_turn_by_the_first_version_plays_on():
    """The file must go on opening as it is, so never write it again."""
    session = open_game(SAVED / "campaign-1.hexw")
    assert "E5 is to move to E6" in told(session, "blue")
    assert "Blue attacks from E4: Attack Force" in overview_text(session, "battles")
    assert "loses an action" in " ".join(play(session, "gm battle E5 attacker losses 30 0"))
    assert (session.state.turn, armies(session, "blue")) == (3, "A1:1 A5:2 E5:1")
    assert refusal(session, "green H8 conquer I9") == "C20"


SIDES = ("blue", "red")
_ORDER = st.tuples(
    st.sampled_from(SIDES),
    st.sampled_from(
        ["move"] * 5 + ["troops"] * 3 + ["base", "defence", "road", "eavesdrop", *ACTIVE]
    ),
    st.integers(0, 5),
    st.integers(0, 5),
    st.integers(0, 4),
)


def some_order(session, side, verb, army, direction, number):
    hexes = [word[:2] for word in armies(session, side).split()] or ["A1"]
    at, grid = hexes[army % len(hexes)], session.state.board.grid
    near = grid.neighbours(grid.cell(at))
    to = grid.name(near[direction % len(near)])
    rest = {
        "move": f"{to} size {number}" if number else to,
        "eavesdrop": f"{SIDES[side == 'blue']} ap {number + 1}",
    }
    return f"{side} {at} {verb} {rest.get(verb, to if verb in ('road', *ACTIVE) else '')}"


def attempt(session, line):
    """An impossible order is refused with its rule, and changes nothing."""
    before = session.state, session.head
    try:
        session.order(line)
    except IllegalOrder as error:
        refused = error
    else:
        return
    assert (refused.rule[0], session.state, session.head) == ("C", *before)


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.lists(_ORDER, min_size=8, max_size=14), st.integers(0, 100)),
        min_size=3,
        max_size=5,
    )
)
def test_c6_c11_hold_through_any_orders(turns):
    session = campaign(
        {"blue": "A1:3 A2:1 B1:2 B2:3", "red": "C2:3 C3:4 B3:1 D3:2"},
        hqs={"red": "D3"},
        roads={"": "A1 B1 C2 C3 D3, A1 A2 A3 B3 C3, B1 B2"},
        grid={"columns": 4, "rows": 4},
        options={"passive_needs_base": False, "victory": "hexes", "turn_limit": 99},
    )
    for orders, losses in turns:
        number = session.state.turn
        for each in orders:
            attempt(session, some_order(session, *each))
            plan = TurnPlan(session.state, each[0])
            assert sum(step.price.ap for step in plan.steps) == 6 - plan.ap_left <= 6
        stepping(session).order("done gm")
        while session.state.turn == number:
            waiting = session.state.play
            if waiting.get("listening"):
                for each in orders:
                    attempt(session, some_order(session, *each))
                session.order("done gm")
            elif waiting.get("battles"):
                at = session.state.board.grid.name(tuple(waiting["battles"][0]["at"]))
                session.order(f"gm battle {at} roll losses {losses // 2} {losses}")
            else:
                for side in SIDES:
                    paid = sum(
                        a["paid"] for a in waiting["queue"] if a["order"]["args"]["side"] == side
                    )
                    assert 0 <= waiting["spare"].get(side, 0) <= 6 - paid
                session.order("gm next")
            validation.check_state(session.state)
            assert validation.warnings(session.state) == []
            for side in SIDES:
                sizes = [word[-1] for word in armies(session, side).split()]
                assert set(sizes) <= set("1234")
                assert sizes.count("4") <= 1
