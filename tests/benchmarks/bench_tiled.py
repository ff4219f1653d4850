"""A Tiled map of 100 × 100 hexes over an image, to a 4096 px PNG, beside Tiled's tmxrasterizer.

Whole processes take turns. The figure is the median of three over a 4096² image, and one run over a
16,384² one, where the target is memory. The map is sheer hex tiles over a JPEG of generated land.
It is a little larger than the image, so both programs scale it. Hexwright also draws its grid,
title and rulers. `tmxrasterizer` uses one core, and Hexwright two.
"""

import random
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.timing import HEXWRIGHT, medians, print_verdict, time_process

TIMES_FASTER, MEMORY, LARGER = 5, 400, 1.1
ABSENT = "`tmxrasterizer` is not installed"
MAP = """<map orientation="hexagonal" width="100" height="100" tilewidth="{w}" tileheight="{h}"
 hexsidelength="{side}" staggeraxis="x" staggerindex="odd">
<tileset firstgid="1" name="hexes" tilewidth="{w}" tileheight="{h}"><image source="hexes.png"/>
</tileset>
<imagelayer name="land"><image source="land.jpg"/></imagelayer>
<layer name="hexes" width="100" height="100"><data encoding="csv">{tiles}</data></layer>
</map>"""


def make(folder, side):
    """Generated land, under hexes in four sheer colours with dark edges."""
    import numpy as np

    from hexwright.imagery import land_generator
    from hexwright_engine.files import images

    land = land_generator.generate(1, 1024, 1024, next(iter(land_generator.LANDSCAPES))).jpeg()
    tile = images.decode(land)[:3].copy_memory()
    # Each column of copies is shifted, since a row that repeats itself would pack too well.
    across = [tile.wrap(x=0, y=61 * number) for number in range(side // 1024)]
    whole = images.vips().Image.arrayjoin(across).replicate(1, side // 1024)
    whole.write_to_file(str(folder / "land.jpg"), Q=85)
    width, height = 56 * side // 4096, 42 * side // 4096
    y, x = abs(np.mgrid[:height, :width] + 0.5 - [[[height / 2]], [[width / 2]]])
    reach = np.maximum(2 * y / height, 2 * x / width + y / height)
    colours = [(47, 158, 68, 70), (51, 154, 240, 70), (141, 110, 99, 70), (0, 0, 0, 0)]
    sheet = np.hstack([np.where(reach[..., None] < 0.95, c, (0, 0, 0, 255)) for c in colours])
    sheet[np.tile(reach > 1, 4)] = 0
    hexes = images.vips().Image.new_from_array(sheet.astype(np.uint8))
    hexes.copy(interpretation="srgb").write_to_file(str(folder / "hexes.png"))
    tiles = ",".join(random.Random(1).choices("1234", k=10_000))
    (folder / "map.tmx").write_text(MAP.format(w=width, h=height, side=width // 2, tiles=tiles))


def compare(side, runs):
    """Each one's cost and megabytes of PNG: Hexwright's, then Tiled's if it is installed."""
    with tempfile.TemporaryDirectory() as name:
        source, ours, theirs = (Path(name, each) for each in ("map.tmx", "1.png", "2.png"))
        time_process(
            [sys.executable, __file__, name, str(side)]
        )  # Apart, or its memory would be counted.
        commands = {ours: [*HEXWRIGHT, "export", source, ours, "--width", "4096"]}
        if shutil.which("tmxrasterizer"):
            commands[theirs] = ["tmxrasterizer", "--size", "4096", source, theirs]
        if runs > 1:
            time_process(commands[ours])
        costs = medians(commands.values(), runs)
        sizes = [out.stat().st_size / 1e6 for out in commands]
    for label, cost, size in zip(("Hexwright", "tmxrasterizer"), costs, sizes, strict=False):
        print(f"{side} px, {label}: {cost}; the file is {size:.1f} MB", flush=True)
    return zip(costs, sizes, strict=True)


def speed():
    (own, size), *tiled = compare(4096, 3)
    figure, baseline, met = f"{own.seconds:.2f} s, a file of {size:.0f} MB", ABSENT, False
    for other, other_size in tiled:
        figure += f"; {other.seconds / own.seconds:.1f} times faster"
        baseline = f"`tmxrasterizer`: {other.seconds:.1f} s, {other_size:.0f} MB"
        met = own.seconds * TIMES_FASTER <= other.seconds and size <= other_size * LARGER
    work = "A `.tmx` over a 4096² image, to a PNG"
    return print_verdict(work, figure, baseline, f"{TIMES_FASTER} times faster", met)


def memory():
    own, *tiled = (cost for cost, _size in compare(16384, 1))
    own_text, *others = (f"{c.megabytes:,.0f} MB, in {c.seconds:.1f} s" for c in (own, *tiled))
    baseline = f"`tmxrasterizer`: {others[0]}" if others else ABSENT
    work = "The same over a 16,384² image"
    return print_verdict(work, own_text, baseline, f"{MEMORY} MB", own.megabytes < MEMORY)


if __name__ == "__main__" and len(sys.argv) > 1:
    make(Path(sys.argv[1]), int(sys.argv[2]))
elif __name__ == "__main__":
    print(__doc__)
    sys.exit(not all([speed(), memory()]))
