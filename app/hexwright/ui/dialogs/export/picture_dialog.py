"""The dialog that exports a picture of the map."""

import math
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QLineEdit,
)

from hexwright import user_data
from hexwright.document.document import Document
from hexwright.export import picture, picture_settings
from hexwright.export.picture_settings import PictureSettings
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.dialogs.export.file_names import default_folder, default_stem
from hexwright.ui.dialogs.export.preview_dialog import PreviewDialog
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.basics import Chooser
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.state import GM, State
from hexwright_engine.ruleset.names import turn_or_round
from hexwright_engine.text import _, ngettext

_PREVIEW = QSize(760, 520)
_MAX_PREVIEW_SIDE = 2400


class PictureDialog(PreviewDialog):
    """A dialog that saves or copies a picture, with a preview of exactly that picture."""

    def __init__(self, canvas: MapView, document: Document) -> None:
        super().__init__(canvas, document, _("Export a picture"), _PREVIEW)
        self._canvas = canvas
        self.area = Chooser(
            [
                ("all", _("The whole map")),
                ("action", _("Around the units")),
                ("screen", _("What is on screen")),
                ("cells", _("These cells")),
            ]
        )
        self.cells = QLineEdit(placeholderText=_("Two opposite corners"))
        self.picture_width = basics.spin_box(
            picture_settings.MIN_WIDTH, picture_settings.MAX_SIDE, remembered_width()
        )
        self.picture_width.setSingleStep(100)
        self.picture_width.setKeyboardTracking(True)
        self.parts = {
            "title": basics.check_box(
                turn_or_round(document.view_state.view, _("Title and turn"), _("Title and round")),
                True,
            ),
            "rulers": basics.check_box(_("Rulers"), True),
            "legend": basics.check_box(_("Legend and scale"), True),
            "paths": basics.check_box(
                turn_or_round(
                    document.view_state.view, _("This turn's paths"), _("This round's paths")
                ),
                "paths" not in document.view_state.hidden_layers,
            ),
        }

        form = self._form
        form.addRow(_("Show"), self.area)
        form.addRow(_("Cells"), self.cells)
        form.addRow(_("Width, px"), self.picture_width)
        for box in self.parts.values():
            form.addRow(box)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, self)
        self.copy = buttons.addButton(_("Copy"), QDialogButtonBox.ButtonRole.ActionRole)
        self.save = buttons.addButton(_("Save…"), QDialogButtonBox.ButtonRole.ActionRole)
        self.save.setDefault(True)
        self.copy.clicked.connect(self._copy)
        self.save.clicked.connect(self._save)
        self.cells.textEdited.connect(lambda: self.area.set_key("cells"))
        changes = [self.area.chosen, self.cells.textEdited, self.picture_width.valueChanged]
        self._finish_setup(buttons, [*changes, *(box.clicked for box in self.parts.values())])

    def _settings(self, view: State) -> PictureSettings:
        grid, region = view.board.grid, None
        if self.area.key == "cells":
            region = picture_settings.parse_region(grid, self.cells.text())
        elif self.area.key == "action":
            region = picture_settings.action_region(view)
        elif self.area.key == "screen":
            left, top, right, bottom = CoordinateFrame(view.board).box(
                self._canvas.visible_scene_rect()
            )
            corners = [grid.cell_at((left, top)), grid.cell_at((right, bottom))]
            region = picture_settings.region_around(grid, corners)
        if self.area.key != "cells":
            first, last = region or (grid.corner, grid.far_corner)
            self.cells.setText(f"{grid.name(first)}:{grid.name(last)}")
        on = {part: box.isChecked() for part, box in self.parts.items()}
        hidden = self._view_state.hidden_layers - {"paths"}
        if not on.pop("paths"):
            hidden |= {"paths"}
        return PictureSettings(self.picture_width.value(), region, **on, hidden=hidden)

    def show_preview(self) -> None:
        view, image_cache = self._view(), self._view_state.image_cache
        try:
            settings = self._settings(view)
            height = picture.lay_out(view, image_cache, settings, math.inf).height
            smaller = min(1, _MAX_PREVIEW_SIDE / max(settings.width, height))
            width = max(picture_settings.MIN_WIDTH, round(settings.width * smaller))
            image = picture.render(view, image_cache, replace(settings, width=width))
        except HexwrightError as error:
            self._show(None, [str(error)])
            return
        facts = [_("{width} × {height} pixels.").format(width=settings.width, height=height)]
        if left_out := len(self._view_state.view.units) - len(view.units):
            message = ngettext(
                "{count} unit is left out, as this reader has not seen it.",
                "{count} units are left out, as this reader has not seen them.",
                left_out,
            )
            facts.append(message.format(count=left_out))
        elif view.viewer == GM:
            facts.append(_("This shows every secret."))
        self._show(image, facts)

    def _show(self, image: QImage | None, facts: list[str]) -> None:
        self.facts.setText("\n".join(facts))
        for button in (self.copy, self.save):
            button.setEnabled(image is not None)
        if image is None:
            self.preview.clear()
            return
        self.preview.setPixmap(basics.fitted_pixmap(self, image, self.preview.minimumSize()))

    def _draw(self, path: Path | None) -> QImage | QSize | None:
        """Return the picture, or write it to `path` and return its size. Return None on failure."""
        view, image_cache = self._view(), self._view_state.image_cache
        try:
            settings = self._settings(view)
        except HexwrightError as error:
            common_dialogs.show_error(self, error)
            return None
        user_data.settings().setValue("picture-width", settings.width)

        def job(progress: common_dialogs.Progress) -> QImage | QSize:
            if path:
                return picture.render_to_file(view, image_cache, settings, path, progress)
            return picture.render(view, image_cache, settings, progress)

        return common_dialogs.run_with_progress(self, _("Drawing the picture…"), job)

    def _copy(self) -> None:
        if isinstance(image := self._draw(None), QImage):
            QGuiApplication.clipboard().setImage(image)
            self.outcome = _("The picture is on the clipboard.")
            self.accept()

    def _save(self) -> None:
        stem = turn_or_round(
            self._view(), _("{name} turn {turn}"), _("{name} round {turn}")
        ).format(name=default_stem(self._document), turn=self._view().turn)
        suffix = user_data.settings().value("picture-suffix", ".png")
        start = default_folder(self._document) / f"{stem}{suffix}"
        path = common_dialogs.ask_save(self, _("Save the picture"), start, picture.FORMATS)
        if path and self._draw(path) is not None:
            user_data.settings().setValue("picture-suffix", path.suffix.lower())
            self.outcome = _("Wrote {file}.").format(file=path)
            self.accept()


def remembered_width() -> int:
    """Return the width of the last exported picture, or the default."""
    stored = str(user_data.settings().value("picture-width", ""))
    return int(stored) if stored.isdecimal() else picture_settings.DEFAULT_WIDTH
