"""Steps for publishing a turn."""

import re

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexwright import user_data
from hexwright.export import publish_turn
from hexwright.ui.dialogs.export.publish_dialog import PublishDialog
from hexwright_engine.session.seats import Seat


def click_tab(bar, title):
    [index] = [index for index in range(bar.count()) if bar.tabText(index) == title]
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())


def tick(gm, tab, *boxes):
    """Return the step that clicks these check boxes on a tab of the dialog."""

    def step(dialog):
        click_tab(dialog.choices.tabBar(), tab)
        for box in boxes:
            gm.push(box, dialog)

    return step


def with_secrets(gm):
    """Return the step that adds the GM, and the sides that the GM runs, to the readers."""

    def step(dialog):
        if not dialog.choices.groups["secret"].isChecked():
            tick(gm, "Readers", "The GM, in a folder of its own")(dialog)

    return step


def publish(gm, folder, *steps, for_phone=False):
    """Open the dialog, take these steps in it, and publish.

    Return the files by their paths in the folder, without the game's name and the turn. The
    pictures for phones take time, so they are left out unless they are asked for.
    """
    for kind in () if for_phone else ("phone", "plan"):
        user_data.settings().setValue(f"publish-{kind}", False)

    def answer(dialog):
        click_tab(dialog.choices.tabBar(), "Pictures")
        gm.type_in(dialog.choices.picture_width, 600)
        click_tab(dialog.choices.tabBar(), "Text")
        gm.type_in(dialog.folder, folder, enter=False)
        for step in steps:
            step(dialog)
        if dialog.isVisible():
            gm.push("Publish", dialog)

    gm.expect(PublishDialog, answer)
    gm.keys("Ctrl+Shift+E")
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.*")}
    stem = re.compile(r"[^/]* ((turn|round) \d+|(turn|round)s \d+-\d+|opening) ")
    return {stem.sub("", name): path.read_bytes() for name, path in paths.items()}


def report(session, reader, style="markdown"):
    options = publish_turn.ReportOptions(style)
    return "\n".join(publish_turn.report_for(session, Seat(reader), options))
