"""Making abilities from a character's card, and playing with them."""

import pytest
from PySide6.QtWidgets import QToolButton

from hexwright.ui.dialogs.ability import AbilityDialog
from hexwright.ui.widgets.order_choices import ChoiceDialog
from hexwright_engine.rules.skirmish.turn_state import TurnState
from support.games.skirmishes import blue, red, skirmish

UNITS = blue("chief", "B4", "force-burst"), blue("hero", "B2"), red("foe", "H2")
INSPIRING = {"affects": "allies", "where": "within", "within": 6, "when": "always", "attack": 2}


def card(gm, square):
    gm.click(square)
    return gm.show_panel(gm.docks.inspector).form.editors


def push_icon(gm, editor):
    [button] = [each for each in editor.findChildren(QToolButton) if each.isVisible()]
    gm.push(button.text(), button.parent())


@pytest.fixture
def inspired(gm):
    chief = {**UNITS[0], "own_abilities": ["Inspiring"]}
    gm.load(skirmish(chief, *UNITS[1:], format=2, abilities={"Inspiring": INSPIRING}))
    return gm


def test_a_new_ability_goes_to_the_selected_character_and_shows_in_the_sum(gm):
    def fill_in(dialog):
        gm.push("Save", dialog)
        assert dialog.problem.text() == "Give the ability a name."
        gm.type_in(dialog.name, "Inspiring")
        assert dialog.problem.text() == "Tick at least one thing that it does."
        gm.push("Attack", dialog)
        assert dialog.sentence.text() == "Allies within 6: +2 attack"
        assert dialog.reach.text() == "Held by chief. As they stand, it reaches hero."
        gm.push("Save", dialog)

    gm.load(skirmish(*UNITS))
    card(gm, "B4")
    gm.expect(AbilityDialog, fill_in)
    gm.push("New ability…")
    assert gm.state.tables["abilities"] == {"Inspiring": INSPIRING}
    gm.click("B2")
    gm.hover("H2")
    assert "d20 + 5 + 2 (Inspiring) against 15 hits 65%" in gm.card
    gm.keys("Ctrl+Z")
    assert (gm.state.tables, gm.state.units["chief"].values.get("own_abilities")) == ({}, None)


def test_a_change_renames_it_on_the_cards_and_keeps_only_what_applies(inspired):
    def change(dialog):
        gm.type_in(dialog.name, "<b>Aim", enter=False)
        gm.push("Speed", dialog)
        gm.choose(dialog.targets.editors["affects"], "Itself")
        gm.choose(dialog.targets.editors["when"], "Against a wounded enemy")
        assert not dialog.targets.editors["within"].isVisible()
        gm.type_in(dialog.effects["attack"][1], 4, enter=False)
        gm.push("Save", dialog)

    gm = inspired
    editor = card(gm, "B4")["own_abilities"]
    gm.expect(AbilityDialog, change)
    push_icon(gm, editor)
    aim = {"affects": "self", "when": "against-wounded", "attack": 4}
    assert gm.state.tables["abilities"] == {"<b>Aim": aim}
    assert gm.state.units["chief"].values["own_abilities"] == ["<b>Aim"]


def test_it_is_ticked_on_another_card_and_removed_from_all(inspired):
    gm = inspired
    editor = card(gm, "B2")["own_abilities"]
    gm.push("Inspiring", editor)
    assert gm.state.units["hero"].values["own_abilities"] == ["Inspiring"]
    gm.expect(AbilityDialog, lambda dialog: gm.push("Remove", dialog))
    push_icon(gm, editor)
    assert not gm.state.tables
    assert not any(unit.values.get("own_abilities") for unit in gm.state.units.values())


def test_a_card_gets_its_own_numbers_starting_from_the_maps(gm):
    gm.load(skirmish(*UNITS, powers={"force-burst": {"range": 3}}))
    editor = card(gm, "B4")["powers"]
    gm.choose(editor.add, "Force Burst")
    gm.type_in(editor.spins["force-burst", "damage"], 25)
    own = {"force-burst": {"cost": 1, "range": 3, "damage": 25}}
    assert gm.state.units["chief"].values["powers"] == own
    push_icon(gm, editor)
    assert not gm.state.units["chief"].values["powers"]


def test_with_no_gm_a_player_adds_a_modifier(gm):
    def fill_in(dialog):
        gm.type_in(dialog.form.editors["modifier"], -4, enter=False)
        gm.type_in(dialog.form.editors["reason"], "smoke", enter=False)
        gm.push("OK", dialog)

    gm.load(skirmish(*UNITS, seating="no-gm"))
    if not gm.view_state.playing:
        gm.keys("F5")
    gm.click("B2")
    gm.expect(ChoiceDialog, fill_in)
    gm.push("Modifier…")
    gm.hover("H2")
    assert (gm.view_state.view.viewer, "− 4 (smoke) against 15 hits 35%" in gm.card) == (
        "blue",
        True,
    )


def test_the_winner_of_the_roll_lets_the_other_side_start(gm):
    gm.load(skirmish(*UNITS))
    gm.keys("F5")
    gm.give("blue initiative roll 12 3")
    gm.push("Let Red start")
    assert TurnState.of(gm.state).side == "red"
