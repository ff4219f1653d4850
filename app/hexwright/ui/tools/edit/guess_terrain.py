"""The tool that guesses terrain from the picture, from examples that the GM paints."""

from PySide6.QtGui import QImage, QKeyEvent

from hexwright.imagery.terrain_guesser import TerrainGuesser
from hexwright.render.cell_bitmap import cell_bitmap, draw_cell_bitmaps
from hexwright.render.strokes import INK, PAPER, pen, tint
from hexwright.ui.canvas.keyboard_cursor import ENTER_KEYS
from hexwright.ui.canvas.overlay import Overlay
from hexwright.ui.tools.edit.paint_terrain import StrokeTool
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.icons import swatch
from hexwright_engine.board.board import Board, terrain_name
from hexwright_engine.board.labels import Cell
from hexwright_engine.ruleset.edits import terrain_guesses
from hexwright_engine.ruleset.edits.terrain_guesses import OPEN
from hexwright_engine.text import N_, _

_MAX_DRAWN_CELLS = 2500
"""The most cells drawn one by one. More than this are drawn as one bitmap."""
_GUESS_OPACITY, _UNSURE_COLOUR = 0.38, "#ff5fc8"  # Like none of the standard terrains.


class GuessTerrainTool(StrokeTool):
    """A brush that paints examples of terrain, and previews the guesses for the other cells."""

    id, name, shortcut = "guess", N_("Terrain from the picture"), "I"
    usage = N_(
        "Paint a few examples of each terrain, and of open ground. The right button takes one "
        "back. Enter applies."
    )

    def build(self) -> None:
        super().build()
        self.guesser = TerrainGuesser(self)
        self.guesser.finished.connect(self._show_result)
        self._board: Board | None = None
        self._examples: dict[Cell, str] = {}
        self._changes: dict[Cell, str] = {}
        self._unsure: frozenset[Cell] = frozenset()
        self._bitmap: QImage | None = None
        self._apply_when_ready = False

        self.paint_chooser = basics.Chooser()
        self.paint_chooser.setAccessibleName(_("Paint"))
        self.paint_chooser.setMinimumContentsLength(14)
        self.apply = basics.button(_("Apply"), self._apply)
        self.clear = basics.button(_("Remove guesses"), self._clear)
        self.status = basics.label()
        self.options = basics.row(
            self.paint_chooser,
            basics.label(_("Size")),
            self.size,
            self.apply,
            self.clear,
            self.status,
        )

    def _colour_of(self, name: str) -> str:
        terrain = self.view.board.terrain_types.get(name)
        return terrain.colour if terrain else PAPER

    def colour(self) -> str:
        return self._colour_of(self.paint_chooser.key)

    def refresh(self) -> None:
        board, before = self.view.board, self._board
        if board is before:
            return
        names = {name: terrain_name(name) for name in board.terrain_types}
        names[OPEN] = _("open ground")
        self.paint_chooser.set_choices(
            (key, name, swatch(self._colour_of(key))) for key, name in names.items()
        )
        self._board, self._examples = board, terrain_guesses.examples(board)
        if before and (before.grid, before.image) != (board.grid, board.image):
            self._reset()
        self.guesser.start(self.view_state.image_cache, board)
        self._show_status()

    def _reset(self) -> None:
        self.guesser.cancel()
        self._changes, self._unsure, self._bitmap = {}, frozenset(), None
        self._apply_when_ready = False

    def deactivate(self) -> None:
        super().deactivate()
        self._reset()
        self._board = None

    def apply_stroke(self, cells: set[Cell]) -> None:
        if self.editor.check_can_edit("terrain"):
            self.editor.edit(
                terrain_guesses.set_examples, cells, None if self.wiping else self.paint_chooser.key
            )

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in ENTER_KEYS:
            self._apply()
            return True
        return super().key(event)

    def _show_result(self) -> None:
        result, current = self.guesser.result, self.view.board.terrain
        guessed = result.terrain if result else {}
        self._changes = {c: name for c, name in guessed.items() if name != current.get(c, OPEN)}
        self._unsure, self._bitmap = result.unsure if result else frozenset(), None
        self._show_status()
        self.canvas.map_scene.update()
        if self._apply_when_ready:
            self._apply()

    def _apply(self) -> None:
        self._apply_when_ready = self.guesser.is_busy
        result = self.guesser.result
        if result and not self.guesser.is_busy and self.editor.check_can_edit("terrain"):
            self._changes, self._bitmap = {}, None
            self.editor.edit(terrain_guesses.set_guesses, result.terrain, result.unsure)
            self.canvas.setFocus()

    def _clear(self) -> None:
        if self.editor.check_can_edit("terrain") and self.editor.edit(
            terrain_guesses.set_guesses, {}, ()
        ):
            self.finished.emit()  # Or the same guesses would at once be shown again.

    def _show_status(self) -> None:
        board, result = self.view.board, self.guesser.result
        self.apply.setEnabled(result is not None)
        self.clear.setEnabled(any(mark != "open" for mark in board.marks.values()))
        if board.image is None:
            text = _("This map has no picture.")
        elif result:
            text = _("Cells to change: {changes}. Unsure, in pink: {unsure}.")
            text = text.format(changes=len(self._changes), unsure=len(self._unsure))
        elif self.guesser.is_busy and len(set(self._examples.values())) > 1:
            text = _("Looking at the picture…")
        else:
            text = _("Paint examples of at least two terrains.")
        self.status.setText(text)

    def paint(self, overlay: Overlay) -> None:
        columns, rows = self.grid.span(overlay.box)
        if len(columns) * len(rows) > _MAX_DRAWN_CELLS:
            draw_cell_bitmaps(overlay.painter, overlay.frame, self._guess_bitmap())
            if len(self._examples) < _MAX_DRAWN_CELLS:
                overlay.cells(self._examples, PAPER, 0, 1.5)
        else:
            self._paint_cells(overlay, [(column, row) for column in columns for row in rows])
        super().paint(overlay)

    def _paint_cells(self, overlay: Overlay, cells: list[Cell]) -> None:
        for name in (*self.view.board.terrain_types, OPEN):
            colour = self._colour_of(name)
            overlay.cells(
                (c for c in cells if self._changes.get(c) == name), colour, _GUESS_OPACITY
            )
            overlay.cells((c for c in cells if self._examples.get(c) == name), colour, 0.6)
        overlay.cells((cell for cell in cells if cell in self._examples), PAPER, 0, 2, 0.9)
        radius = min(5.0, overlay.frame.cell_size * 0.16)
        overlay.painter.setPen(pen(INK, 1))
        overlay.painter.setBrush(tint(_UNSURE_COLOUR, 1))
        for cell in self._unsure.intersection(cells):
            overlay.painter.drawEllipse(overlay.frame.centre(cell), radius, radius)

    def _guess_bitmap(self) -> QImage:
        if self._bitmap is None:
            tints = {
                n: tint(self._colour_of(n), _GUESS_OPACITY).rgba()
                for n in set(self._changes.values())
            }
            colours = {cell: tints[name] for cell, name in self._changes.items()}
            colours |= dict.fromkeys(self._unsure, tint(_UNSURE_COLOUR, 0.6).rgba())
            self._bitmap = cell_bitmap(self.grid, colours)
        return self._bitmap
