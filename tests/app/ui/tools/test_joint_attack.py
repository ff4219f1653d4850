"""A wargame's combat in the window."""

from support.games.wargames import blue, red, wargame, where
from support.window.playing import pick, text_of


def test_attackers_are_clicked_out_and_the_result_is_answered_on_the_map(gm):
    table = {"columns": ["1:1", "2:1"], "rows": [["DR", "DE"]] * 6}
    gm.load(
        game := wargame(blue("a", "E4"), blue("b", "E5"), red("r", "F4"), result="-", combat=table)
    )
    gm.keys("F5")
    card = gm.ui.tools.move.joint_attack.card
    gm.hover("F4")
    assert "8 against 4 is 2:1" in text_of(card)
    gm.click("F4")
    gm.click("E5")
    assert "4 against 4 is 1:1" in text_of(card)
    assert "the defenders retreat 1 hex" in text_of(card)
    gm.push("Attack!", card)
    assert not card.isVisible()
    gm.hover("G4")
    assert "r retreats to G4" in gm.card
    gm.click("G4")
    gm.click("F4")
    assert [where(game, name) for name in "abr"] == ["F4", "E5", "G4"]


def test_a_game_that_only_advises_offers_a_move_out_of_reach(gm):
    gm.load(game := wargame(blue("a", "A1"), red("r", "J8"), options={"enforce": "advise"}))
    gm.keys("F5")
    gm.click("A1")
    gm.click("H2")
    pick(gm, "Move here all the same")
    assert where(game, "a") == "H2"
