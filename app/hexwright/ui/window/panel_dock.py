"""The panels beside the map, in two groups of tabs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QSplitter, QTabWidget, QWidget

from hexwright.document.document import Document
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.dialogs.rule_reference import RuleReference
from hexwright.ui.panels.base import Panel
from hexwright.ui.panels.edit.grid import GridPanel
from hexwright.ui.panels.edit.image_layers import GmLayersPanel
from hexwright.ui.panels.edit.inspector import Inspector
from hexwright.ui.panels.edit.scenario.panel import ScenarioPanel
from hexwright.ui.panels.edit.terrain import TerrainPanel
from hexwright.ui.panels.edit.unit_library import LibraryPanel
from hexwright.ui.panels.gm.battle_actions import BattleActions
from hexwright.ui.panels.gm.history import GmHistoryPanel
from hexwright.ui.panels.gm.posts.panel import PostsPanel
from hexwright.ui.panels.minimap import Minimap
from hexwright.ui.panels.play.mission import MissionPanel
from hexwright.ui.panels.play.orders import OrdersPanel
from hexwright.ui.panels.play.overview import OverviewPanel
from hexwright_engine.text import _

_WIDTH = 330
_MAX_OVERVIEWS = 4


class PanelDock:
    """Builds the panels, and shows those that suit the mode, the game and the selection."""

    def __init__(self, window: QMainWindow, canvas: MapView, document: Document) -> None:
        self._canvas = canvas
        self._view_state = view_state = document.view_state
        editor = document.editor
        self.library, self.inspector = LibraryPanel(editor), Inspector(editor)
        self.grid, self.terrain = GridPanel(editor), TerrainPanel(editor)
        self.scenario, self.layers = ScenarioPanel(editor), GmLayersPanel(editor)
        self.minimap, self.history = Minimap(canvas), GmHistoryPanel(editor)
        self.orders, self.mission = OrdersPanel(canvas), MissionPanel(view_state)
        self.posts = PostsPanel(canvas, editor)
        groups: list[list[Panel]] = [
            [
                self.orders,
                self.mission,
                self.scenario,
                self.library,
                self.inspector,
                self.grid,
                self.terrain,
                self.posts,
            ],
            [self.minimap, self.layers, self.history],
        ]
        # The first of a rule set's overviews goes below, to be read beside a unit's orders.
        battles = BattleActions(canvas, document)
        self.overviews = [OverviewPanel(canvas, index, battles) for index in range(_MAX_OVERVIEWS)]
        groups[0][2:2], groups[1][:0] = self.overviews[1:], self.overviews[:1]
        self._splitter = QSplitter(
            Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1
        )
        self.tabs: dict[Panel, QTabWidget] = {}
        for panels in groups:
            tabs = QTabWidget(documentMode=True)
            tabs.tabBar().setExpanding(True)
            tabs.setUsesScrollButtons(False)  # Better a wider dock than a tab out of sight.
            self._splitter.addWidget(tabs)
            for panel in panels:
                tabs.addTab(panel, _(panel.title))
                self.tabs[panel] = tabs
                panel.rule_requested.connect(self.show_rule)
                panel.notice_requested.connect(canvas.notice.show_message)
        canvas.notice.linkActivated.connect(self.show_rule)
        self._update_tabs()  # Before the dock is sized, or it makes room for every tab.
        self.dock = QDockWidget(_("Panels"))
        self.dock.setObjectName("panels")
        self.dock.setTitleBarWidget(QWidget())
        self.dock.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        self.dock.setWidget(self._splitter)
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.dock)
        window.resizeDocks([self.dock], [_WIDTH], Qt.Orientation.Horizontal)
        self._share = 0
        """The upper tabs' share of the height, in percent."""
        self._playing: bool | None = None
        self._urgent: list[OverviewPanel] = []
        self.reference: RuleReference | None = None
        self._view_state.opened.connect(self._reset)
        self._view_state.mode_changed.connect(self._follow_mode)
        self._view_state.selection_changed.connect(self._follow_play)
        self._view_state.changed.connect(self._follow_play)
        self.tabs[self.orders].currentChanged.connect(self._share_height)
        self.tabs[self.history].tabBarClicked.connect(self._unfold)
        self.posts.contents_changed.connect(self._share_height)

    def show(self, panel: Panel) -> None:
        """Bring a panel's tab to the front."""
        self.tabs[panel].setCurrentWidget(panel)

    def toggle(self) -> None:
        """Show or hide the whole dock."""
        self.dock.setVisible(self.dock.isHidden())

    def focus_next(self) -> None:
        """Move the focus on: to the upper tabs, the lower ones, and then the map again."""
        upper, lower = self.tabs[self.orders], self.tabs[self.history]
        focused = self.dock.window().focusWidget()
        self.dock.show()
        if focused and lower.isAncestorOf(focused):
            self._canvas.setFocus(Qt.FocusReason.TabFocusReason)
        elif focused and upper.isAncestorOf(focused):
            self._unfold()
            lower.tabBar().setFocus(Qt.FocusReason.TabFocusReason)
        else:
            upper.tabBar().setFocus(Qt.FocusReason.TabFocusReason)

    def _reset(self) -> None:
        self._playing, self._urgent = None, []

    def _follow_mode(self) -> None:
        playing = self._view_state.playing
        if playing == self._playing:
            return
        self._playing, self._urgent = playing, []
        self._update_tabs()
        leads = (
            self.overviews[0].is_available and self._view_state.client.features().opens_on_overview
        )
        in_play = self.overviews[0] if leads else self.history
        self.show(in_play if playing else self.minimap)
        self.show(self.orders if playing else self.scenario)
        self._follow_play()

    def _update_tabs(self) -> None:
        playing = self._view_state.playing
        for panel, tabs in self.tabs.items():
            index = tabs.indexOf(panel)
            is_available = panel.is_available and (panel.in_play if playing else panel.in_edit)
            if tabs.isTabVisible(index) != is_available:
                tabs.setTabVisible(index, is_available)
            if isinstance(panel, OverviewPanel) and is_available:
                tabs.setTabText(index, panel.name)

    def _follow_play(self) -> None:
        """Show the briefing if nothing is selected, the report at the end, and else the orders."""
        self._update_tabs()
        urgent = [
            overview
            for overview in self.overviews
            if self._view_state.playing and overview.is_available and overview.is_urgent()
        ]
        newly_urgent = [overview for overview in urgent if overview not in self._urgent]
        self._urgent = urgent
        for overview in newly_urgent:
            self.show(overview)
        self._share_height()
        current = self.tabs[self.orders].currentWidget()
        reading = current in self.overviews or (current is self.posts and self.posts.is_available)
        kept = current is self.inspector or (reading and not self._view_state.selection)
        if not self._view_state.playing or newly_urgent or kept:
            return
        over = self._view_state.client.result() is not None
        briefing = self.mission.has_briefing() and not self._view_state.selection
        self.show(self.mission if over or briefing else self.orders)

    def _share_height(self) -> None:
        """Divide the height. With no selection and no overview open, the history gets more."""
        upper = self.tabs[self.orders].currentWidget()
        idle = not self._view_state.selection and upper not in self.overviews
        share = 35 if self._view_state.playing and self._view_state.view.started and idle else 65
        if upper is self.scenario or (upper is self.posts and self.posts.has_cards):
            share = 100
        self._set_share(share)

    def _unfold(self) -> None:
        if self._share == 100:
            self._set_share(60)

    def _set_share(self, share: int) -> None:
        """Give the upper tabs this percentage. At 100, only the lower panels' tabs are left."""
        if share != self._share:
            self._share, lower = share, self.tabs[self.history]
            lower.setMinimumHeight(lower.tabBar().sizeHint().height() if share == 100 else 0)
            self._splitter.setSizes([share * 100, max(1, (100 - share) * 100)])

    def show_rule(self, number: str) -> None:
        """Open the rule reference, at the rule with this number if one is given."""
        self.reference = self.reference or RuleReference(self.dock.window())
        self.reference.show_rule(number, self._view_state.view.rules)

    def discard_rule_reference(self) -> None:
        """Delete the rule reference, which remembers what was looked up."""
        if self.reference:
            self.reference.deleteLater()
        self.reference = None
