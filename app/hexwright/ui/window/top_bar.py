"""The bar above the map: Edit or Play, the common commands, the tool's options, and the seats."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from hexwright.ui.tools.toolbox import ToolBox
from hexwright.ui.widgets import basics, theme
from hexwright.ui.widgets.icons import icon
from hexwright.ui.window.hotseat.seat_bar import SeatBar
from hexwright.ui.window.hotseat.seat_controller import SeatController
from hexwright_engine.text import _

_FULL, _NO_TOOL_NAME, _BARE_SHARE, _NARROW_SEATS, _BARE_MODES = range(5)
"""The stages by which the bar narrows. Each also drops what the earlier ones do."""


class TopBar(QToolBar):
    """The main toolbar, which drops its words as the window narrows."""

    def __init__(
        self, seat_controller: SeatController, tools: ToolBox, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__(_("Main"), movable=False, iconSize=QSize(18, 18))
        self.setObjectName("main")
        self._seat_controller, self._tools = seat_controller, tools
        view_state = seat_controller.view_state
        self._labelled_buttons: list[QToolButton] = []
        self._fitted_for: object = None
        modes = QActionGroup(self)
        switch = theme.with_role(QWidget(), "switch")
        self._switch = QHBoxLayout(switch)
        self._switch.setContentsMargins(2, 2, 2, 2)
        self._switch.setSpacing(0)
        self.addWidget(switch)
        self.edit = self._add_mode(modes, "edit", _("Edit"), playing=False)
        self.play = self._add_mode(modes, "play", _("Play"), playing=True)
        self.addSeparator()
        self.addActions([actions[name] for name in ("save", "undo", "redo", "fit")])
        self.addSeparator()
        self._tool_name = basics.label(bold=True)
        self._tool_name.setContentsMargins(6, 0, 8, 0)
        self._tool_name_action = self.addWidget(self._tool_name)
        self._options = {
            tool: self.addWidget(tool.options) for tool in tools.actions if tool.options
        }
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)
        self.seats = SeatBar(seat_controller)
        self._seats_action = self.addWidget(self.seats)
        self._add_share_button([actions[name] for name in ("publish", "invite", "export")])
        for signal in (view_state.changed, view_state.mode_changed, tools.tool_changed):
            signal.connect(self._refresh)

    def _add_mode(
        self, group: QActionGroup, icon_name: str, text: str, *, playing: bool
    ) -> QAction:
        action = QAction(icon(icon_name), text, group, checkable=True)
        action.setToolTip(_("{mode} (F5 switches)").format(mode=text))
        action.triggered.connect(lambda: self._set_playing(playing))
        button = QToolButton(autoRaise=True)
        button.setIconSize(QSize(16, 16))
        button.setDefaultAction(action)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Like the bar's own buttons.
        self._switch.addWidget(button)
        self._labelled_buttons.append(button)
        return action

    def _set_playing(self, playing: bool) -> None:
        self._seat_controller.set_playing(playing)
        self._refresh()  # The button is down even if the user then thought better of it.

    def _add_share_button(self, actions: list[QAction]) -> None:
        menu = QMenu(_("Share"), self, icon=icon("share"))
        menu.addActions(actions)
        self.addAction(menu.menuAction())
        button = self.widgetForAction(menu.menuAction())
        assert isinstance(button, QToolButton)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._share_button = button
        self._labelled_buttons.append(button)

    def _refresh(self) -> None:
        view_state = self._seat_controller.view_state
        (self.play if view_state.playing else self.edit).setChecked(True)
        self._tool_name.setText(_(self._tools.current.name))
        for tool, holder in self._options.items():
            holder.setVisible(tool is self._tools.current)
        self._seats_action.setVisible(view_state.playing)
        self.seats.refresh()
        self._fit()

    def _fit(self) -> None:
        """Drop words, the least needed first, before Qt would put whole controls out of sight."""
        layout_key = (
            self.width(),
            self._tools.current,
            self._seats_action.isVisible(),
            self.seats.width_key(),
        )
        if layout_key == self._fitted_for:
            return
        self._fitted_for, styles = layout_key, Qt.ToolButtonStyle
        for stage in range(_FULL, _BARE_MODES + 1):
            self._tool_name_action.setVisible(stage < _NO_TOOL_NAME)
            self.seats.set_narrow(stage >= _NARROW_SEATS)
            for button in self._labelled_buttons:
                bare = stage >= (_BARE_SHARE if button is self._share_button else _BARE_MODES)
                button.setToolButtonStyle(
                    styles.ToolButtonIconOnly if bare else styles.ToolButtonTextBesideIcon
                )
            self._switch.activate()
            if self.sizeHint().width() <= self.width():
                break

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
