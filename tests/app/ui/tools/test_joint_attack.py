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


def test_the_card_sums_one_result_however_spelt_and_covers_no_counter(gm):
    table = {"columns": ["1:1", "2:1"], "rows": [["DR", "DE"], ["DR", "de"]] * 3}
    others = red("s", "G4"), red("t", "H4"), red("u", "C4")
    units = blue("a", "E4", attack=28), red("r", "F4"), *others
    gm.load(wargame(*units, result="-", combat=table))
    gm.keys("F5")
    gm.click("F4")
    card = gm.ui.tools.move.joint_attack.card
    assert "28 against 4 is beyond the last column, 2:1" in text_of(card)
    assert "100%" in text_of(card)
    assert not any(map(card.geometry().contains, card.parentWidget().unit_positions()))


def test_the_owner_is_asked_for_a_loss_and_takes_it_by_a_click(gm):
    attackers = blue("a", "E4"), blue("b", "E5")
    gm.load(game := wargame(*attackers, red("r", "F4"), result="AL"))
    gm.keys("F5")
    gm.click("F4")
    gm.keys("Return")
    prompt = gm.ui.turn_strip.prompt
    assert prompt.sentence.startswith("Blue: Choose who loses a step.")
    assert "Rule&nbsp;W12" in prompt.text()
    gm.click("E5")
    assert [where(game, name) for name in "ab"] == ["E4", "eliminated"]


def test_a_moving_unit_is_not_told_that_it_cannot_attack(gm):
    gm.load(wargame(blue("a", "A1"), red("r", "J8")))
    gm.keys("F5")
    gm.click("A1")
    panel = gm.show_panel(gm.docks.orders)
    assert "Movement" in text_of(panel)
    assert "No attack is possible" not in text_of(panel)
