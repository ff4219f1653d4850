"""The dialog that asks what each sort of feature in a GeoJSON or KML file becomes."""

from PySide6.QtWidgets import QDialogButtonBox, QVBoxLayout, QWidget

from hexwright.ui.widgets import basics
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright.ui.widgets.basics import Chooser
from hexwright_engine.board.board import Board, terrain_name
from hexwright_engine.board.hexsides import STANDARD_HEXSIDES, hexside_name
from hexwright_engine.files.geo.feature_import import (
    HEXSIDE,
    LEAVE_OUT,
    NAME,
    ROAD,
    TERRAIN,
    FeatureGroup,
    FeatureImporter,
)
from hexwright_engine.text import N_, _

_SHAPES = {
    "line": N_("Lines ({count})"),
    "polygon": N_("Polygons ({count})"),
    "point": N_("Points ({count})"),
}


class FeaturesDialog(Dialog):
    """A dialog with a choice of road, hexside, terrain, name or nothing for each group."""

    def __init__(self, parent: QWidget, importer: FeatureImporter, board: Board) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Roads, terrain and names"))
        self.boxes: dict[FeatureGroup, Chooser] = {}
        content = QWidget()
        form = basics.form(content)
        own_uses = {"line": [(ROAD, _("Roads"))], "point": [(NAME, _("Place names"))]}
        own_uses["line"] += [
            (HEXSIDE + name, _("Hexsides: {name}").format(name=hexside_name(name)))
            for name in {**STANDARD_HEXSIDES, **board.hexside_types}
        ]
        terrains = [(TERRAIN + name, terrain_name(name)) for name in board.terrain_types]
        for group in sorted(importer.groups):
            default = importer.default_use(group)
            uses = dict([*own_uses.get(group.shape, []), *terrains, (LEAVE_OUT, _("Leave out"))])
            new = _("New terrain: {name}").format(name=default.removeprefix(TERRAIN))
            uses.setdefault(default, new)
            self.boxes[group] = box = Chooser(uses.items())
            box.setMinimumContentsLength(20)
            box.set_key(default)
            title = _(_SHAPES[group.shape]).format(count=len(importer.groups[group]))
            form.addRow(basics.label(" · ".join(filter(None, (title, group.category)))), box)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        buttons.addButton(_("Add"), QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        outer = QVBoxLayout(self)
        outer.addWidget(basics.label(_("What should each become?")))
        outer.addWidget(basics.scroll_area(content))
        outer.addWidget(buttons)
        wanted = content.sizeHint()
        self.resize(wanted.width() + 60, min(600, wanted.height() + 100))

    def uses(self) -> dict[FeatureGroup, str]:
        """Return what the user has chosen for each group."""
        return {group: box.key for group, box in self.boxes.items()}
