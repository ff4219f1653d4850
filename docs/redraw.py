"""Makes the manual's pictures again from the shipped scenarios: `python docs/redraw.py [NAME…]`.

It needs no display. The dice are seeded, and the font, language and settings are its own.
"""

import os
import sys
import tempfile
from pathlib import Path

import pyvips
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QFont, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import hexwright_maps
from hexwright import language
from hexwright.export import phone_picture, picture
from hexwright.export.picture_settings import PictureSettings
from hexwright.render import fonts
from hexwright.render.image_cache import ImageCache
from hexwright.ui.dialogs.simulation.dialog import SimulationDialog
from hexwright.ui.window.launch import configure_application
from hexwright.ui.window.main_window import MainWindow
from hexwright_engine.files.formats import open_game
from hexwright_engine.ruleset.edits import setup_edits

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.window.driver import Driver, Picture

PICTURES = Path(__file__).with_name("pictures")
WINDOW, GAP = (1280, 760), 24
THREAD = """\
Lead — Today at 7:02 PM
Over to L5 via H4, facing 3. Keep your eyes open, Two.
Two — Today at 7:15 PM
Down to altitude 2 and on to H8.
"""


def scenario(name, *orders, with_gm=False):
    [path] = hexwright_maps.FOLDER.glob(f"*-{name}.toml")
    session = open_game(path)
    session.drawn_seed = 1
    if with_gm:
        session.edit(setup_edits.set_seating(session.state, "gm"))
    for line in orders:
        session.order(line)
    return session


def whole(gm):
    gm.canvas.notice.hide()  # It goes by the clock.
    return Picture(gm.window, gm.canvas).image


def editor(gm):
    gm.load(scenario("the-isles"))
    gm.click("H4")
    return whole(gm)


def air(gm):
    gm.load(scenario("harbour-strike"))
    gm.click("E3")
    gm.hover("L5")
    return whole(gm)


def campaign(gm):
    gm.load(scenario("four-banners", with_gm=True))
    gm.keys("F5")
    gm.click("E5")
    gm.hover("F5")
    return whole(gm)


def skirmish(gm):
    gm.load(scenario("the-customs-yard", with_gm=True))
    gm.keys("F5")
    gm.click("M5")
    gm.hover("D8")
    return whole(gm)


def wargame(gm):
    gm.load(scenario("the-road-to-orrin"))
    gm.give("Rifles move E4", "Tanks move D4", "Guns move C5", "done blue")
    gm.click("E5")
    return whole(gm)


def posts(gm):
    gm.load(scenario("harbour-strike", with_gm=True))
    gm.keys("F5")
    QApplication.clipboard().setText(THREAD)
    gm.keys("Ctrl+V")
    QApplication.clipboard().clear()  # The offscreen one would crash at exit, holding our data.
    return whole(gm)


def simulate(gm):
    gm.load(scenario("harbour-strike", with_gm=True))
    dialog = SimulationDialog(gm.canvas, gm.document)
    dialog.show()
    dialog.resize(*WINDOW)
    dialog.count.setValue(20)
    dialog.start_button.click()
    while dialog.is_running:
        QTest.qWait(100)
    image = Picture(dialog).image
    dialog.close()
    return image


def posted_turn(_gm):
    orders = ("P1 fly L5 facing 3 via H4", "P2 fly H8 facing 3 altitude 2", "done blue")
    session = scenario("harbour-strike", *orders)
    view, image_cache = session.view("blue"), ImageCache(session.assets)
    whole = picture.render(session.view("public"), image_cache, PictureSettings(WINDOW[0]))
    plan = phone_picture.render(
        phone_picture.planning_picture(view, image_cache, view.players[0].name)
    ).scaledToHeight(whole.height(), Qt.TransformationMode.SmoothTransformation)
    image = QImage(whole.width() + GAP + plan.width(), whole.height(), whole.format())
    image.fill("white")
    with QPainter(image) as painter:
        painter.drawImage(0, 0, whole)
        painter.drawImage(whole.width() + GAP, 0, plan)
    return image


SCENES = {
    scene.__name__.replace("_", "-"): scene
    for scene in (editor, air, campaign, skirmish, wargame, posts, simulate, posted_turn)
}


def redraw(name, scratch):
    os.environ["HEXWRIGHT_HOME"] = str(scratch / name)
    window = MainWindow()
    window.showNormal()
    window.resize(*WINDOW)
    gm = Driver(None, window)
    gm.settle()
    lossless = str(scratch / f"{name}.png")
    SCENES[name](gm).save(lossless)
    pyvips.Image.new_from_file(lossless).webpsave(
        PICTURES / f"{name}.webp", Q=80, smart_subsample=True, strip=True
    )
    gm.finish()
    window.document.close()
    window.close()


def stop(kind, error, trace):
    """Qt would print an error in the window's code and go on, to a wrong picture."""
    sys.__excepthook__(kind, error, trace)
    os._exit(1)


def main(names):
    sys.excepthook = stop
    os.environ["QT_LOGGING_RULES"] = "default.warning=false"  # Offscreen warns of each resize.
    application = QApplication(["hexwright", "-platform", "offscreen"])
    language.set_language("en")
    QLocale.setDefault(QLocale("en_GB"))
    configure_application(application)
    application.setFont(QFont(fonts.family(), 10))
    with tempfile.TemporaryDirectory() as scratch:
        for name in names or SCENES:
            redraw(name, Path(scratch))
            print(name, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
