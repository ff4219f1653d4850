"""Publishing a turn for two sides and for four players, beside saving pictures with Qt.

The game is *The depot at Saltmere* in turn 4, with the whole map at 2048 px, at full size and
shrunk to 256 KiB. Times are processor time. The baseline saves only the whole map for each reader,
as PNG.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

sys.path.insert(0, str(Path(__file__).parents[1]))

import hexwright_maps
from hexwright import qt_offscreen
from hexwright.export import picture, publish_turn, size_limits
from hexwright.export.picture_settings import PictureSettings
from hexwright.render.image_cache import ImageCache
from hexwright_engine.files.formats import open_game
from hexwright_engine.model.state import Player
from hexwright_engine.session.planning import unit_plans
from hexwright_engine.session.session import Session
from hexwright_engine.session.step_text import describe_steps
from support.timing import print_verdict

TARGET_S, WIDTH = 2, 2048


def game():
    start = open_game(Path(hexwright_maps.__file__).parent / "2-harbour-strike.toml")
    sides = tuple(replace(side, control="bot") for side in start.state.sides)
    session = Session(replace(start.state, sides=sides, seed=1), start.assets)
    while session.state.turn < 4:
        session.order("done gm")
    return session


def four_players():
    """Return the same game with four players, each with an aircraft."""
    session = game()
    state, side = session.state, session.state.sides[0].id
    own = [unit for unit in state.sorted_units() if (unit.side, unit.kind) == (side, "aircraft")]
    flying = [unit for unit in own if not unit.values.get("destroyed")]
    units = [replace(flying[n % len(flying)], id=f"P{n + 1}") for n in range(4)]
    players = tuple(Player(f"Player {n}", side, units=(u.id,)) for n, u in enumerate(units, 1))
    sides = tuple(replace(each, control="human") for each in state.sides)
    session = Session(
        replace(state.with_units(*units), players=players, sides=sides), session.assets
    )
    assert all(unit_plans(session.view(side), each.name)[0].reach for each in players)
    return session


def publish(session, gallery, folder, site, readers, kinds):
    framing = publish_turn.PictureOptions(size_limits.PRESETS[site], WIDTH)
    wording, store = (
        publish_turn.ReportOptions("bbcode"),
        publish_turn.PictureStore(session, gallery),
    )
    publications = {}
    for reader in readers:
        made = store.pictures_for(reader, kinds, framing)
        assert not any(isinstance(each, str) for each in made.values()), made
        assert all(made.values()) or not reader.player, "a player lacks a picture"
        publications[reader] = publish_turn.publication_for(session, reader, made, wording)
    publish_turn.write_files(publish_turn.files_by_name(session.state, publications, site), folder)


def plainly(session, gallery, folder, readers):
    for number, reader in enumerate(readers):
        view = session.view(reader.viewer)
        picture.render(view, gallery, PictureSettings(WIDTH)).save(str(folder / f"{number}.png"))
        (folder / f"{number}.txt").write_text(
            "\n".join(describe_steps(session.done_steps, view)), "utf-8"
        )


def seconds(job, *arguments, times=3):
    took = []
    for _time in range(times):
        start = time.process_time()
        job(*arguments)
        took.append(time.process_time() - start)
    return statistics.median(took)


def measure(title, session, groups, kinds):
    gallery, allowed = ImageCache(session.assets), publish_turn.allowed_readers(session.state)
    # One reader to a view where there are no planning pictures, since the rest would be copies.
    readers = [seat for seat, group in allowed.items() if group in groups]
    if "plan" not in kinds:
        readers = list({seat.viewer: seat for seat in readers}.values())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        took = seconds(publish, session, gallery, folder, "discord", readers, kinds)
        baseline = seconds(plainly, session, gallery, folder, readers, times=1)
        squeezed = seconds(publish, session, gallery, folder, "phpbb", readers, kinds, times=1)
    return print_verdict(
        title,
        f"{took:.2f} s; shrunk to 256 KiB, {squeezed:.2f} s",
        f"One of Qt's PNGs for each reader: {baseline:.2f} s",
        f"{TARGET_S} s at full size",
        took < TARGET_S,
    )


def main() -> bool:
    qt_offscreen.start_offscreen()
    every_kind = list(publish_turn.PICTURE_KINDS)
    met = [
        measure("Publishing maps for two sides and the GM", game(), ("players", "secret"), ["map"]),
        measure(
            "Publishing for the public and four players, with phone and planning pictures",
            four_players(),
            ("public", "players"),
            every_kind,
        ),
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
