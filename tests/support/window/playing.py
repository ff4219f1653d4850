"""Steps for playing in the window: menus, order forms and the text that is shown."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from hexwright.ui.widgets.order_choices import ChoiceDialog
from hexwright_engine.session.step_text import describe_steps


def pick(gm, *starts):
    """Walk the open menu, and any submenus, with the keys."""
    for start in starts:
        menu = QApplication.activePopupWidget()
        texts = [action.text() for action in menu.actions()]
        assert any(text.startswith(start) for text in texts), texts
        while not (menu.activeAction() and menu.activeAction().text().startswith(start)):
            QTest.keyClick(menu, Qt.Key.Key_Down)
        QTest.keyClick(menu, Qt.Key.Key_Return)
        gm.settle()


def answer(gm, **values):
    """Fill in the next order form with these values, and accept it."""

    def fill_in(dialog):
        for key, value in values.items():
            editor = dialog.form.editors[key]
            if value is True:
                gm.push(editor.focusProxy().text(), dialog)
            elif editor.field.shape == "choice":
                gm.choose(editor, value)
            else:
                gm.type_in(editor, value, enter=False)
                QTest.keyClick(editor.focusProxy(), Qt.Key.Key_Tab)
        gm.push("OK", dialog)

    gm.expect(ChoiceDialog, fill_in)


def text_of(panel):
    return "\n".join(label.text() for label in panel.findChildren(QLabel) if label.isVisible())


def gm_report(gm):
    return "\n".join(describe_steps(gm.editor.session.done_steps, gm.view_state.view))
