"""Steps for publishing a turn."""

from hexwright.export import publish_turn
from hexwright.ui.dialogs.export.publish_dialog import PublishDialog


def publish(gm, folder, *steps):
    """Open the dialog, take these steps in it, and publish. Return the files by reader."""

    def answer(dialog):
        gm.type_in(dialog.picture_width, 600)
        gm.type_in(dialog.folder, folder, enter=False)
        for step in steps:
            step(dialog)
        if dialog.isVisible():
            gm.push("Publish", dialog)

    gm.expect(PublishDialog, answer)
    gm.keys("Ctrl+Shift+E")
    return {path.name.split()[-1]: path.read_bytes() for path in folder.glob("*")}


def report(session, reader, style="markdown"):
    return "\n".join(publish_turn.report_for(session, reader, publish_turn.ReportOptions(style)))
