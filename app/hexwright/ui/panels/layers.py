"""The Layers panel."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from hexwright.render.render_model import LAYERS
from hexwright.ui.panels.base import Panel
from hexwright.ui.widgets import basics
from hexwright_engine.text import N_, _

_UNLOCKABLE = ("labels", "paths", "hills")


class LayersPanel(Panel):
    """Check boxes that hide and lock the map's layers."""

    id, title = "layers", N_("Layers")
    builds_when_shown = True
    is_requested = False
    """Whether the user has asked for it. Most games never need it, so it has no tab at first."""

    @property
    def is_available(self) -> bool:
        return self.is_requested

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
        rows.setRowStretch(len(LAYERS), 1)
        self.box.addWidget(basics.scroll_area(content))

    def _apply(self) -> None:
        self.view_state.set_layers(
            frozenset(layer for layer, box in self.shown.items() if not box.isChecked()),
            frozenset(layer for layer, box in self.locked.items() if box.isChecked()),
        )

    def refresh(self) -> None:
        for layer, box in self.shown.items():
            box.setChecked(layer not in self.view_state.hidden_layers)
        for layer, box in self.locked.items():
            box.setChecked(layer in self.view_state.locked_layers)
