"""A Tiled map of 100 × 100 hexes over an image, to a 4096 px PNG, beside Tiled's tmxrasterizer."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TIMES_FASTER, MEMORY = 5, 400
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

    from hexwright.imagery import relief
    from hexwright_engine.files import images

    land = relief.generate(1, 1024, 1024, next(iter(relief.LANDSCAPES))).jpeg()
    tile = images.decode(land)[:3].copy_memory()
    tile.replicate(side // 1024, side // 1024).write_to_file(str(folder / "land.jpg"), Q=85)
    width, height = 52 * side // 4096, 40 * side // 4096
    y, x = abs(np.mgrid[:height, :width] + 0.5 - [[[height / 2]], [[width / 2]]])
    reach = np.maximum(2 * y / height, 2 * x / width + y / height)
    colours = [(47, 158, 68, 70), (51, 154, 240, 70), (141, 110, 99, 70), (0, 0, 0, 0)]
    sheet = np.hstack([np.where(reach[..., None] < 0.95, c, (0, 0, 0, 255)) for c in colours])
    sheet[np.tile(reach > 1, 4)] = 0
    hexes = images.vips().Image.new_from_array(sheet.astype(np.uint8))
    hexes.copy(interpretation="srgb").write_to_file(str(folder / "hexes.png"))
    tiles = ",".join(random.Random(1).choices("1234", k=10_000))
    (folder / "map.tmx").write_text(MAP.format(w=width, h=height, side=width // 2, tiles=tiles))


def run(*command):
    """Seconds, seconds of processor time, and the peak in MB."""
    started, environment = time.perf_counter(), {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def compare(side):
    with tempfile.TemporaryDirectory() as name:
        source, out = Path(name, "map.tmx"), Path(name, "out.png")
        run(sys.executable, __file__, name, str(side))  # Apart, or its memory would be counted.
        export = [sys.executable, "-m", "hexwright", "export", source, out, "--width", "4096"]
        commands = {"Hexwright": export}
        if shutil.which("tmxrasterizer"):
            commands["tmxrasterizer"] = ["tmxrasterizer", "--size", "4096", source, out]
        found = []
        for label, command in commands.items():
            found.append(figures := run(*command))
            line = "{} px, {}: {:.2f} s ({:.2f} s of processor), {:.0f} MB; the file is {:.1f} MB"
            print(line.format(side, label, *figures, out.stat().st_size / 1e6), flush=True)
        return found


if __name__ == "__main__" and len(sys.argv) > 1:
    make(Path(sys.argv[1]), int(sys.argv[2]))
elif __name__ == "__main__":
    print(__doc__)
    own, *tiled = compare(4096)
    slow = any(own[0] * TIMES_FASTER > theirs[0] for theirs in tiled)
    sys.exit(compare(16384)[0][2] > MEMORY or slow)
