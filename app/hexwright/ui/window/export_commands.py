"""The File menu's commands that make pictures, reports, prints and replays.

Each imports its dialog when it is first used, so that the first map opens sooner.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from hexwright.document.document import Document
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.widgets import common_dialogs
from hexwright.ui.window.menus import Handlers
from hexwright_engine.model.state import GM, PUBLIC
from hexwright_engine.text import _


class ExportCommands(QObject):
    """Runs the export dialogs. `finish_typing` is called first, so that they miss no change."""

    status_message = Signal(str)

    def __init__(
        self, canvas: MapView, document: Document, finish_typing: Callable[[], None]
    ) -> None:
        super().__init__(canvas)
        self._canvas, self._document, self._finish_typing = canvas, document, finish_typing

    def handlers(self) -> Handlers:
        """Return these commands by their ids in the menu table."""
        return {
            "publish": self.publish,
            "export": self.export_picture,
            "print": self.export_for_printing,
            "replay": self.replay,
            "export-explanation": self.export_explanation,
            "copy-picture": self.copy_picture,
        }

    def export_picture(self) -> None:
        from hexwright.ui.dialogs.export.picture_dialog import PictureDialog

        self._run_dialog(PictureDialog)

    def publish(self) -> None:
        """Publish the turn's picture and report."""
        from hexwright.ui.dialogs.export.publish_dialog import PublishDialog

        self._run_dialog(PublishDialog)

    def export_for_printing(self) -> None:
        from hexwright.ui.dialogs.export.print_dialog import PrintDialog

        self._run_dialog(PrintDialog)

    def replay(self) -> None:
        from hexwright.ui.dialogs.replay import ReplayDialog

        self._run_dialog(ReplayDialog)

    def _run_dialog(self, make_dialog: Callable[[MapView, Document], Any]) -> None:
        self._finish_typing()
        dialog = make_dialog(self._canvas, self._document)
        dialog.run()
        self.status_message.emit(dialog.outcome)

    def export_explanation(self) -> None:
        """Save a picture of why the attack that was last pointed at is legal or not."""
        from hexwright.ui.dialogs.export.attack_explanation import save_explanation

        names = self._canvas.explained_attack
        self.status_message.emit(save_explanation(self._canvas, self._document, names))

    def copy_picture(self) -> None:
        """Put a picture of the map on the clipboard: the public's, if the GM is looking."""
        from hexwright.export import picture
        from hexwright.export.picture_settings import PictureSettings
        from hexwright.ui.dialogs.export.picture_dialog import remembered_width
        from hexwright.ui.dialogs.export.publish_drafts import PublishDrafts

        self._finish_typing()
        view_state = self._document.view_state
        viewer = PUBLIC if view_state.viewer == GM else view_state.viewer
        view = self._document.editor.session.view(viewer)
        view = replace(view, disclosure=PublishDrafts(self._document).disclosure())
        settings = PictureSettings(remembered_width(), hidden=view_state.hidden_layers)
        image = common_dialogs.run_with_progress(
            self._canvas.window(),
            _("Drawing the picture…"),
            lambda progress: picture.render(view, view_state.image_cache, settings, progress),
        )
        if image is not None:
            QGuiApplication.clipboard().setImage(image)
            self.status_message.emit(_("The picture is on the clipboard."))
