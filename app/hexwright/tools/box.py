"""The tools together: which is in hand, and the bar that offers them."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QToolBar

from hexwright.canvas.view import MapView
from hexwright.tools.fit import FitTool
from hexwright.tools.guess import GuessTool
from hexwright.tools.labels import LabelTool
from hexwright.tools.lens import LensTool
from hexwright.tools.measure import RouteTool, RulerTool, SightTool
from hexwright.tools.move import MoveTool
from hexwright.tools.notes import ArrowTool, TextTool
from hexwright.tools.offmap import OffMapTool
from hexwright.tools.place import PlaceTool
from hexwright.tools.road import RoadTool
from hexwright.tools.select import SelectTool
from hexwright.tools.strip import ToolStrip
from hexwright.tools.terrain import BrushTool, EraserTool, FillTool
from hexwright.tools.tool import Tool
from hexwright.tools.walls import DoorTool, WallTool
from hexwright.widgets.icons import icon
from hexwright_engine.text import _


class ToolBox(QObject):
    switched = Signal()

    def __init__(self, canvas: MapView) -> None:
        super().__init__(canvas)
        self._canvas, self._document = canvas, canvas.document
        self.select, self.move, self.place = SelectTool(canvas), MoveTool(canvas), PlaceTool(canvas)
        self.lens = LensTool(canvas)
        self.brush, self.fill = BrushTool(canvas), FillTool(canvas)
        self.guess = GuessTool(canvas)
        groups: list[list[Tool]] = [
            [self.select, self.move, self.place],
            [FitTool(canvas), LabelTool(canvas), OffMapTool(canvas)],
            [self.brush, self.fill, self.guess, EraserTool(canvas)],
            [RoadTool(canvas), WallTool(canvas), DoorTool(canvas)],
            [TextTool(canvas), ArrowTool(canvas)],
            [RulerTool(canvas), RouteTool(canvas), SightTool(canvas), self.lens],
        ]
        self.bar = QToolBar(_("Tools"), movable=False)
        self.bar.setObjectName("tools")
        self.bar.setOrientation(Qt.Orientation.Vertical)
        self.actions: dict[Tool, QAction] = {}
        exclusive = QActionGroup(self)
        for group in groups:
            for tool in group:
                self.actions[tool] = exclusive.addAction(self._action(tool))
                tool.finished.connect(self.take_usual)
        self.groups = [[self.actions[tool] for tool in group] for group in groups]
        self._strip = ToolStrip(self.groups)
        self.bar.addWidget(self._strip)
        self.current: Tool = self.select
        self._playing = False
        self.take(self.select)

        for pot in (self.brush.pot, self.fill.pot):
            pot.chosen.connect(self.load_paint)
        self._document.opened.connect(self._start_afresh)
        self._document.changed.connect(self._refresh)
        self._document.selection_changed.connect(self._refresh)
        self._document.mode_changed.connect(self._follow_mode)

    def _action(self, tool: Tool) -> QAction:
        action = QAction(icon(tool.id), _(tool.name), self, checkable=True)
        action.setObjectName(tool.id)
        action.setShortcut(QKeySequence(tool.shortcut))
        action.setToolTip(f"{_(tool.name)} ({tool.shortcut})")
        action.triggered.connect(lambda: self.take(tool, focus=True))
        return action

    def take(self, tool: Tool, *, focus: bool = False) -> None:
        if not tool.is_offered:
            return
        self.current.put_away()
        self.current = tool
        self.actions[tool].setChecked(True)
        self._canvas.use(tool, tool.cursor)
        tool.refresh()
        if focus:
            self._canvas.setFocus()
        self.switched.emit()

    def take_usual(self) -> None:
        self.take(self.move if self._document.playing else self.select)

    def load_paint(self, key: str) -> None:
        """The brush and the fill share their paint."""
        for pot in (self.brush.pot, self.fill.pot):
            pot.refresh(self._document.view)
            pot.show_key(key)

    def _refresh(self) -> None:
        self.actions[self.lens].setVisible(self.lens.is_offered)
        self._strip.arrange()
        if not self.current.is_offered:
            self.take_usual()
        self.current.refresh()

    def _start_afresh(self) -> None:
        self._playing = self._document.playing
        self.take_usual()

    def _follow_mode(self) -> None:
        playing = self._document.playing
        for tool, action in self.actions.items():
            action.setVisible(tool.is_offered and (tool.in_play or not playing))
        self._strip.arrange()
        if playing != self._playing:
            self._start_afresh()
