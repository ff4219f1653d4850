"""The toolbox, which makes every tool and switches between them."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QToolBar

from hexwright.document.editor import GameEditor
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.tools.base import Tool
from hexwright.ui.tools.edit.fit_grid import FitGridTool
from hexwright.ui.tools.edit.guess_terrain import GuessTerrainTool
from hexwright.ui.tools.edit.hexsides import HexsideTool
from hexwright.ui.tools.edit.match_labels import MatchLabelsTool
from hexwright.ui.tools.edit.notes import ArrowTool, TextTool
from hexwright.ui.tools.edit.off_map import OffMapTool
from hexwright.ui.tools.edit.paint_terrain import BrushTool, EraserTool, FillTool
from hexwright.ui.tools.edit.place_units import PlaceTool
from hexwright.ui.tools.edit.roads import RoadTool
from hexwright.ui.tools.edit.select import SelectTool
from hexwright.ui.tools.edit.walls import DoorTool, WallTool
from hexwright.ui.tools.gm.move import GmMoveTool
from hexwright.ui.tools.play.measure import RouteTool, RulerTool, SightTool
from hexwright.ui.tools.play.pick import PickTool
from hexwright.ui.tools.play.supply import SupplyTool
from hexwright.ui.tools.tool_strip import ToolStrip
from hexwright.ui.widgets.icons import icon
from hexwright.ui.widgets.map_pick import MapPick
from hexwright_engine.ruleset.edits.grid_fit import End
from hexwright_engine.text import _


class ToolBox(QObject):
    """All the tools, with their actions and their bar. `current` is the active one."""

    tool_changed = Signal()
    folded_changed = Signal(list)
    """Emitted with the actions of the tools that have no button on this map."""

    def __init__(self, canvas: MapView, editor: GameEditor) -> None:
        super().__init__(canvas)
        self._canvas, self._view_state = canvas, canvas.view_state
        self.select, self.place = SelectTool(canvas, editor), PlaceTool(canvas, editor)
        self.move = GmMoveTool(canvas, editor)
        self.supply, self.pick = SupplyTool(canvas), PickTool(canvas)
        self.brush, self.fill = BrushTool(canvas, editor), FillTool(canvas, editor)
        self.guess = GuessTerrainTool(canvas, editor)
        self.roads, self.hexsides = RoadTool(canvas, editor), HexsideTool(canvas, editor)
        self.fit_grid = FitGridTool(canvas, editor)
        groups: list[list[Tool]] = [
            [self.select, self.move, self.place],
            [
                self.fit_grid,
                MatchLabelsTool(canvas, editor),
                OffMapTool(canvas, editor),
            ],
            [self.brush, self.fill, self.guess, EraserTool(canvas, editor)],
            [self.roads, self.hexsides, WallTool(canvas, editor), DoorTool(canvas, editor)],
            [TextTool(canvas, editor), ArrowTool(canvas, editor)],
            [RulerTool(canvas), RouteTool(canvas), SightTool(canvas), self.supply],
        ]
        self.bar = QToolBar(_("Tools"), movable=False)
        self.bar.setObjectName("tools")
        self.bar.setOrientation(Qt.Orientation.Vertical)
        self.actions: dict[Tool, QAction] = {}
        exclusive = QActionGroup(self)
        unlisted: list[Tool] = [self.pick]  # Only a form starts the picking.
        for group in [*groups, unlisted]:
            for tool in group:
                self.actions[tool] = exclusive.addAction(self._action(tool))
                tool.finished.connect(self.activate_default)
        self.groups = [[self.actions[tool] for tool in group] for group in groups]
        self._strip = ToolStrip(self.groups)
        self.bar.addWidget(self._strip)
        self.current: Tool = self.select
        self._playing = False
        self.activate(self.select)

        for chooser in (self.brush.paint_chooser, self.fill.paint_chooser):
            chooser.chosen.connect(self.set_paint)
        self._view_state.pick_requested.connect(self._start_picking)
        self._view_state.grid_doubted.connect(self._check_grid_ends)
        self._view_state.opened.connect(self._reset)
        self._view_state.changed.connect(self._refresh)
        self._view_state.selection_changed.connect(self._refresh)
        self._view_state.mode_changed.connect(self._follow_mode)

    def _action(self, tool: Tool) -> QAction:
        action = QAction(icon(tool.id), _(tool.name), self, checkable=True)
        action.setObjectName(tool.id)
        action.setShortcut(QKeySequence(tool.shortcut))
        action.setToolTip(f"{_(tool.name)} ({tool.shortcut})")
        action.triggered.connect(lambda: self.activate(tool, focus=True))
        return action

    def activate(self, tool: Tool, *, focus: bool = False) -> None:
        """Make a tool the active one, if it is available."""
        if not tool.is_available:
            return
        self.current.deactivate()
        self.current = tool
        self.actions[tool].setChecked(True)
        self._canvas.set_tool(tool, tool.cursor)
        self._strip.arrange()
        tool.refresh()
        if focus:
            self._canvas.setFocus()
        self.tool_changed.emit()

    def activate_default(self) -> None:
        """Activate the Move tool in play, and the Select tool while editing."""
        self.activate(self.move if self._view_state.playing else self.select)

    def _start_picking(self, request: MapPick) -> None:
        self.activate(self.pick, focus=True)
        self.pick.serve(request)
        self.tool_changed.emit()  # Its usage is now the request's.

    def _check_grid_ends(self, ends: tuple[End, ...]) -> None:
        if ends:
            self.activate(self.fit_grid, focus=True)
        self.fit_grid.show_doubts(ends)

    def set_paint(self, key: str) -> None:
        """Set the paint that the brush and the fill share."""
        for chooser in (self.brush.paint_chooser, self.fill.paint_chooser):
            chooser.refresh(self._view_state.view)
            chooser.set_key(key)

    def _refresh(self) -> None:
        self.actions[self.supply].setVisible(self.supply.is_available)
        self._arrange()
        if not self.current.is_available:
            self.activate_default()
        self.current.refresh()

    def _arrange(self) -> None:
        folded = [
            action for tool, action in self.actions.items() if action.isVisible() and tool.is_folded
        ]
        if folded != self._strip.folded:
            self._strip.folded = folded
            self.folded_changed.emit(folded)
        self._strip.arrange()

    def _reset(self) -> None:
        self._playing = self._view_state.playing
        self.activate_default()

    def _follow_mode(self) -> None:
        playing = self._view_state.playing
        for tool, action in self.actions.items():
            action.setVisible(tool.is_available and (tool.in_play or not playing))
        self._arrange()
        if playing != self._playing:
            self._reset()
