"""Answering the game's question, such as where to retreat, with a click on the map."""

from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.canvas.overlay import TONE_COLOURS, Overlay
from hexwright.ui.widgets.order_choices import choose
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.messages import Message


class MapAnswers:
    """The cells that answer the seat's question, each with its choices."""

    def __init__(self, canvas: MapView) -> None:
        self._canvas, self._view_state = canvas, canvas.view_state
        self.choices: dict[Cell, list[Choice]] = {}
        self._made_for: object = None

    def refresh(self) -> None:
        view_state = self._view_state
        if self._made_for is (view := view_state.view if view_state.playing else None):
            return
        self._made_for, self.choices = view, {}
        for decision in view_state.client.own_decisions() if view else ():
            for choice in decision.choices if decision.on_map else ():
                for cell in choice.cells:
                    self.choices.setdefault(cell, []).append(choice)

    def click(self, cell: Cell) -> bool:
        """Give a cell's one answer, or offer its several. Return whether it has any."""
        choices = self.choices.get(cell, [])
        if len(choices) == 1:
            choose(self._canvas, self._view_state, choices[0])
        elif choices:
            self._canvas.show_choices(self._view_state.view.board.grid.centre(cell), choices)
        return bool(choices)

    def show_card(self, cell: Cell | None) -> bool:
        """Say what a click on a cell would do, and return whether it would do anything."""
        if cell is None or cell not in self.choices:
            return False
        canvas, grid = self._canvas, self._view_state.view.board.grid
        canvas.card.display(
            canvas.rect_around(grid.centre(cell), 0.5),
            grid.name(cell),
            [Message(choice.label) for choice in self.choices[cell]],
            clear_of=canvas.cell_positions(self.choices),
        )
        return True

    def paint(self, overlay: Overlay) -> None:
        if self.choices:
            overlay.cells(self.choices, TONE_COLOURS["risky"], 0.4, 3, 0.94)
            overlay.redraw_labels(self.choices)
