"""The Layers panel with the GM's settings for the image."""

from PySide6.QtWidgets import QCheckBox, QLineEdit

from hexwright.document.editor import GameEditor
from hexwright.ui.panels.layers import LayersPanel
from hexwright_engine.board.board import MAX_CREDIT
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset.edits import board_edits
from hexwright_engine.text import _


class GmLayersPanel(LayersPanel):
    """The Layers panel, with check boxes that dim and grey the image, and its credit."""

    def __init__(self, editor: GameEditor) -> None:
        self._editor = editor
        super().__init__(editor.view_state)

    def build(self) -> None:
        super().build()
        self.dim, self.grey = QCheckBox(_("Dim the image")), QCheckBox(_("Grey the image"))
        for box in (self.dim, self.grey):
            box.setToolTip(_("Makes the game stand out, here and in every export. The GM sets it."))
            box.clicked.connect(self._apply_tone)
            self.box.addWidget(box)
        self.credit = QLineEdit(maxLength=MAX_CREDIT, placeholderText=_("The map's credit"))
        self.credit.setAccessibleName(_("The map's credit"))
        self.credit.setToolTip(_("Who made the map. It is printed on every exported picture."))
        self.credit.editingFinished.connect(self._apply_credit)
        self.box.addWidget(self.credit)

    def _apply_credit(self) -> None:
        if self.credit.isModified():
            self.credit.setModified(False)
            self._editor.edit(board_edits.set_image_credit, self.credit.text())
            self.refresh()

    def _apply_tone(self) -> None:
        dim, grey = self.dim.isChecked(), self.grey.isChecked()
        self._editor.edit(board_edits.set_image_tone, dim=dim, grey=grey)
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        image = self.view_state.view.board.image
        for box, checked in ((self.dim, image and image.dim), (self.grey, image and image.grey)):
            box.setVisible(image is not None)
            box.setEnabled(self.view_state.viewer == GM)
            box.setChecked(bool(checked))
        self.credit.setVisible(image is not None)
        self.credit.setEnabled(self.view_state.viewer == GM)
        if not self.credit.isModified():
            self.credit.setText(image.credit if image else "")
            self.credit.setCursorPosition(0)
