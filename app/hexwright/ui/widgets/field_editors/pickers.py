"""Editors of what is picked: yes or no, one of a few, a colour, a picture."""

from typing import Any

from PySide6.QtWidgets import QCheckBox

from hexwright.imagery import map_files
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.basics import Chooser, ColourButton
from hexwright.ui.widgets.field_editors.base import MIXED, Editor, show_flag
from hexwright_engine.text import _


class FlagEditor(Editor):
    """An editor of a yes or no."""

    wide = True

    def build(self) -> None:
        self._check = QCheckBox(_(self.field.label))
        self._check.clicked.connect(lambda: self.edited.emit(self._check.isChecked()))
        self.add_widgets(self._check)

    def display(self, value: Any) -> None:
        show_flag(self._check, value)


class ChoiceEditor(Editor):
    """An editor that picks one of the field's choices."""

    def build(self) -> None:
        self._chooser = Chooser((key, _(name)) for key, name in self.field.choices.items())
        self._chooser.setPlaceholderText(_("mixed"))
        self._chooser.chosen.connect(self.emit_value)
        self.add_widgets(self._chooser)

    def display(self, value: Any) -> None:
        self._chooser.set_key(None if value is MIXED else value)


class ColourEditor(Editor):
    """An editor of a colour, with a button for the default if the field has one."""

    def build(self) -> None:
        self._button = ColourButton()
        self._button.picked.connect(self.emit_value)
        self._clear = basics.icon_button(
            "remove", _("The usual colour"), lambda: self.edited.emit("")
        )
        self.add_widgets(self._button, self._clear)
        self.box.addStretch()

    def display(self, value: Any) -> None:
        self._button.set_colour("" if value is MIXED else value)
        self._clear.setVisible(bool(value) and self.field.default == "")


class PictureEditor(Editor):
    """An editor that reads a picture from a file."""

    def build(self) -> None:
        self._clear = basics.icon_button("remove", _("No picture"), lambda: self.edited.emit(""))
        self.add_widgets(basics.button(_("Choose…"), self._choose), self._clear)

    def _choose(self) -> None:
        if path := common_dialogs.ask_image(self):
            read = common_dialogs.run_with_progress(
                self, _("Reading the image…"), lambda _p: map_files.read(path)
            )
            if read:
                asset = read.asset
                self.picture_chosen.emit(asset)
                self.edited.emit(asset.key())

    def display(self, value: Any) -> None:
        self._clear.setVisible(bool(value))


class SideEditor(ChoiceEditor):
    """An editor that picks one of the map's sides."""

    def display(self, value: Any) -> None:
        sides = [(side.id, side.title) for side in self.view_state.view.sides]
        no_side = [("", _(self.field.empty))] if self.field.empty else []
        self._chooser.set_choices([*no_side, *sides])
        self._chooser.setPlaceholderText(_("mixed") if value is MIXED else _("none"))
        super().display(value)
