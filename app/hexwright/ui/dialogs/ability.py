"""The dialog in which a GM makes an ability, or changes one."""

from collections.abc import Collection
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QVBoxLayout, QWidget

from hexwright.document.editor import GameEditor
from hexwright.ui.widgets import basics, theme
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright.ui.widgets.field_editors import FieldForm, editor_for
from hexwright.ui.widgets.field_editors.base import Editor
from hexwright_engine.model.fields import defaults
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.ability_design import AbilityDesign
from hexwright_engine.text import _

_DRAFT_NAME = "…"


class AbilityDialog(Dialog):
    """A form for one ability, with what it does in words. Saving it is one step to undo."""

    def __init__(
        self,
        parent: QWidget,
        editor: GameEditor,
        design: AbilityDesign,
        name: str,
        give_to: Collection[str],
    ) -> None:
        """Change the ability of this name, or with none make a new one for the units `give_to`."""
        super().__init__(parent)
        self.setWindowTitle(_("Change the ability") if name else _("New ability"))
        self._editor, self._design, self._old, self._give_to = editor, design, name, give_to
        stored = editor.view_state.view.tables[design.table.key][name] if name else {}
        self._values = {**defaults(design.table.fields), **design.suggestions}
        if name:
            self._values |= design.table.entry(editor.view_state.view, name)

        self.name = QLineEdit(name, placeholderText=_("As it is shown in sums and on cards"))
        self.name.setAccessibleName(_("Name"))
        self.targets = FieldForm(design.target_fields, editor.view_state, self._set)
        self.effects: dict[str, tuple[QCheckBox, Editor]] = {}
        self.sentence, self.reach = basics.label(wrap=True, bold=True), basics.label(wrap=True)
        self.problem = theme.with_role(basics.label(wrap=True), "fatal")
        self.save = theme.with_role(basics.button(_("Save"), self._save), "primary")
        self.save.setDefault(True)
        self.remove = basics.button(_("Remove"), self._remove, "remove")
        self._lay_out(self._effect_rows(stored.keys()))
        self.remove.setVisible(bool(name))
        self.name.textEdited.connect(self.problem.clear)
        editor.view_state.refused.connect(self.problem.setText)
        self._refresh()

    def _effect_rows(self, ticked: Collection[str]) -> QWidget:
        rows = QWidget()
        grid = QGridLayout(rows)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        for row, field in enumerate(self._design.effect_fields):
            tick = basics.check_box(_(field.label), field.key in ticked)
            editor = editor_for(field, self._editor.view_state)
            tick.toggled.connect(self._refresh)
            editor.edited.connect(partial(self._set, field.key))
            grid.addWidget(tick, row, 0)
            grid.addWidget(editor, row, 1)
            grid.setRowMinimumHeight(row, editor.sizeHint().height())
            self.effects[field.key] = tick, editor
        return rows

    def _lay_out(self, effects: QWidget) -> None:
        cards = (
            theme.Card(theme.heading(_("Whom it affects, and when")), self.targets),
            theme.Card(theme.heading(_("What it does")), effects),
        )
        for card in cards:
            card.column.addStretch()
            card.setMinimumWidth(390)
        summary = theme.with_role(theme.Card(self.sentence, self.reach), "banner")
        summary.setMinimumHeight(5 * self.fontMetrics().lineSpacing())
        column = QVBoxLayout(self)
        column.addWidget(basics.row(basics.label(_("Name")), self.name))
        column.addWidget(basics.row(*cards), 1)
        column.addWidget(summary)
        column.addWidget(self.problem)
        cancel = basics.button(_("Cancel"), self.reject)
        column.addWidget(basics.row(self.remove, None, cancel, self.save))

    def _set(self, key: str, value: Any) -> None:
        self._values[key] = value
        self._refresh()

    def _ability(self) -> dict[str, Any]:
        """Return the values to store: those that apply, less the effects that are not ticked."""
        left_out = self._design.unused_keys(self._values)
        left_out |= {key for key, (tick, _editor) in self.effects.items() if not tick.isChecked()}
        return {k: value for k, value in self._values.items() if k not in left_out and value != ""}

    def _refresh(self) -> None:
        design, unused = self._design, self._design.unused_keys(self._values)
        self.targets.display([self._values])
        for key, editor in self.targets.editors.items():
            self.targets.rows.setRowVisible(editor, key not in unused)
        for key, (tick, editor) in self.effects.items():
            editor.display(self._values[key])
            tick.setEnabled(key not in unused)
            editor.setVisible(tick.isChecked() and key not in unused)
        ability, name = self._ability(), self._old or _DRAFT_NAME
        draft = design.put(self._editor.view_state.view, name, name, ability, self._give_to).state
        reach = design.reach(draft, name)
        self.sentence.setText(design.describe(ability))
        self.reach.setText(reach.text)
        theme.with_role(self.reach, "risky" if reach.tone == "risky" else "")
        self.problem.clear()

    def _save(self) -> None:
        self.finish_typing()
        name, ability = self.name.text().strip(), self._ability()
        if not name:
            self.problem.setText(_("Give the ability a name."))
            self.name.setFocus()
        elif not any(ability.get(key) for key in self.effects):
            self.problem.setText(_("Tick at least one thing that it does."))
        elif self._editor.edit(self._design.put, self._old, name, ability, self._give_to):
            self.accept()

    def _remove(self) -> None:
        if self._editor.edit(self._design.remove, self._old):
            self.accept()


def edit_ability(parent: QWidget, editor: GameEditor, name: str, give_to: Collection[str]) -> None:
    """Open the dialog for the ability of this name, or with none for a new one."""
    if design := registry.rules_of(editor.view_state.view).ability_design:
        AbilityDialog(parent.window(), editor, design, name, () if name else give_to).run()
