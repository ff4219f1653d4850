"""Regenerates the pictures of the shipped scenarios, and the terrain that goes with them.

Run it after changing the generator, a floor plan or a scenario's grid: `python maps/redraw.py`.
"""

import re
import textwrap
import tomllib

import hexwright_maps
from floor_plans import plans
from hexwright.imagery import land_generator
from hexwright_engine.board.grid import Grid

WIDTH, HEIGHT = 2048, 1280
_TERRAIN = re.compile(r"^\[terrain\]\n(?:.+\n)*", re.MULTILINE)


def redraw() -> None:
    for path in hexwright_maps.scenarios():
        text = path.read_text("utf-8")
        scenario = tomllib.loads(text)
        if "image" not in scenario:
            continue
        picture = path.with_name(scenario["image"]["file"])
        if picture.stem in plans.PLANS:
            plans.draw(picture.stem, scenario).save(str(picture), quality=85)
            continue
        landscape, seed = picture.stem.split("-")
        land = land_generator.generate(int(seed), WIDTH, HEIGHT, landscape)
        picture.write_bytes(land.jpeg())

        shape = {key: scenario["grid"][key] for key in ("kind", "columns", "rows")}
        grid = Grid(**shape).stretched_to_fill(WIDTH, HEIGHT)
        terrain = land.terrain(grid)
        block = "[terrain]\n"
        for name in sorted(set(terrain.values())):
            cells = " ".join(f'"{grid.name(c)}",' for c in sorted(terrain) if terrain[c] == name)
            lines = textwrap.fill(cells, 100, initial_indent="    ", subsequent_indent="    ")
            block += f"{name} = [\n{lines}\n]\n"
        path.write_text(_TERRAIN.sub(block, text), "utf-8")


if __name__ == "__main__":
    redraw()
