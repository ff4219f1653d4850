"""The dialog that makes a map: from an image, from a generated land, or on plain white."""

import secrets
from functools import partial
from pathlib import Path
from typing import cast

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QWidget,
)

from hexwright import user_data
from hexwright.document.loading import LoadedGame, MapImage
from hexwright.imagery import land_generator
from hexwright.render import renderer
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.image_cache import ImageCache
from hexwright.render.render_model import RenderModel
from hexwright.ui.canvas.overlay import Overlay
from hexwright.ui.dialogs import grid_search
from hexwright.ui.dialogs.geo.new_map_fields import GeoFields
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.base_dialog import Dialog, side_column
from hexwright.ui.widgets.basics import Chooser
from hexwright_engine.board.board import MAX_CREDIT
from hexwright_engine.board.grid import GRID_KINDS, MAX_CELLS_ACROSS, GridKind
from hexwright_engine.model.assets import Asset
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import grid_fit, setup_edits
from hexwright_engine.session.session import Session
from hexwright_engine.text import _

_BAND_PREVIEW_PIXELS = 600_000
_PREVIEW = QSize(560, 350)
_LAND = QSize(2048, 1280)
_SUGGESTED_SEEDS = 10_000
"""A suggested seed is below this, so that it is short enough to note down."""
_LAST_RULES = "new-map/rules"


class NewMapDialog(Dialog):
    """A dialog for a new map's title, rules and grid, with a preview. It sets `created`."""

    def __init__(
        self, parent: QWidget, map_image: MapImage | None, *, generated: bool = False
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("New map"))
        self._map_image, self._generated = map_image, generated
        self.created: LoadedGame | None = None
        # A real place has its own scale, and no grid but the one that the GM asks for.
        self._printed_grid = (
            grid_search.detect_grid(parent, map_image.asset)
            if map_image and not map_image.raster
            else None
        )
        self._band_preview: MapImage | None = None
        """A small picture in the chosen bands, if they are not the default ones."""
        self.geo_fields: GeoFields | None = None
        self._regenerate = QTimer(self, singleShot=True, interval=150)
        self._regenerate.timeout.connect(self._preview_land)
        self._create_fields(map_image)
        self._lay_out(map_image)
        self._connect_fields()

        self.title.setFocus()
        self._offer_grids()
        self.printed.setChecked(bool(self._printed_grid and self._printed_grid.is_on_lines))
        if generated:
            self._regenerate.start()

    def _create_fields(self, map_image: MapImage | None) -> None:
        self.title = QLineEdit(Path(map_image.asset.name).stem if map_image else "")
        self.title.setPlaceholderText(_("Untitled"))
        self.title.setMinimumWidth(240)
        self.rules = Chooser((key, _(rules.name)) for key, rules in registry.rule_sets().items())
        if (last := str(user_data.settings().value(_LAST_RULES, ""))) in registry.rule_sets():
            self.rules.set_key(last)
        self.summary = basics.label(wrap=True, quiet=True)
        self.summary.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.kind = Chooser()
        self.columns = basics.spin_box(1, MAX_CELLS_ACROSS, setup_edits.DEFAULT_COLUMNS)
        self.rows = basics.spin_box(1, MAX_CELLS_ACROSS, 18)
        self._usual_size = self.columns.value(), self.rows.value()
        self.landscape = Chooser((key, _(name)) for key, name in land_generator.LANDSCAPES.items())
        self.seed = basics.spin_box(0, 999_999, secrets.randbelow(_SUGGESTED_SEEDS))
        for box in (self.columns, self.rows, self.seed):
            box.setKeyboardTracking(True)
        self.paint_terrain = basics.check_box(_("Mark its terrain on the cells"), True)
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setMinimumSize(_PREVIEW)

        self.credit = QLineEdit(map_image.image.credit if map_image else "", maxLength=MAX_CREDIT)
        self.credit.setToolTip(_("Who made the map. It is printed on every exported picture."))
        self.credit.setCursorPosition(0)
        self.printed = basics.check_box(_("Use the grid printed on the image"), False)
        self.straighten = basics.check_box(_("Straighten the folds"), True)
        self.straighten.setEnabled(False)
        self.left_out = basics.label(wrap=True, quiet=True)
        self.rows.setEnabled(map_image is None and not self._generated)

    def _lay_out(self, map_image: MapImage | None) -> None:
        form = basics.form()
        form.addRow(_("Title"), self.title)
        if map_image:
            form.addRow(_("Credit"), self.credit)
        form.addRow(_("Rules"), self.rules)
        form.addRow("", self.summary)
        self._add_printed_grid_rows(form)
        form.addRow(_("Grid"), self.kind)
        form.addRow(_("Columns"), self.columns)
        form.addRow(_("Rows"), self.rows)
        if map_image and map_image.raster:
            self.geo_fields = GeoFields(self, map_image.raster, form)
        for remark in map_image.remarks if map_image else ():
            form.addRow(basics.label(remark, wrap=True))
        if self._generated:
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
        outer = QHBoxLayout(self)
        outer.addWidget(self.preview)
        outer.addLayout(side_column(form, buttons))

    def _add_printed_grid_rows(self, form: QFormLayout) -> None:
        """Offer the grid that was found on the image, if any, with what is doubtful about it."""
        if (found := self._printed_grid) is None:
            return
        form.addRow(self.printed)
        text = grid_search.describe_grid(found.grid)
        if not found.is_on_lines:
            text = _("Not certain, so check the preview. {grid}").format(grid=text)
        form.addRow(basics.label(text, wrap=True, quiet=True))
        if doubts := found.describe_doubts():
            doubts.append(_("The last cells there are blue. You can correct them next."))
            form.addRow(basics.label(" ".join(doubts), wrap=True))
        if found.misfit:
            form.addRow(self.straighten)
            text = grid_search.describe_misfit(found.misfit)
            form.addRow(basics.label(text, wrap=True, quiet=True))
        form.addRow(self.left_out)

    def _connect_fields(self) -> None:
        if self.geo_fields:  # First, so that the preview knows that the columns decide.
            self.columns.valueChanged.connect(self.geo_fields.follow_columns)
            self.geo_fields.cell_size_changed.connect(self._show_preview)
            self.geo_fields.bands_changed.connect(self._preview_bands)
        self.rules.chosen.connect(self._offer_grids)
        for signal in (self.kind.chosen, self.columns.valueChanged, self.rows.valueChanged):
            signal.connect(self._show_preview)
        for signal in (self.landscape.chosen, self.seed.valueChanged):
            signal.connect(lambda: self._regenerate.start())
        self.printed.toggled.connect(self._use_printed)

    @property
    def doubtful_ends(self) -> tuple[grid_fit.End, ...]:
        """The ends of the printed grid that the GM should check, if that grid is used."""
        found = self._printed_grid
        return found.doubtful_ends if found and self.printed.isChecked() else ()

    def _reseed(self) -> None:
        self.seed.setValue(secrets.randbelow(_SUGGESTED_SEEDS))

    def _use_printed(self, used: bool) -> None:
        self.kind.setEnabled(not used)
        self.columns.setEnabled(not used)
        self.straighten.setEnabled(used)
        if used and self._printed_grid:
            kind = self._printed_grid.grid.kind
            if kind not in registry.rule_sets()[self.rules.key].grids:
                self.rules.set_key("free")
            self._offer_grids()
            self.kind.set_key(kind)
        self._show_preview()

    def _offer_grids(self) -> None:
        rules = registry.rule_sets()[self.rules.key]
        grids = rules.grids
        self.summary.setText(_(rules.setup.summary))
        # A size that the GM has set, or that follows from a real place's scale, stays.
        for index, box in enumerate((self.columns, self.rows)):
            if box.value() == self._usual_size[index] and not self.geo_fields:
                with basics.signals_blocked(box):
                    box.setValue(rules.setup.size[index])
        self._usual_size = rules.setup.size
        self.kind.set_choices((kind, _(GRID_KINDS[kind])) for kind in grids)
        if self._printed_grid and self._printed_grid.grid.kind not in grids:
            self.printed.setChecked(False)
        self._show_preview()

    def _preview_land(self) -> None:
        land = land_generator.generate(
            self.seed.value(), _PREVIEW.width(), _PREVIEW.height(), self.landscape.key
        )
        self._map_image = MapImage.from_asset(Asset("sketch.jpg", land.jpeg()))
        self._show_preview()

    def _render_bands(self, max_pixels: int | None = None) -> MapImage | None:
        assert self.geo_fields
        draw = partial(self.geo_fields.raster.picture, self.geo_fields.selection, max_pixels)
        return common_dialogs.run_with_progress(
            self,
            _("Reading the image…"),
            lambda progress: MapImage.from_asset(*draw(progress=progress)),
        )

    def _preview_bands(self) -> None:
        is_default = (
            self.geo_fields
            and self.geo_fields.selection == self.geo_fields.raster.default_selection
        )
        self._band_preview = None if is_default else self._render_bands(_BAND_PREVIEW_PIXELS)
        self._show_preview()

    def _build_session(self, map_image: MapImage | None) -> Session:
        state = setup_edits.new_map(
            self.rules.key,
            title=self.title.text().strip(),
            image=map_image and replace(map_image.image, credit=self.credit.text().strip()),
            kind=cast(GridKind, self.kind.key),
            columns=self.columns.value(),
            rows=self.rows.value(),
        )
        if map_image is None:
            return Session(state)
        state = self.geo_fields.apply_cell_size(state) if self.geo_fields else state
        if self._printed_grid and self.printed.isChecked():
            state = grid_fit.fit_grid(state, self._printed_grid.grid).state
        grid = replace(state.board.grid, colour=map_image.grid_colour)
        return Session(state.with_board(grid=grid), {map_image.image.asset: map_image.asset})

    def _show_preview(self) -> None:
        map_image, pixel_ratio = self._band_preview or self._map_image, self.devicePixelRatioF()
        state = self._build_session(map_image).state
        if map_image:  # The image's shape decides the number of rows.
            with basics.signals_blocked(self.columns, self.rows):
                if self.columns.value() != state.board.grid.columns:
                    self.columns.setValue(state.board.grid.columns)
                self.rows.setValue(state.board.grid.rows)
        model = RenderModel(state, map_image.image_cache if map_image else ImageCache({}))
        picture = renderer.thumbnail(
            model, _PREVIEW.width() * pixel_ratio, _PREVIEW.height() * pixel_ratio
        )
        left_out = grid_fit.cells_left_out(state.board) if self.printed.isChecked() else []
        self.left_out.setText(
            _("Orange cells are left out. Add any later with Fit the grid (K).") if left_out else ""
        )
        frame = CoordinateFrame(
            state.board, renderer.fit_transform(model, picture.width(), picture.height())
        )
        with QPainter(picture) as painter:
            overlay = Overlay(painter, model, frame, QRectF(picture.rect()))
            overlay.left_out(left_out)
            overlay.doubtful(grid_fit.outer_cells(state.board.grid, self.doubtful_ends))
        picture.setDevicePixelRatio(pixel_ratio)
        self.preview.setPixmap(QPixmap.fromImage(picture))

    def _generate_land(self) -> "tuple[land_generator.LandImage, MapImage] | None":
        """Return the chosen land at its full size, or None if the user cancels."""
        seed, landscape = self.seed.value(), self.landscape.key

        def job(progress: common_dialogs.Progress) -> tuple[land_generator.LandImage, MapImage]:
            land = land_generator.generate(seed, _LAND.width(), _LAND.height(), landscape, progress)
            return land, MapImage.from_asset(Asset(f"{landscape}-{seed}.jpg", land.jpeg()))

        return common_dialogs.run_with_progress(self, _("Making the land…"), job)

    def _create(self) -> None:
        self._regenerate.stop()
        map_image, land = self._map_image, None
        if self.geo_fields and self.geo_fields.error_label.text():
            return
        if self._band_preview and (map_image := self._render_bands()) is None:
            return
        misfit = self._printed_grid.misfit if self._printed_grid else None
        if map_image and misfit and self.printed.isChecked() and self.straighten.isChecked():
            if (asset := grid_search.straighten(self, map_image.asset, misfit)) is None:
                return
            image = replace(map_image.image, asset=asset.key())
            map_image = MapImage.from_asset(asset, image)
        if self._generated:
            if (generated := self._generate_land()) is None:
                return
            land, map_image = generated
        session = self._build_session(map_image)
        if land and self.paint_terrain.isChecked():
            session.state = session.state.with_board(terrain=land.terrain(session.state.board.grid))
        image_cache = ImageCache(session.assets)
        if map_image:
            image_cache.adopt(map_image.image_cache)
        self.created = LoadedGame(session, image_cache)
        user_data.settings().setValue(_LAST_RULES, self.rules.key)
        self.accept()
