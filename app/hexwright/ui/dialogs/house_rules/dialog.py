"""The House rules dialog."""

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QVBoxLayout, QWidget

from hexwright.document.editor import GameEditor
from hexwright.ui.dialogs.house_rules.form import HouseRulesForm
from hexwright.ui.dialogs.rule_reference import RuleReference
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.house_rules import set_house_rules
from hexwright_engine.text import _

_SIZE = QSize(800, 760)
_MAX_SCREEN_SHARE = 0.85


class HouseRulesDialog(Dialog):
    """A dialog for a map's title, rule set and house rules. Players can only read it."""

    def __init__(self, parent: QWidget, editor: GameEditor) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("House rules"))
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * _MAX_SCREEN_SHARE))
        self._editor, view = editor, editor.view_state.view
        self._editable = editable = editor.view_state.viewer == GM
        self.reference: RuleReference | None = None
        self.wants_type_editor = False
        self.title = QLineEdit(view.title, readOnly=not editable)
        self.rules = basics.Chooser(
            (key, _(each.name)) for key, each in registry.rule_sets().items()
        )
        self.rules.set_key(view.rules)
        self.rules.setEnabled(editable)
        basics.keep_legible(self.rules)
        self.rules.chosen.connect(self._build_form)
        self.search = QLineEdit(placeholderText=_("Search"), clearButtonEnabled=True)
        self.search.textChanged.connect(self._filter_rows)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        self.only_changed = basics.check_box("", False)
        self.only_changed.toggled.connect(self._filter_rows)
        self.reset_all = basics.button(_("Reset all"), lambda: self.form.reset_all(), "undo")
        self.scroller = basics.scroll_area(QWidget())
        self.problem = basics.label(wrap=True, bold=True)
        editor.view_state.refused.connect(self.problem.setText)
        type_editor_button = basics.button(
            _("Apply, and edit types and lists…"), self._go_to_type_editor
        )
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel if editable else standard.Close)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)

        form = basics.form()
        form.addRow(_("Title"), self.title)
        form.addRow(_("Rules"), self.rules)
        column = QVBoxLayout(self)
        column.addLayout(form)
        column.addSpacing(6)
        column.addWidget(basics.row(self.search, self.only_changed, self.reset_all))
        column.addWidget(self.scroller, 1)
        if not editable:
            column.addWidget(basics.label(_("To change them, take the GM's seat."), quiet=True))
        elif view.started:
            notice = _("The game has begun: each change goes into the history and the report.")
            column.addWidget(basics.label(notice, wrap=True, quiet=True))
        column.addWidget(self.problem)
        column.addWidget(basics.row(type_editor_button, None, buttons))
        for button in (type_editor_button, self.reset_all):
            button.setVisible(editable)
        self._build_form()
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ignore Enter in the search box, where it would close the dialog."""
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (entered and self.focusWidget() is self.search):
            super().keyPressEvent(event)

    def _build_form(self) -> None:
        view, rules = self._editor.view_state.view, registry.rule_sets()[self.rules.key]
        shown = view if rules.id == view.rules else replace(view, options={})
        self.form = HouseRulesForm(rules, shown, self._editor.view_state, self._editable)
        self.form.edited.connect(self._show_changed_count)
        self.form.rule_clicked.connect(self._show_rule)
        self.scroller.setWidget(self.form)
        # The form is made last, so Tab would reach it only after the dialog's buttons.
        last: QWidget = self.reset_all
        for part in self.form.findChildren(QWidget):
            stops = part.focusPolicy() & Qt.FocusPolicy.TabFocus and not part.focusProxy()
            if stops and part.window() is self:
                self.setTabOrder(last, part)
                last = part
        bar = self.scroller.verticalScrollBar().sizeHint().width()
        self.scroller.setMinimumWidth(self.form.minimumSizeHint().width() + bar)
        self._show_changed_count()
        self._filter_rows()

    def _show_changed_count(self) -> None:
        count = len(self.form.changed)
        self.only_changed.setText(_("Only changed ({count})").format(count=count))
        self.reset_all.setEnabled(count > 0)
        self.problem.clear()

    def _filter_rows(self) -> None:
        self.form.filter_rows(self.search.text(), self.only_changed.isChecked())

    def _show_rule(self, number: str) -> None:
        # The window's own reference takes no input while this dialog is open.
        self.reference = self.reference or RuleReference(self)
        self.reference.show_rule(number)

    def _apply(self) -> bool:
        self.finish_typing()
        title = self.title.text().strip()
        if done := self._editor.edit(set_house_rules, title, self.rules.key, self.form.edits):
            self.accept()
        return done

    def _go_to_type_editor(self) -> None:
        self.wants_type_editor = self._apply()
