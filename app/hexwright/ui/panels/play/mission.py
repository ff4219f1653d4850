"""The Mission panel."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from hexwright.ui.panels.base import Panel
from hexwright.ui.widgets import basics, theme
from hexwright_engine.model.messages import Message, with_rule_names
from hexwright_engine.model.results import Goal
from hexwright_engine.text import N_, _


def _goal_message(goal: Goal) -> Message:
    if goal.state == "met":
        return Message(_("Met: {goal}").format(goal=goal.text), tone="good")
    if goal.state == "failed":
        return Message(_("Failed: {goal}").format(goal=goal.text), tone="fatal")
    return Message(f"• {goal.text}")


def _title(text: str) -> QLabel:
    label = theme.title(text, 1.1)
    label.setWordWrap(True)
    return label


class MissionPanel(Panel):
    """Shows the briefing and how the goals stand, and at the end the final report."""

    id, title, in_edit = "mission", N_("Mission"), False

    def build(self) -> None:
        self._column = basics.scrolling_column(self.box)
        self._column.setSpacing(theme.GAP)

    @property
    def is_available(self) -> bool:
        opens_on_overview = self.client.features().opens_on_overview
        return not opens_on_overview or self.has_briefing() or self.client.result() is not None

    def has_briefing(self) -> bool:
        return any(side.briefing for side in self.view_state.view.sides)

    def refresh(self) -> None:
        view, status, add = self.view_state.view, self.client.status(), self._column.addWidget
        basics.clear_layout(self._column)
        if result := status.result:
            lines = list(map(with_rule_names, result.lines))
            add(theme.Card(_title(lines[0]), self.messages_label(map(Message, lines[1:]))))
            text = "\n".join(lines)
            add(
                basics.button(
                    _("Copy the report"), lambda: QGuiApplication.clipboard().setText(text)
                )
            )
            return
        for side in view.sides:
            own = [goal for goal in status.goals if goal.side == side.id]
            if side.briefing or own:
                add(card := theme.Card(_title(side.title)))
                if side.briefing:
                    card.column.addWidget(basics.label(side.briefing, wrap=True))
                if own:
                    card.column.addWidget(theme.heading(_("Goals")))
                    card.column.addWidget(self.messages_label(map(_goal_message, own)))
        if not self._column.count():
            text = _("There is no briefing. In Edit, write one under Scenario.")
            add(basics.label(text, wrap=True, quiet=True))
