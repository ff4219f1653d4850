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
from hexwright.ui.panels.edit.trays import GmTraysPanel
from hexwright.ui.panels.edit.unit_library import LibraryPanel
from hexwright.ui.panels.gm.battle_actions import BattleActions
from hexwright.ui.panels.gm.history import GmHistoryPanel
from hexwright.ui.panels.gm.posts.panel import PostsPanel
from hexwright.ui.panels.minimap import Minimap
from hexwright.ui.panels.play.mission import MissionPanel
from hexwright.ui.panels.play.orders import OrdersPanel
from hexwright.ui.panels.play.overview import OverviewPanel
from hexwright.ui.widgets import basics, theme
from hexwright.ui.widgets.icons import icon
from hexwright_engine.text import _

_WIDTH = 340
_POSTS_WIDTH, _MIN_MAP_WIDTH = 600, 620
_LOW_SCREEN = 800
"""On a lower screen than this, editing needs the whole height of the dock."""
_MIN_UPPER_HEIGHT = 120
_MAX_OVERVIEWS = 4
_FOLDED_SHARE, _USUAL_SHARE, _IDLE_SHARE = 100, 62, 35
"""The upper tabs' share of the height, in percent. With nothing selected, the history needs it."""


class PanelDock:
    """Builds the panels, and shows those that suit the mode, the game and the selection."""

    def __init__(self, window: QMainWindow, canvas: MapView, document: Document) -> None:
        self._window, self._canvas = window, canvas
        self._view_state = view_state = document.view_state
        editor = document.editor
        self.library, self.inspector = LibraryPanel(editor), Inspector(editor)
        self.grid, self.terrain = GridPanel(editor), TerrainPanel(editor)
        self.scenario, self.layers = ScenarioPanel(editor), GmLayersPanel(editor)
        self.minimap, self.history = Minimap(canvas), GmHistoryPanel(editor)
        self.orders, self.mission = OrdersPanel(canvas), MissionPanel(view_state)
        self.posts, self.trays = PostsPanel(canvas, editor), GmTraysPanel(canvas, editor)
        battles = BattleActions(canvas, document)
        self.overviews = [OverviewPanel(canvas, index, battles) for index in range(_MAX_OVERVIEWS)]
        # The first of a rule set's overviews goes below, to be read beside a unit's orders.
        first_overview, *other_overviews = self.overviews
        groups: list[list[Panel]] = [
            [
                self.orders,
                self.mission,
                *other_overviews,
                self.scenario,
                self.library,
                self.inspector,
                self.grid,
                self.terrain,
                self.posts,
            ],
            [first_overview, self.minimap, self.layers, self.trays, self.history],
        ]

        self._splitter = QSplitter(
            Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1
        )
        # Built from the outside in, since a widget is styled afresh whenever an ancestor moves.
        self.dock = QDockWidget(_("Panels"), window)
        self.dock.setObjectName("panels")
        self.dock.setTitleBarWidget(QWidget())
        self.dock.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        self.dock.setWidget(self._splitter)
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
        self._upper, self._lower = self.tabs[self.orders], self.tabs[self.history]
        self.fold_button = basics.icon_button(
            "fold",
            _("Fold or unfold the lower panels"),
            lambda: self._fold(self._share != _FOLDED_SHARE),
        )
        corner = theme.with_role(basics.row(self.fold_button), "bar")
        corner.setFixedHeight(self._lower.tabBar().sizeHint().height())
        self._lower.setCornerWidget(corner)
        self._upper.setMinimumHeight(_MIN_UPPER_HEIGHT)
        canvas.notice.linkActivated.connect(self.show_rule)
        self._update_tabs()  # Before the dock is sized, or it makes room for every tab.
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.dock)
        window.resizeDocks([self.dock], [_WIDTH], Qt.Orientation.Horizontal)
        self._share = 0
        """The upper tabs' share of the height, in percent."""
        self._is_folded: bool | None = None
        """Whether the user has folded the lower panels or unfolded them, if either."""
        self._usual_width: int | None = None
        """The width to go back to, while the dock is widened for posts."""
        self._suggested: QWidget | None = None
        """The upper panel that the game brought up. Any other was opened by the user, and stays."""
        self._playing: bool | None = None
        self._urgent: list[OverviewPanel] = []
        self.reference: RuleReference | None = None
        self._view_state.opened.connect(self._reset)
        self._view_state.mode_changed.connect(self._follow_mode)
        self._view_state.selection_changed.connect(self._follow_play)
        self._view_state.changed.connect(self._follow_play)
        self._view_state.curtain_moved.connect(self.follow_game)
        self._upper.currentChanged.connect(self._share_room)
        self._upper.tabBarClicked.connect(self._stop_following)
        self._lower.tabBarClicked.connect(lambda: self._fold(False))
        self.posts.contents_changed.connect(self._share_room)

    def show(self, panel: Panel) -> None:
        """Bring a panel's tab to the front."""
        self.tabs[panel].setCurrentWidget(panel)

    def show_layers(self) -> None:
        """Give the Layers panel a tab, and bring it into sight."""
        self.layers.is_requested = True
        self._update_tabs()
        self.dock.show()
        self._fold(False)
        self.show(self.layers)

    def follow_game(self) -> None:
        """Leave the upper panel that the user opened, for the one that suits the game."""
        self._suggested = self._upper.currentWidget()
        self._follow_play()

    def _stop_following(self) -> None:
        self._suggested = None

    def toggle(self) -> None:
        """Show or hide the whole dock."""
        self.dock.setVisible(self.dock.isHidden())

    def focus_next(self) -> None:
        """Move the focus on: to the upper tabs, the lower ones, and then the map again."""
        upper, lower = self._upper, self._lower
        focused = self.dock.window().focusWidget()
        self.dock.show()
        if focused and lower.isAncestorOf(focused):
            self._canvas.setFocus(Qt.FocusReason.TabFocusReason)
        elif focused and upper.isAncestorOf(focused):
            self._fold(False)
            lower.tabBar().setFocus(Qt.FocusReason.TabFocusReason)
        else:
            upper.tabBar().setFocus(Qt.FocusReason.TabFocusReason)

    def _reset(self) -> None:
        self._playing, self._urgent = None, []
        if self.dock.isHidden():  # Before it comes up, or it would fill the other mode's panels.
            self._follow_mode()

    def _follow_mode(self) -> None:
        playing = self._view_state.playing
        if playing == self._playing:
            return
        self._playing, self._urgent, self._is_folded = playing, [], None
        self._update_tabs()
        leads = (
            self.overviews[0].is_available and self._view_state.client.features().opens_on_overview
        )
        in_play = self.overviews[0] if leads else self.history
        self.show(in_play if playing else self.minimap)
        self.show(self.orders if playing else self.scenario)
        self.follow_game()

    def _update_tabs(self) -> None:
        playing = self._view_state.playing
        for panel, tabs in self.tabs.items():
            index = tabs.indexOf(panel)
            is_available = panel.is_available and (panel.in_play if playing else panel.in_edit)
            if tabs.isTabVisible(index) != is_available:
                tabs.setTabVisible(index, is_available)
            if (
                isinstance(panel, OverviewPanel)
                and is_available
                and tabs.tabText(index) != panel.name
            ):
                tabs.setTabText(index, panel.name)

    def _follow_play(self) -> None:
        """Bring up the panel that suits the game, unless the user has opened another."""
        current = self._upper.currentWidget()
        self._update_tabs()
        urgent = [
            overview
            for overview in self.overviews
            if self._view_state.playing and overview.is_available and overview.is_urgent()
        ]
        newly_urgent = [overview for overview in urgent if overview not in self._urgent]
        self._urgent = urgent
        for overview in newly_urgent:
            if self.tabs[overview] is self._lower:
                self.show(overview)
        is_kept = current is self._upper.currentWidget() and current is not self._suggested
        if self._view_state.playing and not (is_kept and current is not self.orders):
            panel = self._suitable_panel(newly_urgent, keep_orders=is_kept)
            if panel is not self._upper.currentWidget() or not is_kept:
                self._suggested = panel
                self._upper.setCurrentWidget(panel)
        self._share_room()

    def _suitable_panel(self, newly_urgent: list[OverviewPanel], *, keep_orders: bool) -> QWidget:
        """Return what is urgent, the final report, the briefing if idle, or else the orders."""
        current, selection = self._upper.currentWidget(), self._view_state.selection
        if upper := [each for each in newly_urgent if self.tabs[each] is self._upper]:
            return upper[-1]
        if self._view_state.client.result() is not None:
            return self.mission
        if selection or keep_orders:
            return self.orders
        if current in self.overviews:
            return current
        return self.mission if self.mission.has_briefing() else self.orders

    # Sharing the room

    def _share_room(self) -> None:
        """Size the dock and its two parts for what is open."""
        view_state, upper = self._view_state, self._upper.currentWidget()
        is_checking_posts = upper is self.posts and self.posts.has_cards
        self._set_wide(is_checking_posts)
        is_low = self._window.screen().availableSize().height() < _LOW_SCREEN
        needs_height = (
            is_checking_posts or upper is self.scenario or (is_low and not view_state.playing)
        )
        is_idle = upper in (self.orders, self.posts) and not view_state.selection
        if needs_height if self._is_folded is None else self._is_folded:
            self._set_share(_FOLDED_SHARE)
        elif view_state.playing and view_state.view.started and is_idle:
            self._set_share(_IDLE_SHARE)
        else:
            self._set_share(_USUAL_SHARE)

    def _fold(self, is_folded: bool) -> None:
        self._is_folded = is_folded
        self._share_room()

    def _set_share(self, share: int) -> None:
        """Give the upper tabs this percentage. At 100, only the lower panels' tabs are left."""
        if share != self._share:
            self._share, lower, is_folded = share, self._lower, share == _FOLDED_SHARE
            lower.setMinimumHeight(lower.tabBar().sizeHint().height() if is_folded else 0)
            self._splitter.setSizes([share * 100, max(1, (100 - share) * 100)])
            self.fold_button.setIcon(icon("unfold" if is_folded else "fold"))

    def _set_wide(self, is_wide: bool) -> None:
        """Widen the dock as far as leaves the map in sight, or give it its usual width again."""
        usual = self._usual_width
        if is_wide and usual is None:
            self._usual_width, self._is_folded = self.dock.width(), None
            spare = max(0, self._canvas.width() - _MIN_MAP_WIDTH)
            width = max(self.dock.width(), min(_POSTS_WIDTH, self.dock.width() + spare))
        elif usual is not None and not is_wide:
            self._usual_width, width = None, usual
        else:
            return
        self._window.resizeDocks([self.dock], [width], Qt.Orientation.Horizontal)

    def show_rule(self, number: str) -> None:
        """Open the rule reference, at the rule with this number if one is given."""
        self.reference = self.reference or RuleReference(self.dock.window())
        self.reference.show_rule(number, self._view_state.view.rules)

    def discard_rule_reference(self) -> None:
        """Delete the rule reference, which remembers what was looked up."""
        if self.reference:
            self.reference.deleteLater()
        self.reference = None
