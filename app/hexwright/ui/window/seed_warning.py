"""The status bar's warning that players could guess the seed, with a button for a new one."""

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from hexwright.document.editor import GameEditor
from hexwright.ui.widgets import basics, theme
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset import validation
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.text import _


class SeedWarning(QWidget):
    """Shown to the GM alone, for as long as the seed can be guessed."""

    def __init__(self, editor: GameEditor) -> None:
        super().__init__()
        self._editor = editor
        self.button = QPushButton(_("Draw a new seed"))
        self.button.clicked.connect(lambda: editor.edit(setup_edits.draw_new_seed))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(theme.with_role(basics.label(_("The dice can be foreseen")), "risky"))
        row.addWidget(self.button)

    def refresh(self) -> None:
        """Show or hide the warning, according to the game and who is looking."""
        is_gm = self._editor.view_state.viewer == GM
        warning = validation.seed_warning(self._editor.state) if is_gm else None
        self.setVisible(warning is not None)
        self.setToolTip(warning.message if warning else "")
