"""A seeded random user, who works the window with the mouse and the keys.

It wanders over the whole window for a spell, and then plays until enough of its actions have
changed the game. Each action comes from a timer, so the next one finds whatever dialog the
last has opened.
"""

import sys
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, QPoint, Qt, QThread, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QProgressDialog,
    QTabBar,
    QTextEdit,
    QWidget,
)

from hexwright.ui.window.main_window import MainWindow
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.shared_orders import ThrowDice
from hexwright_engine.ruleset import order_dispatch
from hexwright_engine.session.autoplay import next_order
from hexwright_engine.session.seats import GM_SEAT
from hexwright_engine.session.session import Session
from support.fuzzing import playing, words

Button, Modifier = Qt.MouseButton, Qt.KeyboardModifier
PLAIN = Modifier.NoModifier
_BOXES = QLineEdit, QAbstractSpinBox, QPlainTextEdit, QTextEdit
_CONTROLS = *_BOXES, QAbstractButton, QComboBox, QAbstractItemView, QTabBar, QAbstractSlider
_KEYS = (
    *("Tab", "Shift+Tab", "Up", "Down", "Left", "Right", "Home", "End", "PgDown", "Space"),
    *("Return", "Return", "Esc", "Del", "Backspace", "F2", "+", "-", "1", "2", "[", "]"),
    *("Ctrl+Z", "Ctrl+Y", "Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+D", "Q", "E", "N", "F6"),
)
_ERRAND = 15
"""How many actions another map gets, before the user returns to the game."""
_WANDERING, _MAX_PLAYING = 30, 90
"""How many actions a spell of each kind has."""
_SHARE = 0.42
"""A spell of play ends once this share of actions would have changed the game after the next."""
_LINGERING = 12
"""How many actions a game gets once it is over, or the user has wrecked it."""


class Tally:
    """Counts the actions, and those after which a history had a new step, but for undo and redo."""

    def __init__(self):
        self.done, self.verbs = Counter(), Counter()
        """The actions by name; and the orders of play by verb, without the GM's or loose dice."""
        self.changes = 0

    def count_change(self, step):
        self.changes += step.back_to is None
        verb = step.order.verb if step.order else None
        if verb and verb != ThrowDice.verb and not verb.startswith("gm-"):
            self.verbs[verb] += 1

    @property
    def share(self):
        return self.changes / max(1, self.done.total())


class RandomUser:
    def __init__(self, window, random, folder, tally):
        self.window, self.random, self.folder = window, random, folder
        self.game = window.document.editor.root_session
        self.tally, self.done = tally, tally.done
        self.furthest_turn = self.game.state.turn
        self.log, self.faults = [], []
        self.first_states = {}
        """Of every game that was open, battles included."""
        self._levels, self._away, self._left = [], 0, 0
        self._seen_steps, self._rules, self._lingered = set(), self.game.state.rules, 0
        self._spell, self._spell_left = "play", _MAX_PLAYING

    @property
    def document(self):
        return self.window.document

    @property
    def session(self):
        return self.document.editor.session

    @property
    def view(self):
        return self.document.view_state.view

    def act(self, count):
        """Ends with no dialog open, and with the game shown."""
        self._left, self._loop = count, QEventLoop()
        hook, sys.excepthook = sys.excepthook, self._note_fault
        self._again()
        self._loop.exec()
        sys.excepthook = hook

    def _note_fault(self, _kind, error, _trace):
        self.faults.append("\n".join([*self.log[-6:], "".join(traceback.format_exception(error))]))

    def _again(self, wait=0):
        QTimer.singleShot(wait, self._step)

    def _step(self):
        level, dialog = QThread.currentThread().loopLevel(), QApplication.activeModalWidget()
        within_action = self._levels and level <= self._levels[-1]
        closing = self._levels and not (dialog or QApplication.activePopupWidget())
        if within_action or closing or isinstance(dialog, QProgressDialog):
            self._again(20)
            return
        if self.is_finished:
            self._left = 0
        self._follow(dialog)
        if not (self._left or dialog or QApplication.activePopupWidget()):
            self._loop.quit()
            return
        self._again()
        self._levels.append(level)
        try:
            self._choose(dialog)
        finally:
            self._levels.pop()

    def _follow(self, dialog):
        """Keep up with the window: a change of language makes a new one."""
        for window in QApplication.topLevelWidgets():
            if isinstance(window, MainWindow) and window.isVisible():
                self.window = window
        self._count_new_step()
        away = (
            not self.document.storage.is_open or self.document.editor.root_session is not self.game
        )
        self._away = self._away + 1 if away else 0
        if not dialog and away and (self._away > _ERRAND or not self._left):
            self.document.load(self.game, None, modified=True)
        self.window.show()
        if not (dialog or self.window).isActiveWindow():
            (dialog or self.window).activateWindow()  # No window manager does it.

    def _count_new_step(self):
        session = self.session
        if session not in self.first_states:
            self.first_states[session] = session.state_at(0) if session.head else session.state
        elif session.head and (step := session.steps[session.head - 1]) not in self._seen_steps:
            self.tally.count_change(step)
            self.log[-1] += " → a step"
        self._seen_steps.update(session.steps)
        self.furthest_turn = max(self.furthest_turn, self.game.state.turn)

    @property
    def is_finished(self):
        return self._lingered > _LINGERING

    def _can_play_on(self):
        state = self.game.state
        sides = {unit.side for unit in state.units.values()}
        return state.rules == self._rules and len(sides) > 1 and not self.game.rules.result(state)

    def _update_spell(self):
        """Spells of play alternate with those of wandering, half of which are in Edit mode."""
        self._spell_left -= 1
        is_ahead = self.tally.changes >= _SHARE * (self.done.total() + _WANDERING)
        if not self._can_play_on():
            self._spell, self._lingered = "wander", self._lingered + 1
        elif self._spell == "play" and (self._spell_left < 0 or is_ahead):
            self._spell, self._spell_left = self.random.choice(["wander", "edit"]), _WANDERING
        elif self._spell_left < 0:
            self._spell, self._spell_left = "play", _MAX_PLAYING

    def _choose(self, dialog):
        popup = QApplication.activePopupWidget()
        if not self._left:
            (popup or dialog).close()
            return
        self._update_spell()
        is_playing, view_state = self._spell == "play", self.document.view_state
        if popup:
            choices = {self.pick_in_popup: 1}
        elif isinstance(dialog, QFileDialog):
            choices = {self.name_file: 1}
        elif dialog:
            ending = 20 if is_playing else 2
            choices = {self.use_control: 9, self.press_key: 1, self.end_dialog: ending}
        elif is_playing and self._away:
            self.document.load(self.game, None, modified=True)
            return
        elif is_playing and self.random.random() < 0.92:
            choices = {self.play: 1}
        elif view_state.is_curtain_down and self.random.random() < 0.5:
            choices = {self.sit_down: 1}
        elif not self.window.map_ui.canvas.isVisible():
            choices = {self.use_control: 6, self.open_menu: 1, self.press_key: 1}
        else:
            choices = {
                self.click_map: 26,
                self.drag_map: 9,
                self.turn_wheel: 1,
                self.take_tool: 6 if view_state.playing else 14,
                self.use_control: 22,
                self.press_key: 9,
                self.open_menu: 6,
                self.switch_mode: 200 if self._spell == "edit" and view_state.playing else 1,
                self.paste_post: 1,
                self.type_order: 14 if view_state.playing else 1,
            }
        [action] = self.random.choices(list(choices), list(choices.values()))
        self._left -= 1
        self.done[action.__name__] += 1
        self.log.append(f"{len(self.log) + 1} {action.__name__}")
        action(popup or dialog or self.window)

    def say(self, *details):
        self.log[-1] += "".join(f" {each!r:.70}" for each in details)

    # The hands. Events go to the window, so that Qt decides which widget gets them.

    def click(self, widget, spot, button=Button.LeftButton, modifier=PLAIN, *, twice=False):
        top = widget.window()
        handle, spot = top.windowHandle(), widget.mapTo(top, spot)
        QTest.mouseMove(handle, spot)
        (QTest.mouseDClick if twice else QTest.mouseClick)(handle, button, modifier, spot)

    def press(self, chord):
        top = QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window
        if not _holds_path(top.focusWidget()):
            QTest.keySequence(top.windowHandle(), chord)

    def _type(self, box, text):
        if _holds_path(box):
            return
        box.setFocus()
        if self.random.random() < 0.8:
            QTest.keySequence(box, "Ctrl+A")
        QTest.sendKeyEvent(QTest.KeyAction.Click, box, Qt.Key.Key_unknown, text, PLAIN)

    def type_line(self, line):
        """Give an order under the history."""
        panels = self.window.map_ui.panels
        panels.show(panels.history)
        if (box := panels.history.line).isVisible():
            QTest.keySequence(box, "Ctrl+A")
            self._type(box, line)
            QTest.keyClick(box, Qt.Key.Key_Return)

    def _spot_in(self, rect):
        across, down = self.random.random(), self.random.random()
        return rect.topLeft() + QPoint(int(across * rect.width()), int(down * rect.height()))

    def _spot_on_map(self):
        """Mostly on a unit or near the chosen one, where a click means something."""
        canvas, view, random = self.window.map_ui.canvas, self.document.view_state.view, self.random
        chosen = [view.units[name] for name in sorted(self.document.view_state.selection.units)]
        units = chosen if chosen and random.random() < 0.6 else list(view.units.values())
        if units and random.random() < 0.75:
            x, y = view.board.grid.centre(random.choice(units).at)
            reach = random.choice([0, 3]) if units is not chosen else random.choice([1, 3, 5])
            point = x + random.uniform(-reach, reach), y + random.uniform(-reach, reach)
            if canvas.viewport().rect().contains(spot := canvas.frame.point(point).toPoint()):
                return spot
        return self._spot_in(canvas.viewport().rect())

    def _grip(self):
        buttons = [Button.LeftButton] * 10 + [Button.RightButton, Button.MiddleButton]
        modifiers = [PLAIN] * 9 + [Modifier.ShiftModifier, Modifier.ControlModifier]
        return self.random.choice(buttons), self.random.choice(modifiers)

    # The actions

    def play(self, _window):
        playing.play(self)

    def sit_down(self, _window):
        playing.sit_down(self)

    def click_map(self, window):
        self.say(window.map_ui.tools.current.id)
        twice = self.random.random() < 0.1
        self.click(window.map_ui.canvas.viewport(), self._spot_on_map(), *self._grip(), twice=twice)

    def drag_map(self, window):
        self.say(window.map_ui.tools.current.id)
        handle, grip = window.windowHandle(), self._grip()
        spots = [
            window.map_ui.canvas.viewport().mapTo(window, self._spot_on_map()) for _ in range(3)
        ]
        QTest.mousePress(handle, *grip, spots[0])
        QTest.mouseMove(handle, spots[1])
        if self.random.random() < 0.15:
            self.say(chord := self.random.choice(["Esc", "Ctrl+Z", "Del", "F5", "Ctrl+Y"]))
            self.press(chord)
        QTest.mouseMove(handle, spots[2])
        QTest.mouseRelease(handle, *grip, spots[2])

    def turn_wheel(self, window):
        spot = window.map_ui.canvas.viewport().mapTo(window, self._spot_on_map())
        notches = self.random.choice([-4, -1, 1, 4])
        QTest.wheelEvent(window.windowHandle(), spot, QPoint(0, notches * 120))

    def take_tool(self, window):
        if buttons := _usable(window.map_ui.tools.bar, (QAbstractButton,)):
            button = self.random.choice(buttons)
            self.say(button.text())
            self.click(button, button.rect().center())

    def switch_mode(self, _window):
        self.press("F5")

    def press_key(self, _top):
        self.say(chord := self.random.choice(_KEYS))
        self.press(chord)

    def open_menu(self, window):
        bar = window.menuBar()
        sizes = [len(each.menu().actions()) for each in bar.actions()]
        [menu] = self.random.choices(bar.actions(), sizes)
        self.click(bar, bar.actionGeometry(menu).center())

    def pick_in_popup(self, popup):
        if not isinstance(popup, QMenu):
            for _row in range(self.random.randrange(5)):
                self.press(self.random.choice(["Down", "Down", "Up"]))
            self.press(self.random.choice(["Return", "Return", "Return", "Esc"]))
            return
        entries = [a for a in popup.actions() if a.isEnabled() and a.isVisible() and a.text()]
        if not entries or self.random.random() < 0.05:
            self.press("Esc")
            return
        entry = self.random.choice(entries)
        self.say(entry.text())
        popup.setActiveAction(entry)
        if not entry.menu():
            QTest.keyClick(popup, Qt.Key.Key_Return)

    def use_control(self, top):
        """A kind first, or a long form would take every turn from the tabs beside it."""
        random, windows = (
            self.random,
            [top, *(w for w in top.findChildren(QDialog) if w.isVisible())],
        )
        controls = _usable(random.choice(windows), _CONTROLS) + _links(top)
        if not controls:
            return
        kind = random.choice(sorted({type(each).__name__ for each in controls}))
        control = random.choice([each for each in controls if type(each).__name__ == kind])
        self.say(kind, control.accessibleName() or control.property("text"))
        shown = control.visibleRegion().boundingRect()
        if isinstance(control, _BOXES) and not control.isReadOnly():
            numeric = isinstance(control, QAbstractSpinBox)
            self.say(text := words.number(random) if numeric else words.typed(random, self.view))
            self._type(control, text)
            self.press(random.choice(["Return", "Tab", "Tab", "Up"]))
        elif shown.isEmpty():  # Scrolled out of sight, where Tab would find it.
            control.setFocus()
            self.press("Space")
        elif isinstance(control, QAbstractButton):
            self.click(
                control, QPoint(shown.left() + min(10, shown.width() // 2), shown.center().y())
            )
        else:
            if isinstance(control, QAbstractItemView) and random.random() < 0.6:
                shown.setHeight(min(shown.height(), 90))  # A short list ends early.
            button = Button.RightButton if random.random() < 0.1 else Button.LeftButton
            self.click(control, self._spot_in(shown), button, twice=random.random() < 0.2)

    def end_dialog(self, dialog):
        boxes = _usable(dialog, (QDialogButtonBox,))
        buttons = [button for box in boxes for button in _usable(box, (QAbstractButton,))]
        if not buttons:
            self.press("Esc")
            return
        button = self.random.choice(buttons)
        self.say(button.text())
        self.click(button, button.rect().center())

    def name_file(self, dialog):
        """Never outside the user's own folder."""
        files = sorted(path for path in self.folder.iterdir() if path.is_file())
        fitting = [path for path in files if f"*{path.suffix}" in dialog.selectedNameFilter()]
        if self.random.random() < 0.1:
            dialog.reject()
            return
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self.folder
        elif dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self.folder / f"saved {len(self.log)}{self.random.choice(['', '', '.toml'])}"
        else:
            path = self.random.choice(fitting if fitting and self.random.random() < 0.8 else files)
        self.say(path.name)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def type_order(self, _window):
        """Mostly one that the rules take, or the game would hardly move."""
        state = self.document.editor.state
        for _try in range(self.random.choice([1, 20, 20])):
            line = words.order(self.random, self.view)
            with suppress(HexwrightError):
                if self.random.random() < 0.15:
                    line = order_dispatch.format_order(next_order(state), state)
                self.log[-1] = f"{len(self.log)} type_order {line!r}"
                Session(replace(state, seed=1)).order(line, by=self.document.view_state.viewer)
                break
        self.type_line(line)

    def paste_post(self, _window):
        QApplication.clipboard().setText(words.thread(self.random, self.view))
        self.press("Ctrl+Shift+P")

    def undo_everything(self):
        """Press Ctrl+Z as the GM, until the game is at its start."""
        document = self.document
        document.editor.commit_pending_edit()
        document.leave_battle()
        if hosting := self.window.map_ui.hosting_commands.hosting:
            hosting.stop()  # While a game is hosted, Ctrl+Z takes a step back by adding another.
        self.window.map_ui.tools.activate_default()
        while self.game.head:
            head = self.game.head
            if (
                document.view_state.is_curtain_down
                or document.view_state.viewer != GM_SEAT.viewer
                or document.view_state.playing
            ):
                document.view_state.take_seat(GM_SEAT, playing=False)
            self.window.activateWindow()
            self.window.map_ui.canvas.setFocus()
            QApplication.processEvents()
            self.press("Ctrl+Z")
            if self.game.head >= head:
                # In a game with no GM, the window lets nobody undo everything.
                seatings = self.game.state.seating, self.game.state_at(head - 1).seating
                assert "no-gm" in seatings, (
                    f"Ctrl+Z did nothing in {self.window.map_ui.tools.current.id}"
                )
                document.editor.apply_change(self.game.undo)


def _usable(parent, kinds):
    found = parent.findChildren(QWidget)
    return [w for w in found if isinstance(w, kinds) and w.isVisible() and w.isEnabled()]


def _links(parent):
    return [label for label in _usable(parent, (QLabel,)) if "<a " in label.text()]


def _holds_path(box):
    """A slip there would have files written anywhere."""
    return isinstance(box, QLineEdit) and Path(box.text()).is_absolute()
