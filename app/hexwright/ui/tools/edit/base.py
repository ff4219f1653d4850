"""The base class of the tools that change the map."""

from hexwright.document.editor import GameEditor
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.tools.base import Tool


class EditTool(Tool):
    """A tool that makes edits, through the GM's editor."""

    def __init__(self, canvas: MapView, editor: GameEditor) -> None:
        self.editor = editor
        super().__init__(canvas)
