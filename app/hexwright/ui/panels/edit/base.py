"""The base class of the panels that change the game."""

from collections.abc import Callable, Iterable
from typing import Any

from hexwright.document.editor import GameEditor
from hexwright.ui.dialogs.ability import edit_ability
from hexwright.ui.panels.base import Panel
from hexwright.ui.widgets.field_editors import FieldForm, Form
from hexwright_engine.model.fields import Field


class EditPanel(Panel):
    """A panel that makes edits, through the GM's editor."""

    def __init__(self, editor: GameEditor) -> None:
        self.editor = editor
        super().__init__(editor.view_state)

    def make_form(
        self, fields: Iterable[Field], on_edit: Callable[[str, Any], object]
    ) -> FieldForm:
        """Return a connected form with a row for each field."""
        form = FieldForm(fields, self.view_state, on_edit)
        self.connect_form(form)
        return form

    def connect_form(self, form: Form) -> None:
        """Have a form's pictures go into the game, and its errors show as notices."""
        form.input_rejected.connect(self.notice_requested)
        form.picture_chosen.connect(lambda asset: self.editor.session.add_asset(asset))
        form.ability_requested.connect(self._edit_ability)

    def _edit_ability(self, name: str) -> None:
        edit_ability(self, self.editor, name, self.view_state.selection.units)
