"""Steps for pasting players' posts into the window."""

from PySide6.QtWidgets import QApplication

BOMBS = "Holding speed, over to D11 facing 3, two bombs on the tanks. Rolls: 6, 5."


def paste(gm, *posts):
    text = "\n".join(f"{author} — Today at 7:02 PM\n{text}" for author, text in posts)
    QApplication.clipboard().setText(text)
    gm.keys("Ctrl+V")
    gm.settle()
