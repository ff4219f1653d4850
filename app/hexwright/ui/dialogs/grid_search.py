"""The Find grid command: searching the map's image for a printed grid."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from hexwright.document.editor import GameEditor
from hexwright.ui.widgets import common_dialogs
from hexwright_engine.board.grid import GRID_KINDS, Grid
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.assets import Asset
from hexwright_engine.model.edit import Edit
from hexwright_engine.ruleset.edits import grid_fit
from hexwright_engine.text import LocalisedNumber, _

if TYPE_CHECKING:
    from hexwright.imagery.grid_finder import DetectedGrid
    from hexwright.imagery.grid_finder.straightening import Misfit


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


def describe_misfit(misfit: "Misfit") -> str:
    message = _("Folds or joins have shifted the printed lines up to {pixels} px off the grid.")
    return message.format(pixels=math.ceil(misfit.worst))


def straighten(parent: QWidget, asset: Asset, misfit: "Misfit") -> Asset | None:
    """Return a copy of an image with its print moved onto the grid, or None if cancelled."""
    from hexwright.imagery.grid_finder.straightening import straightened  # Slow to import.

    return common_dialogs.run_with_progress(
        parent, _("Straightening the image…"), lambda _progress: straightened(asset, misfit)
    )


def _offer_to_straighten(
    parent: QWidget, editor: GameEditor, edit: Edit, misfit: "Misfit"
) -> Edit | None:
    """Return the edit, with a straightened image if the user wants one, or None if cancelled."""
    image, yes = edit.state.board.image, _("Straighten the folds")
    assert image
    choice = common_dialogs.ask_choice(parent, describe_misfit(misfit), yes, _("Keep the image"))
    if choice != yes:
        return edit if choice else None
    if (asset := straighten(parent, editor.session.assets[image.asset], misfit)) is None:
        return None
    editor.session.add_asset(asset)
    return edit._replace(state=edit.state.with_board(image=replace(image, asset=asset.key())))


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
        common_dialogs.show_information(parent, message)
        return
    try:
        edit = grid_fit.fit_grid(editor.state, match.grid)
    except InvalidValue as error:
        common_dialogs.show_error(parent, error)
        return
    if not match.is_on_lines:
        conspicuous = replace(edit.state.board.grid, colour="#ff00ff", opacity=1.0)
        editor.preview_edit(
            edit._replace(state=edit.state.with_board(grid=conspicuous)), auto_commit=False
        )
        question = _("This may be the image's grid, but it is not certain. Keep it?")
        kept = common_dialogs.confirm(parent, question, _("Keep it"))
        editor.discard_pending_edit()
        if not kept:
            return
    if match.misfit:
        if (chosen := _offer_to_straighten(parent, editor, edit, match.misfit)) is None:
            return
        edit = chosen
    if not editor.edit(lambda _state: edit):
        return
    lines = [_("Found on the image. {grid}.").format(grid=describe_grid(match.grid))]
    editor.view_state.grid_doubted.emit(match.doubtful_ends)
    if match.doubtful_ends:
        lines += match.describe_doubts()
    elif grid_fit.cells_left_out(editor.state.board):
        lines.append(
            _("Fit the grid (K) shows the cells that were left out in orange. Drag to add them.")
        )
    show_notice("\n".join(lines))
