"""The library of units, and editing types, stores, figures and goals in the workshop."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QTreeWidgetItemIterator

from hexwright import unit_libraries
from hexwright.ui.dialogs.type_editor.dialog import TypeEditorDialog
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.model.selection import Selection
from hexwright_engine.rules.skirmish.abilities import power_of
from hexwright_engine.rules.skirmish.own_abilities import OWN_ABILITIES
from hexwright_engine.ruleset import library_entries, registry, validation
from hexwright_engine.ruleset.edits import selection_edits, setup_edits
from hexwright_engine.ruleset.views import values_of
from hexwright_engine.session.session import Session
from support.games import skirmishes
from support.window.driver import LEFT

MAP, OWN, SHIPPED = "In this map", "My library", "Hexwright's library"


class Bench:
    """The open workshop, used with the mouse and the keys."""

    def __init__(self, gm, workshop):
        self.gm, self.workshop = gm, workshop

    @property
    def message(self):
        return self.workshop.message.text()

    def tab(self, title):
        bar = self.workshop.tabs.tabBar()
        [index] = [index for index in range(bar.count()) if bar.tabText(index) == title]
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())

    def shelf(self, title):
        items = (each.value() for each in QTreeWidgetItemIterator(self.workshop.current_tab.list))
        return {i.text(0): i for i in items if i.parent() and i.parent().text(0) == title}

    def pick(self, shelf, name):
        tree, item = self.workshop.current_tab.list, self.shelf(shelf)[name]
        tree.scrollToItem(item)
        QTest.mouseClick(tree.viewport(), LEFT, pos=tree.visualItemRect(item).center())

    def push(self, text):
        self.gm.push(text, self.workshop)

    def editor(self, key):
        return self.workshop.current_tab.form.editors[key]

    def set(self, key, text):
        self.gm.type_in(self.editor(key), text)

    def rename(self, name):
        self.gm.type_in(self.workshop.current_tab.name.editors["name"], name)


def in_workshop(gm):
    """Decorates what is done there, and does it at once."""

    def visit(work):
        def answer(workshop):
            work(Bench(gm, workshop))
            gm.push("Close", workshop)

        gm.expect(TypeEditorDialog, answer)
        gm.push("Workshop…", gm.show_panel(gm.docks.library))

    return visit


def start_blank(gm, rules="air"):
    gm.document.load(Session(setup_edits.new_map(rules)), None)
    gm.settle()


@pytest.fixture
def air(gm, examples):
    gm.open(examples / "air-turn.toml")
    return gm


def value(gm, unit, key):
    return values_of(gm.state, gm.state.units[unit])[key]


# The shipped library


def test_the_library_has_every_type_of_store_and_every_guidance():
    shipped, table = unit_libraries.shipped_library(), registry.tables("air")["stores"]
    kinds = [each.kind for each in shipped.types.values()]
    assert kinds.count("aircraft") >= 12
    assert kinds.count("aa") + kinds.count("ground") >= 8
    assert len(shipped.tables["stores"]) >= 12
    for field in (field for field in table.fields if field.choices):
        given = {store.get(field.key) for store in shipped.tables["stores"].values()}
        assert given >= field.choices.keys()


def test_every_shipped_type_can_be_placed_as_it_is_even_for_a_bot():
    state = setup_edits.new_map("air")
    for entry in library_entries.entries_of(unit_libraries.shipped_library()):
        validation.check_state(selection_edits.paste(state, entry.clip, (0, 0), "red").state)


# Types


def test_a_shipped_type_is_changed_only_in_the_map(gm):
    start_blank(gm)

    @in_workshop(gm)
    def _work(bench):
        bench.pick(SHIPPED, "Stoat")
        assert "Game values" in bench.workshop.current_tab.note.text()
        assert not bench.editor("radar").isEnabled()
        bench.push("Take into the map")
        bench.set("radar", 9)

    gm.take_from_library("Stoat", "red")
    gm.click("C3")
    assert value(gm, "S1", "radar") == 9
    assert unit_libraries.shipped_library().types["Stoat"].values["radar"] == 4


def test_a_type_has_no_values_that_only_a_unit_can_have(air):
    @in_workshop(air)
    def _work(bench):
        keys = bench.workshop.current_tab.form.editors.keys()
        assert {"luck", "speeds", "ew", "electronics", "stores"} <= keys
        assert not keys & {"facing", "health", "stalled", "destroyed", "used"}


def test_a_type_is_made_copied_and_removed_and_its_name_stays_text(gm, tmp_path):
    start_blank(gm)
    name = "<b>Flak</b> & co"

    @in_workshop(gm)
    def _work(bench):
        bench.tab("AA")
        bench.push("New")
        bench.rename(name)
        QTest.keyClick(bench.editor("gun").focusProxy(), Qt.Key.Key_Space)
        bench.set("shots", 5)
        bench.push("Copy")
        assert list(bench.shelf(MAP)) == [name, f"{name}-copy"]
        bench.pick(MAP, name)
        bench.push("Remove")

    [(left, made)] = gm.state.types.items()
    assert (left, made.kind, made.values["shots"]) == (f"{name}-copy", "aa", 5)
    assert made.values["gun"]
    save_game(gm.editor.session, tmp_path / "flak.toml")
    assert open_game(tmp_path / "flak.toml").state.types == gm.state.types


def test_a_type_in_use_is_renamed_with_its_units_and_not_removed_or_broken(air):
    old, before = air.state.units["M2"].type, air.state

    @in_workshop(air)
    def _work(bench):
        bench.pick(MAP, old)
        bench.push("Remove")
        assert "is of this type" in bench.message
        bench.set("ceiling", 1)
        assert "above its ceiling" in bench.message
        assert bench.editor("ceiling").focusProxy().value() == value(air, "M2", "ceiling")
        bench.rename(air.state.units["Z1"].type)
        assert "already used" in bench.message
        assert air.state == before
        bench.rename("Bandit")
        assert bench.message == ""

    assert air.state.units["M2"].type == "Bandit"
    air.keys("Ctrl+Z")
    assert air.state == before


# Tables


def test_a_store_is_renamed_wherever_it_hangs_and_not_removed_from_there(air):
    @in_workshop(air)
    def _work(bench):
        bench.tab("Stores")
        bench.pick(MAP, "ir")
        bench.push("Remove")
        assert "still has “ir”" in bench.message
        bench.rename("viper")
        bench.set("damage", 7)

    assert value(air, "P1", "stores") == {"viper": 2}
    assert air.state.tables["stores"]["viper"]["damage"] == 7


def test_a_standard_figure_is_changed_and_reset(air):
    @in_workshop(air)
    def _work(bench):
        bench.tab("Aerobatics")
        bench.pick(MAP, "Cobra")
        bench.set("difficulty", 4)
        assert registry.tables("air")["figures"].entry(air.state, "cobra")["difficulty"] == 4
        bench.push("Reset")
        assert "Cobra" in bench.shelf(MAP)

    assert "figures" not in air.state.tables


@pytest.mark.parametrize("rules", registry.rule_sets())
def test_every_open_list_of_every_rule_set_takes_a_new_entry(gm, rules):
    start_blank(gm, rules)

    @in_workshop(gm)
    def _work(bench):
        tabs = bench.workshop.tabs
        for index in range(tabs.count()):
            bench.tab(tabs.tabText(index))
            bench.push("New")
            assert bench.message == ""
        closed = rules == "skirmish"  # Its powers are a fixed set.
        assert gm.editor.session.head == tabs.count() - closed


# The user's library


def test_a_kept_type_comes_to_another_map_with_its_stores_until_it_is_removed(gm):
    start_blank(gm)

    @in_workshop(gm)
    def _keep(bench):
        bench.pick(SHIPPED, "Skua")
        bench.push("Copy")
        bench.rename("Petrel")
        bench.tab("Stores")
        bench.pick(MAP, "ship killer")
        bench.rename("torpedo")
        bench.tab("Aircraft")
        bench.push("Keep in my library")

    start_blank(gm)
    gm.take_from_library("Petrel", "blue")
    gm.click("C3")
    assert value(gm, "P1", "stores") == {"torpedo": 2}

    @in_workshop(gm)
    def _remove(bench):
        bench.pick(OWN, "Petrel")
        gm.expect_message("Remove")
        bench.push("Remove")
        assert bench.shelf(OWN) == {}

    assert unit_libraries.user_library().types == {}
    assert "Petrel" in gm.state.types


def test_a_damaged_library_is_reported_and_never_saved_over(air):
    unit_libraries.user_library_path().write_text("format = ", "utf-8")

    @in_workshop(air)
    def _work(bench):
        bench.push("Keep in my library")
        assert "library.toml" in bench.message

    assert unit_libraries.user_library_path().read_text("utf-8") == "format = "
    assert air.docks.library.list.findItems("Kestrel", Qt.MatchFlag.MatchExactly)


# Skirmish cards


@pytest.fixture
def skirmish(gm, examples):
    gm.open(examples / "skirmish-cover.toml")
    return gm


def ticks(editor):
    boxes = editor.findChildren(QCheckBox)
    return {box.text(): box.checkState() for box in boxes if box.isChecked()}


def test_a_card_from_the_library_is_changed_and_placed(gm):
    start_blank(gm, "skirmish")

    @in_workshop(gm)
    def _work(bench):
        bench.pick(SHIPPED, "Lantern envoy")
        assert bench.shelf(SHIPPED)["Lantern envoy"].text(1) == "Diplomat, Force Alter"
        bench.push("Take into the map")
        bench.set("defence", 19)
        bench.push("Diplomat")
        bench.push("Evade")
        assert list(ticks(bench.editor("abilities"))) == ["Evade", "Force Alter"]

    gm.take_from_library("Lantern envoy", "blue")
    gm.click("C3")
    [unit] = gm.state.units
    assert value(gm, unit, "abilities") == ["force-alter", "evade"]
    assert (value(gm, unit, "defence"), value(gm, unit, "health")) == (19, 30)


def test_a_new_card_is_made_with_the_keys_and_kept(skirmish):
    @in_workshop(skirmish)
    def _work(bench):
        bench.push("New")
        bench.rename("sneak")
        bench.workshop.current_tab.form.focus_field("abilities")
        for key in ("Space", "Tab", "Space"):
            QTest.keySequence(bench.workshop.focusWidget(), key)
        bench.push("Keep in my library")

    assert unit_libraries.user_library().types["sneak"].values == {
        "abilities": ["stealth", "accurate-shot"]
    }


def test_a_shipped_character_is_placed_and_given_an_ability_of_its_own(skirmish):
    gm, before = skirmish, set(skirmish.state.units)
    gm.take_from_library("Tithe wisp", "red")
    gm.click("H8")
    [unit] = set(gm.state.units) - before
    editor = gm.show_panel(gm.docks.inspector).form.editors["abilities"]
    gm.settle()
    gm.push("Evade", editor)
    assert value(gm, unit, "abilities") == ["invisible", "melee", "evade"]
    assert gm.state.types["tithe-wisp"].values["abilities"] == ["invisible", "melee"]
    gm.keys("Ctrl+Z")
    assert list(ticks(editor)) == ["Invisible", "Melee"]


def test_ticking_an_ability_for_several_leaves_each_its_others(skirmish):
    gm = skirmish
    gm.view_state.select(Selection.of("captain", "d4"))
    editor = gm.show_panel(gm.docks.inspector).form.editors["abilities"]
    gm.settle()
    assert ticks(editor) == {"Double Attack": Qt.CheckState.PartiallyChecked}
    gm.push("Stealth", editor)
    assert value(gm, "captain", "abilities") == ["double-attack", "stealth"]
    assert value(gm, "d4", "abilities") == ["stealth"]
    gm.push("Double Attack", editor)
    assert value(gm, "d4", "abilities") == ["stealth", "double-attack"]
    gm.push("Double Attack", editor)
    assert ticks(editor) == {"Stealth": Qt.CheckState.Checked}


def test_a_powers_numbers_are_changed_and_reset_but_no_power_is_added(skirmish):
    @in_workshop(skirmish)
    def _work(bench):
        bench.tab("Abilities' numbers")
        bench.pick(MAP, "Force Burst")
        bench.set("damage", 30)
        burst = power_of(skirmish.state, "force-burst")
        assert (burst.damage, burst.range) == (30, 6)
        assert not bench.workshop.current_tab.add.isEnabled()
        assert not bench.workshop.current_tab.copy.isEnabled()
        bench.push("Reset")

    assert power_of(skirmish.state, "force-burst").damage == 10


def test_every_tab_opens_when_abilities_have_come_under_other_rules(gm):
    chief = {**skirmishes.blue("chief", "B4"), "own_abilities": ["Inspiring"]}
    game = skirmishes.skirmish(chief, format=2, abilities={"Inspiring": {"attack": 2}})
    gm.load(Session(setup_edits.set_settings(game.state, "", "free", {}).state))

    @in_workshop(gm)
    def _work(bench):
        tabs = bench.workshop.tabs
        titles = [tabs.tabText(index) for index in range(tabs.count())]
        for title in titles:
            bench.tab(title)
        assert OWN_ABILITIES.label not in titles
