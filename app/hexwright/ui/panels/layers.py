"""The Layers panel."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from hexwright.document.editor import GameEditor
from hexwright.render.render_model import LAYERS
from hexwright.ui.panels.base import Panel
from hexwright.ui.widgets import basics
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset.edits import board_edits
from hexwright_engine.text import N_, _

_UNLOCKABLE = ("labels", "paths", "hills")


class LayersPanel(Panel):
    """Check boxes that hide and lock the map's layers, and that dim or grey its image."""

    id, title = "layers", N_("Layers")

    def __init__(self, editor: GameEditor) -> None:
        self._editor = editor
        super().__init__(editor.view_state)

    def build(self) -> None:
        content = QWidget()
        rows = QGridLayout(content)
        rows.setContentsMargins(0, 0, 4, 0)
        rows.setVerticalSpacing(1)
        rows.setColumnStretch(0, 1)
        self.shown = {layer: QCheckBox(_(name)) for layer, name in LAYERS.items()}
        self.locked = {layer: QCheckBox(_("Lock")) for layer in LAYERS if layer not in _UNLOCKABLE}
        for column, boxes in enumerate((self.shown, self.locked)):
            for layer, box in boxes.items():
                rows.addWidget(box, list(LAYERS).index(layer), column)
                box.clicked.connect(self._apply)
        for layer, box in self.locked.items():
            box.setAccessibleName(_("Lock: {layer}").format(layer=_(LAYERS[layer])))
        self.dim, self.grey = QCheckBox(_("Dim the image")), QCheckBox(_("Grey the image"))
        for row, box in enumerate((self.dim, self.grey), len(LAYERS)):
            box.setToolTip(_("Makes the game stand out, here and in every export. The GM sets it."))
            box.clicked.connect(self._apply_tone)
            rows.addWidget(box, row, 0)
        rows.setRowStretch(len(LAYERS) + 2, 1)
        self.box.addWidget(basics.scroll_area(content))

    def _apply(self) -> None:
        self.view_state.set_layers(
            frozenset(layer for layer, box in self.shown.items() if not box.isChecked()),
            frozenset(layer for layer, box in self.locked.items() if box.isChecked()),
        )

    def _apply_tone(self) -> None:
        dim, grey = self.dim.isChecked(), self.grey.isChecked()
        self._editor.edit(board_edits.set_image_tone, dim=dim, grey=grey)
        self.refresh()

    def refresh(self) -> None:
        image = self.view_state.view.board.image
        for box, checked in ((self.dim, image and image.dim), (self.grey, image and image.grey)):
            box.setVisible(image is not None)
            box.setEnabled(self.view_state.viewer == GM)
            box.setChecked(bool(checked))
        for layer, box in self.shown.items():
            box.setChecked(layer not in self.view_state.hidden_layers)
        for layer, box in self.locked.items():
            box.setChecked(layer in self.view_state.locked_layers)
