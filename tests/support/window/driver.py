"""Uses the window as a person does: with the mouse and the keys."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
)

from hexwright_engine.text import _

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


class Picture:
    """A widget's pixels, once its layout and the map in it have come to rest."""

    def __init__(self, widget, canvas=None):
        for _depth in range(4):  # A layout asks for its parent's with another event.
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if canvas:
            canvas.map_scene.animator.skip()
            canvas.grab()
            while not canvas.map_scene.tiles.complete:
                canvas.grab()
        self.image = widget.grab().toImage()

    def __eq__(self, other):
        """Qt's outlines of letters vary by a hair, with whatever it has drawn before."""
        if self.image.size() != other.image.size():
            return False
        one, two = (np.frombuffer(each.image.constBits(), np.uint8) for each in (self, other))
        return bool((np.maximum(one, two) - np.minimum(one, two)).max() <= 24)


def _caption(button):
    return button.text().replace("&", "").replace("\n", " ")


def _asks_about_aircraft(dialog):
    question = _("No order yet for {units}.").partition("{")[0]
    return isinstance(dialog, QMessageBox) and dialog.text().startswith(question)


class Driver:
    hands_in_anyway = True
    """Whether to agree, with no answer expected, to hand in while an aircraft has no order."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.document, self.ui = window.document, window.ensure_map_ui()
        self.editor, self.view_state = self.document.editor, self.document.view_state
        self.storage = self.document.storage
        self.canvas, self.docks = self.ui.canvas, self.ui.panels
        self._answers, self._failures, self._answering = [], [], set()
        self._watch = QTimer(window, interval=5)
        self._watch.timeout.connect(self._look_for_dialog)
        self._watch.start()

    @property
    def state(self):
        return self.editor.state

    @property
    def notice(self):
        return self.canvas.notice.sentence if self.canvas.notice.isVisible() else ""

    @property
    def card(self):
        return self.canvas.card.text() if self.canvas.card.isVisible() else ""

    def cell(self, label):
        return self.state.board.grid.cell(label)

    def place_of(self, unit):
        return self.state.board.grid.name(self.state.units[unit].at)

    # The mouse. A place is a cell's label, or a point in grid space.

    def pixel(self, place):
        point = self.state.board.grid.centre(self.cell(place)) if isinstance(place, str) else place
        return self.canvas.frame.point(point).toPoint()

    def beside(self, label, facing):
        """Most of the way from a cell to its neighbour: where that facing is picked."""
        grid = self.state.board.grid
        (x0, y0) = grid.centre(self.cell(label))
        (x1, y1) = grid.centre(grid.ahead(self.cell(label), facing))
        return x0 + 0.8 * (x1 - x0), y0 + 0.8 * (y1 - y0)

    def _in_window(self, place):
        return self.canvas.viewport().mapTo(self.window, self.pixel(place))

    def hover(self, place):
        for slip in (QPoint(1, 0), QPoint()):
            QTest.mouseMove(self.window.windowHandle(), self._in_window(place) + slip)
        self.canvas.viewport().repaint()

    def click(self, place, button=LEFT, modifier=PLAIN):
        self.hover(place)
        QTest.mouseClick(self.window.windowHandle(), button, modifier, self._in_window(place))
        self.settle()

    def drag(self, *places, button=LEFT, modifier=PLAIN):
        handle = self.window.windowHandle()
        self.hover(places[0])
        QTest.mousePress(handle, button, modifier, self._in_window(places[0]))
        for place in places[1:]:
            self.hover(place)
        QTest.mouseRelease(handle, button, modifier, self._in_window(places[-1]))
        self.settle()

    def push(self, text, within=None):
        """Click the one visible button that says this."""
        buttons = (within or self.window).findChildren(QAbstractButton)
        [button] = [b for b in buttons if b.isVisible() and _caption(b) == text]
        QTest.mouseClick(button, LEFT, pos=QPoint(10, button.height() // 2))
        self.settle()

    @property
    def panels(self):
        """Those that have a tab just now."""
        tabs = self.docks.tabs
        return [panel for panel in tabs if tabs[panel].isTabVisible(tabs[panel].indexOf(panel))]

    def show_panel(self, panel):
        if panel is self.docks.layers:
            self.keys("Ctrl+L")
        tabs = self.docks.tabs[panel]
        QTest.mouseClick(
            tabs.tabBar(), LEFT, pos=tabs.tabBar().tabRect(tabs.indexOf(panel)).center()
        )
        assert panel.isVisible()
        return panel

    # The keys

    def keys(self, *chords):
        for chord in chords:
            QTest.keySequence(QApplication.focusWidget() or self.window, chord)
            self.settle()

    def type_in(self, widget, text, *, enter=True):
        """Replace what a line or a number box holds."""
        widget = widget.focusProxy() or widget
        widget.setFocus()
        QTest.keySequence(widget, "Ctrl+A")
        QTest.keyClick(widget, Qt.Key.Key_Delete)
        for letter in str(text):
            QTest.sendKeyEvent(QTest.KeyAction.Click, widget, Qt.Key.Key_unknown, letter, PLAIN)
        if enter:
            QTest.keyClick(widget, Qt.Key.Key_Return)
        self.settle()

    def choose(self, box, text):
        """Walk a drop-down list with the arrow keys."""
        box = box.focusProxy() or box
        wanted = box.findText(text)
        assert wanted >= 0, [box.itemText(index) for index in range(box.count())]
        box.showPopup()
        QTest.keyClick(box.view(), Qt.Key.Key_Home)
        for _step in range(wanted):
            if box.view().currentIndex().row() < wanted:  # The key passes over headings.
                QTest.keyClick(box.view(), Qt.Key.Key_Down)
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def pick(self, menu, *path):
        """Click through a menu of the menu bar, by its entries' words."""
        holder = self.window.menuBar()
        for text in (menu, *path):
            [action] = [a for a in holder.actions() if a.text().replace("&", "") == text]
            QTest.mouseClick(holder, LEFT, pos=holder.actionGeometry(action).center())
            # Not `action.menu()`: PySide 6.8 then drops the menu along with the action's wrapper.
            menus = self.window.findChildren(QMenu)
            holder = next((each for each in menus if each.menuAction() is action), None)
            if holder and not holder.isVisible():
                self.qtbot.waitUntil(holder.isVisible)
        self.settle()

    def choose_seat(self, name):
        """At the curtain."""
        curtain = self.ui.curtain
        self.push(
            curtain.sit_button.text() if curtain.sit_button.text().endswith(f" {name}") else name,
            curtain,
        )

    def give(self, *orders):
        """Type orders under the history."""
        for line in orders:
            box = self.show_panel(self.docks.history).line
            self.type_in(box, line)
            assert not box.text(), self.notice

    @property
    def history(self):
        lines = self.show_panel(self.docks.history).list
        return [lines.item(row).text() for row in range(lines.count())]

    @property
    def history_orders(self):
        """The tooltip of each line, which is its step's order."""
        lines = self.show_panel(self.docks.history).list
        tips = (lines.item(row).toolTip() for row in range(lines.count()))
        return [QTextDocumentFragment.fromHtml(tip).toPlainText() for tip in tips]

    def take_from_library(self, name, side):
        library = self.show_panel(self.docks.library)
        self.choose(library.side, self.state.side_title(side))
        self.type_in(library.search, name, enter=False)
        [item] = library.list.findItems(name, Qt.MatchFlag.MatchExactly)
        library.list.scrollToItem(item)
        spot = library.list.visualItemRect(item).center()
        QTest.mouseClick(library.list.viewport(), LEFT, pos=spot)

    # Dialogs. Say how each will be answered before doing what opens it.

    def expect(self, kind, answer):
        self._answers.append((kind, answer))

    def expect_file(self, path):
        def name_it(dialog):
            # Not typed: Qt's list of completions comes up when it likes, and then takes the Enter.
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()

        self.expect(QFileDialog, name_it)

    def expect_message(self, button="OK"):
        """The list that it returns gets the message's text."""
        said = []
        self.expect(QMessageBox, lambda box: (said.append(box.text()), self.push(button, box)))
        return said

    def _look_for_dialog(self):
        dialog = QApplication.activeModalWidget()
        if dialog and dialog not in self._answering and not dialog.inherits("QProgressDialog"):
            self._answering.add(dialog)
            # From a timer of its own, as an answer may open another dialog for this one to see.
            QTimer.singleShot(0, lambda: self._answer(dialog))

    def _answer(self, dialog):
        try:
            if self.hands_in_anyway and _asks_about_aircraft(dialog):
                roles = {dialog.buttonRole(button): button for button in dialog.buttons()}
                roles[QMessageBox.ButtonRole.AcceptRole].click()
                return
            assert self._answers, f"unexpected: {dialog} {getattr(dialog, 'text', str)()}"
            kind, answer = self._answers.pop(0)
            assert isinstance(dialog, kind), f"{dialog} {getattr(dialog, 'text', str)()}"
            answer(dialog)
            assert not dialog.isVisible(), f"left open: {dialog}"
        except BaseException as failure:
            self._failures.append(failure)
            dialog.reject()
        finally:
            self._answering.discard(dialog)

    def settle(self):
        QApplication.processEvents()
        if self._answering:
            return
        if self._failures:
            raise self._failures.pop(0)
        if self.window.isVisible() and not self.window.isActiveWindow():
            self.window.activateWindow()  # With no window manager, nothing else does.
            QApplication.processEvents()

    def finish(self):
        self._watch.stop()
        assert not self._failures
        assert not self._answers, "a dialog was expected and never came"

    # Short cuts through the file dialog

    def open(self, path):
        self.expect_file(path)
        self.keys("Ctrl+O")
        assert self.storage.is_open

    def load(self, session):
        self.document.load(session, None)
        self.settle()

    def save_as(self, path):
        self.expect_file(path)
        self.keys("Ctrl+Shift+S")
