"""Steps for exporting a picture."""

from hexwright.ui.dialogs.export.picture_dialog import PictureDialog


def export(gm, path, **typed):
    def answer(dialog):
        for box, text in typed.items():
            gm.type_in(getattr(dialog, box), text, enter=False)
        gm.push("Save…", dialog)

    gm.expect(PictureDialog, answer)
    gm.expect_file(path)
    gm.keys("Ctrl+E")
    return path.read_bytes()
