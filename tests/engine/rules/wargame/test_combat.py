import pytest

from hexwright_engine.errors import FileError, IllegalOrder
from support.games.wargames import blue, red, wargame, where

ODDS = ["1:6", "1:5", "1:4", "1:3", "1:2", "1:1", "2:1", "3:1", "4:1", "5:1", "6:1"]
BACK = {"attack": 2, "defence": 2}
ATTACK = "blue attack F4 with a"


def table(columns, **more):
    return {"columns": columns, "rows": [["NE"] * len(columns)] * 6, **more}


def odds(game, *units):
    return game.rules.odds.odds(game.state, (5, 3), units)


@pytest.mark.parametrize(
    ("attack", "defence", "column"),
    [(16, 4, "4:1"), (15, 4, "3:1"), (7, 2, "3:1"), (2, 7, "1:4"), (4, 6, "1:2")],
)
def test_w11_rounding_favours_the_defender(attack, defence, column):
    game = wargame(
        blue("a", "E4", attack=attack), red("r", "F4", defence=defence), combat=table(ODDS)
    )
    assert odds(game, "a").column == column


def test_w11_a_fort_shifts_a_difference():
    combat = table(["−1", "0", "+1", "+2", "+4", "+6", "+8", "+10"], method="difference")
    keys = {"terrain_types": {"fort": {"shift": -3}}, "terrain": {"fort": ["F4"]}}
    sums = odds(
        wargame(blue("a", "E4", attack=15), red("r", "F4", defence=2), combat=combat, **keys)
    )
    assert (sums.reached, sums.column) == ("+10", "+4")


def test_w10_w11_a_hexside_scales_each_attacker_and_shifts_only_if_all_cross_it():
    keys = {
        "hexside_types": {"river": {"shift": -1, "attack_factor": 0.5}},
        "hexsides": {"river": [["E4", "F4"]]},
    }
    game = wargame(blue("a", "E4", attack=5), blue("b", "G4"), red("r", "F4"), **keys)
    assert (odds(game, "a").attack, odds(game, "a").shifts) == (2.5, (("river", -1),))
    assert (odds(game).attack, odds(game).shifts) == (6.5, ())


@pytest.mark.parametrize(
    ("combat", "cause"),
    [
        (table(["2:1", "1:1"]), "1:1 comes after 2:1"),
        ({"columns": ["1:1", "2:1"], "rows": [["NE", "NE"]] * 5 + [["NE"]]}, "Row 6"),
        (table(["1:1"], dice="2d6"), "11, not 6"),
    ],
)
def test_w12_a_bad_table_is_an_error_that_names_the_place(combat, cause):
    with pytest.raises(FileError, match=cause) as error:
        wargame(combat=combat)
    assert error.value.line


def test_w9_an_enemy_in_a_zone_must_be_attacked_and_only_once():
    game = wargame(
        blue("a", "E4"), blue("b", "G4"), red("r", "F4"), result="NE", options={"must_attack": True}
    )
    with pytest.raises(IllegalOrder, match="must be attacked: F4"):
        game.order("done blue")
    game.order(ATTACK)
    with pytest.raises(IllegalOrder, match="already been attacked"):
        game.order("blue attack F4 with b")
    game.order("done blue")


def test_w1_an_attacker_from_afar_suffers_no_result():
    game = wargame(blue("a", "E4"), blue("b", "F2", range=2), red("r", "F4"), result="AE")
    game.order(f"{ATTACK} b")
    assert (where(game, "a"), where(game, "b")) == ("eliminated", "F2")


def test_w12_an_exchange_takes_the_cheapest_loss_that_is_enough():
    units = blue("a", "E4", attack=8), blue("b", "G4", attack=3), blue("c", "F3", attack=1)
    game = wargame(*units, red("r", "F4", defence=3), result="EX")
    game.order(f"{ATTACK} b c")
    game.order("done blue")
    assert [where(game, name) for name in "abcr"] == ["E4", "eliminated", "F3", "eliminated"]


def test_w12_w13_w14_a_loss_a_retreat_and_an_advance():
    game = wargame(
        blue("a", "E4"),
        blue("b", "E5"),
        red("r", "F4", reduced=BACK),
        result="DRL",
        combat={"codes": {"DRL": "DL+DR"}},
    )
    game.order(f"{ATTACK} b")
    assert game.state.units["r"].values["flipped"]
    with pytest.raises(IllegalOrder, match="zone of control"):
        game.order("r retreat F3")
    game.order("r retreat G4", by="red")
    game.order("a advance")
    assert (where(game, "r"), where(game, "a")) == ("G4", "F4")
    with pytest.raises(IllegalOrder, match="cannot advance"):
        game.order("b advance")


def test_w13_a_surrounded_formation_is_eliminated():
    game = wargame(blue("a", "F3"), blue("b", "F5"), red("r", "F4"), result="DR")
    game.order(ATTACK)
    assert where(game, "r") == "eliminated"


def test_w13_the_victor_may_choose_and_a_present_side_keeps_its_choice():
    game = wargame(
        blue("a", "E4"), red("r", "F4"), result="DR2", options={"retreat_chosen_by": "victor"}
    )
    game.present = frozenset(["blue", "red"])
    game.order(ATTACK)
    with pytest.raises(IllegalOrder, match="waits"):
        game.order("done blue")
    with pytest.raises(IllegalOrder, match="another side"):
        game.order("r retreat G4 H4", by="red")
    game.order("r retreat G4 H4", by="blue")
    assert where(game, "r") == "H4"


def test_w19_only_the_gm_overrules_a_result():
    game = wargame(blue("a", "E4"), red("r", "F4"), result="NE")
    with pytest.raises(IllegalOrder, match="Only the GM"):
        game.order(f"{ATTACK} result DE", by="blue")
    game.order(f"{ATTACK} result DE")
    assert where(game, "r") == "eliminated"


def test_a_victor_is_not_offered_a_retreat_onto_a_full_stack_in_the_fog():
    options = {"retreat_chosen_by": "victor", "fog": True, "stacking": 2}
    full = red("s", "H4"), red("t", "H4")
    game = wargame(blue("a", "E4"), red("r", "F4"), *full, result="DR2", options=options)
    game.order("blue attack F4 with a")
    seen, true = (game.rules.decisions(game.view(who))[0].choices for who in ("blue", "gm"))
    assert {each.label for each in seen} == {each.label for each in true}
    assert "r retreats to H4" not in [each.label for each in seen]
    assert "r retreats to H3" in [each.label for each in seen]


def test_the_owner_chooses_the_retreat_of_a_stack_that_the_victor_does_not_know():
    options = {"retreat_chosen_by": "victor", "fog": True}
    game = wargame(blue("a", "D4", range=2), red("r", "F4"), result="DR", options=options)
    game.order("blue attack F4 with a")
    [question] = game.rules.decisions(game.view("red"))
    assert (question.who, len(question.choices)) == ("red", 4)
