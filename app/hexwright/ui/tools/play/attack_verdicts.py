"""Showing on the map whom the selected unit may attack, why, and from where."""

from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer, Signal

from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.canvas.overlay import TONE_COLOURS, Overlay
from hexwright.ui.tools.play.attack_picker import group_by_target
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Link
from hexwright_engine.model.messages import Message
from hexwright_engine.model.preview import Attack, Preview
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _, ngettext

_WORKER = ThreadPoolExecutor(1)


def _colour(attack: Attack) -> str:
    return TONE_COLOURS["fatal" if not attack.order else "risky" if attack.cover else "good"]


class AttackVerdicts(QObject):
    """Marks a unit's enemies with whether it may attack them, and explains each verdict.

    Unlike `AttackPicker`, it judges any side's unit where it stands, and gives no orders. It does
    nothing where the client has no verdicts.
    """

    firing_positions_ready = Signal()
    """Emitted when the search for `firing_positions` has ended."""

    def __init__(self, canvas: MapView) -> None:
        super().__init__(canvas)
        self._canvas, self._view_state = canvas, canvas.view_state
        self._attacker: str | None = None
        self._marks: dict[str, Link] = {}
        self._explanations: dict[str, Preview] = {}
        self._picked: str | None = None
        self._search: Future[frozenset[Cell]] | None = None
        self.firing_positions: frozenset[Cell] | None = None
        """Where the picked enemy can be attacked from, once that is known."""
        self._poll = QTimer(self, interval=15)
        self._poll.timeout.connect(self._collect)

    def set_attacker(self, unit: str | None) -> None:
        """Judge this unit's attacks from now on."""
        self.clear_target()
        attacks = self._view_state.client.attack_verdicts(unit) if unit else None
        self._attacker = None if attacks is None else unit
        self._marks, self._explanations = {}, {}
        for target, [best, *_others] in group_by_target(attacks or ()).items():
            at = self._view_state.view.units[target].at
            self._marks[target] = Link(at, at, _colour(best), best.badge)

    @property
    def is_active(self) -> bool:
        """Whether there is an attacker, and the rules explain its attacks."""
        return self._attacker is not None

    def has_target(self, name: str | None) -> bool:
        return name in self._marks

    def _explanation(self, target: str) -> Preview:
        assert self._attacker is not None
        if target not in self._explanations:
            client = self._view_state.client
            self._explanations[target] = client.explain_attack(self._attacker, target)
        return self._explanations[target]

    def pick_target(self, target: str) -> bool:
        """Light the cells from which a target can be attacked. Return False if they are lit."""
        if self._attacker is None or target == self._picked or not self.has_target(target):
            return False
        self.clear_target()
        client, self._picked = self._view_state.client, target
        self._search = _WORKER.submit(client.firing_positions, self._attacker, target)
        self._poll.start()
        return True

    def clear_target(self) -> bool:
        """Stop lighting the firing positions, and return whether a target was picked."""
        picked, self._picked, self._search, self.firing_positions = self._picked, None, None, None
        self._poll.stop()
        return picked is not None

    def _collect(self) -> None:
        if self._search and self._search.done():
            self._poll.stop()
            self.firing_positions = self._search.result()
            self.firing_positions_ready.emit()
            self._canvas.map_scene.update()

    def show_card(self, target: str, extra_messages: list[Message]) -> None:
        """Explain the attack on a target in the card beside it."""
        assert self._attacker is not None
        canvas, view, explanation = self._canvas, self._view_state.view, self._explanation(target)
        canvas.explained_attack = self._attacker, target
        if target == self._picked and self.firing_positions is not None:
            text = ngettext(
                "It can be attacked from {count} square this turn.",
                "It can be attacked from {count} squares this turn.",
                len(self.firing_positions),
            )
            extra_messages = [
                Message(text.format(count=len(self.firing_positions))),
                *extra_messages,
            ]
        grid = view.board.grid
        drawn = [grid.cell_at(point) for stroke in explanation.strokes for point in stroke.points]
        canvas.card.display(
            canvas.rect_around(grid.centre(view.units[target].at), 0.7),
            _("{unit} against {target}").format(
                unit=unit_name(view, self._attacker), target=unit_name(view, target)
            ),
            list(dict.fromkeys([*explanation.messages, *extra_messages])),
            clear_of=canvas.cell_positions([*drawn * 4, *(self.firing_positions or ())]),
        )

    def paint_firing_positions(self, overlay: Overlay) -> None:
        if self.firing_positions:
            overlay.cells(self.firing_positions, TONE_COLOURS["good"], 0.55, 2, 0.9)
            overlay.redraw_counters(self.firing_positions)

    def paint(self, overlay: Overlay, pointed_unit: str | None) -> None:
        """Draw the explanation for the target under the pointer, or else each target's mark."""
        if pointed_unit and self.has_target(pointed_unit):
            overlay.preview(self._explanation(pointed_unit))
        else:
            overlay.preview(
                Preview(links=tuple(each for each in self._marks.values() if each.text))
            )
