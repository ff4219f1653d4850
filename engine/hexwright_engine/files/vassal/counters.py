"""Turns a module's pieces into free play's types and counters."""

from typing import Any, NamedTuple

from hexwright_engine.board.grid import Grid
from hexwright_engine.files.vassal import omissions, pieces, sides, traits
from hexwright_engine.files.vassal.module import Map, Module, Slot, unused_name
from hexwright_engine.files.vassal.painter import Painter
from hexwright_engine.files.vassal.pieces import Face, Piece
from hexwright_engine.files.vassal.placement import Place
from hexwright_engine.model.printed_counters import COUNTER, STRENGTH_KEYS
from hexwright_engine.model.state import Unit, UnitType
from hexwright_engine.text import _


class _SidedType(NamedTuple):
    """The name of a type that has been made, and the side that its pieces are on."""

    type: str
    side: str


class Counters:
    """The types and units of a game that is being imported. It starts with the palette's types."""

    def __init__(
        self, module: Module, grid: Grid, painter: Painter, left_out: omissions.Omissions
    ) -> None:
        self.types: dict[str, UnitType] = {}
        self.units: dict[str, Unit] = {}
        self.sides = sides.Sides(module)
        self._module, self._grid, self._painter, self._left_out = module, grid, painter, left_out
        self._prototypes = traits.Prototypes(module.prototypes, left_out)
        self._pieces: dict[tuple[str, str], Piece | None] = {}
        self._by_slot: dict[str, _SidedType] = {}
        self._by_look: dict[tuple[Face, Face | None], _SidedType] = {}
        palette = [(slot, piece) for slot in module.palette if (piece := self.read_slot(slot))]
        painter.prepare(
            face for _slot, piece in palette for face in (piece.front, piece.back) if face
        )
        for slot, piece in palette:
            side = self.sides.named_in([*slot.groups, *piece.tags])
            known = self._add_type(piece, self.sides.groups[slot.groups], side)
            if piece.slot_id:
                self._by_slot[piece.slot_id] = known

    def read_slot(self, slot: Slot) -> Piece | None:
        """Return a slot's piece, or None if it is damaged."""
        if (key := (slot.text, slot.name)) not in self._pieces:
            self._pieces[key] = self.read(traits.parse_slot(slot.text), slot.name)
        piece = self._pieces[key]
        return piece and piece._replace(slot_id=slot.id or piece.slot_id)

    def read(self, own: list[traits.Trait], name: str = "") -> Piece | None:
        """Return the piece with these traits, or None if it is damaged."""
        if not own:
            self._left_out.add(omissions.BAD_PIECE, name or "?")
            return None
        piece = pieces.read(self._prototypes.expand(own), self._module.properties, name)
        if piece.front.needs_expression:
            self._left_out.add(omissions.EXPRESSION, piece.front.name)
        return piece

    def add(self, piece: Piece, place: Place, on: Map | None, *, face_down: bool) -> None:
        """Put a piece on top of whatever is in its place. `face_down` is for a deck's card."""
        known = self._by_slot.get(piece.slot_id) or self._by_look.get((piece.front, piece.back))
        if known is None:
            side = self.sides.named_in([*piece.tags, place.tray])
            known = self._add_type(piece, (on.name,) if on else (), side)
        of_type = self.types[known.type]
        own = self._values(piece)
        values = {key: value for key, value in own.items() if of_type.values.get(key) != value}
        # What its type has and it lacks is overruled with an empty value.
        values |= {k: type(v)() for k, v in of_type.values.items() if k not in (*own, "group")}
        is_private = bool(on and on.is_private)
        flags = {
            "flipped": piece.flipped,
            "face_down": bool(face_down or piece.masked_by or is_private),
            "hidden": bool(piece.hidden_by),
            "note": place.note,
            "facing": self._facing(piece),
        }
        # A secret is known to the counter's side, so that must be the side that kept it.
        side = self.sides.named_in([piece.hidden_by, piece.masked_by]) or known.side
        if face_down:
            side = ""
        elif on and is_private:
            side = self.sides.named_in([on.owner])
        number = len(self.units) + 1
        self.units[f"u{number}"] = Unit(
            f"u{number}",
            of_type.kind,
            place.cell or self._grid.nearest(self._grid.corner),
            side,
            known.type,
            values | {key: value for key, value in flags.items() if value},
            place.tray,
            number if place.cell else 0,
        )

    def _add_type(self, piece: Piece, groups: tuple[str, ...], side: str) -> _SidedType:
        look = piece.front, piece.back
        if look not in self._by_look or self._by_look[look].side != side:
            name = unused_name(piece.front.name or _("Counter"), self.types)
            kind = "marker" if sides.is_marker_group(groups) else COUNTER
            group = {"group": " › ".join(groups)} if groups else {}
            self.types[name] = UnitType(kind, self._values(piece) | group)
            self._by_look[look] = _SidedType(name, side)
        return self._by_look[look]

    def _values(self, piece: Piece) -> dict[str, Any]:
        front, back, paint = piece.front, piece.back, self._painter.paint
        values: dict[str, Any] = {
            "name": front.name,
            "picture": paint(front.parts, front.name),
            "whole_picture": True,
            "mask_picture": self._painter.image(piece.mask_image),
            **dict(zip(STRENGTH_KEYS, front.strengths, strict=False)),
        }
        if back:
            values["back_picture"] = paint(back.parts, back.name)
            values["back_name"] = back.name if back.name != front.name else ""
            # A name that gains a suffix still has the front's numbers in it.
            if back.strengths != front.strengths:
                values |= {
                    f"back_{k}": n for k, n in zip(STRENGTH_KEYS, back.strengths, strict=False)
                }
        return {key: value for key, value in values.items() if value}

    def _facing(self, piece: Piece) -> int:
        if not piece.angle:
            return 0
        sides_turned = piece.angle * len(self._grid.directions) / 360
        if sides_turned % 1:
            self._left_out.add(omissions.ROTATION, piece.front.name)
            return 0
        return self._grid.turned(1, int(sides_turned))
