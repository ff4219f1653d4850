"""The dialog in which rules are looked up."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QGridLayout,
    QLineEdit,
    QTextBrowser,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from hexwright.rule_book import read_rules
from hexwright.ui.dialogs.rule_reference.rule_html import rule_to_html
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright.ui.widgets.basics import signals_blocked
from hexwright_engine.text import _

_NUMBER = Qt.ItemDataRole.UserRole


class RuleReference(Dialog):
    """A dialog with a searchable list of rules beside the open rule's text."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Rule reference"))
        self.resize(860, 560)
        self._rules = read_rules()
        self._rules_id = ""
        self._back_stack: list[str] = []
        self.number = next(iter(self._rules))
        """The number of the rule that is open."""

        self.search = QLineEdit(placeholderText=_("Search"), clearButtonEnabled=True)
        self.search.textChanged.connect(self._search)
        self.back = basics.icon_button("undo", _("Back"), self._go_back)
        self.contents = QTreeWidget()
        self.contents.setAccessibleName(_("Rules"))
        self.contents.setColumnCount(2)
        self.contents.setHeaderHidden(True)
        self.contents.setRootIsDecorated(False)
        self.contents.setItemsExpandable(False)
        self.contents.setIndentation(0)
        self.contents.setColumnWidth(0, self.fontMetrics().horizontalAdvance("A000") + 8)
        self.contents.currentItemChanged.connect(self._show_item)
        self.text = QTextBrowser(openLinks=False)
        self.text.document().setDocumentMargin(16)
        self.text.document().setIndentWidth(18)
        self.text.anchorClicked.connect(self._follow_link)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        QShortcut(QKeySequence.StandardKey.Back, self, self._go_back)

        grid = QGridLayout(self)
        grid.addWidget(basics.row(self.search, self.back), 0, 0)
        grid.addWidget(self.contents, 1, 0)
        grid.addWidget(self.text, 0, 1, 2, 1)
        grid.setColumnStretch(0, 3)
        grid.setColumnStretch(1, 5)
        self._open(self.number)

    def show_rule(self, number: str = "", rules_id: str = "") -> None:
        """Bring the dialog to the front at this rule, with this rule set's rules listed first.

        With no number, it opens at the rule set's first rule, and after that as it was left.
        """
        if rules_id != self._rules_id:
            self._rules_id, rules = rules_id, self._rules.values()
            ordered = sorted(rules, key=lambda rule: rule.rules_id != rules_id)
            self._rules = {rule.number: rule for rule in ordered}
            self._back_stack.clear()
            self._open(ordered[0].number)
        self.show()
        self.raise_()
        self.activateWindow()
        if number:
            self._back_stack.clear()
            self._open(number)
        else:
            self.search.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _open(self, number: str) -> None:
        """Show a rule. An unknown number is left in the search box, where it finds nothing."""
        self.number = number
        with signals_blocked(self.search):
            self.search.setText("" if number in self._rules else number)
        self._list_matches()

    def _follow_link(self, link: QUrl) -> None:
        self._back_stack.append(self.number)
        self._open(link.toString())

    def _go_back(self) -> None:
        if self._back_stack:
            self._open(self._back_stack.pop())

    def _search(self, text: str) -> None:
        """Open the rule with that number or title, rather than one that mentions it."""
        wanted = text.strip().casefold()
        rules = self._rules.values()
        named = [rule for rule in rules if wanted == rule.number.casefold()]
        named += [rule for rule in rules if wanted in rule.title.casefold()]
        if wanted and named:
            self.number = named[0].number
        self._list_matches()

    def _list_matches(self) -> None:
        words = self.search.text().split()
        games: dict[str, QTreeWidgetItem] = {}
        items: dict[str, QTreeWidgetItem] = {}
        with signals_blocked(self.contents):
            self.contents.clear()
            for rule in (rule for rule in self._rules.values() if rule.matches(words)):
                if rule.game not in games:
                    games[rule.game] = basics.heading_item(self.contents, rule.game)
                items[rule.number] = QTreeWidgetItem(games[rule.game], [rule.number, rule.title])
                items[rule.number].setData(0, _NUMBER, rule.number)
            self.contents.expandAll()
        self.back.setEnabled(bool(self._back_stack))
        if items:
            self.contents.setCurrentItem(items.get(self.number) or next(iter(items.values())))
        else:
            self.text.setPlainText(_("No rule matches."))

    def _show_item(self, item: QTreeWidgetItem | None) -> None:
        if item and (number := item.data(0, _NUMBER)):
            self.number = number
            self.text.setHtml(rule_to_html(self._rules[number], self._rules))
