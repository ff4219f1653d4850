"""The briefing, the goals and how they stand, and at the end the final report."""

from PySide6.QtGui import QGuiApplication

from hexwright.ui.panels.base import Panel
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.message_label import messages_label
from hexwright_engine.model.messages import Message
from hexwright_engine.model.results import Goal
from hexwright_engine.text import N_, _


def _goal(goal: Goal) -> Message:
    if goal.state == "met":
        return Message(_("Met: {goal}").format(goal=goal.text), tone="good")
    if goal.state == "failed":
        return Message(_("Failed: {goal}").format(goal=goal.text), tone="fatal")
    return Message(f"• {goal.text}")


class MissionPanel(Panel):
    id, title, in_edit = "mission", N_("Mission"), False

    def build(self) -> None:
        self._column = basics.scrolling_column(self.box)

    @property
    def is_available(self) -> bool:
        rules, view = self.document.session.rules, self.document.view
        led = rules.pages and rules.pages_lead
        return not led or self.has_briefing() or rules.result(view) is not None

    def has_briefing(self) -> bool:
        return any(side.briefing for side in self.document.view.sides)

    def refresh(self) -> None:
        view, rules, add = self.document.view, self.document.session.rules, self._column.addWidget
        basics.clear_layout(self._column)
        if result := rules.result(view):
            add(basics.label(result.lines[0], bold=True, wrap=True))
            add(messages_label(self.document, map(Message, result.lines[1:])))
            text = "\n".join(result.lines)
            add(
                basics.button(
                    _("Copy the report"), lambda: QGuiApplication.clipboard().setText(text)
                )
            )
            return
        goals = rules.goals.goals(view) if rules.goals else []
        for side in view.sides:
            own = [goal for goal in goals if goal.side == side.id]
            if side.briefing or own:
                add(basics.label(side.title, bold=True, wrap=True))
                add(basics.label(side.briefing, wrap=True))
                add(messages_label(self.document, map(_goal, own)))
        if not self._column.count():
            text = _("There is no briefing. In Edit, write one under Sides.")
            add(basics.label(text, wrap=True, quiet=True))
