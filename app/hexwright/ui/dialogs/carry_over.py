"""The action that carries what lasts, such as pilots, from an earlier game into this one."""

from PySide6.QtWidgets import QWidget

from hexwright.document.editor import GameEditor
from hexwright.ui.widgets import common_dialogs
from hexwright_engine.files import formats
from hexwright_engine.text import _


def carry_over_from_game(parent: QWidget, editor: GameEditor) -> None:
    """Ask for an earlier game's file, and carry over from it what the rules keep."""
    carry_over = editor.session.rules.carry_over
    if not (editor.check_can_edit("units") and carry_over):
        return
    kinds = common_dialogs.file_filter(_("Games and scenarios"), formats.SUFFIXES)
    if (path := common_dialogs.ask_open(parent, _("Choose the earlier game"), kinds)) is None:
        return
    if earlier := common_dialogs.run_with_progress(
        parent, _("Reading…"), lambda _progress: formats.open_game(path)
    ):
        editor.edit(carry_over.carry_over, earlier.state)
