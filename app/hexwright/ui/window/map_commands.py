"""The Map menu's commands.

The larger dialogs are imported when they are first used, so that the first map opens sooner.
"""

from functools import partial

from PySide6.QtWidgets import QWidget

from hexwright.document.document import Document
from hexwright.document.loading import MapImage
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.dialogs import csv_dialog
from hexwright.ui.dialogs.carry_over import carry_over_from_game
from hexwright.ui.dialogs.geo import import_actions
from hexwright.ui.widgets import common_dialogs
from hexwright.ui.window.file_commands import choose_map_image, read_map_image
from hexwright.ui.window.menus import Handlers
from hexwright.ui.window.panel_dock import PanelDock
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files import images
from hexwright_engine.model.assets import Asset
from hexwright_engine.ruleset.edits import board_edits, geo_edits, map_rotation
from hexwright_engine.text import _


def _rotated_image(asset: Asset, clockwise: bool) -> MapImage:
    return MapImage.from_asset(images.rotated(asset, clockwise=clockwise))


class MapCommands:
    """Runs the dialogs and edits that concern the map as a whole."""

    def __init__(
        self, window: QWidget, document: Document, canvas: MapView, panels: PanelDock
    ) -> None:
        self._window, self._document, self._editor = window, document, document.editor
        self._canvas, self._panels = canvas, panels

    def handlers(self) -> Handlers:
        """Return these commands by their ids in the menu table."""
        window, editor, library = self._window, self._editor, self._panels.library
        return {
            "settings": self.edit_house_rules,
            "workshop": library.open_type_editor,
            "strengths": self.edit_strengths,
            "rosters": self.edit_army_lists,
            "carry": partial(carry_over_from_game, window, editor),
            "read-csv": partial(csv_dialog.import_csv, window, editor),
            "library-csv": partial(csv_dialog.import_csv_into_library, window, library.reload),
            "write-csv": partial(csv_dialog.export_csv, window, editor),
            "tile-terrain": self.choose_tile_terrain,
            "find-grid": self._panels.grid.find_grid,
            "replace-image": self.replace_image,
            "remove-image": self.remove_image,
            "rotate-right": partial(self.rotate_map, clockwise=True),
            "rotate-left": partial(self.rotate_map, clockwise=False),
            "heights": partial(import_actions.import_elevation, window, editor),
            "no-heights": partial(self._editor.edit, geo_edits.clear_heights),
            "features": partial(import_actions.import_features, window, editor),
            "simulate": self.simulate,
        }

    def edit_house_rules(self) -> None:
        from hexwright.ui.dialogs.house_rules.dialog import HouseRulesDialog

        dialog = HouseRulesDialog(self._window, self._editor)
        dialog.run()
        if dialog.wants_type_editor:
            self._panels.library.open_type_editor()

    def edit_strengths(self) -> None:
        from hexwright.ui.dialogs.strengths import edit_strengths

        edit_strengths(self._window, self._editor)

    def edit_army_lists(self) -> None:
        from hexwright.ui.dialogs.rosters import show_rosters

        show_rosters(self._window, self._editor)

    def choose_tile_terrain(self) -> None:
        from hexwright.ui.dialogs import imported_map

        imported_map.choose_tile_terrain(self._window, self._editor)

    def replace_image(self) -> None:
        """Ask for an image file, and put it under the grid in place of the map's image."""
        editor = self._editor
        path = editor.check_can_edit("image") and common_dialogs.ask_image(self._window)
        read = choose_map_image(self._window, path) if path else None
        if read and (map_image := read_map_image(self._window, read)):
            editor.session.add_asset(map_image.asset)
            editor.view_state.image_cache.adopt(map_image.image_cache)
            editor.edit(board_edits.set_image, map_image.image)
            if map_image.remarks:
                self._canvas.notice.show_message("\n".join(map_image.remarks))

    def remove_image(self) -> None:
        if self._editor.check_can_edit("image"):
            self._editor.edit(board_edits.set_image, None)

    def rotate_map(self, *, clockwise: bool) -> None:
        """Turn the map by 90°, with its image and all that is on it."""
        editor = self._editor
        if not editor.check_can_edit():
            return
        try:
            map_rotation.check_can_rotate(editor.state)
        except InvalidValue as error:
            editor.view_state.report_refusal(error)
            return
        image, turned_assets = editor.state.board.image, {}
        for key in (each.asset for each in (image, image and image.overlay) if each):
            read = partial(_rotated_image, editor.session.assets[key], clockwise)
            if (turned := read_map_image(self._window, read)) is None:
                return
            editor.session.add_asset(turned.asset)
            editor.view_state.image_cache.adopt(turned.image_cache)
            turned_assets[key] = turned.image.asset
        if editor.edit(map_rotation.rotate_map, clockwise, turned_assets):
            self._canvas.fit()
            self._canvas.notice.show_message(_("The map is turned. Every cell has kept its label."))

    def simulate(self) -> None:
        from hexwright.ui.dialogs.simulation.dialog import show_simulation

        show_simulation(self._canvas, self._document)
