"""Publishing a turn for two sides and the GM, beside saving the same pictures with Qt."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

import hexwright_maps
from hexwright import qt_offscreen
from hexwright.export import picture, publish_turn, size_limits
from hexwright.export.picture_settings import PictureSettings
from hexwright.render.image_cache import ImageCache
from hexwright_engine.files.formats import open_game
from hexwright_engine.session.session import Session
from hexwright_engine.session.step_text import describe_steps

TARGET_S, WIDTH = 2, 2048


def game():
    start = open_game(Path(hexwright_maps.__file__).parent / "2-harbour-strike.toml")
    sides = tuple(replace(side, control="bot") for side in start.state.sides)
    session = Session(replace(start.state, sides=sides, seed=1), start.assets)
    while session.state.turn < 4:
        session.order("done gm")
    return session


def readers(session):
    return [session.state.sides[0].id, session.state.sides[-1].id, "gm"]


def publish(session, gallery, folder, site):
    framing, wording = (
        publish_turn.PictureOptions(size_limits.PRESETS[site], WIDTH),
        publish_turn.ReportOptions("bbcode"),
    )
    editions = {}
    for reader in readers(session):
        made = publish_turn.picture_for(session, reader, gallery, framing)
        editions[reader] = publish_turn.publication_for(session, reader, made, wording)
    publish_turn.write_files(publish_turn.files_by_name(editions, site), folder)


def plainly(session, gallery, folder):
    for reader in readers(session):
        view = session.view(reader)
        picture.render(view, gallery, PictureSettings(WIDTH)).save(str(folder / f"{reader}.png"))
        (folder / f"{reader}.txt").write_text(
            "\n".join(describe_steps(session.done_steps, view)), "utf-8"
        )


def seconds(job, *arguments, times=3):
    took = []
    for _time in range(times):
        start = time.perf_counter()
        job(*arguments)
        took.append(time.perf_counter() - start)
    return statistics.median(took)


def main() -> bool:
    qt_offscreen.start_offscreen()
    session = game()
    gallery = ImageCache(session.assets)
    print(f"Publishing for two sides and the GM at {WIDTH} px, median s; target under {TARGET_S}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        took = seconds(publish, session, gallery, folder, "discord")
        print(f"  full size: {took:.2f}")
        print(f"  baseline, Qt's PNG: {seconds(plainly, session, gallery, folder, times=1):.2f}")
        squeezed = seconds(publish, session, gallery, folder, "phpbb", times=1)
        print(f"  shrunk to 256 KiB, which has no target: {squeezed:.2f}")
    return took < TARGET_S


if __name__ == "__main__":
    sys.exit(not main())
