"""The rule reference: what it covers, and looking things up in it."""

import gettext
import re
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTreeWidgetItemIterator, QWidget

import hexwright
import hexwright_engine
from hexwright.rule_book import read_rules
from hexwright.ui.dialogs.rule_reference import RuleReference
from hexwright_engine.ruleset import registry
from hexwright_engine.text import set_catalogue
from support.paths import CHECKOUT
from support.window.driver import LEFT


@pytest.fixture
def open_reference(qtbot, dressed):
    owner = QWidget()
    qtbot.addWidget(owner)

    def opened(number=""):
        reference = RuleReference(owner)
        reference.show_rule(number)
        qtbot.waitExposed(reference)
        return reference

    return opened


def heading(reference):
    return " ".join(reference.text.toPlainText().split("\n")[0].split())


def listed(reference):
    items = (each.value() for each in QTreeWidgetItemIterator(reference.contents))
    return [item.text(0) for item in items if item.parent()]


def click_link(reference, number):
    cursor = reference.text.document().find(number)
    cursor.setPosition(cursor.selectionStart())
    spot = reference.text.cursorRect(cursor).center() + QPoint(4, 0)
    QTest.mouseClick(reference.text.viewport(), LEFT, pos=spot)


def test_it_has_every_rule_that_is_quoted():
    # A number in double quotes is a rule, unless the quotes are part of a cell given as an example.
    quoted = {
        number
        for package in (hexwright, hexwright_engine)
        for path in Path(package.__file__).parent.rglob("*.py")
        for number in re.findall(r"""(?<!')"([ACS][0-9]{1,2})\"""", path.read_text("utf-8"))
    }
    assert {"A8", "A35", "C13", "S2"} <= quoted
    air, campaign = {f"A{n}" for n in range(1, 36)}, {f"C{n}" for n in range(1, 27)}
    assert quoted | air | campaign <= read_rules().keys()


def test_every_rule_that_it_mentions_is_in_it():
    rules = read_rules()
    text = " ".join(part for rule in rules.values() for part in (*rule.paragraphs, *rule.rulings))
    assert set(re.findall(r"\b[ACS][0-9]+\b", text)) <= rules.keys()


def test_every_option_of_air_combat_is_under_its_rule_and_in_the_manual():
    options = {option.key for option in registry.rule_sets()["air"].options}
    assert options <= {option.key for rule in read_rules().values() for option in rule.options}
    manual = (CHECKOUT / "docs/reference/game-keys.md").read_text("utf-8")
    assert [key for key in options if f"`{key}`" not in manual] == []


def test_every_option_of_the_campaign_is_under_its_rule():
    options = {option.key for option in registry.rule_sets()["campaign"].options}
    rules = [rule for rule in read_rules().values() if rule.game == "Campaign"]
    assert options == {option.key for rule in rules for option in rule.options}


def test_it_opens_at_a_rule_with_its_options_and_blocks_nothing(open_reference):
    reference = open_reference("A18")
    assert heading(reference) == "A18 The forward sector"
    assert "120 by default (sector)" in reference.text.toPlainText()
    assert not reference.isModal()
    reference.close()
    reference.show_rule()
    assert reference.isVisible()
    assert heading(reference) == "A18 The forward sector"


def test_a_number_is_a_link_and_back_returns(open_reference):
    reference = open_reference("A20")
    assert not reference.back.isEnabled()
    click_link(reference, "A30")
    assert heading(reference) == "A30 Shaking off a missile"
    assert reference.contents.currentItem().text(0) == "A30"
    QTest.mouseClick(reference.back, LEFT)
    assert heading(reference) == "A20 Air missiles"


@pytest.mark.parametrize(
    ("words", "opens"), [("a29", "A29"), ("STALLS", "A15"), ("cobra gun", "A14"), ("slant", "A28")]
)
def test_searching_narrows_the_list_and_opens_the_best(open_reference, words, opens):
    reference = open_reference()
    QTest.keyClicks(reference.search, words)
    QTest.keyClick(reference.search, Qt.Key.Key_Return)
    assert reference.isVisible()
    assert heading(reference).split()[0] == opens
    assert "A3" not in listed(reference)


def test_the_list_is_walked_with_the_keys(open_reference):
    reference = open_reference("A7")
    QTest.keyClick(reference.contents, Qt.Key.Key_Down)
    assert heading(reference) == "A8 Turning"


def test_a_rule_that_is_asked_for_ends_a_search_that_found_nothing(open_reference):
    reference = open_reference("Z99")
    assert (listed(reference), heading(reference)) == ([], "No rule matches.")
    reference.show_rule("S2")
    assert (reference.search.text(), heading(reference)) == ("", "S2 Line of sight")


def test_a_translation_is_plain_text_and_need_not_be_whole(open_reference, tmp_path):
    class Russian(gettext.NullTranslations):
        def gettext(self, message):
            return str(tmp_path) if message == "reference/en" else message

    (tmp_path / "air.toml").write_text(
        'title = "Воздушный бой"\n[rules.A8]\ntitle = "Поворот"\ntext = "<b>См.</b> A11"', "utf-8"
    )
    set_catalogue(Russian())
    try:
        reference = open_reference("A8")
    finally:
        set_catalogue(gettext.NullTranslations())
    assert "<b>См.</b> A11" in reference.text.toPlainText()
    click_link(reference, "A11")
    assert heading(reference) == "A11 Supersonic flight"
