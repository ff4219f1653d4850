"""Makes the manual's pictures again from the shipped scenarios: `python docs/redraw.py [NAME…]`.

It needs the `dev` extra, Chromium for the phone, and no display. The dice are seeded, and the font,
language and settings are its own.
"""

import os
import sys
import tempfile
from pathlib import Path
from unittest import mock

import pyvips
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QFont, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import hexwright_maps
from hexwright import language
from hexwright.export import phone_picture, picture
from hexwright.export.picture_settings import PictureSettings
from hexwright.host import LOOPBACK, networks, server
from hexwright.render import fonts
from hexwright.render.image_cache import ImageCache
from hexwright.ui.dialogs.export.print_dialog import PrintDialog
from hexwright.ui.dialogs.export.publish_dialog import PublishDialog
from hexwright.ui.dialogs.new_map import NewMapDialog
from hexwright.ui.dialogs.simulation.dialog import SimulationDialog
from hexwright.ui.dialogs.vassal_module import ModuleDialog
from hexwright.ui.window.launch import configure_application
from hexwright.ui.window.main_window import MainWindow
from hexwright_engine.board.grid import Grid
from hexwright_engine.files.formats import open_game
from hexwright_engine.ruleset.edits import setup_edits

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import browser, hosting
from support.files import printed_grids, vassal_modules
from support.window.driver import Driver, Picture

PICTURES = Path(__file__).with_name("pictures")
WINDOW, GAP = (1280, 760), 24
PREVIEW_MS = 8000
"""Ample time for previews, thumbnails and tiles, which are drawn in the background."""
WIFI = "192.168.1.20"
THREAD = """\
Lead — Today at 7:02 PM
Over to L5 via H4, facing 3. Keep your eyes open, Two.
Two — Today at 7:15 PM
Down to altitude 2 and on to H7.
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


def side_by_side(images):
    width = sum(each.width() + GAP for each in images) - GAP
    joined = QImage(width, images[0].height(), QImage.Format.Format_RGB32)
    joined.fill("white")
    with QPainter(joined) as painter:
        left = 0
        for each in images:
            painter.drawImage(left, 0, each)
            left += each.width() + GAP
    return joined


def home():
    """Return the scene's own folder, for the files that it makes."""
    folder = Path(os.environ["HEXWRIGHT_HOME"])
    folder.mkdir(exist_ok=True)
    return folder


def wait_until(is_ready):
    while not is_ready():
        QTest.qWait(100)


def dialog_of(gm, keys, kind, size, prepare=lambda _dialog: None):
    """Return a picture of the dialog that these keys open, once it has drawn its preview."""
    images = []

    def grab(dialog):
        prepare(dialog)
        dialog.resize(*size)  # The offscreen platform's screen is too small for it.
        QTest.qWait(PREVIEW_MS)
        images.append(Picture(dialog).image)
        dialog.reject()

    gm.expect(kind, grab)
    gm.keys(keys)
    return images[0]


def printed_board(grid, **style):
    """Return a JPEG of a shipped land with a grid printed on it."""
    land = pyvips.Image.new_from_file(hexwright_maps.FOLDER / "highlands-6.jpg").thumbnail_image(
        1200
    )
    grid = printed_grids.largest_grid_within(grid, land.width, land.height, 4)
    return grid, printed_grids.printed_image(
        land, grid, printed_grids.PrintStyle(quality=90, **style)
    )


def start_page(gm):
    QTest.qWait(PREVIEW_MS)
    return Picture(gm.window).image


def new_map(gm):
    _grid, scan = printed_board(Grid("hex-flat", step=(65, 75), rotation=1), paper=True)
    (path := home() / "Highlands.jpg").write_bytes(scan)
    gm.expect_file(path)
    return dialog_of(gm, "Ctrl+N", NewMapDialog, (980, 420))


def editor(gm):
    gm.load(scenario("harbour-strike", with_gm=True))
    gm.show_panel(gm.docks.scenario)
    return whole(gm)


def free_play(gm):
    gm.load(scenario("the-isles"))
    gm.click("H4")
    return whole(gm)


def counter_image(colour, strengths):
    drawing = f"""<svg xmlns="http://www.w3.org/2000/svg" width="56" height="56">
        <rect width="56" height="56" rx="4" fill="{colour}"/>
        <path d="M14 9h28v20h-28zl28 20m0-20l-28 20" fill="none" stroke="#fff" stroke-width="2"/>
        <text x="28" y="49" font-family="sans-serif" font-size="16" text-anchor="middle"
            fill="#fff">{strengths}</text></svg>"""
    return pyvips.Image.svgload_buffer(drawing.encode()).pngsave_buffer()


def vassal(gm):
    made = vassal_modules
    made.NAME = "War in the highlands"
    grid, board = printed_board(Grid("hex-flat", step=(65, 75)))
    hexes = made.hexes(dx=65, dy=75, x0=round(grid.origin[0]), y0=round(grid.origin[1]))
    files, palette, stacks = {"images/board.jpg": board}, {}, []
    armies = {"North": ("#1c5fb0", "0403 0504 0506 0707"), "South": ("#b3261e", "1103 1205 1307")}
    for side, (colour, cells) in armies.items():
        files[f"images/{side}.png"] = counter_image(colour, "4-3-6")
        palette[side] = [slot := made.slot("Foot 4-3-6", image=f"{side}.png", id=side)]
        for cell in cells.split():
            stacks.append(made.tag("SetupStack", slot, useGridLocation="true", location=cell))
    setup = made.tag("PredefinedSetup", name="The first day", file="opening.vsav", useFile="true")
    board = made.board("The highlands", hexes, image="board.jpg")
    text = made.build_file(made.game_map(board, stacks=stacks), made.palette(**palette), setup)
    gm.expect_file(made.write(home() / "highlands.vmod", text, files))
    return dialog_of(
        gm, "Ctrl+O", ModuleDialog, (900, 500), lambda dialog: dialog.setups.setCurrentRow(0)
    )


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
    wait_until(lambda: not dialog.is_running)
    image = Picture(dialog).image
    dialog.close()
    return image


def after_a_turn(**options):
    orders = ("P1 fly L5 facing 3 via H4", "P2 fly H8 facing 3 altitude 2", "done blue")
    return scenario("harbour-strike", *orders, **options)


def posted_turn(_gm):
    session = after_a_turn()
    view, image_cache = session.view("blue"), ImageCache(session.assets)
    whole = picture.render(session.view("public"), image_cache, PictureSettings(WINDOW[0]))
    plan = phone_picture.render(
        phone_picture.planning_picture(view, image_cache, view.players[0].name)
    ).scaledToHeight(whole.height(), Qt.TransformationMode.SmoothTransformation)
    return side_by_side([whole, plan])


def publish(gm):
    def fill_in(dialog):
        dialog.folder.setText("Games/Saltmere turns")

    gm.load(after_a_turn(with_gm=True))
    gm.keys("F5")
    return dialog_of(gm, "Ctrl+Shift+E", PublishDialog, (1000, 600), fill_in)


def printing(gm):
    gm.load(scenario("the-crossing-of-the-len", with_gm=True))
    return dialog_of(gm, "Ctrl+P", PrintDialog, (980, 480))


def invite(gm):
    session, listen = scenario("harbour-strike", with_gm=True), server._listen
    gm.document.load(session, hosting.saved(session, home()))
    # The picture shows an invented network, while the host listens on loopback alone.
    with (
        mock.patch.object(networks, "local_addresses", return_value={WIFI: "Wi-Fi"}),
        mock.patch.object(server, "_listen", side_effect=lambda _at, port: listen(LOOPBACK, port)),
    ):
        gm.keys("F5", "Ctrl+I")
        dialog = gm.ui.hosting_commands.dialog
        gm.choose(dialog.network, f"The local network: {WIFI} (Wi-Fi)")
        wait_until(dialog.card.code.isVisible)
        image = Picture(dialog).image
        gm.push("Stop hosting", dialog)
    return image


def phone(_gm):
    session, screens = scenario("harbour-strike"), []
    with hosting.hosting_session(session, home() / "game.hexw") as table, browser.chromium() as app:
        player = browser.Player(app, table.link("Lead"), session.state)

        def add_screen():
            player.page.wait_for_timeout(PREVIEW_MS)
            screens.append(QImage.fromData(player.page.screenshot()))

        player.tap_cell("E3")
        add_screen()
        player.tap_cell("J5")
        add_screen()
        player.press("Move here")
        add_screen()
    return side_by_side(screens)


def recover(gm):
    gm.load(scenario("four-banners", with_gm=True))
    gm.give("done gm")
    gm.storage._working_copy.release()  # As a crash would.
    after_the_crash = MainWindow()
    after_the_crash.showNormal()
    after_the_crash.resize(*WINDOW)
    QTest.qWait(500)
    image = Picture(after_the_crash).image.copy(0, 0, WINDOW[0], 280)
    after_the_crash.close()
    return image


SCENES = {
    scene.__name__.replace("_", "-"): scene
    for scene in (
        *(start_page, new_map, editor, free_play, vassal, air, campaign, skirmish, wargame, posts),
        *(publish, posted_turn, printing, invite, phone, simulate, recover),
    )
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
