"""The base of the field editors, which show one value for several items and emit a new one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from hexwright.document.view_state import ViewState
from hexwright.ui.widgets.basics import signals_blocked
from hexwright_engine.model.fields import Field
from hexwright_engine.text import _

MIXED = object()
"""The marker for a value that differs among the selected units."""


@dataclass(frozen=True)
class PerItem:
    """A new value for each item shown, in order, so that each keeps what was not edited."""

    values: list[Any]


def values_per_item(value: Any, count: int) -> list[Any]:
    """Return an edited value as a list with an entry for each item."""
    return value.values if isinstance(value, PerItem) else [value] * count


def common_value(values: list[Any]) -> Any:
    """Return the value that all share, or MIXED."""
    return values[0] if all(value == values[0] for value in values) else MIXED


class Editor(QWidget):
    """The base of the widgets that edit one field."""

    edited = Signal(object)
    """Emitted with the new value or a PerItem. None asks for the default."""
    input_rejected = Signal(str)
    """Emitted with the reason when what was typed is no value of the field."""
    picture_chosen = Signal(object)
    """Emitted with a picture's Asset, just before `edited` is with its key."""
    ability_requested = Signal(str)
    """Emitted with the name of an ability to change, or with none to make a new one."""
    wide = False
    """Whether it takes the form's whole width, and brings its own label."""

    def __init__(self, field: Field, view_state: ViewState) -> None:
        super().__init__()
        self.field, self.view_state = field, view_state
        self.values: list[Any] = []
        """One for each thing shown."""
        self.items: list[Mapping[str, Any]] = []
        """All the values of each thing shown."""
        self.setObjectName(field.key)
        self.box = QVBoxLayout(self) if self.wide else QHBoxLayout(self)
        self.box.setContentsMargins(0, 0, 0, 0)
        self.box.setSpacing(4)
        self.build()

    def build(self) -> None:
        """Create the editor's widgets."""
        raise NotImplementedError

    def display(self, value: Any) -> None:
        """Show a value, which may be MIXED."""
        raise NotImplementedError

    def show_value(self, value: Any) -> None:
        """Show the value of a single item, for an editor that is in no form."""
        self.values = [value]
        self.display(value)

    def emit_value(self, value: Any) -> None:
        self.edited.emit(value)

    def emit_values(self, values: Iterable[Any]) -> None:
        """Emit a new value for each item, as a single value if they are all the same."""
        new = list(values)
        self.emit_value(PerItem(new) if common_value(new) is MIXED else new[0])

    def add_widgets(self, *widgets: QWidget) -> None:
        """Add widgets, named for screen readers after the field. The first takes the focus."""
        for widget in widgets:
            widget.setAccessibleName(widget.accessibleName() or _(self.field.label))
            self.box.addWidget(widget)
        self.setFocusProxy(widgets[0])


def show_number(box: QSpinBox, low: int, value: Any, low_text: str = "") -> None:
    """Show a number in a spin box. MIXED is one below `low`, which the box shows as a word."""
    with signals_blocked(box):
        box.setSpecialValueText(_("mixed") if value is MIXED else low_text)
        box.setMinimum(low - (value is MIXED))
        box.setValue(low - 1 if value is MIXED else value)


def show_flag(box: QCheckBox, value: Any) -> None:
    """Show a yes or no in a check box, partly checked if it is MIXED."""
    box.setChecked(value is True)
    box.setTristate(value is MIXED)
    if value is MIXED:
        box.setCheckState(Qt.CheckState.PartiallyChecked)
