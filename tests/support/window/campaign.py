"""Steps for playing a campaign in the window."""

from PySide6.QtWidgets import QPushButton

from support.window.playing import pick


def start_playing(gm, session):
    gm.load(session)
    if not gm.view_state.playing:
        gm.keys("F5")
    return session


def show_overview(gm, name):
    panel = gm.show_panel(next(p for p in gm.docks.overviews if p.is_available and p.name == name))
    gm.settle()
    return panel


def drop_down(gm, within, text, *choices):
    [menu] = [
        b.menu() for b in within.findChildren(QPushButton) if b.isVisible() and b.text() == text
    ]
    menu.popup(gm.window.pos())
    pick(gm, *choices)
