"""How often, how exactly and how fast Find grid finds grids drawn over imagery and then spoilt.

Each grid has cells of 22 to 90 pixels, is stretched by 3% and turned by 1°, and is then blurred by
0.5 to 1.3 pixels, given noise of 3 to 10 levels and saved as a JPEG of quality 35 to 75. There are
ten styles, among them faint, light, dotted, labelled, with a side panel, a simulated paper scan,
and tiles with no lines. A grid is right if no corner is off by a tenth of a cell.

The damaged boards have cells of 30 to 80 pixels, and are spoilt in the same way. They have a fold,
crossed folds, a join near an edge (each a shift of 5 to 15% of a cell), a thick frame, a sea with
faint lines, or a sea with none. No one grid lies on both sides of a fold, so there a corner may be
off by half a cell, but the columns and rows must be just the printed ones. The manual's figures are
from seeds that the finder was not tuned on, over the five pictures that it was.

The time is for a JPEG of 25 megapixels with 100 columns, decoding included. Its baseline is a full
decoding alone.

The manual's figures use seeds that the finder was not tuned on. Their imagery, which it was tuned
on and which is not shipped, is five satellite and aerial pictures of forest, farmland, coast and a
suburb. Some of it is nearly black, and hides dark lines.

Usage: bench_finder.py [--imagery FOLDER] [--seed FIRST] [--maps N]. With no folder of real
imagery, generated land stands in, which is easier.
"""

import argparse
import random
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from hexwright.imagery import land_generator
from hexwright.imagery.grid_finder import find_grid
from hexwright_engine.board.grid import GRID_KINDS, Grid
from hexwright_engine.files import images
from support.files.printed_grids import (
    Damage,
    PrintStyle,
    grid_error,
    largest_grid_within,
    printed_image,
    same_cells,
)

STYLES = {
    "dark": {},
    "light": {"ink": (255, 255, 255)},
    "faint": {"opacity": 0.22},
    "faint light": {"ink": (255, 255, 255), "opacity": 0.18},
    "coloured": {"ink": (170, 50, 40)},
    "dotted": {"dotted": True},
    "labels and dots": {"labels": True, "centre_dots": True},
    "side panel": {"panel": 220, "labels": True},
    "paper scan": {"paper": True, "labels": True},
    "tiles, no lines": {"tiles": True},
}


def imagery(folder):
    if folder is None:
        files = [
            land_generator.generate(1, 1280, 800, name).jpeg() for name in land_generator.LANDSCAPES
        ]
    else:
        files = [
            path.read_bytes() for path in sorted(folder.iterdir()) if path.suffix in images.SUFFIXES
        ]
    decoded = (images.decode(data).flatten(background=0).copy_memory() for data in files)
    return [art for art in decoded if art.width >= 300]


def some_art(arts, dice):
    art = dice.choice(arts).rot(dice.choice(("d0", "d180")))
    return art.resize(max(dice.uniform(0.9, 1.4), dice.uniform(900, 1300) / art.width))


def spoiling(dice):
    return {
        "blur": dice.uniform(0.5, 1.3),
        "noise": dice.uniform(3, 10),
        "quality": dice.randint(35, 75),
    }


def crooked(kind, size, dice):
    """Stretched by 3% and turned by 1°, either way."""
    grid = Grid(kind, stagger=dice.choice(("even", "odd")), rotation=dice.choice((-1, 1)))
    return grid.with_cell_size(size, size * dice.choice((0.97, 1.03)))


def spoilt_map(arts, seed):
    """Return the name of the style, the true grid, and the scan."""
    dice, style = random.Random(seed), list(STYLES)[seed % len(STYLES)]
    art = some_art(arts, dice)
    looks = {"opacity": dice.uniform(0.4, 0.8), "line": dice.uniform(1, 2.5)}
    how = PrintStyle(**looks | spoiling(dice) | STYLES[style])
    truth = crooked(dice.choice(list(GRID_KINDS)), dice.uniform(22, 90), dice)
    truth = largest_grid_within(truth, art.width - how.panel, art.height, dice.uniform(3, 60))
    return style, truth, printed_image(art, truth, how, seed)


def damages(grid, art, dice):
    def fold(axis, low, high):
        shift = [round(grid.size * dice.uniform(-0.04, 0.04))] * 2
        shift[axis] = round(grid.size * dice.uniform(0.05, 0.15)) * dice.choice((-1, 1))
        return axis, (art.width, art.height)[axis] * dice.uniform(low, high), shift

    third = grid.columns // 3
    return {
        "fold": Damage((fold(dice.randrange(2), 0.4, 0.6),)),
        "crossed folds": Damage((fold(0, 0.4, 0.6), fold(1, 0.4, 0.6))),
        "join near an edge": Damage((fold(dice.randrange(2), 0.78, 0.85),)),
        "frame": Damage(frame=grid.size * dice.uniform(0.08, 0.2)),
        "faint sea": Damage(sea=(0, third, dice.choice(("#5a8dc0", "#7ad", "#39d")))),
        "blank sea": Damage(sea=(2, 2 + third, None)),
    }


def damaged_map(arts, seed):
    """Return the name of the damage, the true grid, and the scan."""
    dice = random.Random(seed)
    art = some_art(arts, dice)
    truth = crooked(dice.choice(list(GRID_KINDS)), dice.uniform(30, 80), dice)
    truth = largest_grid_within(truth, art.width, art.height, dice.uniform(20, 70))
    choices = list(damages(truth, art, dice).items())
    name, damage = choices[seed % len(choices)]
    how = PrintStyle(opacity=dice.uniform(0.4, 0.8), labels=dice.random() < 0.5, **spoiling(dice))
    return name, truth, printed_image(art, truth, how, seed, damage)


def score(title, make_map, arts, seeds, tolerance):
    """A grid is exact if it has the printed cells, and no corner is off by `tolerance` cells."""
    tally = Counter()
    for seed in seeds:
        name, truth, data = make_map(arts, seed)
        found = find_grid(data)
        sure = bool(found) and found.is_sure
        exact = (
            bool(found)
            and same_cells(found.grid, truth)
            and grid_error(found.grid, truth) < tolerance
        )
        tally[exact, sure] += 1
        if not (exact and sure):
            verdict = "WRONG" if sure else "exact" if exact else "inexact" if found else "missed"
            doubts = (
                f", in doubt of {found.doubtful_ends or 'the lines'}" if found and not sure else ""
            )
            print(f"  seed {seed}, {name}, {truth.kind} of {truth.size:.0f} px: {verdict}{doubts}")
    exact, wrong = tally[True, True] + tally[True, False], tally[False, True]
    print(f"{title}: {exact} of {len(seeds)} exact (target 90%), {tally[True, True]} of them sure")
    print(f"  sure and wrong: {wrong} (target 0)")
    return exact >= 0.9 * len(seeds) and not wrong


def bare_maps(arts, seeds):
    found = []
    for seed in seeds:
        dice = random.Random(seed)
        how = (
            PrintStyle(**spoiling(dice), paper=seed % 4 == 0)
            if seed % 3
            else PrintStyle(quality=25)
        )
        found.append(find_grid(printed_image(some_art(arts, dice), None, how, seed)))
    sure = sum(each.is_on_lines for each in found if each)
    print(
        f"With no grid: {sure} sure (target 0) and {sum(map(bool, found))} offered, of {len(seeds)}"
    )
    return not sure


def large_maps(arts, seed):
    """25 megapixels and 100 cells across. The baseline is reading the image and nothing more."""
    dice, met = random.Random(seed), True
    for kind in (*GRID_KINDS, None):
        art = dice.choice(arts).resize(2).embed(0, 0, 6124, 4084, extend="mirror")
        truth = kind and largest_grid_within(
            crooked(kind, 60 / Grid(kind).pitch[0], dice), 6124, 4084, 3
        )
        data = printed_image(art, truth, PrintStyle(line=2, labels=True, **spoiling(dice)), seed)
        start, work = time.perf_counter(), time.process_time()
        found = find_grid(data)
        taken, work = time.perf_counter() - start, time.process_time() - work
        start = time.perf_counter()
        images.decode(data).avg()
        line = f"25 MP, {kind or 'no grid'}: {taken:.2f} s (target 3), {work:.2f} s of CPU"
        line += f"; decoding alone {time.perf_counter() - start:.2f} s"
        if truth:
            off = grid_error(found.grid, truth) if found and found.is_on_lines else float("inf")
            line += f"; {truth.columns} wide, worst corner off by {off:.4f} of a cell (target 0.1)"
        elif found:
            line += f"; offered the art's own repeats as a grid, confidence {found.confidence:.2f}"
        print(line)
        met &= taken < 3 and (off < 0.1 if truth else not (found and found.is_on_lines))
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--imagery", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--maps", type=int, default=40)
    given = parser.parse_args()
    arts, seeds = imagery(given.imagery), range(given.seed, given.seed + given.maps)
    met = [
        score("Blurred", spoilt_map, arts, seeds, 0.1),
        # No one grid lies on both sides of a fold.
        score("Damaged", damaged_map, arts, seeds, 0.5),
        bare_maps(arts, seeds[: len(seeds) // 4]),
        large_maps(arts, given.seed),
    ]
    sys.exit(not all(met))
