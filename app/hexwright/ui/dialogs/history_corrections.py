"""The GM's dialogs for the history: take back a step, give it a reason, or correct it."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QLineEdit,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from hexwright.document.editor import GameEditor
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.state import PUBLIC, State
from hexwright_engine.ruleset.names import turn_or_round
from hexwright_engine.session import step_text
from hexwright_engine.session.history_correction import Correction, try_correction
from hexwright_engine.session.seats import viewer_choices
from hexwright_engine.session.session import Session, Step
from hexwright_engine.text import _, join_sentences, ngettext

_Role = QDialogButtonBox.ButtonRole
_TYPING_MS = 250


def take_back(parent: QWidget, editor: GameEditor, index: int) -> None:
    """Ask for a reason, and return the game to just before the step at `index`."""
    about = _(
        "The game returns to just before this step. It and the later steps stay in the history, "
        "marked as taken back."
    )
    dialog = ReasonDialog(parent, _("Take back"), _heading(editor.session, index), about)
    dialog.reason.setPlaceholderText(_("Optional. Every player can read it."))
    if (reason := dialog.ask(_("Take back"))) is not None:
        editor.apply_change(lambda: editor.session.take_back(index, reason))


def edit_reason(parent: QWidget, editor: GameEditor, index: int) -> None:
    """Ask for the GM's private note on the step at `index`, and store it."""
    about = _("A note on this step, which only the GM can read.")
    dialog = ReasonDialog(parent, _("Give a reason"), _heading(editor.session, index), about)
    dialog.reason.setText(editor.session.steps[index].reason)
    if (reason := dialog.ask(_("Keep"))) is not None:
        editor.set_reason(index, reason)


def correct_step(parent: QWidget, editor: GameEditor, index: int) -> None:
    """Open the dialog that corrects the step at `index`."""
    CorrectionDialog(parent, editor, index).run()


def _title(session: Session, index: int) -> str:
    return step_text.step_title(session.steps[index], session.state)


def _heading(session: Session, index: int) -> str:
    step = session.steps[index]
    return turn_or_round(session.state, _("Turn {turn}: {step}"), _("Round {turn}: {step}")).format(
        turn=step.turn, step=_sentence(step, session.state)
    )


def _sentence(step: Step, state: State) -> str:
    """Return the line with which a step starts in the history."""
    text = step_text.describe_step(step, state)
    return text.title or text.lines[0]


class ReasonDialog(Dialog):
    """A dialog that asks for a one-line reason."""

    def __init__(self, parent: QWidget, title: str, heading: str, about: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(460)
        self.reason = QLineEdit()
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        form = basics.form()
        form.addRow(_("Reason"), self.reason)
        column = QVBoxLayout(self)
        column.addWidget(basics.label(heading, bold=True, wrap=True))
        column.addWidget(basics.label(about, wrap=True))
        column.addLayout(form)
        column.addWidget(self._buttons)

    def ask(self, accept_text: str) -> str | None:
        """Run the dialog, and return the reason, or None if it was cancelled."""
        self._buttons.addButton(accept_text, _Role.AcceptRole).setDefault(True)
        return self.reason.text().strip() if self.run() else None


class CorrectionDialog(Dialog):
    """A dialog for rewriting a past step's orders.

    The correction is tried on a copy of the game as it is typed. Only Keep changes anything.
    """

    def __init__(self, parent: QWidget, editor: GameEditor, index: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Mend a mistake"))
        self.resize(680, 560)
        self._editor, self._index = editor, index
        session = editor.session
        is_edit = session.steps[index].order is None
        self.orders = QPlainTextEdit("" if is_edit else _title(session, index))
        self.orders.setPlaceholderText(_("No order"))
        self.orders.setTabChangesFocus(True)
        self.orders.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self.orders.moveCursor(self.orders.textCursor().MoveOperation.End)
        self.reason = QLineEdit(placeholderText=_("Optional. Every player can read it."))
        self.verdict = basics.label(wrap=True, bold=True)
        self.reader = basics.Chooser(viewer_choices(editor.view_state.view))
        self.reader.set_key(PUBLIC)
        self.differences = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.copy = basics.button(_("Copy for posting"), self._copy)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.keep = buttons.addButton(_("Keep the correction"), _Role.AcceptRole)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)

        how = (
            _("This edit stays. Write the orders to put in after it, one on each line.")
            if is_edit
            else _("Change this order, delete it, or add others, one on each line.")
        )
        then = _("The later steps run again with the dice that they had.")
        form = basics.form()
        form.addRow(_("Reason"), self.reason)
        column = QVBoxLayout(self)
        column.addWidget(basics.label(_heading(session, index), bold=True, wrap=True))
        column.addWidget(basics.label(join_sentences(how, then), wrap=True))
        column.addWidget(self.orders)
        column.addLayout(form)
        column.addSpacing(6)
        column.addWidget(self.verdict)
        column.addSpacing(6)
        as_known = basics.label(_("What changes, as known to"))
        column.addWidget(basics.row(as_known, self.reader, None, self.copy))
        column.addWidget(self.differences, 1)
        column.addWidget(buttons)

        self._preview_timer = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._preview_timer.timeout.connect(self._preview)
        self.orders.textChanged.connect(self._preview_timer.start)
        self.reader.chosen.connect(lambda: self._preview())
        self.orders.setFocus()
        self._preview()

    def _preview(self) -> Correction | None:
        """Try the typed correction and show its effects. Return it, or None if it is refused."""
        self._preview_timer.stop()
        lines, reason = self.orders.toPlainText().splitlines(), self.reason.text().strip()
        try:
            correction = try_correction(self._editor.session, self._index, lines, reason)
        except HexwrightError as error:
            where = _("Line {line}:").format(line=error.line) if error.line else ""
            self._show(join_sentences(where, str(error)), None)
            return None
        self._show(_describe_result(correction), correction.differences(self.reader.key))
        return correction

    def _show(self, verdict: str, differences: list[str] | None) -> None:
        self.verdict.setText(verdict)
        self.differences.setPlainText("\n".join(differences or ()))
        nothing = _("Nothing that this reader knows of changes.")
        self.differences.setPlaceholderText("" if differences is None else nothing)
        self.copy.setEnabled(bool(differences))
        self.keep.setEnabled(differences is not None)

    def _copy(self) -> None:
        if self._preview():
            QGuiApplication.clipboard().setText(self.differences.toPlainText())

    def _apply(self) -> None:
        if correction := self._preview():
            self.accept()
            self._editor.apply_change(correction.commit)


def _describe_result(correction: Correction) -> str:
    if correction.refusal is None:
        return _("Every later step still stands.")
    first, count = correction.skipped[0], len(correction.skipped)
    stop = turn_or_round(
        correction.before.state,
        _("The game stops in turn {turn}, at “{step}”: {cause}"),
        _("The game stops in round {turn}, at “{step}”: {cause}"),
    ).format(
        turn=first.turn,
        step=_sentence(first, correction.before.state).rstrip("."),
        cause=correction.refusal,
    )
    left = ngettext(
        "{count} step is left out, to be played again.",
        "{count} steps are left out, to be played again.",
        count,
    )
    return f"{stop}\n{left.format(count=count)}"
