"""Forms that take their cells and units from the map, and keep text that is refused."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from hexwright.ui.widgets.field_editors import FieldForm
from hexwright_engine.model.fields import Field
from support.games.air_battles import mission
from support.window.driver import LEFT, RIGHT

FIELDS = (
    Field("at", "Hex", "cell"),
    Field("route", "Route", "cells", []),
    Field("units", "Units", "units", []),
)


def show_form(gm):
    gm.load(mission())
    values = {}

    def change(key, value):
        values[key] = value
        form.display([values])

    form = FieldForm(FIELDS, gm.view_state, change)
    form.display([values])
    gm.show_panel(gm.docks.layers).box.addWidget(form)
    gm.settle()
    return form, values


def test_one_click_picks_a_cell_and_ends_the_picking(gm):
    form, values = show_form(gm)
    QTest.mouseClick(form.editors["at"].pick_button, LEFT)
    gm.click("C4")
    gm.click("D5")
    assert values == {"at": list(gm.cell("C4"))}
    assert gm.ui.tools.current is gm.ui.tools.select
    assert not form.editors["at"].pick_button.isChecked()


def test_a_route_is_clicked_in_order_and_its_last_cell_taken_back(gm):
    form, values = show_form(gm)
    QTest.mouseClick(form.editors["route"].pick_button, LEFT)
    for cell in ("C4", "F5", "H2", "H2"):
        gm.click(cell)
    gm.click("A1", RIGHT)
    gm.click("B2")
    assert values == {"route": [list(gm.cell("C4")), list(gm.cell("F5"))]}


def test_units_are_clicked_or_chosen_from_the_list_and_none_is_selected(gm):
    form, values = show_form(gm)
    editor = form.editors["units"]
    QTest.mouseClick(editor.pick_button, LEFT)
    for unit in ("P1", "P2", "P1"):
        gm.click(gm.place_of(unit))
    assert (values["units"], bool(gm.view_state.selection)) == (["P2"], False)
    editor.menu.aboutToShow.emit()
    next(a for a in editor.menu.actions() if a.text().endswith("(3)")).trigger()
    assert values["units"] == ["P2", "P3"]
    form.hide()
    assert gm.ui.tools.current is gm.ui.tools.select


def test_refused_text_stays_until_it_is_corrected_or_escaped(gm):
    form, values = show_form(gm)
    line = form.editors["route"].findChild(QLineEdit)
    gm.type_in(line, "C4 F5 ZZ99")
    gm.type_in(form.editors["at"], "B2")
    assert (line.text(), "route" in values) == ("C4 F5 ZZ99", False)
    assert "ZZ99" in line.toolTip()
    line.setFocus()
    gm.keys("Esc")
    assert (line.text(), line.toolTip()) == ("", "")


def test_a_click_on_done_leaves_the_keyboard_cursor_off(gm):
    form, _values = show_form(gm)
    QTest.mouseClick(form.editors["route"].pick_button, LEFT)
    gm.window.activateWindow()
    gm.click("C4")
    gm.push("Done")
    assert gm.window.focusWidget() is gm.canvas
    assert gm.canvas.keyboard_cursor.point is None
