"""The base class of the panels that change the game."""

from collections.abc import Callable, Iterable
from typing import Any

from hexwright.document.editor import GameEditor
from hexwright.ui.panels.base import Panel
from hexwright.ui.widgets.field_editors import FieldForm
from hexwright_engine.model.fields import Field


class EditPanel(Panel):
    """A panel that makes edits, through the GM's editor."""

    def __init__(self, editor: GameEditor) -> None:
        self.editor = editor
        super().__init__(editor.view_state)

    def make_form(
        self, fields: Iterable[Field], on_edit: Callable[[str, Any], object]
    ) -> FieldForm:
        """Return a form whose pictures go into the game, and whose errors show as notices."""
        form = FieldForm(fields, self.view_state, on_edit)
        form.input_rejected.connect(self.notice_requested)
        form.picture_chosen.connect(lambda asset: self.editor.session.add_asset(asset))
        return form
