"""The dialog for army lists."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QHBoxLayout,
    QLineEdit,
    QStyle,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from hexwright.document.editor import GameEditor
from hexwright.ui.dialogs.encoding_dialog import ask_csv_file
from hexwright.ui.dialogs.rosters.pick_table import PickTable
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright.ui.widgets.message_label import messages_label, text_with_rule
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files.csv import rosters
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import GM, State
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.rosters import Roster, RosterRules
from hexwright_engine.text import _

_Button = QDialogButtonBox.StandardButton


def rosters_of(view: State) -> RosterRules | None:
    """Return the army list rules of the view's rule set, or None if it has none."""
    return registry.rules_of(view).rosters


def show_rosters(parent: QWidget, editor: GameEditor) -> None:
    """Open the dialog, if the rules have army lists and the map has sides."""
    if (rules := rosters_of(editor.view_state.view)) and editor.view_state.view.sides:
        RosterDialog(parent, editor, rules).run()


class RosterDialog(Dialog):
    """A dialog where the GM edits all sides' lists, as one step, and a player reads their own."""

    def __init__(self, parent: QWidget, editor: GameEditor, rules: RosterRules) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Army lists"))
        self.resize(720, 600)
        self._editor, self._view, self._rules = editor, editor.view_state.view, rules
        self._editable = editor.view_state.viewer == GM
        self._saved = {side.id: rules.roster_of(self._view, side.id) for side in self._view.sides}
        self._drafts = dict(self._saved)
        self._build()
        self._lay_out()
        self._show_roster()
        (self.faction if self._editable else self.table).setFocus()

    def _build(self) -> None:
        view = self._view
        self.side = basics.Chooser(basics.side_choices(view))
        self.side.setMinimumContentsLength(16)
        self.side.setAccessibleName(_("Side"))
        if view.side(view.viewer):
            self.side.set_key(view.viewer)
        self.side.chosen.connect(self._show_roster)
        self.faction = QLineEdit(readOnly=not self._editable)
        self.faction.setAccessibleName(_("Faction"))
        self.faction.textEdited.connect(self._faction_typed)
        self.tabs = QTabBar()
        for term in self._rules.lists.values():
            self.tabs.addTab(_(term.label))
        self.tabs.currentChanged.connect(self._show_roster)
        self.table = PickTable(self._rules, editable=self._editable)
        self.table.edited.connect(self._list_typed)
        self.totals = basics.label(wrap=True)
        self.message = basics.label(wrap=True, bold=True)
        self._editor.view_state.refused.connect(self.message.setText)

    def _lay_out(self) -> None:
        column = QVBoxLayout(self)
        column.addWidget(
            basics.row(basics.label(_("Side")), self.side, basics.label(_("Faction")), self.faction)
        )
        list_layout = QVBoxLayout()
        list_layout.setSpacing(0)
        list_layout.addWidget(self.tabs)
        list_layout.addWidget(self.table)
        column.addLayout(list_layout, 3)
        column.addWidget(self.totals)
        verdict = QVBoxLayout()
        self._verdict = basics.scrolling_column(verdict)
        column.addLayout(verdict, 1)
        column.addWidget(self.message)
        foot = QHBoxLayout()
        column.addLayout(foot)
        if self._editable:
            foot.addWidget(basics.button(_("Read CSV…"), self._import_csv, "open"))
            foot.addWidget(basics.button(_("Remove choice"), self.table.remove_selected, "remove"))
        buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel if self._editable else _Button.Close)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        foot.addWidget(buttons, 1)

    @property
    def _list_key(self) -> str:
        return list(self._rules.lists)[self.tabs.currentIndex()]

    @property
    def _roster(self) -> Roster:
        return self._drafts[self.side.key]

    # Showing

    def _show_roster(self) -> None:
        self.faction.setText(self._roster.faction)
        self.table.show_picks(self._roster.lists[self._list_key])
        self._show_validation()

    def _show_validation(self) -> None:
        """Show the list's totals, and any limits that the side's lists break."""
        rules, view, lists = self._rules, self._view, self._roster.lists
        is_known = view.viewer in (GM, self.side.key)
        for part in (self.tabs, self.table):
            part.setEnabled(is_known)
        totals = (
            _("{amount} of {most} {what}").format(amount=amount, most=maximum, what=label)
            for label, amount, maximum in rules.totals(view, self._list_key, lists[self._list_key])
        )
        self.totals.setText("   ·   ".join(totals) if is_known else "")
        breaches = [rules.breaches(view, key, lists[key]) for key in rules.lists]
        warning = self.style().standardIcon(QStyle.StandardPixmap.SP_MessageBoxWarning)
        for index, texts in enumerate(breaches):
            self.tabs.setTabIcon(index, warning if texts else QIcon())
        remarks = [Message(text, rules.rule, "fatal") for texts in breaches for text in texts]
        if not is_known:
            remarks = [Message(_("Only this side and the GM see its lists."))]
        elif not remarks and any(lists.values()):
            remarks = [Message(_("Every list is within its limits."), rules.rule, "good")]
        # Rules are not links here: the reference could not be used while this dialog is open.
        unlinked = (Message(text_with_rule(remark), tone=remark.tone) for remark in remarks)
        basics.clear_layout(self._verdict)
        self.verdict = messages_label(unlinked)
        self._verdict.addWidget(self.verdict)
        self.message.clear()

    # Changing

    def _faction_typed(self, text: str) -> None:
        self._drafts[self.side.key] = replace(self._roster, faction=text.strip())

    def _list_typed(self) -> None:
        typed = Roster(lists={self._list_key: self.table.picks})
        self._drafts[self.side.key] = self._roster.updated(typed)
        self._show_validation()

    def _import_csv(self) -> None:
        if (chosen := ask_csv_file(self, _("Read army lists"))) is None:
            return
        path, encoding = chosen
        try:
            imported = rosters.read_rosters(
                path, self._rules, self._view, self.side.key, self._list_key, encoding
            )
        except HexwrightError as error:
            common_dialogs.show_error(self, error)
            return
        for side, roster in imported.items():
            self._drafts[side] = self._drafts[side].updated(roster)
        if self.side.key not in imported:
            self.side.set_key(next(iter(imported)))
        if (lists := imported[self.side.key].lists) and self._list_key not in lists:
            self.tabs.setCurrentIndex(list(self._rules.lists).index(next(iter(lists))))
        self._show_roster()
        parts = (self._summary(side, roster) for side, roster in imported.items())
        self.message.setText(_("Read for {lists}.").format(lists="; ".join(parts)))

    def _summary(self, side: str, roster: Roster) -> str:
        names = ", ".join(_(self._rules.lists[key].label) for key in roster.lists)
        return f"{self._view.side_title(side)}: {names or roster.faction}"

    def _changed(self) -> dict[str, Roster]:
        return {side: draft for side, draft in self._drafts.items() if draft != self._saved[side]}

    def _apply(self) -> None:
        self.finish_typing()
        if not self._changed() or self._editor.edit(self._rules.set_rosters, self._changed()):
            self.accept()

    def reject(self) -> None:
        question = _("Discard the changes to the army lists?")
        if not self._changed() or common_dialogs.confirm(self, question, _("Discard")):
            super().reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter ends a cell. It must not press OK as well.
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
