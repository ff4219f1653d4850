"""Answers the dialog that asks for a file's encoding."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexwright.ui.dialogs.encoding_dialog import EncodingDialog


def expect_encoding(user, encoding, button="Read the file"):
    """Click an encoding once the dialog comes. The list that is returned gets the preview."""
    shown = []

    def choose(dialog):
        assert dialog.encoding is None
        [item] = dialog.choices.findItems(encoding, Qt.MatchFlag.MatchExactly)
        place = dialog.choices.visualItemRect(item).center()
        QTest.mouseClick(dialog.choices.viewport(), Qt.MouseButton.LeftButton, pos=place)
        shown.append(dialog.preview.toPlainText())
        user.push(button, dialog)

    user.expect(EncodingDialog, choose)
    return shown
