"""Maps with a known grid printed on them, and how far a detected grid is from it."""

import math
import random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexwright_engine.board.grid_fitting import to_pixel
from hexwright_engine.files import images


class PrintStyle(NamedTuple):
    """How a grid is printed on a picture, and how the picture is then degraded."""

    ink: tuple = (0, 0, 0)
    opacity: float = 0.6
    line: float = 1.5
    dotted: bool = False
    labels: bool = False
    centre_dots: bool = False
    tiles: bool = False
    """Whether each cell is tinted, with no lines."""
    panel: int = 0
    """The width in pixels of ruled tables at the right."""
    paper: bool = False
    """Whether it is faded, unevenly lit, creased and screened."""
    blur: float = 0.0
    noise: float = 0.0
    quality: int = 0
    """The JPEG quality, or 0 for a PNG."""


def largest_grid_within(grid, width, height, margin):
    """Return the grid with the most cells that lie wholly on a picture, centred on it."""
    grid = replace(grid, columns=int(width / grid.step[0]), rows=int(height / grid.step[1]))
    while True:
        left, top, right, bottom = grid.bounds()
        xs, ys = zip(
            *(to_pixel(grid, (x, y)) for x in (left, right) for y in (top, bottom)), strict=True
        )
        wide, tall = max(xs) - min(xs) > width - 2 * margin, max(ys) - min(ys) > height - 2 * margin
        if not (wide or tall):
            x = grid.origin[0] + (width - min(xs) - max(xs)) / 2
            return replace(grid, origin=(x, grid.origin[1] + (height - min(ys) - max(ys)) / 2))
        grid = replace(grid, columns=grid.columns - wide, rows=grid.rows - tall)


def _drawing(grid, style, width, height, rng):
    lines, marks, drawn = [], [], set()
    for cell in grid.cells():
        corners = [to_pixel(grid, corner) for corner in grid.corners(cell)]
        x, y = to_pixel(grid, grid.centre(cell))
        if style.tiles:
            points = " ".join(f"{x},{y}" for x, y in corners)
            colour = rng.choice(("#3a6", "#36a", "#cb7", "#777", "#253"))
            marks.append(f'<polygon points="{points}" fill="{colour}"/>')
            continue
        for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
            if (middle := (round(x0 + x1, 2), round(y0 + y1, 2))) not in drawn:
                drawn.add(middle)
                lines.append(f'<path d="M{x0} {y0}L{x1} {y1}"/>')
        if style.labels:
            marks.append(
                f'<text x="{x}" y="{y - grid.size * 0.25}">{cell[0]:02}{cell[1]:02}</text>'
            )
        if style.centre_dots:
            marks.append(f'<circle cx="{x}" cy="{y}" r="{max(1.5, grid.size / 25)}"/>')
    panel = ""
    if style.panel:
        left = width - style.panel
        panel = f'<rect x="{left}" width="{style.panel}" height="{height}" fill="#eed"/>'
        for y in range(20, height - 40, 27):
            panel += f'<rect x="{left + 9}" y="{y}" width="{style.panel - 18}" height="27" '
            panel += (
                f'fill="none" stroke="#000"/><text x="{left + 14}" y="{y + 19}">Turn {y}</text>'
            )
    ink = "rgb({},{},{})".format(*style.ink)
    dashes = f'stroke-dasharray="{2 * style.line}"' if style.dotted else ""
    return f"""<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">
        <g stroke="{ink}" opacity="{style.opacity}" stroke-width="{style.line}" {dashes}>
        {"".join(lines)}</g>
        <g fill="{ink}" opacity="0.8" font-size="{grid.size / 5}" text-anchor="middle">
        {"".join(marks)}</g><g font-size="15">{panel}</g></svg>"""


class Damage(NamedTuple):
    """What has happened to a real board, or to its scan."""

    folds: tuple = ()
    """For each fold or join: its axis, its place in pixels, and the shift of what lies beyond."""
    frame: float = 0.0
    """The width of a grey outline round the printed cells, with plain paper outside it."""
    sea: tuple = ()
    """The first and last column of a sea, and its lines' colour, or None if it has no lines."""


def _polygons(grid, cells):
    outlines = ([to_pixel(grid, corner) for corner in grid.corners(cell)] for cell in cells)
    return "".join("M" + "L".join(f"{x} {y}" for x, y in each) + "Z" for each in outlines)


def _damage_drawing(grid, damage, width, height):
    shapes = ""
    if damage.sea:
        first, last, ink = damage.sea
        sea = _polygons(grid, (cell for cell in grid.cells() if first <= cell[0] <= last))
        shapes += f'<path d="{sea}" fill="#69c" stroke="{ink or "#69c"}" stroke-width="1.5"/>'
    if damage.frame:
        beyond = grid.grown(4, 4, 4, 4)
        paper = _polygons(grid, (cell for cell in beyond.cells() if cell not in grid))
        shapes += f'<path d="{paper}" fill="#aaa" stroke="#aaa" stroke-width="{damage.frame}"/>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{shapes}</svg>'
    )


def _folded(picture, axis, place, shift):
    size = picture.width, picture.height
    along = images.vips().Image.xyz(*size)[axis]
    shifted = (along < place).ifthenelse(picture, picture.embed(*shift, *size, extend="copy"))
    return ((along - place).abs() < 2).ifthenelse(shifted * 0.5 + 110, shifted)


def printed_image(art, grid, style, seed=0, damage=None):
    """Return an image file of the art with the grid on it. With no grid, it is only degraded."""
    vips, width, height = images.vips(), art.width, art.height
    picture = art[:3].copy(interpretation="srgb")
    if grid:
        drawing = _drawing(grid, style, width, height, random.Random(seed)).encode()
        picture = picture.composite2(vips.Image.svgload_buffer(drawing, unlimited=True), "over")[:3]
    if damage:
        drawing = _damage_drawing(grid, damage, width, height).encode()
        picture = picture.composite2(vips.Image.svgload_buffer(drawing, unlimited=True), "over")[:3]
        for fold in damage.folds:
            picture = _folded(picture, *fold)
    if style.paper:
        x, y = vips.Image.xyz(width, height).bandsplit()
        light = 0.9 + 0.1 * (x * (400 / width) + y * (250 / height)).sin()
        crease = (((x - width // 2).abs() < 2) | ((y - height // 2).abs() < 2)).ifthenelse(45, 0)
        screen = (x * 97 + y * 26).sin() * (y * 97 - x * 26).sin() * 14
        picture = (picture * 0.7 + [66, 60, 42]) * light + crease + screen
    if style.blur:
        picture = picture.gaussblur(style.blur, min_ampl=0.05)
    if style.noise:
        picture += vips.Image.gaussnoise(width, height, mean=0, sigma=style.noise, seed=seed)
    picture = picture.cast("uchar").copy(interpretation="srgb")
    return (
        picture.jpegsave_buffer(Q=style.quality)
        if style.quality
        else picture.pngsave_buffer(compression=1)
    )


def grid_error(detected, truth):
    """Return how far the worst corner is from its detected cell, in cells, aligned at the
    middle.
    """
    if detected.kind != truth.kind:
        return math.inf
    middle = truth.centre((truth.columns // 2, truth.rows // 2))
    matrix = np.reshape(detected.to_image(), (3, 2))
    under = np.linalg.solve(matrix[:2].T, to_pixel(truth, middle) - matrix[2])
    shift = np.subtract(detected.centre(detected.cell_at(tuple(under))), middle)
    corners = [truth.centre((c, r)) for c in (0, truth.columns - 1) for r in (0, truth.rows - 1)]
    return (
        max(math.dist(to_pixel(truth, at), to_pixel(detected, at + shift)) for at in corners)
        / truth.size
    )


def same_cells(detected, truth):
    shapes = [(each.columns, each.rows, each.is_hex and each.stagger) for each in (detected, truth)]
    return shapes[0] == shapes[1] and math.dist(detected.origin, truth.origin) < truth.size / 4
