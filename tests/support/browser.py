"""Opens a link in the system's Chromium, and works the page as a player would."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from hexwright.host.map_space import MapSpace
from hexwright_engine.ruleset.order_dispatch import format_order

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 960, "height": 600}}
_KEEP_THE_MAP = """addEventListener("DOMContentLoaded", () =>
    window.L?.Map.addInitHook(function () { window.leafletMap = this; }))"""
_ON_SCREEN = """([x, y]) => {
    const point = leafletMap.latLngToContainerPoint([-y, x]);
    const box = leafletMap.getContainer().getBoundingClientRect();
    return [box.left + point.x, box.top + point.y];
}"""
_UNTIL_STILL = """async () => {
    do await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    while (document.querySelector(".leaflet-pan-anim, .leaflet-zoom-anim"));
}"""

_SMALL_BUTTONS = """() => [...document.querySelectorAll("button")]
    .filter((each) => each.offsetWidth && Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML)"""

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    """Start the system's Chromium. Without one the test is skipped, except in CI."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


class Player:
    """One browser, with one link open."""

    def __init__(self, browser, link, state, device=PHONE, **options):
        """`state` is any state of the game, for its grid."""
        self.context = browser.new_context(**{"locale": "en-GB", **device, **options})
        self.context.add_init_script(_KEEP_THE_MAP)
        self.page = page = self.context.new_page()
        page.set_default_timeout(20_000)
        self.errors = []
        page.on("pageerror", self._note_error)
        page.on("console", lambda m: "Content Security" in m.text and self.errors.append(m.text))
        self._space, self._has_touch = MapSpace(state), device.get("has_touch")
        self.sheet, self.notice = page.locator("#sheet"), page.locator("#notices")
        self.tab, self.dialog = page.locator("#tab"), page.get_by_role("dialog")
        page.goto(link)

    def _note_error(self, error):
        if error.name.endswith("Error") and error.name != "Error":  # Not a refusal, but a fault.
            self.errors.append(error.stack)

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name).first

    def press(self, name, within=None):
        button = self.button(name, within)
        button.tap() if self._has_touch else button.click()

    def open_tab(self, name):
        self.press(name, self.page.locator("#tabs"))

    def position(self, label):
        """Return where a cell's centre is on the screen, once the map stands still."""
        expect(self.page.locator("#cover")).to_be_hidden()
        self.page.evaluate(_UNTIL_STILL)
        grid = self._space.grid
        cell = next(cell for cell in grid.cells() if grid.name(cell) == label)
        return self.page.evaluate(_ON_SCREEN, self._space.point(grid.centre(cell)))

    def tap_cell(self, label):
        x, y = self.position(label)
        (self.page.touchscreen.tap if self._has_touch else self.page.mouse.click)(x, y)

    def cell_size(self):
        self.page.evaluate(_UNTIL_STILL)
        return self.page.evaluate("leafletMap.options.crs.scale(leafletMap.getZoom())")

    def drag(self, *fingers):
        """Move fingers at once, each from its start to its end."""
        session = self.context.new_cdp_session(self.page)
        for step in range(5):
            points = [
                {"id": index, "x": x + (to_x - x) * step / 4, "y": y + (to_y - y) * step / 4}
                for index, ((x, y), (to_x, to_y)) in enumerate(fingers)
            ]
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def small_buttons(self):
        """Return the visible buttons that are too small for a finger."""
        return self.page.evaluate(_SMALL_BUTTONS)


def orders_of(session):
    """Return the lines of the orders that stand in a game."""
    steps = (session.steps[index] for index in session.effective_steps())
    return [format_order(step.order, session.state) for step in steps if step.order]
