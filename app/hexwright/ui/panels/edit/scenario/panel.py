"""The Scenario panel."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QLayout, QVBoxLayout, QWidget

from hexwright.ui.panels.edit.base import EditPanel
from hexwright.ui.panels.edit.scenario.players import PlayersSection
from hexwright.ui.panels.edit.scenario.rules import RulesSection
from hexwright.ui.panels.edit.scenario.section import Section
from hexwright.ui.panels.edit.scenario.sections import (
    BriefingSection,
    ForcesSection,
    GoalsSection,
    MapSection,
)
from hexwright.ui.widgets import basics, theme
from hexwright_engine.ruleset.checklist import Part, checklist
from hexwright_engine.text import N_, _

_LAYOUT_MS = 30


class ScenarioPanel(EditPanel):
    """Shows what the game has and what it lacks, and edits or leads to each part."""

    id, title, in_play = "scenario", N_("Scenario"), False

    units_requested = Signal(str, str)
    """Emitted with a side's id, and the name of a player or "", to have units placed for them."""
    play_requested = Signal()

    def build(self) -> None:
        self.map, self.players = MapSection(self, _("Map")), PlayersSection(self, _("Players"))
        self.forces, self.goals = ForcesSection(self, _("Forces")), GoalsSection(self, _("Goals"))
        self.rules = RulesSection(self, _("Rules"))
        self.briefing = BriefingSection(self, _("Briefing"))
        self.sections: dict[Part, Section] = {
            "map": self.map,
            "rules": self.rules,
            "players": self.players,
            "forces": self.forces,
            "goals": self.goals,
            "briefing": self.briefing,
        }
        self.players.unit_requested.connect(self.units_requested)
        self.forces.units_requested.connect(lambda side: self.units_requested.emit(side, ""))
        for entries in (self.forces.pilots, self.goals.goals):
            entries.unfolded.connect(self._reveal)

        self._content = QWidget()
        column = QVBoxLayout(self._content)
        column.setContentsMargins(theme.GAP, theme.GAP, theme.GAP, 0)
        column.setSpacing(theme.GAP)
        for section in self.sections.values():
            column.addWidget(section)
        column.addStretch()
        self.area = basics.scroll_area(self._content)
        self.summary = basics.label(wrap=True)
        self.next = basics.text_button("", self._go_to_next)
        self._next_section: Section | None = None
        self._visited: set[Section] = set()
        """The sections that Next has led to. It passes those that can be left empty."""
        self.view_state.opened.connect(self._visited.clear)
        self.play = basics.button(_("Play"), self.play_requested.emit)
        foot = QHBoxLayout()
        foot.setContentsMargins(theme.MARGIN, 0, theme.GAP, theme.GAP)
        foot.addWidget(self.summary, 1)
        foot.addWidget(self.next)
        foot.addWidget(self.play)
        self.box.setContentsMargins(0, 0, 0, 0)
        self.box.addWidget(self.area)
        self.box.addLayout(foot)
        self._tidy = QTimer(self, singleShot=True, interval=0)
        self._tidy.timeout.connect(self._order_tab_stops)
        self._content.installEventFilter(self)

    def refresh(self) -> None:
        progress = checklist(self.view_state.view)
        for part, section in self.sections.items():
            section.refresh()
            section.show_progress(progress[part])
        is_ready = not any(each.problems for each in progress.values())
        self.summary.setText(_("Ready to play") if is_ready else _("Not ready yet"))
        theme.with_role(self.summary, "good" if is_ready else "risky")
        theme.with_role(self.play, "primary" if is_ready else "")
        to_do = (
            part
            for part, each in progress.items()
            if each.problems or not (each.is_filled_in or self.sections[part] in self._visited)
        )
        self._next_section = next((self.sections[part] for part in to_do), None)
        self.next.setVisible(self._next_section is not None)
        if self._next_section:
            self.next.setText(_("Next: {part}").format(part=self._next_section.title))

    def _go_to_next(self) -> None:
        if section := self._next_section:
            self.area.ensureWidgetVisible(section, 0, 0)
            self._visited.add(section)
            self.refresh()
            section.start()

    def _reveal(self, widget: QWidget) -> None:
        """Scroll to a widget once it has been laid out."""
        QTimer.singleShot(_LAYOUT_MS, widget, lambda: self.area.ensureWidgetVisible(widget, 0, 0))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._tidy.start()
        return False

    def _order_tab_stops(self) -> None:
        """Make Tab follow the layout, as Qt puts rows that are added later last."""
        for first, second in pairwise([*_tab_stops(self._content.layout()), self.next, self.play]):
            QWidget.setTabOrder(first, second)


def _tab_stops(layout: QLayout | None) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count())) if layout else ()):
        widget = item.widget()
        if widget and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield widget
        else:
            yield from _tab_stops(widget.layout() if widget else item.layout())
