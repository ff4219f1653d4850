"""The Scenario panel's section on rules that the GM fills in."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from hexwright import user_data
from hexwright.ui.panels.edit.scenario.section import Section, column_in
from hexwright.ui.widgets import basics, common_dialogs, theme
from hexwright.ui.widgets.flow_layout import flow_row
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files import formats
from hexwright_engine.ruleset.edits import rule_edits
from hexwright_engine.ruleset.rule_tables import RuleTable
from hexwright_engine.ruleset.setup import Preset, Setup
from hexwright_engine.session.session import Session
from hexwright_engine.text import _

_MAIN_TABLES = 3
"""How many of the tables have a button. The others are tabs of the same dialog."""


class RulesSection(Section):
    """The presets, until the game has rules of its own; then its tables, and the map's tools."""

    def build(self) -> None:
        self.menu = QMenu(self)
        self.header.addWidget(basics.menu_button(_("Change"), self.menu))
        self.presets, self.tables = QWidget(), QWidget()
        self._preset_list, column = column_in(self.presets), column_in(self.tables)
        self.summary = basics.label(wrap=True, quiet=True)
        column.addWidget(self.summary)
        self._table_buttons = column_in(column)
        self.house_rules = basics.text_button(_("Zones, stacking, supply and fog…"))
        self.terrain = basics.text_button(_("Paint terrain"))
        self.rivers = basics.text_button(_("Draw rivers"))
        self.roads = basics.text_button(_("Draw roads"))
        column.addWidget(basics.row(self.house_rules, None))
        column.addWidget(flow_row(self.terrain, self.rivers, self.roads))
        self.column.addWidget(self.presets)
        self.column.addWidget(self.tables)
        self._made_for: Setup | None = None

    def refresh(self) -> None:
        setup = self.setup
        if setup is not self._made_for:
            self._made_for = setup
            self._fill(setup)
        summary = setup.rules_summary(self.view)
        self.summary.setText(summary)
        self.presets.setVisible(not summary)
        self.tables.setVisible(bool(summary))
        self.setVisible(bool(setup.rule_tables))

    def _fill(self, setup: Setup) -> None:
        self.menu.clear()
        basics.clear_layout(self._preset_list)
        basics.clear_layout(self._table_buttons)
        text = _("Start from the kind that is most like your game. You can change all of it.")
        self._preset_list.addWidget(basics.label(text, wrap=True))
        for preset in setup.presets:
            use = partial(self._use_preset, preset)
            self._preset_list.addWidget(
                theme.with_role(basics.button(_(preset.title), use), "chip")
            )
            self._preset_list.addWidget(basics.label(_(preset.summary), wrap=True, quiet=True))
            self.menu.addAction(_(preset.title), use)
        self.menu.addSeparator()
        self.menu.addAction(_("Use the rules of another game…"), self._load)
        self.menu.addAction(_("Keep these rules for other maps…"), self._save)
        self.menu.addSeparator()
        for table in setup.rule_tables:
            self.menu.addAction(f"{_(table.title)}…", partial(self._edit, table))
        main = setup.rule_tables[:_MAIN_TABLES]
        buttons = (basics.button(_(table.title), partial(self._edit, table)) for table in main)
        self._table_buttons.addWidget(flow_row(*buttons))

    def start(self) -> None:
        if (item := self._preset_list.itemAt(1)) and (first := item.widget()):
            first.setFocus()

    def _use_preset(self, preset: Preset) -> None:
        question = _("Replace this game's rules and tables with the preset's?")
        is_new = not self.setup.rules_summary(self.view)
        if is_new or common_dialogs.confirm(self, question, _("Replace")):
            self.setFocus()  # Or it would go from the hidden button to the map's keyboard cursor.
            self.editor.edit(rule_edits.use_preset, preset)

    def _edit(self, table: RuleTable) -> None:
        from hexwright.ui.dialogs.rule_tables.dialog import RuleTablesDialog

        RuleTablesDialog(self.window(), self.editor, table).run()

    def _load(self) -> None:
        games = common_dialogs.file_filter(_("Games and rules"), formats.SUFFIXES)
        if path := common_dialogs.ask_open(self, _("Use the rules of another game"), games):
            try:
                other = formats.open_game(path)
            except HexwrightError as error:
                common_dialogs.show_error(self, error)
                return
            _copy_pictures(other, self.editor.session)
            self.editor.edit(rule_edits.use_rules_of, other.state)

    def _save(self) -> None:
        name = common_dialogs.file_stem(_("{title} rules").format(title=self.view.title))
        start, kinds = user_data.last_folder() / f"{name}.toml", {".toml": _("Rules")}
        if path := common_dialogs.ask_save(self, _("Keep these rules"), start, kinds):
            rules = Session(rule_edits.rules_alone(self.editor.state))
            _copy_pictures(self.editor.session, rules)
            try:
                formats.save_game(rules, path)
            except HexwrightError as error:
                common_dialogs.show_error(self, error)
                return
            self.panel.notice_requested.emit(
                _("The rules are kept in {name}.").format(name=path.name)
            )


def _copy_pictures(source: Session, target: Session) -> None:
    """Give a game the pictures of another's types of unit."""
    for unit_type in source.state.types.values():
        for value in unit_type.values.values():
            if isinstance(value, str) and value in source.assets:
                target.add_asset(source.assets[value])
