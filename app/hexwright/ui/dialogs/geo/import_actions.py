"""The actions that add elevation or features to the open map. Their readers are slow to import."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexwright.document.editor import GameEditor
from hexwright.ui.widgets import common_dialogs
from hexwright_engine.errors import HexwrightError
from hexwright_engine.ruleset.edits import geo_edits
from hexwright_engine.text import _

_GEOJSON_SUFFIXES = (".geojson", ".geojsonl", ".geojsons")
_KML_SUFFIXES = (".kml", ".kmz")
_ELEVATION_SUFFIXES = (".tif", ".tiff", ".hgt", ".asc", ".png")


def holds_only_features(path: Path) -> bool:
    """Return whether a file is GeoJSON, or KML with no picture to make a map on."""
    if path.suffix.lower() not in _KML_SUFFIXES:
        return path.suffix.lower() in _GEOJSON_SUFFIXES
    from hexwright_engine.files.geo.kml_file import KmlFile

    try:
        return not KmlFile(path).find_all("GroundOverlay")
    except HexwrightError:
        return False  # Reading it as a picture will say what is wrong.


def import_elevation(window: QWidget, editor: GameEditor) -> None:
    """Ask for an elevation file, and set the cells' heights from it."""
    from hexwright_engine.files.geo import elevation

    kinds = common_dialogs.file_filter(_("Elevation files"), _ELEVATION_SUFFIXES)
    path = editor.check_can_edit() and common_dialogs.ask_open(
        window, _("Choose an elevation file"), kinds
    )
    if not path:
        return
    editor.commit_pending_edit()
    board = editor.state.board
    result = common_dialogs.run_with_progress(
        window, _("Reading the heights…"), lambda progress: elevation.read(path, board, progress)
    )
    if result and editor.edit(geo_edits.set_heights, result.heights):
        common_dialogs.show_information(window, "\n".join(result.messages))


def import_features(window: QWidget, editor: GameEditor, path: Path | None = None) -> None:
    """Add a GeoJSON or KML file's features to the map. Ask for the file if none is given."""
    from hexwright.ui.dialogs.geo.features_dialog import FeaturesDialog
    from hexwright_engine.files.geo import feature_files
    from hexwright_engine.files.geo.feature_import import LEAVE_OUT, FeatureImporter

    if not editor.view_state.is_open or editor.view_state.is_curtain_down:
        message = _("GeoJSON and KML are added to a map. Make or open a map of the place first.")
        common_dialogs.show_error(window, HexwrightError(message))
        return
    if not all(map(editor.check_can_edit, ("roads", "terrain", "notes"))):
        return
    kinds = common_dialogs.file_filter(
        "GeoJSON, KML", (*_GEOJSON_SUFFIXES, ".json", *_KML_SUFFIXES)
    )
    if not (
        file := path or common_dialogs.ask_open(window, _("Choose a GeoJSON or KML file"), kinds)
    ):
        return
    editor.commit_pending_edit()
    board, text = editor.state.board, _("Reading the features…")
    importer = common_dialogs.run_with_progress(
        window, text, lambda _progress: FeatureImporter(feature_files.read(file), board, LEAVE_OUT)
    )
    if importer is None:
        return
    dialog = FeaturesDialog(window, importer, board)
    uses = dialog.uses() if dialog.run() else None
    imported = uses and common_dialogs.run_with_progress(
        window, text, lambda _progress: importer.apply(uses)
    )
    if imported and (
        imported.board == board or editor.edit(geo_edits.add_features, imported.board)
    ):
        common_dialogs.show_information(window, "\n".join(imported.messages))
