"""The pictures for a phone: the action, and a player's planning picture. Each stacks panels."""

import math
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter

from hexwright import language
from hexwright.export import title_band
from hexwright.export.credit import Credit
from hexwright.export.legend import Legend
from hexwright.export.phone_cell_labels import (
    CellText,
    draw_cell_texts,
    place_cell_texts,
    unwritten_notes,
)
from hexwright.export.phone_panels import (
    MIN_TEXT,
    PHONE_WIDTH,
    Panel,
    cut_into_panels,
    fits_one_panel,
)
from hexwright.export.picture import BACKGROUND, Progress
from hexwright.export.picture_settings import Region, check_size, check_width
from hexwright.render import fonts, renderer
from hexwright.render.counter_symbols import enlarge_points
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.image_cache import ImageCache
from hexwright.render.render_model import RenderModel
from hexwright.render.strokes import INK, MUTED, PAPER
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Area, Counter
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.names import turn_or_round, unit_name
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.session.planning import UnitPlan, joint_areas, unit_plans
from hexwright_engine.text import _

DEFAULT_WIDTH = 2 * PHONE_WIDTH
_FONT, _MARGIN, _CAPTION = 11, 8, 24
"""In the phone's pixels."""
_MAX_SURROUNDINGS = 4
"""How many cells beyond a unit's reach another unit is still worth showing."""
_MAX_FILE_HEIGHT = 1150
"""The most map in one posted file, in the phone's pixels. Chats shrink a taller picture."""
_MAX_PLAN_HEIGHT = 6 * _MAX_FILE_HEIGHT
"""The most map in a planning picture with a part for each unit. It keeps one file within limits."""


class PhonePicture(NamedTuple):
    """Panels to be stacked between a title and one legend."""

    subtitle: str
    panels: list[Panel]
    player: str = ""

    def split(self) -> list["PhonePicture"]:
        """Return it as pictures that are each short enough to post."""
        groups: list[list[Panel]] = [[]]
        for panel in self.panels:
            if groups[-1] and sum(each.height for each in (*groups[-1], panel)) > _MAX_FILE_HEIGHT:
                groups.append([])
            groups[-1].append(panel)
        return [self._replace(panels=group) for group in groups]


@language.report_language()
def action_picture(
    view: State, image_cache: ImageCache, after_turn: int = 0, region: Region | None = None
) -> PhonePicture:
    """Return the picture of every known unit and goal, or else of a region."""
    model = RenderModel(_with_cell_labels(view), image_cache)
    grid, display = view.board.grid, model.display
    present = [counter for counter in display.counters if not counter.style.absent]
    cells = {counter.at for counter in present if not counter.style.destroyed}
    cells |= {link.end for link in display.links} | {badge.at for badge in display.badges}
    if region or not cells:
        (left, top), (right, bottom) = region or (grid.corner, grid.far_corner)
        cells = {(c, r) for c in range(left, right + 1) for r in range(top, bottom + 1)}
    else:  # Holdings and wrecks are worth a wider view, but not another panel.
        scene = CoordinateFrame(view.board)
        for more in (set(view.owners), {counter.at for counter in present}):
            if fits_one_panel(scene, cells | more, roomy=True):
                cells |= more
    panels = cut_into_panels(model, cells)
    if len(panels) > 1:
        caption = _("Part {number} of {count}")
        panels = [
            panel._replace(caption=caption.format(number=number, count=len(panels)))
            for number, panel in enumerate(panels, 1)
        ]
    return PhonePicture(title_band.turn_text(view, after_turn), panels)


@language.report_language()
def planning_picture(view: State, image_cache: ImageCache, player: str = "") -> PhonePicture | None:
    """Return the picture of where a player's or a side's units can go; None if they have none."""
    if not (plans := unit_plans(view, player)):
        return None
    shown, display = _with_cell_labels(view), display_of(view)
    if shown.board.image:  # So that the reach leads.
        grid = replace(shown.board.grid, colour=PAPER, opacity=0.45)
        shown = shown.with_board(image=replace(shown.board.image, dim=True), grid=grid)
    # Labels and trails would hide the cells to choose from. The other picture has them in full.
    counters = tuple(map(_with_short_label, display.counters))
    start_colour = PAPER if view.board.image else INK
    paths = tuple(path for path in display.paths if path.planned)
    scene, panels = CoordinateFrame(view.board), list[Panel]()
    for group in _groups(scene, plans):
        areas = (*display.areas, *(area for plan in group for area in plan.areas))
        starts = (Area(frozenset({plan.unit.at}), start_colour, _("Starts here")) for plan in group)
        areas = (*areas, *starts)
        drawn = replace(display, counters=counters, paths=paths, areas=areas)
        cells = {cell for plan in group for cell in (plan.unit.at, *plan.main_reach)}
        for other in _nearest_first(view, cells, group[0].unit.at):
            if fits_one_panel(scene, [*cells, other], roomy=True):
                cells.add(other)
        parts = cut_into_panels(RenderModel(shown, image_cache, display=drawn), cells)
        names = ", ".join(unit_name(view, plan.unit) for plan in group)
        remark = " ".join(dict.fromkeys(plan.remark for plan in group))
        notes = {cell: note for plan in group for cell, note in plan.reach.items()}
        for number, part in enumerate(parts, 1):
            caption = _("{units}: part {number} of {count}") if len(parts) > 1 else "{units}"
            caption = caption.format(units=names, number=number, count=len(parts))
            panels.append(part._replace(caption=caption, remark=remark, notes=notes))
        if sum(panel.height for panel in panels) > _MAX_PLAN_HEIGHT:
            areas = (*display.areas, *joint_areas(plans))
            drawn = replace(display, counters=counters, paths=paths, areas=areas)
            panels = _joint_panels(RenderModel(shown, image_cache, display=drawn), plans)
            break
    subtitle = turn_or_round(
        view, _("{reader}: planning turn {turn}"), _("{reader}: planning round {turn}")
    ).format(reader=player or view.side_title(view.viewer), turn=view.turn)
    return PhonePicture(subtitle, panels, player)


def _joint_panels(model: RenderModel, plans: list[UnitPlan]) -> list[Panel]:
    """Return panels that show all the units together, in place of a part for each."""
    parts = cut_into_panels(model, {plan.unit.at for plan in plans})
    caption = _("Part {number} of {count}") if len(parts) > 1 else ""
    remark = _("There are too many units for a part each. One or more can reach each lit cell.")
    return [
        part._replace(
            caption=caption.format(number=number, count=len(parts)) or _("Your units"),
            remark=remark if number == 1 else "",
        )
        for number, part in enumerate(parts, 1)
    ]


def _with_cell_labels(view: State) -> State:
    return view.with_board(grid=replace(view.board.grid, cell_labels=True))


def _with_short_label(counter: Counter) -> Counter:
    """Return a counter with only its name. A wreck, or a token that names itself, gets none."""
    label = "" if counter.style.symbol == "disc" or counter.style.destroyed else counter.label
    return replace(counter, label=label, detail="", status="", legend_notes=())


def _nearest_first(view: State, cells: set[Cell], start: Cell) -> list[Cell]:
    """Return the cells of the units beyond these, as far again as they reach from `start`."""
    distance = view.board.grid.distance
    limit = min(_MAX_SURROUNDINGS, max(1, *(distance(start, cell) for cell in cells)))
    taken = {unit.at for unit in view.units.values() if not unit.tray}
    away = {at: min(distance(at, cell) for cell in cells) for at in taken}
    return sorted((at for at in away if 0 < away[at] <= limit), key=lambda at: (away[at], at))


def _groups(scene: CoordinateFrame, plans: list[UnitPlan]) -> list[list[UnitPlan]]:
    """Return the plans in groups that can share a panel: they mark the same cells, or others."""

    def marked(plan: UnitPlan) -> set[Cell]:
        return {plan.unit.at, *(cell for area in plan.areas for cell in area.cells)}

    groups: list[list[UnitPlan]] = []
    for plan in sorted(plans, key=lambda each: not each.reach):
        for group in groups:
            taken = {cell for other in group for cell in marked(other)}
            alike = (bool(plan.reach), plan.remark) == (bool(group[0].reach), group[0].remark)
            apart = not plan.reach or taken.isdisjoint(marked(plan))
            is_twin = (plan.unit.at, plan.reach) == (group[0].unit.at, group[0].reach)
            if alike and (
                is_twin or (apart and fits_one_panel(scene, taken | marked(plan), roomy=True))
            ):
                group.append(plan)
                break
        else:
            groups.append([plan])
    return groups


def render(
    picture: PhonePicture, width: int = DEFAULT_WIDTH, progress: Progress | None = None
) -> QImage:
    """Return the picture as an image. Raise InvalidValue if it is too narrow or too tall."""
    check_width(width, PHONE_WIDTH)
    zoom, panels = width / PHONE_WIDTH, picture.panels
    size, margin = _FONT * zoom, _MARGIN * zoom
    band = QRectF(0, 0, width, round(size * 1.15 * title_band.HEIGHT))
    top, areas = round(band.bottom()), []
    texts = list(map(place_cell_texts, panels))
    remarks = list(map(_remark, panels, texts))
    for panel, remark in zip(panels, remarks, strict=True):
        top += _heading_height(panel.caption, remark, zoom)
        areas.append(QRect(0, top, width, round(panel.height * zoom)))
        top += areas[-1].height()
    with language.report_language():
        legend = Legend([panel.model for panel in panels], width - 2 * margin, size)
        credit = Credit(panels[0].model.board, width - 2 * margin, size)
    height = math.ceil(top + legend.height + 1.5 * margin) + credit.height
    check_size(width, height)

    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(BACKGROUND))
    with QPainter(image) as painter, language.report_language():
        for index, (panel, area) in enumerate(zip(panels, areas, strict=True)):
            if progress:
                progress(index / len(panels))
            _draw_heading(painter, panel.caption, remarks[index], area, zoom)
            _draw_map(painter, panel, area, zoom)
            draw_cell_texts(painter, panel, texts[index], area.top(), zoom)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        view = panels[0].model.view
        title_band.draw_title_band(painter, view, picture.subtitle, band, margin, picture.player)
        legend.draw(painter, QPointF(margin, top + margin * 0.75))
        credit.draw(painter, QPointF(margin, height - credit.height))
    return image


def _remark(panel: Panel, texts: list[CellText]) -> str:
    """Return the panel's remark, and the notes that have no room on the map."""
    name = panel.model.board.grid.name
    notes = unwritten_notes(panel, texts).items()
    listed = " · ".join(f"{name(cell)}: {note}".replace(" ", "\N{NBSP}") for cell, note in notes)
    # With word joiners, so that no line ends within a range.
    return "\n".join(filter(None, (panel.remark, listed.replace("–", "–\N{WORD JOINER}"))))


def _heading_height(caption: str, remark: str, zoom: float) -> int:
    if not remark:
        return round(_CAPTION * zoom * bool(caption))
    room = QRectF(0, 0, (PHONE_WIDTH - 2 * _MARGIN) * zoom, 0)
    metrics = QFontMetricsF(fonts.font(_FONT * zoom))
    text = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, remark)
    return round((_CAPTION + 2) * zoom + text.height())


def _draw_heading(painter: QPainter, caption: str, remark: str, area: QRect, zoom: float) -> None:
    top, room = area.top() - _heading_height(caption, remark, zoom), PHONE_WIDTH - 2 * _MARGIN
    line = QRectF(_MARGIN * zoom, top, room * zoom, _CAPTION * zoom)
    painter.setPen(QColor(INK))
    painter.setFont(fonts.font(13 * zoom, bold=True))
    caption = fonts.elided(caption, room / 13, bold=True)
    painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, caption)
    painter.setPen(QColor(MUTED))
    painter.setFont(fonts.font(_FONT * zoom))
    below = QRectF(line.bottomLeft() - QPointF(0, 3 * zoom), QPointF(line.right(), area.top()))
    painter.drawText(below, Qt.TextFlag.TextWordWrap, remark)


def _draw_map(painter: QPainter, panel: Panel, area: QRect, zoom: float) -> None:
    model, frame = panel.model, panel.frame(area.top(), zoom)
    for asset, target in frame.image_rects():
        model.image_cache.prepare(asset, target.width(), lambda: None)
    painter.save()
    painter.setClipRect(area)
    renderer.paint(painter, model, frame, QRectF(area), labels=panel.label_size, cell_labels=False)
    for counter, at, radius, *_stack in model.counters.touching(frame.box(QRectF(area))):
        pixels = radius * frame.cell_size
        enlarge_points(painter, counter.style, frame.point(at), pixels, MIN_TEXT * zoom)
    painter.restore()
