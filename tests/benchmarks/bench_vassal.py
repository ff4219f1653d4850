"""Opening a VASSAL module of 2,000 pieces and one of 150 MB, beside unpacking each in memory.

It runs `show` once on each of two modules that it makes. Each piece has a front and a back image of
its own and a text, so 4,000 pictures are composed. The pieces are small RGB PNGs, which like RGBA
ones are decoded many at a time. Images of other kinds, or over 200 px on a side, are decoded one by
one, which is slower.
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.timing import HEXWRIGHT, medians, print_verdict, time_process

PIECES, SECONDS, MEMORY = 2000, 5, 400
UNPACK = "import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); [*map(z.read, z.namelist())]"


def make(path, is_large):
    """Each piece has its own front, back and text, and starts on the map."""
    import numpy as np

    from hexwright_engine.files import images
    from support.files import vassal_modules as made

    random = np.random.default_rng(1)

    def noise(width, height, grain):
        small = random.integers(0, 256, (height // grain, width // grain, 3), np.uint8)
        return images.vips().Image.new_from_array(small, interpretation="srgb").resize(grain)

    board = noise(10_000, 7000, 4) if is_large else noise(4000, 3000, 20)
    files = {"images/map.jpg": board.jpegsave_buffer(Q=85)}
    slots, stacks = [], []
    for n in range(PIECES):
        side = 104 if is_large else 75
        for face in "fb":
            files[f"images/{face}{n}.png"] = noise(
                side, side, 1 if is_large else 5
            ).pngsave_buffer()
        strengths = made.label(f"{n % 9}-{n % 7}-{n % 5}")
        traits = made.layer(f"b{n}.png", -1), strengths, ("prototype;Unit", "")
        slots.append(made.slot(f"Unit {n}", *traits, image=f"f{n}.png", id=str(n)))
        stacks.append(made.tag("SetupStack", slots[-1], x=30 + n % 50 * 52, y=40 + n // 50 * 60))
    text = made.build_file(
        made.game_map(made.board("Map", made.hexes(), image="map.jpg"), stacks=stacks),
        made.prototype("Unit", *[("macro;Report;;;;77,130;false", "")] * 20, ("rotate;6", "0")),
        made.palette(North=slots[::2], South=slots[1::2]),
    )
    made.write(path, text, files)


def measure(kind):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.vmod")
        time_process([sys.executable, __file__, path, kind])  # Apart, or its memory would count.
        show = [*HEXWRIGHT, "show", path]
        time_process(show)
        own, baseline = medians([show, [sys.executable, "-c", UNPACK, path]], 1)
        work = f"Opening a module of {PIECES:,} pieces, {path.stat().st_size / 1e6:.0f} MB"
        return work, own, f"Unpacking it: {baseline}"


if __name__ == "__main__" and len(sys.argv) > 1:
    make(Path(sys.argv[1]), sys.argv[2] == "large")
elif __name__ == "__main__":
    print(__doc__)
    work, own, baseline = measure("small")
    is_quick = print_verdict(work, own, baseline, f"{SECONDS} s", own.processor < SECONDS)
    work, own, baseline = measure("large")
    is_small = print_verdict(work, own, baseline, f"{MEMORY} MB", own.megabytes < MEMORY)
    sys.exit(not (is_quick and is_small))
