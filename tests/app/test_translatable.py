"""Everything that the window says can be translated."""

import ast
import gettext
import re
from functools import cache
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.mofile import write_mo
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QLineEdit,
    QTabBar,
    QWidget,
)

import hexwright
import hexwright_engine
import hexwright_maps
from hexwright import language
from hexwright.rule_book import read_rules
from hexwright.unit_libraries import shipped_library
from hexwright_engine.model.selection import Selection
from hexwright_engine.ruleset import registry
from hexwright_engine.text import _, set_catalogue

SOURCES = [
    path
    for package in (hexwright, hexwright_engine)
    for path in Path(package.__file__).parent.rglob("*.py")
]


@cache
def extracted():
    keywords = {**DEFAULT_KEYWORDS, "N_": None}
    found = (each[1] for path in SOURCES for each in extract_from_file("python", path, keywords))
    return {
        text for message in found for text in ([message] if isinstance(message, str) else message)
    }


@cache
def parsed(path):
    return ast.parse(path.read_text("utf-8"))


class Brackets(gettext.NullTranslations):
    """Knows just the messages that Babel finds, as a real catalogue would."""

    def gettext(self, message):
        return f"⟦{message}⟧" if message in extracted() else message

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def texts_of(widget):
    if widget.objectName().startswith(("qt_dockwidget", "Scroll")):
        return  # Qt's own buttons, which it translates itself.
    yield from (widget.toolTip(), widget.accessibleName())
    if widget.isWindow():
        yield widget.windowTitle()
    match widget:
        case QAbstractButton() if isinstance(box := widget.parent(), QDialogButtonBox):
            if not box.standardButton(widget):  # Qt translates its own.
                yield widget.text()
        case QAbstractButton() | QLabel():
            yield widget.text()
        case QLineEdit():
            yield widget.placeholderText()
        case QAbstractSpinBox():
            yield widget.specialValueText()
        case QComboBox():
            yield from map(widget.itemText, range(widget.count()))
        case QTabBar():
            yield from map(widget.tabText, range(widget.count()))


def untranslated(root, state):
    """The words outside any brackets, less the game's own names and the names of keys."""
    texts = {text for each in (root, *root.findChildren(QWidget)) for text in texts_of(each)}
    texts |= {text for each in root.findChildren(QAction) for text in (each.text(), each.toolTip())}
    names = [state.title, *state.types, *state.units, *(player.name for player in state.players)]
    names += [name for side in state.sides for name in (side.id, side.title)]
    names += language.NAMES.values()
    names += (name for name, each in shipped_library().types.items() if each.kind != "character")
    names += [name for table in state.tables.values() for name in table]
    names += [unit.values.get("benefit", "") for unit in state.units.values()]
    allowed = {word for name in names for word in re.findall(r"\w+", name)} | {"Ctrl", "Shift"}
    found = set()
    for text in texts:
        rest = re.sub(r"<[^>]*>", "", text)
        while (shorter := re.sub(r"⟦[^⟦⟧]*⟧", "", rest)) != rest:
            rest = shorter
        if set(re.findall(r"\b[A-Za-z][a-z]+\b", rest)) - allowed:
            found.add(text)
    return found


@pytest.mark.parametrize("example", ["air-turn", "campaign-supply", "skirmish-cover"])
def test_every_text_in_the_window_is_translated(start_window, examples, example, monkeypatch):
    set_catalogue(Brackets())
    monkeypatch.setattr(hexwright_maps, "scenarios", list)  # Their titles are data.
    gm, found = start_window(), set()
    gm.open(examples / f"{example}.toml")

    def look(root=gm.window):
        found.update(untranslated(root, gm.state))

    gm.keys("Ctrl+L")
    for panel in gm.panels:
        gm.show_panel(panel)
    gm.show_panel(gm.docks.inspector)
    for unit in {unit.kind: unit for unit in gm.state.units.values()}.values():
        gm.view_state.select(Selection.of(unit.id))
        look()
    for action in gm.ui.tools.actions.values():
        action.trigger()
        look()
    for keys in ("Ctrl+E", "Ctrl+,", "Ctrl+G", "Ctrl+P"):
        gm.expect(QDialog, lambda dialog: (look(dialog), dialog.reject()))
        gm.keys(keys)
    gm.keys("F5")
    for panel in gm.panels:
        gm.show_panel(panel)
    look()
    gm.choose(gm.ui.top_bar.seats.seating, "⟦Hotseat, with a GM⟧")
    for tool in gm.docks.history.list.actions():
        gm.expect(QDialog, lambda dialog: (look(dialog), dialog.reject()))
        tool.trigger()
    gm.keys("F6")
    look()
    assert gm.window.menuBar().actions()[0].text() == "⟦&File⟧"
    # The rules' titles are translated in the reference's own files.
    assert found - {rule.title for rule in read_rules().values()} == set()


def test_the_rule_sets_name_everything_in_messages_that_babel_finds():
    fields = [field for kind in registry.kinds().values() for field in kind.fields]
    fields += [field for rules in registry.rule_sets().values() for field in rules.options]
    texts = {each.name for each in (*registry.kinds().values(), *registry.rule_sets().values())}
    for field in fields:
        texts |= {field.label, field.heading, *field.choices.values()}
    assert texts - extracted() <= {""}


def test_no_message_is_put_together_before_it_is_translated():
    def built(node):
        return isinstance(node, ast.JoinedStr | ast.BinOp) or (
            isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "format"
        )

    faults = [
        f"{path}:{node.lineno}"
        for path in SOURCES
        for node in ast.walk(parsed(path))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("_", "N_", "ngettext")
        and any(map(built, node.args[:2]))
    ]
    assert faults == []


def test_nothing_is_translated_while_a_module_is_imported():
    def run_at_once(node):
        yield node
        lazy = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        for child in [node.args] if lazy else ast.iter_child_nodes(node):
            yield from run_at_once(child)

    faults = [
        f"{path}:{node.lineno}"
        for path in SOURCES
        for node in run_at_once(parsed(path))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext")
    ]
    assert faults == []


def test_a_catalogue_is_found_by_its_language(tmp_path, monkeypatch):
    catalogue = Catalog("ru")
    catalogue.add("Untitled", "Без названия")
    folder = tmp_path / "ru" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    with (folder / "hexwright.mo").open("wb") as file:
        write_mo(file, catalogue)
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    # The cache would otherwise hand this catalogue to later tests, or the real one to this.
    monkeypatch.setattr(language, "catalogue", language.catalogue.__wrapped__)

    language.set_language(language.first_supported(["de-DE", "ru-Cyrl-RU", "en"]))
    assert _("Untitled") == "Без названия"
    language.set_language(language.first_supported(["en-GB", "ru"]))
    assert _("Untitled") == "Untitled"
    monkeypatch.setenv("LANGUAGE", "ru")
    language.use_system_language()
    assert _("Untitled") == "Без названия"
