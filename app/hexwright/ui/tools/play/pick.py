"""The tool with which a form takes its cells and units from the map."""

from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.overlay import ACCENT, Overlay
from hexwright.ui.tools.base import Tool
from hexwright.ui.tools.hit_testing import unit_at
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.map_pick import MapPick
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_, _, join_sentences


class PickTool(Tool):
    """A tool that passes clicks to a `MapPick`, and leaves the selection as it is."""

    id, name, shortcut = "pick", N_("Pick on the map"), ""
    usage = N_("A right click or Esc ends it.")
    in_play = True

    def build(self) -> None:
        self._request: MapPick | None = None
        self.options = basics.button(_("Done"), self.finished.emit)

    def serve(self, request: MapPick) -> None:
        """Pass the next clicks to this request. The tool must be active."""
        self._request = request
        self.usage = join_sentences(request.prompt, _(PickTool.usage))
        request.withdrawn.connect(self.finished)
        self.canvas.notice.show_message(request.prompt)

    def deactivate(self) -> None:
        super().deactivate()
        request, self._request = self._request, None
        if request:
            request.withdrawn.disconnect(self.finished)
            if self.canvas.notice.sentence == request.prompt:
                self.canvas.notice.hide()
            request.ended.emit()

    def press(self, pointer: Pointer) -> None:
        if pointer.right or self._request is None:
            self.finished.emit()
        elif self._request.target == "units":
            self._pick_unit(self._request, pointer)
        elif pointer.on_map:
            self._request.cell_picked.emit(pointer.cell)
        else:
            self.canvas.notice.show_message(self._request.prompt)

    def double_click(self, pointer: Pointer) -> None:
        """End the picking. The first click of the two has already picked."""
        self.finished.emit()

    def _pick_unit(self, request: MapPick, pointer: Pointer) -> None:
        unit = unit_at(self.view_state.render_model, pointer.point, movers_first=True)
        if unit is None:
            self.canvas.notice.show_message(request.prompt)
        elif request.accepts(self.view.units[unit]):
            request.unit_picked.emit(unit)
        else:
            text = _("{unit} cannot be picked for this.").format(unit=unit_name(self.view, unit))
            self.canvas.notice.show_message(join_sentences(text, request.hint))

    def paint(self, overlay: Overlay) -> None:
        if self._request:
            cells = self._request.marked_cells()
            overlay.cells(cells, ACCENT, 0.35, edge=2)
            overlay.redraw_counters(cells)
            if self._request.target == "route":
                for number, cell in enumerate(cells, 1):
                    overlay.badge(self.grid.centre(cell), str(number))
        super().paint(overlay)
