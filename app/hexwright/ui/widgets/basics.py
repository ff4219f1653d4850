"""Factories for Qt's widgets, in which users' text is never markup and the wheel scrolls forms."""

import html
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QActionGroup, QColor, QIcon, QImage, QPalette, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from hexwright.ui.widgets.icons import icon, swatch
from hexwright_engine.model.state import State
from hexwright_engine.text import _


def plain_tooltip(text: str) -> str:
    """Return text escaped for a tooltip, where Qt would take tags as markup."""
    return f"<p style='white-space: pre-wrap; margin: 0'>{html.escape(text)}</p>" if text else ""


def escape_mnemonic(text: str) -> str:
    """Return text escaped for a button or a menu, where Qt would hide an ampersand."""
    return text.replace("&", "&&")


def label(text: str = "", *, wrap: bool = False, bold: bool = False, quiet: bool = False) -> QLabel:
    """Return a plain-text label, greyed if `quiet`."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if bold:
        font = widget.font()
        font.setBold(True)
        widget.setFont(font)
    if quiet:
        widget.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return widget


def button(text: str, action: Callable[[], object], icon_name: str = "") -> QPushButton:
    widget = QPushButton(escape_mnemonic(text), autoDefault=False)
    if icon_name:
        widget.setIcon(icon(icon_name))
    widget.clicked.connect(lambda: action())
    return widget


def check_box(text: str, checked: bool) -> QCheckBox:
    widget = QCheckBox(text)
    widget.setChecked(checked)
    return widget


def icon_button(icon_name: str, tip: str, action: Callable[[], object]) -> QToolButton:
    widget = QToolButton(autoRaise=True)
    widget.setIcon(icon(icon_name))
    widget.setToolTip(tip)
    widget.setAccessibleName(tip)
    widget.clicked.connect(lambda: action())
    return widget


def text_button(text: str, action: Callable[[], object] | None = None) -> QToolButton:
    """Return a small, flat button with words, for a heading's line."""
    widget = QToolButton(autoRaise=True)
    widget.setText(escape_mnemonic(text))
    widget.setProperty("role", "link")
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # So that what is being typed counts first.
    if action:
        widget.clicked.connect(lambda: action())
    return widget


def menu_button(text: str, menu: QMenu) -> QToolButton:
    """Return a `text_button` that opens a menu."""
    widget = text_button(f"{text} ▾")
    widget.setAccessibleName(text)
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    widget.setMenu(menu)
    return widget


def elided(widget: QWidget, text: str, width: int) -> str:
    """Return as much of a text as fits in this many pixels of the widget's font."""
    return widget.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)


def fitted_pixmap(widget: QWidget, image: QImage, room: QSize) -> QPixmap:
    """Return an image scaled to fit a size, and as sharp as the widget's screen allows."""
    pixel_ratio = widget.devicePixelRatioF()
    fitted = image.scaled(
        room * pixel_ratio,
        Qt.AspectRatioMode.KeepAspectRatio,
        Qt.TransformationMode.SmoothTransformation,
    )
    fitted.setDevicePixelRatio(pixel_ratio)
    return QPixmap.fromImage(fitted)


def heading_item(tree: QTreeWidget, title: str) -> QTreeWidgetItem:
    """Add a bold row that cannot be selected to a tree, and return it."""
    item = QTreeWidgetItem(tree, [title])
    item.setFirstColumnSpanned(True)
    item.setFlags(Qt.ItemFlag.ItemIsEnabled)
    font = item.font(0)
    font.setBold(True)
    item.setFont(0, font)
    return item


def add_exclusive_actions(
    menu: QMenu,
    choices: Iterable[tuple[str, str]],
    current: Callable[[], str],
    choose: Callable[[str], object],
) -> None:
    """Add an action for each key and name. The `current` key's is ticked when the menu opens."""
    actions = {key: menu.addAction(name, partial(choose, key)) for key, name in choices}
    group = QActionGroup(menu)
    for action in actions.values():
        group.addAction(action).setCheckable(True)
    menu.aboutToShow.connect(lambda: actions[current()].setChecked(True))


def row(*widgets: QWidget | None) -> QWidget:
    """Return a widget that holds these side by side. None is a gap that takes the spare room."""
    container = QWidget()
    layout = QHBoxLayout(container)
    layout.setContentsMargins(0, 0, 0, 0)
    for child in widgets:
        if child is None:
            layout.addStretch()
        else:
            layout.addWidget(child)
    return container


def form(parent: QWidget | None = None) -> QFormLayout:
    layout = QFormLayout(parent)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setVerticalSpacing(4)
    return layout


def scroll_area(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # It would be a stop for Tab with nothing to show.
    area.setWidget(content)
    return area


def scrolling_column(container: QLayout) -> QVBoxLayout:
    """Add a scroll area to a layout, and return a column in it whose widgets stay at the top."""
    content, column = QWidget(), QVBoxLayout()
    column.setSpacing(3)
    outer = QVBoxLayout(content)
    outer.setContentsMargins(0, 0, 4, 0)
    outer.addLayout(column)
    outer.addStretch()
    container.addWidget(scroll_area(content))
    return column


def keep_legible(widget: QWidget) -> None:
    """Keep a widget's text at full contrast while it is disabled."""
    palette, role = widget.palette(), QPalette.ColorRole
    for text_role in (role.Text, role.WindowText, role.ButtonText):
        colour = palette.color(QPalette.ColorGroup.Active, text_role)
        palette.setColor(QPalette.ColorGroup.Disabled, text_role, colour)
    widget.setPalette(palette)


def clear_layout(layout: QLayout) -> None:
    while layout.count():
        item = layout.takeAt(0)
        if item and (widget := item.widget()):
            widget.hide()
            widget.deleteLater()


@contextmanager
def signals_blocked(*widgets: QObject) -> Iterator[None]:
    """Block the widgets' signals, so that setting values does not look like the user's input."""
    before = [widget.blockSignals(True) for widget in widgets]
    try:
        yield
    finally:
        for widget, blocked in zip(widgets, before, strict=True):
            widget.blockSignals(blocked)


class _WheelOnlyInFocus(QObject):
    """An event filter that lets the wheel change a widget only while it has the focus."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget):
            event.ignore()
            return not watched.hasFocus()
        return False


def spin_box(low: int, high: int, value: int | None = None) -> QSpinBox:
    widget = QSpinBox(minimum=low, maximum=high)
    widget.setKeyboardTracking(False)
    widget.setValue(low if value is None else value)
    _WheelOnlyInFocus(widget)
    return widget


def decimal_box(
    low: float,
    high: float,
    step: float = 1,
    decimals: int = 1,
    kind: type[QDoubleSpinBox] = QDoubleSpinBox,
) -> QDoubleSpinBox:
    widget = kind(decimals=decimals, singleStep=step)
    widget.setKeyboardTracking(False)
    widget.setRange(low, high)
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    widget.setMinimumWidth(64)
    _WheelOnlyInFocus(widget)
    return widget


class Chooser(QComboBox):
    """A combo box of keys with names. It emits `chosen` with the key that the user picks."""

    chosen = Signal(str)

    def __init__(self, choices: Iterable[tuple[str, str] | tuple[str, str, QIcon]] = ()) -> None:
        super().__init__()
        _WheelOnlyInFocus(self)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(10)
        self.set_choices(choices)
        self.currentIndexChanged.connect(self._emit_chosen)

    def _emit_chosen(self) -> None:
        if self.currentIndex() >= 0:
            self.chosen.emit(self.key)

    @property
    def key(self) -> str:
        """The chosen key, or "" if there is none."""
        return self.currentData() or ""

    def set_choices(self, choices: Iterable[tuple[str, str] | tuple[str, str, QIcon]]) -> None:
        """Replace the choices. The chosen key stays chosen if it is still there."""
        before, listed = self.currentData(), list(choices)
        shown = [
            (self.itemData(at), self.itemText(at), self.itemIcon(at).cacheKey())
            for at in range(self.count())
        ]
        wanted = [
            (key, name, picture[0].cacheKey() if picture else 0) for key, name, *picture in listed
        ]
        with signals_blocked(self):
            if shown != wanted:  # Filling it lays out the window again.
                self.clear()
                for key, name, *picture in listed:
                    self.addItem(picture[0] if picture else QIcon(), name, key)
            self.setCurrentIndex(max(0, self.findData(before)))

    def set_key(self, key: str | None) -> None:
        """Choose a key, or nothing for None, without emitting `chosen`."""
        with signals_blocked(self):
            self.setCurrentIndex(-1 if key is None else self.findData(key))


def side_choices(view: State) -> list[tuple[str, str, QIcon]]:
    """Return each side's id, title and colour, for a `Chooser`."""
    return [(side.id, side.title, swatch(view.side_colour(side.id))) for side in view.sides]


class ColourButton(QToolButton):
    """A button that shows a colour, and opens a colour dialog."""

    picked = Signal(str)

    def __init__(self, colour: str = "") -> None:
        super().__init__()
        self.setToolTip(_("Choose a colour"))
        self.setAccessibleName(_("Colour"))
        self.set_colour(colour)
        self.clicked.connect(self._ask)

    def set_colour(self, colour: str) -> None:
        self.colour = colour
        self.setIcon(swatch(colour))

    def _ask(self) -> None:
        colour = QColorDialog.getColor(QColor(self.colour or "#808080"), self.window())
        if colour.isValid():
            self.set_colour(colour.name())
            self.picked.emit(colour.name())
