"""The Find grid command: searching the map's image for a printed grid."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QMessageBox, QWidget

from hexwright.document.editor import GameEditor
from hexwright.ui.widgets import common_dialogs
from hexwright_engine.board.grid import GRID_KINDS, Grid
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.assets import Asset
from hexwright_engine.ruleset.edits import grid_fit
from hexwright_engine.text import LocalisedNumber, _

if TYPE_CHECKING:
    from hexwright.imagery.grid_finder import DetectedGrid


def _search_image(asset: Asset, progress: common_dialogs.Progress) -> tuple["DetectedGrid | None"]:
    """Return the match in a tuple, so that finding none differs from being cancelled."""
    from hexwright.imagery import grid_finder  # Slow to import.

    return (grid_finder.find_grid(asset.data, progress),)


def _search(parent: QWidget, asset: Asset) -> tuple["DetectedGrid | None"] | None:
    return common_dialogs.run_with_progress(
        parent, _("Looking for a grid on the image…"), partial(_search_image, asset)
    )


def detect_grid(parent: QWidget, asset: Asset) -> "DetectedGrid | None":
    """Return the grid printed on an image, or None if there is none or the user cancelled."""
    searched = _search(parent, asset)
    return searched[0] if searched else None


def describe_grid(grid: Grid) -> str:
    """Return a grid's kind, size and spacing in one line."""
    return _("{kind}: {columns} × {rows}, {size:.1f} px apart").format(
        kind=_(GRID_KINDS[grid.kind]),
        columns=grid.columns,
        rows=grid.rows,
        size=LocalisedNumber(grid.size),
    )


def find_grid(parent: QWidget, editor: GameEditor, show_notice: Callable[[str], object]) -> None:
    """Lay the map's grid on the printed one, as one step."""
    editor.commit_pending_edit()
    if not editor.check_can_edit("grid"):
        return
    if (image := editor.state.board.image) is None:
        show_notice(_("The map has no image to find a grid on."))
        return
    if (searched := _search(parent, editor.session.assets[image.asset])) is None:
        return
    if (match := searched[0]) is None:
        message = _(
            "No grid was found on this image. If it has one, take Fit the grid (K) and click "
            "three centres."
        )
        common_dialogs.message_box(parent, QMessageBox.Icon.Information, message).exec()
        return
    try:
        edit = grid_fit.fit_grid(editor.state, match.grid)
    except InvalidValue as error:
        common_dialogs.show_error(parent, error)
        return
    if not match.is_sure:
        seen = replace(edit.state.board.grid, colour="#ff00ff", opacity=1.0)
        editor.preview_edit(
            edit._replace(state=edit.state.with_board(grid=seen)), auto_commit=False
        )
        question = _("This may be the image's grid, but it is not certain. Keep it?")
        kept = common_dialogs.confirm(parent, question, _("Keep it"))
        editor.discard_pending_edit()
        if not kept:
            return
    if editor.edit(lambda _state: edit):
        show_notice(_("Found on the image. {grid}.").format(grid=describe_grid(match.grid)))
