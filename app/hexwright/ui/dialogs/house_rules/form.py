"""The form that lists a rule set's options and tables, each beside its default and its rule."""

import html
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from hexwright.document.view_state import ViewState
from hexwright.rule_book import read_rules
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.field_editors import editor_for
from hexwright.ui.widgets.message_label import rule_link
from hexwright_engine.model.messages import rule_name
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.core import RuleSet
from hexwright_engine.ruleset.house_rules import HouseRule, Path, describe_value, house_rules
from hexwright_engine.text import _, fold_for_search, natural_sort_key

_EDITOR_WIDTH, _DEFAULT_WIDTH = 200, 170
_CHOOSER_FRAME = 48
"""The width of a drop-down list that its text does not get."""


class HouseRuleRow(QWidget):
    """One house rule's editor, with its default, a reset button and a link to the rule."""

    def __init__(
        self,
        rule: HouseRule,
        view_state: ViewState,
        on_edit: Callable[[Any], object],
        editable: bool,
    ) -> None:
        super().__init__()
        self.rule = rule
        field = rule.field
        self.changed = False
        self.editor = editor_for(replace(field, key=".".join(rule.path)), view_state)
        self.editor.edited.connect(on_edit)
        self.editor.setEnabled(editable)
        basics.keep_legible(self.editor)
        self.mark = basics.label("●")
        self.mark.setForegroundRole(QPalette.ColorRole.Link)
        self.mark.setToolTip(_("Changed from the default"))
        self.default = basics.label(wrap=True, quiet=True)
        default = describe_value(field, field.default, view_state.view)
        default = f"\n{default}" if "\n" in default else default
        self.default.setText(_("Default: {value}").format(value=default))
        self.default.setFixedWidth(_DEFAULT_WIDTH)
        self.reset = basics.icon_button("undo", _("Reset to the default"), lambda: on_edit(None))
        self._editable = editable
        for part in (self.mark, self.reset):
            policy = part.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            part.setSizePolicy(policy)
        number = html.escape(field.rule)
        self.link = QLabel(rule_link(number), textFormat=Qt.TextFormat.RichText)
        flags = Qt.TextInteractionFlag
        self.link.setTextInteractionFlags(
            flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard
        )
        self.link.setFixedWidth(self.fontMetrics().horizontalAdvance(rule_name("W00")))

        line = QHBoxLayout(self)
        line.setContentsMargins(0, 1, 0, 1)
        line.addWidget(self.mark)
        if not self.editor.wide:
            line.addWidget(basics.label(_(field.label), wrap=True), 1)
            names = (self.fontMetrics().horizontalAdvance(_(n)) for n in field.choices.values())
            self.editor.setFixedWidth(max(_EDITOR_WIDTH, max(names, default=0) + _CHOOSER_FRAME))
        line.addWidget(self.editor, int(self.editor.wide))
        line.addSpacing(8)
        for widget in (self.default, self.reset, self.link):
            line.addWidget(widget)

    def display(self, value: Any) -> None:
        """Show a value, and mark the row if it differs from the default."""
        self.editor.show_value(value)
        self.changed = value != self.rule.field.default
        self.mark.setVisible(self.changed)
        self.reset.setVisible(self.changed and self._editable)


class HouseRulesForm(QWidget):
    """The house rules' rows, in sections. It only collects `edits`, for its dialog to apply."""

    edited = Signal()
    rule_clicked = Signal(str)

    def __init__(self, rules: RuleSet, state: State, view_state: ViewState, editable: bool) -> None:
        super().__init__()
        self.edits: dict[Path, Any] = {}
        self.rows: dict[str, HouseRuleRow] = {}
        self._sections: list[tuple[QLabel, list[HouseRuleRow]]] = []
        titles = {number: rule.title for number, rule in read_rules().items()}

        def heading(rule: HouseRule) -> str:
            return rule.group or titles.get(rule.field.rule) or _("Options")

        def sort_key(rule: HouseRule) -> tuple[object, ...]:
            """Sort options in the order of the rule book, and keep a table's entries together."""
            if len(rule.path) == 3:
                return (1,)
            return 0, natural_sort_key(rule.field.rule), rule.group

        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 4, 0)
        column.setSpacing(2)
        for title, section in groupby(sorted(house_rules(rules), key=sort_key), heading):
            label = basics.label(title, bold=True)
            label.setContentsMargins(0, 8, 0, 0)
            column.addWidget(label)
            self._sections.append((label, rows := []))
            for rule in section:
                row = HouseRuleRow(rule, view_state, partial(self._set, rule), editable)
                row.link.linkActivated.connect(self.rule_clicked)
                column.addWidget(row)
                row.display(rule.value(state))
                rows.append(row)
                self.rows[".".join(rule.path)] = row
        self.empty_label = basics.label(
            _("No house rule matches.") if self.rows else _("These rules have no options."),
            quiet=True,
        )
        column.addWidget(self.empty_label)
        column.addStretch()

    @property
    def changed(self) -> list[HouseRuleRow]:
        """The rows whose values differ from their defaults."""
        return [row for row in self.rows.values() if row.changed]

    def _set(self, rule: HouseRule, value: Any) -> None:
        self.edits[rule.path] = rule.field.default if value is None else value
        self.rows[".".join(rule.path)].display(self.edits[rule.path])
        self.edited.emit()

    def reset_all(self) -> None:
        for row in self.changed:
            self._set(row.rule, None)

    def filter_rows(self, search: str, only_changed: bool) -> None:
        """Show only the rows that match. A minor rule shows only if searched for or changed."""
        words, any_shown = fold_for_search(search).split(), False
        for heading, rows in self._sections:
            shown = False
            for row in rows:
                rule = row.rule
                text = fold_for_search(
                    " ".join([heading.text(), rule.name, rule.field.rule, *rule.path])
                )
                listed = not only_changed and (bool(words) or not rule.minor)
                fits = all(word in text for word in words) and (row.changed or listed)
                row.setVisible(fits)
                shown |= fits
            heading.setVisible(shown)
            any_shown |= shown
        self.empty_label.setVisible(not any_shown)
