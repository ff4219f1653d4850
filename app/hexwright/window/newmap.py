"""The dialog that makes a map: from an image, from a generated land, or on plain white."""

import secrets
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from hexwright.imagery import relief
from hexwright.imagery.gallery import Gallery
from hexwright.paint import renderer
from hexwright.paint.sheet import Sheet
from hexwright.places.rows import PlaceRows
from hexwright.widgets import basics, dialogs, finding
from hexwright.widgets.basics import Chooser
from hexwright.widgets.room import Dialog
from hexwright_engine.board.board import Image
from hexwright_engine.board.grid import GRID_KINDS, MOST_CELLS_ACROSS, GridKind
from hexwright_engine.files import images
from hexwright_engine.files.geo.finding import find_place
from hexwright_engine.game import registry
from hexwright_engine.game.assets import Asset
from hexwright_engine.game.edits import fitting, setup
from hexwright_engine.game.session import Session
from hexwright_engine.text import _

if TYPE_CHECKING:
    from hexwright_engine.files.geo.survey import Survey

_SKETCH_PIXELS = 600_000
_PREVIEW = QSize(560, 350)
_LAND = QSize(2048, 1280)


class Opened(NamedTuple):
    session: Session
    gallery: Gallery


def decoded(session: Session) -> Opened:
    """With its image ready to draw. That can take seconds, so do it off the window's thread."""
    gallery = Gallery(session.assets)
    if session.state.board.image:
        gallery.levels(session.state.board.image.asset)
        if overlay := session.state.board.image.overlay:
            gallery.levels(overlay.asset)
    return Opened(session, gallery)


class Backdrop(NamedTuple):
    asset: Asset
    image: Image
    gallery: Gallery
    grid_colour: str
    survey: "Survey | None" = None
    """What it was drawn from, if it is of a real place."""
    remarks: tuple[str, ...] = ()

    @staticmethod
    def read(path: Path) -> "Backdrop":
        survey, remarks = find_place(path)
        picture = survey.picture() if survey else dialogs.read_image(path)
        return Backdrop.of(*picture)._replace(survey=survey, remarks=tuple(remarks))

    @staticmethod
    def of(asset: Asset, image: Image | None = None) -> "Backdrop":
        image = image or images.measure(asset)
        gallery = Gallery({image.asset: asset})
        gallery.levels(image.asset)
        return Backdrop(asset, image, gallery, images.grid_colour(asset.data))


class NewMapDialog(Dialog):
    def __init__(
        self, parent: QWidget, backdrop: Backdrop | None, *, generated: bool = False
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("New map"))
        self._backdrop, self._generated = backdrop, generated
        self.made: Opened | None = None
        self.title = QLineEdit(Path(backdrop.asset.name).stem if backdrop else "")
        self.title.setPlaceholderText(_("Untitled"))
        self.title.setMinimumWidth(200)
        self.rules = Chooser((key, _(rules.name)) for key, rules in registry.rule_sets().items())
        self.kind = Chooser()
        self.columns = basics.spin(1, MOST_CELLS_ACROSS, setup.DEFAULT_COLUMNS)
        self.rows = basics.spin(1, MOST_CELLS_ACROSS, 18)
        self.landscape = Chooser((key, _(name)) for key, name in relief.LANDSCAPES.items())
        self.seed = basics.spin(0, 999_999, secrets.randbelow(10_000))
        for box in (self.columns, self.rows, self.seed):
            box.setKeyboardTracking(True)
        self.paint_terrain = basics.tick(_("Mark its terrain on the cells"), True)
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setMinimumSize(_PREVIEW)

        form = basics.form()
        form.addRow(_("Title"), self.title)
        form.addRow(_("Rules"), self.rules)
        # A real place has its own scale, and no grid but the one that the GM asks for.
        unknown = backdrop and not backdrop.survey
        self._found = finding.printed_on(parent, backdrop.asset) if backdrop and unknown else None
        self.printed = basics.tick(_("Use the grid printed on the image"), False)
        if self._found:
            form.addRow(self.printed)
            text = finding.described(self._found.grid)
            if not self._found.sure:
                text = _("Not certain, so check the preview. {grid}").format(grid=text)
            form.addRow(basics.label(text, wrap=True, quiet=True))
        form.addRow(_("Grid"), self.kind)
        form.addRow(_("Columns"), self.columns)
        form.addRow(_("Rows"), self.rows)
        self.rows.setEnabled(backdrop is None and not generated)
        self.place = (
            PlaceRows(self, backdrop.survey, form) if backdrop and backdrop.survey else None
        )
        self._sketch: Backdrop | None = None
        """A small picture in other bands than the usual ones."""
        if self.place:
            self.columns.valueChanged.connect(self.place.follow_columns)
            self.place.resized.connect(self._show_preview)
            self.place.recoloured.connect(self._sketch_bands)
        for remark in backdrop.remarks if backdrop else ():
            form.addRow(basics.label(remark, wrap=True))
        if generated:
            another = basics.icon_button("dice", _("Another land"), self._reseed)
            form.addRow(_("Landscape"), self.landscape)
            form.addRow(_("Seed"), basics.row(self.seed, another))
            form.addRow(self.paint_terrain)
        form.addRow(
            basics.label(_("The grid can be changed later, under Grid."), wrap=True, quiet=True)
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        buttons.addButton(_("Create"), QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self._create)
        buttons.rejected.connect(self.reject)
        side = QVBoxLayout()
        side.addLayout(form)
        side.addStretch()
        side.addWidget(buttons)
        whole = QHBoxLayout(self)
        whole.addWidget(self.preview)
        whole.addLayout(side)

        self._regenerate = QTimer(self, singleShot=True, interval=150)
        self._regenerate.timeout.connect(self._sketch_land)
        self.rules.chosen.connect(self._offer_grids)
        for signal in (self.kind.chosen, self.columns.valueChanged, self.rows.valueChanged):
            signal.connect(self._show_preview)
        for signal in (self.landscape.chosen, self.seed.valueChanged):
            signal.connect(lambda: self._regenerate.start())
        self.printed.toggled.connect(self._use_printed)
        self._offer_grids()
        self.printed.setChecked(bool(self._found and self._found.sure))
        if generated:
            self._regenerate.start()

    def _reseed(self) -> None:
        self.seed.setValue(secrets.randbelow(10_000))

    def _use_printed(self, used: bool) -> None:
        self.kind.setEnabled(not used)
        self.columns.setEnabled(not used)
        if used and self._found:
            kind = self._found.grid.kind
            if kind not in registry.rule_sets()[self.rules.key].grids:
                self.rules.show_key("free")
            self._offer_grids()
            self.kind.show_key(kind)
        self._show_preview()

    def _offer_grids(self) -> None:
        grids = registry.rule_sets()[self.rules.key].grids
        self.kind.offer((kind, _(GRID_KINDS[kind])) for kind in grids)
        if self._found and self._found.grid.kind not in grids:
            self.printed.setChecked(False)
        self._show_preview()

    def _sketch_land(self) -> None:
        land = relief.generate(
            self.seed.value(), _PREVIEW.width(), _PREVIEW.height(), self.landscape.key
        )
        self._backdrop = Backdrop.of(Asset("sketch.jpg", land.jpeg()))
        self._show_preview()

    def _recoloured(self, most_pixels: int | None = None) -> Backdrop | None:
        assert self.place
        draw = partial(self.place.survey.picture, self.place.look, most_pixels)
        return dialogs.work(
            self, _("Reading the image…"), lambda progress: Backdrop.of(*draw(progress=progress))
        )

    def _sketch_bands(self) -> None:
        usual = self.place and self.place.look == self.place.survey.usual_look
        self._sketch = None if usual else self._recoloured(_SKETCH_PIXELS)
        self._show_preview()

    def _session(self, backdrop: Backdrop | None) -> Session:
        state = setup.new_map(
            self.rules.key,
            title=self.title.text().strip(),
            image=backdrop and backdrop.image,
            kind=cast(GridKind, self.kind.key),
            columns=self.columns.value(),
            rows=self.rows.value(),
        )
        if backdrop is None:
            return Session(state)
        state = self.place.sized(state) if self.place else state
        if self._found and self.printed.isChecked():
            state = fitting.fit_grid(state, self._found.grid).state
        grid = replace(state.board.grid, colour=backdrop.grid_colour)
        return Session(state.with_board(grid=grid), {backdrop.image.asset: backdrop.asset})

    def _show_preview(self) -> None:
        backdrop, dot = self._sketch or self._backdrop, self.devicePixelRatioF()
        state = self._session(backdrop).state
        if backdrop:  # The image decides.
            with basics.quietly(self.columns, self.rows):
                if self.columns.value() != state.board.grid.columns:
                    self.columns.setValue(state.board.grid.columns)
                self.rows.setValue(state.board.grid.rows)
        sheet = Sheet(state, backdrop.gallery if backdrop else Gallery({}))
        picture = renderer.thumbnail(sheet, _PREVIEW.width() * dot, _PREVIEW.height() * dot)
        picture.setDevicePixelRatio(dot)
        self.preview.setPixmap(QPixmap.fromImage(picture))

    def _create(self) -> None:
        self._regenerate.stop()
        backdrop, land = self._backdrop, None
        if self.place and self.place.trouble.text():
            return
        if self._sketch and (backdrop := self._recoloured()) is None:
            return
        if self._generated:
            seed, landscape = self.seed.value(), self.landscape.key

            def generate(progress: dialogs.Progress) -> tuple[relief.Relief, Backdrop]:
                land = relief.generate(seed, _LAND.width(), _LAND.height(), landscape, progress)
                return land, Backdrop.of(Asset(f"{landscape}-{seed}.jpg", land.jpeg()))

            if (made := dialogs.work(self, _("Making the land…"), generate)) is None:
                return
            land, backdrop = made
        session = self._session(backdrop)
        if land and self.paint_terrain.isChecked():
            session.state = session.state.with_board(terrain=land.terrain(session.state.board.grid))
        gallery = Gallery(session.assets)
        if backdrop:
            gallery.adopt(backdrop.gallery)
        self.made = Opened(session, gallery)
        self.accept()
