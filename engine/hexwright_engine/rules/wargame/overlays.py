"""What a wargame draws on the map: places, exits, entries, and supply."""

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.disclosure import disclosure_of
from hexwright_engine.model.display import Area, Badge, Display, Link, Path
from hexwright_engine.model.messages import Message
from hexwright_engine.model.overviews import SupplyOverlay
from hexwright_engine.model.preview import Preview
from hexwright_engine.model.state import State
from hexwright_engine.rules.wargame import supply
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.tables import EXITS, PLACES, sites
from hexwright_engine.text import _

_WARNING_COLOUR = "#ff6b6b"
_NEUTRAL_COLOUR = "#ffd43b"


def overlays(view: State) -> Display:
    """Return the places with their holders, the exits, the sources, and who lacks supply."""
    position, badges = Position(view), []
    for place in sites(view, PLACES):
        for cell in place.cells:
            colour = view.side_colour(view.owners[cell]) if cell in view.owners else _NEUTRAL_COLOUR
            badges.append(Badge(cell, colour, "flag", legend=_("A place to hold")))
    for side in view.sides if position.options.supply else ():
        colour, sources = view.side_colour(side.id), supply.sources_of(position, side.id)
        badges += [Badge(cell, colour, "base", legend=_("Supply source")) for cell in sources]
        if disclosure_of(view, side.id) != "none":
            cut_off = {
                f.at for f in position.formations(side.id) if not supply.is_supplied(position, f)
            }
            badges += [
                Badge(at, _WARNING_COLOUR, "ban", legend=_("Out of supply"))
                for at in sorted(cut_off)
            ]
    exits = (
        Area(
            frozenset(site.cells),
            view.side_colour(site.side),
            _("Exit: {name}").format(name=site.name),
            quiet=True,
        )
        for site in sites(view, EXITS)
    )
    return Display(areas=tuple(exits), badges=tuple(badges))


def enemy_zones(position: Position, side: str) -> list[Area]:
    """Return the zones of control that a side's moves must reckon with, if there are any."""
    zones, name = position.enemy_zones(side), _("Enemy zones of control")
    return [Area(zones, _WARNING_COLOUR, name, quiet=True, dotted=True)] if zones else []


def supplied_cells(position: Position, side: str) -> dict[Cell, int]:
    """Return where a side's formations would have supply, with the length of each path."""
    found = supply.lines_of(position, side).distances() if position.options.supply else {}
    held = {cell for cell in position.stacks if position.enemies_in(cell, side)}
    board = position.state.board
    return {
        cell: length
        for cell, length in found.items()
        if cell not in held
        and (
            not length
            or cell not in board.terrain
            or board.terrain_types[board.terrain[cell]].passable
        )
    }


class SupplyMap(SupplyOverlay):
    """Where one side has supply, and for any hex its path or where that is cut (W15)."""

    def __init__(self, view: State, side: str) -> None:
        self._position, self._side = Position(view, unseen_by=side), side
        if self._position.options.supply:
            cells = frozenset(supplied_cells(self._position, side))
            self.preview = Preview(
                areas=(
                    Area(cells, view.side_colour(side), _("Tinted hexes have supply"), filled=True),
                )
            )
        else:
            self.preview = Preview(
                messages=(Message(_("This game is played without supply."), "W15"),)
            )

    def at(self, cell: Cell) -> Preview:
        position, side = self._position, self._side
        if not position.options.supply or cell not in position.grid:
            return Preview(messages=self.preview.messages)
        lines, name = supply.lines_of(position, side), position.grid.name
        if path := lines.path(cell):
            message = Message(_("Supplied from {cell}.").format(cell=name(path[-1])), "W15", "good")
            return Preview(
                paths=(Path(path, position.state.side_colour(side), arrow=True),),
                messages=(message,),
            )
        if not (path := supply.open_lines_of(position, side).path(cell)):
            text = _("Too far from a source, and from any road that leads to one.")
            return Preview(messages=(Message(text, "W15", "fatal"),))
        cuts = [each for each in path[1:] if each in lines.blocked] or [cell]
        text = _("The enemy cuts the supply line at: {cells}.").format(
            cells=", ".join(map(name, cuts))
        )
        return Preview(
            paths=(Path(path, _WARNING_COLOUR, planned=True),),
            links=tuple(Link(each, each, _WARNING_COLOUR) for each in cuts),
            messages=(Message(text, "W15", "fatal"),),
        )

    def choices(self, cell: Cell) -> list[Choice]:
        return []
