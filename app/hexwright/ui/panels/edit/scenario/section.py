"""The frame that the Scenario panel's sections share."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from hexwright.ui.panels.edit.base import EditPanel
from hexwright.ui.widgets import basics, theme
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.checklist import Progress
from hexwright_engine.ruleset.setup import Setup
from hexwright_engine.text import N_, _

Row = TypeVar("Row", bound=QWidget)
_MAX_PROBLEMS = 2


class Section(theme.Card):
    """A card with a title, a word on how its part stands, and what is wrong with it."""

    empty_status = N_("none yet")

    def __init__(self, panel: EditPanel, title: str) -> None:
        super().__init__()
        self.panel, self.editor, self.view_state = panel, panel.editor, panel.view_state
        self.title, self.status = title, basics.label()
        self.problems = theme.with_role(basics.label(wrap=True), "risky")
        self.header = QHBoxLayout()
        self.header.addWidget(theme.title(title, 1.05))
        self.header.addWidget(self.status, 1)
        self.column.setContentsMargins(theme.MARGIN, 5, theme.GAP, theme.GAP)
        self.column.setSpacing(3)
        self.column.addLayout(self.header)
        self.build()
        self.column.addWidget(self.problems)
        self.problems.hide()

    @property
    def view(self) -> State:
        return self.view_state.view

    @property
    def setup(self) -> Setup:
        return registry.rules_of(self.view).setup

    def build(self) -> None:
        """Create the section's widgets."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Show the game as it is now."""
        raise NotImplementedError

    def start(self) -> None:
        """Begin the first thing that the section lacks."""

    def show_progress(self, progress: Progress) -> None:
        if progress.problems:
            theme.with_role(self.status, "risky").setText(_("to do"))
        elif progress.is_filled_in:
            theme.with_role(self.status, "good").setText("✓")
        else:
            theme.with_role(self.status, "heading").setText(_(self.empty_status))
        shown = list(progress.problems[:_MAX_PROBLEMS])
        if hidden := len(progress.problems) - len(shown):
            shown.append(_("And {count} more.").format(count=hidden))
        self.problems.setText(" ".join(shown))
        self.problems.setToolTip(basics.plain_tooltip("\n".join(progress.problems)))
        self.problems.setVisible(bool(progress.problems))


def column_in(parent: QVBoxLayout | QWidget) -> QVBoxLayout:
    """Return a tight column, added to a layout or set as a widget's."""
    column = QVBoxLayout()
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(3)
    if isinstance(parent, QWidget):
        parent.setLayout(column)
    else:
        parent.addLayout(column)
    return column


def fit_rows(rows: list[Row], count: int, column: QVBoxLayout, make: Callable[[], Row]) -> None:
    """Add or delete rows at the end. The others are kept, as one of them may have the focus."""
    while len(rows) < count:
        rows.append(make())
        column.addWidget(rows[-1])
    while len(rows) > count:
        row = rows.pop()
        row.hide()
        column.removeWidget(row)
        row.deleteLater()
