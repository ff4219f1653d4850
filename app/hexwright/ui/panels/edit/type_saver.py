"""The part of a unit's card that makes a type of it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from hexwright.document.editor import GameEditor
from hexwright.ui.widgets import basics, theme
from hexwright_engine.model.state import State, Unit
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import type_edits
from hexwright_engine.text import _


class TypeSaver(QWidget):
    """Offers to keep a unit's own values: as a new type, or in the type that it has."""

    saved = Signal(str)
    """Emitted with a sentence that says what was done."""

    def __init__(self, editor: GameEditor) -> None:
        super().__init__()
        self._editor, self._unit_id = editor, ""
        self.name = QLineEdit(placeholderText=_("A name for the new type"))
        self.name.setAccessibleName(self.name.placeholderText())
        self.name.returnPressed.connect(self._make_type)
        self._update = basics.button("", self._update_type)
        self._update.setMinimumWidth(1)  # A type's name can be long.
        box = QVBoxLayout(self)
        box.setContentsMargins(0, 0, 0, 0)
        box.addWidget(theme.heading(_("Keep this design")))
        box.addWidget(basics.row(self.name, basics.button(_("Save"), self._make_type)))
        box.addWidget(self._update)

    def show_for(self, view: State, unit: Unit | None) -> None:
        """Show the offer if this unit has values to keep."""
        if (unit_id := unit.id if unit else "") != self._unit_id:
            self._unit_id = unit_id
            self.name.clear()
        self.setVisible(unit is not None and type_edits.differs_from_type(view, unit))
        if unit:
            name = registry.kinds()[unit.kind].type_name(unit.type)
            text = _("Change the type “{name}” instead").format(name=name)
            self._update.setText(basics.escape_mnemonic(text))
            self._update.setVisible(bool(unit.type))

    def _make_type(self) -> None:
        name = self.name.text().strip()
        if self._editor.edit(type_edits.make_type, self._unit_id, name):
            self.name.clear()
            self.saved.emit(_("“{name}” is now under Units, ready to place.").format(name=name))
        else:
            self.name.setFocus()

    def _update_type(self) -> None:
        self._editor.edit(type_edits.update_type, self._unit_id)
