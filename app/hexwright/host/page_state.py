"""The state that the page polls for: the seat, what is awaited, the map and its units."""

from typing import Any

from msgspec.structs import replace

from hexwright.host import pictures
from hexwright.host.game_copy import Scene, SeatReader
from hexwright.host.map_space import DECIMALS, MapSpace
from hexwright.render import counter_layout
from hexwright_engine.board.board import credit_text
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.play_aids import charts_of, trays_of
from hexwright_engine.model.state import GM, PUBLIC, State, Unit, tray_name
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.names import turn_title, unit_name, who_name
from hexwright_engine.ruleset.views import counter_of


def game_state(reader: SeatReader) -> dict[str, Any]:
    """Return all that the page shows before anything is tapped.

    `waiting` is what the game waits for from anyone, and `decisions` this seat's part of that,
    with the choices that it may make. `targets` are the best `Odds` on each cell it can attack.
    """
    client, seat, view = reader.client, reader.seat, reader.client.view
    status, features = client.status(), client.features()
    own = [
        replace(decision, choices=tuple(c for c in decision.choices if _may_choose(reader, c)))
        for decision in client.own_decisions()
    ]
    awaited = () if status.result else client.decisions()
    waiting = [
        {
            "who": each.who,
            "name": who_name(view, each.who),
            "players": each.players,
            "notice": each.notice,
        }
        for each in awaited
    ]
    return {
        "revision": reader.revision,
        "title": view.title,
        "seat": {
            "name": seat.title(view),
            "viewer": seat.viewer,
            "colour": seat.colour(view),
            "can_order": seat.viewer != PUBLIC,
        },
        "sides": [
            {"id": each.id, "name": each.title, "colour": view.side_colour(each.id)}
            for each in view.sides
        ],
        "features": features,
        "status": reader.space.to_json(status),
        "your_turn": any(each.who == seat.viewer and seat.is_asked(each) for each in awaited),
        "waiting": waiting,
        "decisions": reader.space.to_json(own),
        "urgent_overviews": [
            key for key, _title in features.overviews if client.is_overview_urgent(key)
        ],
        "targets": reader.space.to_json(client.best_attacks()),
        "turn_title": turn_title(view, view.turn),
        "charts": charts_of(view),
        "turn_track": client.turn_track(),
        "tray_units": _tray_units(reader),
        **map_and_units(reader, reader.scene()),
    }


def _may_choose(reader: SeatReader, choice: Choice) -> bool:
    """Return whether a choice is the seat's to make. Only the GM may type in a die."""
    asks_for_die = any(field.key == "roll" for field in choice.asks)
    return reader.seat.viewer == GM or not (asks_for_die or reader.client.refusal(choice.order))


def _unit_identity(reader: SeatReader, view: State, unit: Unit) -> dict[str, Any]:
    seat, player = reader.seat, view.player_of(unit)
    is_teammates = bool(seat.player and player and player.name != seat.player)
    is_own = seat.viewer in (GM, unit.side) and not is_teammates
    actions = registry.rules_of(view).unit_actions
    return {
        "id": unit.id,
        "name": unit_name(view, unit),
        "side": unit.side,
        "own": is_own,
        "has_order": is_own and bool(actions.pending_orders(view, unit)),
    }


def _tray_units(reader: SeatReader) -> list[dict[str, Any]]:
    """Return the units that are off the map, shaped like the others, each with its `tray`."""
    view = reader.client.view
    place = reader.space.place(view.board.grid.corner)
    return [
        {
            **_unit_identity(reader, view, unit),
            "tray": tray_name(tray),
            "at": place,
            "x": place["x"],
            "y": place["y"],
            "radius": 0,
            "fixed": False,
            "style": counter_of(view, unit).style,
        }
        for tray, units in trays_of(view).items()
        for unit in units
    ]


def map_and_units(reader: SeatReader, scene: Scene) -> dict[str, Any]:
    """Return the map's measures, and where each counter is drawn, the topmost last.

    `picture` changes when the tiles do. `outline` is a cell's corners about its centre, and
    `bearings` the direction of facing 1, 2 and so on, in degrees clockwise from up.
    """
    view, space = scene.view, MapSpace(scene.view)
    frame, grid = space.frame, space.grid
    units = []
    for placed in counter_layout.place_counters(grid, scene.display):
        counter = placed.counter
        unit, (x, y) = view.units[counter.unit], space.point(placed.at)
        units.append(
            {
                **_unit_identity(reader, view, unit),
                "at": space.place(counter.at),
                "x": x,
                "y": y,
                "radius": round(placed.radius, DECIMALS),
                "fixed": counter.fixed,
                "style": counter.style,
            }
        )
    measures = {
        "picture": scene.key,
        "credit": credit_text(view.board),
        "width": round(frame.bounds().width(), DECIMALS),
        "height": round(frame.bounds().height(), DECIMALS),
        "tile_size": pictures.TILE_SIZE,
        "max_zoom": pictures.MAX_ZOOM,
        "outline": [
            (round(p.x(), DECIMALS), round(p.y(), DECIMALS)) for p in frame.outline.toList()
        ],
        "bearings": [frame.bearing(facing + 1) for facing in range(len(grid.directions))],
    }
    return {"map": measures, "units": units}
