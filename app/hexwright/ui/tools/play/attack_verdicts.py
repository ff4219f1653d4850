"""The referee on the map: whom the selected unit may attack, why, and from where."""

from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer, Signal

from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.canvas.overlay import TONE_COLOURS, Overlay
from hexwright.ui.tools.play.attack_picker import group_by_target
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Link
from hexwright_engine.model.messages import Message
from hexwright_engine.model.preview import Attack, Preview
from hexwright_engine.model.state import Unit
from hexwright_engine.text import _, ngettext

_WORKER = ThreadPoolExecutor(1)


def _colour(attack: Attack) -> str:
    return TONE_COLOURS["fatal" if not attack.order else "risky" if attack.cover else "good"]


class AttackVerdicts(QObject):
    """Unlike `Aiming`, it judges any side's unit where it stands, and gives no orders.

    It does nothing under rules that do not explain themselves.
    """

    vantage_ready = Signal()
    """The search for `vantage` has ended."""

    def __init__(self, canvas: MapView) -> None:
        super().__init__(canvas)
        self._canvas, self._document = canvas, canvas.document
        self._unit: Unit | None = None
        self._marks: dict[str, Link] = {}
        self._explained: dict[str, Preview] = {}
        self._picked: str | None = None
        self._search: Future[frozenset[Cell]] | None = None
        self.vantage: frozenset[Cell] | None = None
        """Where the picked enemy can be attacked from, once that is known."""
        self._poll = QTimer(self, interval=15)
        self._poll.timeout.connect(self._collect)

    def set_attacker(self, unit: Unit | None) -> None:
        view, rules = self._document.view, self._document.session.rules
        self.clear_target()
        self._unit, self._marks, self._explained = unit, {}, {}
        if unit and rules.explains:
            attacks = group_by_target(rules.attacks(view, unit, as_ordered=False))
            for best in (own[0] for own in attacks.values()):
                at = view.units[best.target].at
                self._marks[best.target] = Link(at, at, _colour(best), best.badge)

    def has_target(self, name: str | None) -> bool:
        return name in self._marks

    def _explanation(self, target: str) -> Preview:
        assert self._unit is not None
        if target not in self._explained:
            rules = self._document.session.rules
            self._explained[target] = rules.explain(self._document.view, self._unit.id, target)
        return self._explained[target]

    def pick_target(self, target: str) -> bool:
        """Light the cells from which it can be attacked. False if they are lit already."""
        if self._unit is None or target == self._picked or not self.has_target(target):
            return False
        self.clear_target()
        rules, self._picked = self._document.session.rules, target
        self._search = _WORKER.submit(rules.vantage, self._document.view, self._unit.id, target)
        self._poll.start()
        return True

    def clear_target(self) -> bool:
        picked, self._picked, self._search, self.vantage = self._picked, None, None, None
        self._poll.stop()
        return picked is not None

    def _collect(self) -> None:
        if self._search and self._search.done():
            self._poll.stop()
            self.vantage = self._search.result()
            self.vantage_ready.emit()
            self._canvas.map_scene.update()

    def show_card(self, target: str, more: list[Message]) -> None:
        assert self._unit is not None
        canvas, view, outlook = self._canvas, self._document.view, self._explanation(target)
        self._document.explained = self._unit.id, target
        if target == self._picked and self.vantage is not None:
            text = ngettext(
                "It can be attacked from {count} square this turn.",
                "It can be attacked from {count} squares this turn.",
                len(self.vantage),
            )
            more = [Message(text.format(count=len(self.vantage))), *more]
        grid = view.board.grid
        drawn = [grid.cell_at(point) for stroke in outlook.strokes for point in stroke.points]
        canvas.card.display(
            canvas.rect_around(grid.centre(view.units[target].at), 0.7),
            _("{unit} against {target}").format(unit=self._unit.id, target=target),
            list(dict.fromkeys([*outlook.messages, *more])),
            clear_of=canvas.cell_positions([*drawn * 4, *(self.vantage or ())]),
        )

    def paint_vantage(self, overlay: Overlay) -> None:
        if self.vantage:
            overlay.cells(self.vantage, TONE_COLOURS["good"], 0.55, 2, 0.9)
            overlay.redraw_counters(self.vantage)

    def paint(self, overlay: Overlay, under: str | None) -> None:
        if under and self.has_target(under):
            overlay.preview(self._explanation(under))
        else:
            overlay.preview(Preview(links=tuple(self._marks.values())))
