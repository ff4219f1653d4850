"""The widgets that float over the map: the card beside the pointer, and the notice."""

import html
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QToolButton, QVBoxLayout, QWidget

from hexwright.ui.canvas.card_placement import best_position
from hexwright.ui.canvas.overlay import TONE_COLOURS
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.message_label import RuleLinkLabel
from hexwright_engine.model.display import Area
from hexwright_engine.model.messages import Message
from hexwright_engine.model.preview import Dial
from hexwright_engine.text import _, ngettext

_WIDTH = 290
_MAX_MESSAGES, _MAX_NOTICE_LINES = 7, 4
_NOTICE_MS, _NOTICE_MS_PER_LETTER = 3500, 45
_STYLE = """
    #card { background: rgba(22, 24, 27, 232); border: 1px solid #5c636a; border-radius: 7px }
    QLabel { color: #f1f3f5 }
    QToolButton { color: #f1f3f5; background: #41474e; border: 0; border-radius: 4px }
    QToolButton:hover { background: #5c636a }
    QToolButton:disabled { color: #6b7075; background: #2a2e33 }
"""
_COLOURS = {
    "plain": "#ced4da",
    "good": "#8ce99a",
    "risky": TONE_COLOURS["risky"],
    "fatal": "#ff8787",
}


class _DialRow:
    """One dial's row on the card: its name, its value, two buttons and a hint of its keys."""

    def __init__(self, card: "HoverCard", layout: QGridLayout, row: int) -> None:
        self.key = ""
        self._dial: Dial | None = None
        self.name, self.value = basics.label(), basics.label(bold=True)
        self.value.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.value.setMinimumWidth(24)
        self.less, self.more = QToolButton(), QToolButton()
        for button, by in ((self.less, -1), (self.more, 1)):
            button.setText("+" if by > 0 else "−")
            button.setFixedSize(22, 20)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(
                lambda _checked=False, by=by: card.dial_changed.emit(self.key, by)
            )
        self._arrows = ("↑↓", "←→")[row]
        self._hint = basics.label(self._arrows)
        self._hint.setStyleSheet("color: #9aa1a8")
        self.widgets: list[QWidget] = [self.name, self.less, self.value, self.more, self._hint]
        for column, widget in enumerate(self.widgets):
            layout.addWidget(widget, row, column)

    def set_needs_control(self, needed: bool) -> None:
        """Add Ctrl to the hint, for while the keyboard cursor takes the plain arrow keys."""
        self._hint.setText(_("Ctrl+{keys}").format(keys=self._arrows) if needed else self._arrows)

    def summary(self) -> str:
        """Return its name, value and keys as one phrase, for a card that takes no clicks."""
        return f"{self._dial.label} {self._dial.value} {self._hint.text()}" if self._dial else ""

    def display(self, dial: Dial | None, *, pinned: bool) -> None:
        self._dial = dial
        for widget in self.widgets:
            widget.setVisible(dial is not None and pinned)
        if dial:
            self.key = dial.key
            self.name.setText(dial.label)
            self.value.setNum(dial.value)
            self.less.setEnabled(dial.value > dial.low)
            self.more.setEnabled(dial.value < dial.high)


class HoverCard(QFrame):
    """A card beside the pointer, with a title, messages and a move's dials."""

    dial_changed = Signal(str, int)
    """Emitted with a dial's key and the amount to change it by."""

    def __init__(self, parent: QWidget, unit_positions: Callable[[], list[QPoint]]) -> None:
        """`unit_positions` returns the points that it should never cover."""
        super().__init__(parent)
        self._unit_positions = unit_positions
        self.setObjectName("card")
        self.setStyleSheet(f"{_STYLE} QLabel {{ font-size: {self.font().pointSizeF() * 0.9}pt }}")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(9, 6, 9, 7)
        self._layout.setSpacing(2)
        self._title = basics.label(bold=True, wrap=True)
        self._layout.addWidget(self._title)
        self._dial_grid = dials = QGridLayout()
        dials.setSpacing(3)
        dials.setColumnStretch(0, 1)
        self._layout.addLayout(dials)
        self.dials = [_DialRow(self, dials, row) for row in range(2)]
        self._dial_summary = basics.label(wrap=True)
        self._layout.addWidget(self._dial_summary)
        self._legend = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._layout.addWidget(self._legend)
        self._message_labels: list[QLabel] = []
        self._content: object = None
        self.hide()

    def text(self) -> str:
        """Return the title and the messages, one on each line."""
        return "\n".join(
            each.text() for each in (self._title, *self._message_labels) if not each.isHidden()
        )

    def display(
        self,
        beside: QRect,
        title: str,
        messages: Iterable[Message] = (),
        dials: Sequence[Dial] = (),
        *,
        pinned: bool = False,
        clear_of: Sequence[QPoint] = (),
        areas: Sequence[Area] = (),
    ) -> None:
        """Show the card next to `beside`, hiding as few of the points `clear_of` as it can.

        A card that follows the pointer lets clicks through. A pinned one takes them, and has
        buttons for its dials. `areas` are listed as a legend.
        """
        lines = [*(dial.message for dial in dials if dial.message), *messages]
        if (more := len(lines) - _MAX_MESSAGES) > 1:
            text = ngettext("And {count} more line.", "And {count} more lines.", more)
            lines[_MAX_MESSAGES:] = [Message(text.format(count=more))]
        legend = " · ".join(
            f'<span style="color: {html.escape(area.colour)}">{html.escape(area.name)}</span>'
            for area in areas
        )
        if (content := (title, lines, tuple(dials), pinned, legend)) != self._content:
            self._content = content
            self._legend.setText(legend)
            self._legend.setVisible(bool(legend))
            self._fill(title, lines, dials, pinned=pinned)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not pinned)
        self.move(best_position(self, beside, self._unit_positions(), clear_of))
        self.show()

    def _fill(
        self, title: str, messages: list[Message], dials: Sequence[Dial], *, pinned: bool
    ) -> None:
        self._title.setText(title)
        for index, dial_row in enumerate(self.dials):
            dial_row.display(dials[index] if index < len(dials) else None, pinned=pinned)
        summary = "   ".join(row.summary() for row in self.dials).strip()
        self._dial_summary.setText(summary)
        self._dial_summary.setVisible(bool(dials) and not pinned)
        while len(self._message_labels) < len(messages):
            self._message_labels.append(basics.label(wrap=True))
            self._layout.addWidget(self._message_labels[-1])
        for index, line in enumerate(self._message_labels):
            line.setVisible(index < len(messages))
            if index < len(messages):
                line.setText(messages[index].text)
                line.setStyleSheet(f"color: {_COLOURS[messages[index].tone]}")
                line.ensurePolished()
        self._dial_grid.invalidate()
        self._layout.invalidate()
        labels = [self._title, self._dial_summary, *self._message_labels[: len(messages)]]
        self.ensurePolished()
        widest = max(label.fontMetrics().horizontalAdvance(label.text()) for label in labels)
        width = max(min(_WIDTH, widest + 4), self._dial_grid.sizeHint().width()) + 20
        self.setFixedSize(width, self._layout.totalHeightForWidth(width))


class Notice(RuleLinkLabel):
    """A message at the foot of the map, such as a refusal. It goes away by itself."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, link_colour="#1864ab")
        self.setMargin(9)
        self.setStyleSheet(
            "background: #fff3bf; color: #16181b; border: 1px solid #c99700; border-radius: 6px"
        )
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def show_lines(self, lines: Sequence[str]) -> None:
        """Show the first few of these sentences, and say where the rest are."""
        rest = [_("The rest is under History.")] if len(lines) > _MAX_NOTICE_LINES else []
        self.show_message("\n".join([*lines[:_MAX_NOTICE_LINES], *rest]))

    def show_message(self, text: str) -> None:
        """Show the text for about as long as it takes to read."""
        parent = self.parentWidget()
        bounds = parent.rect() if parent else QRect()
        self.set_sentence(text)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not self.has_links)
        width = min(bounds.width() - 60, 560, self.fontMetrics().horizontalAdvance(text) + 36)
        self.resize(width, self.heightForWidth(width))
        self.move((bounds.width() - width) // 2, bounds.height() - self.height() - 18)
        self.show()
        self.raise_()
        self._timer.start(_NOTICE_MS + _NOTICE_MS_PER_LETTER * len(text))
