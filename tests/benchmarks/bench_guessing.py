"""Terrain from the picture on 100 × 100 hexes, beside taking each cell's mean colour with Qt.

The picture is a JPEG of 16 megapixels, with three examples each of four terrains. The first guess
includes decoding, as the baseline does.

The manual's figure for accuracy was measured apart from this, on a 1280 × 720 satellite picture of
the lakes at Villarrica, where both water and forest are nearly black. A model outlined areas of
lake, forest and fields, and cells nine tenths inside one were labelled, so shores are not scored.
Three examples of each terrain were drawn at random, 300 times, and the score is the share of the
other lake and forest cells that were right.
"""

import sys
import time
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

import hexwright_maps
from hexwright import qt_offscreen
from hexwright.imagery import terrain_guesser
from hexwright.render.image_cache import ImageCache
from hexwright_engine.files import images
from hexwright_engine.model.assets import Asset
from hexwright_engine.ruleset.edits import setup_edits, terrain_guesses
from hexwright_engine.session.session import Session

TARGET_S, SIDE = 2, 4000
SMOOTH = Qt.TransformationMode.SmoothTransformation


def game():
    land = images.vips().Image.new_from_file(Path(hexwright_maps.__file__).parent / "coast-7.jpg")
    land = land.resize(SIDE / land.width, vscale=SIDE / land.height)
    asset = Asset("land.jpg", land.jpegsave_buffer())
    state = setup_edits.new_map("free", image=images.measure(asset))
    state = state.with_board(
        grid=replace(state.board.grid, columns=100, rows=100).stretched_to_fill(SIDE, SIDE)
    )
    for place, name in enumerate(["water", "forest", "mountain", terrain_guesses.OPEN]):
        state = terrain_guesses.set_examples(
            state, [(25 * place + 5, r) for r in (20, 50, 80)], name
        ).state
    return Session(state, {asset.key(): asset})


def mean_colours(session):
    [asset] = session.assets.values()
    picture = QImage.fromData(asset.data)
    for column, row in session.state.board.grid.cells():
        picture.copy(40 * column, 40 * row, 40, 40).scaledToWidth(1, SMOOTH).pixel(0, 0)


def timed(title, work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    print(f"{title}: {(took := time.perf_counter() - start):.3f} s")
    return result, took


if __name__ == "__main__":
    qt_offscreen.start_offscreen()
    session = game()
    gallery, state = ImageCache(session.assets), session.state
    found, first = timed(
        "First guess, with decoding", terrain_guesser.guess_terrain, gallery, state.board
    )
    timed("Each later guess", terrain_guesser.guess_terrain, gallery, state.board)
    _step, applied = timed(
        "Applying", lambda: session.edit(terrain_guesses.set_guesses(state, *found))
    )
    timed("Baseline, mean colours alone", mean_colours, session)
    print(f"{len(found.terrain)} cells in {first + applied:.2f} s; the target is {TARGET_S} s")
    sys.exit(first + applied > TARGET_S)
