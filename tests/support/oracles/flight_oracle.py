"""Every legal move, one point at a time, straight from the rule book. Slow, and meant to be.

It shares no code with the engine: hexes are found by trigonometry, from their centres.
"""

import math
from dataclasses import dataclass
from functools import cache


@cache
def ahead(kind, stagger, cell, facing):
    def centre(column, row):
        half = 0.5 if stagger == "even" else -0.5
        if kind == "hex-flat":
            return column * math.sqrt(0.75), row + half * (column % 2)
        return column + half * (row % 2), row * math.sqrt(0.75)

    angle = math.radians(60 * (facing - 1) + (30 if kind == "hex-pointy" else 0))
    x, y = centre(*cell)
    goal = x + math.sin(angle), y - math.cos(angle)
    around = [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    return min(around, key=lambda near: math.dist(centre(*near), goal))


@dataclass
class FlightOracle:
    """A brute-force search of one aircraft's moves."""

    kind: str
    stagger: str
    size: int
    plane: dict
    start: tuple
    new_speed: int
    obstacles: set
    guns: list
    """The cell, range and ceiling of each known gun."""
    via: tuple
    climb_moves_forward: bool

    def ahead(self, cell, facing):
        return ahead(self.kind, self.stagger, cell, facing)

    def __post_init__(self):
        self.cover = []
        for cell, reach, ceiling in self.guns:
            cells = {cell}
            for _ in range(reach):
                cells |= {self.ahead(each, facing) for each in cells for facing in range(1, 7)}
            self.cover.append((cells, ceiling))

    def points(self, cell, altitude, facing):
        """Yield each position that one movement point can lead to."""
        plane = self.plane
        for change in (0, 1, -1, -2):
            level = altitude + change
            if not 1 <= level <= plane["ceiling"] or (level > 20 and plane["speed"] <= 8):
                continue
            if change and not self.climb_moves_forward:
                yield cell, level, facing
                continue
            there = self.ahead(cell, facing)
            if not all(0 <= each < self.size for each in there):
                continue
            subsonic = plane["speed"] <= 8 and self.new_speed <= 8
            most = 2 if plane["manoeuvre"] > 5 and level > 1 and subsonic else 1
            for sides in range(-most, most + 1):
                yield there, level, (facing - 1 + sides) % 6 + 1

    def first(self):
        """Return the starting state.

        A state is the position, levels used, waypoints passed, whether it flew low over obstacles,
        and whether it was ever low.
        """
        plane = self.plane
        return (self.start, plane["altitude"], plane["facing"]), 0, 0, False, plane["altitude"] == 1

    def after(self, state, position):
        """Return the state after one more point, and the number of guns that this point faces."""
        (cell, altitude, _facing), used, passed, tested, low = state
        there, level, _facing = position
        entered = there != cell
        passed += entered and self.via[passed : passed + 1] == (there,)
        tested |= level == 1 and there in self.obstacles
        guns = sum(entered and there in cells and level <= top for cells, top in self.cover)
        return (position, used + abs(level - altitude), passed, tested, low or level == 1), guns

    def risk(self, state):
        """Return the chance of a crash, or None if a move cannot end in this state."""
        (_cell, altitude, _facing), used, passed, tested, low = state
        plane = self.plane
        if used > plane["acceleration"] or passed < len(self.via):
            return None
        if altitude > 20 and self.new_speed <= 8:
            return None
        if (low and plane["speed"] > 8) or (altitude == 1 and self.new_speed > 8):
            return 1
        return max(0, 20 - plane["piloting"] - plane["manoeuvre"]) / 20 if tested else 0

    def best(self):
        """Return the least risk, then the least exposure, by each end's cell, altitude and
        facing.
        """
        states = {self.first(): 0}
        for _ in range(self.plane["speed"]):
            earlier, states = states, {}
            for state, exposure in earlier.items():
                for position in self.points(*state[0]):
                    later, guns = self.after(state, position)
                    if later[1] <= self.plane["acceleration"]:
                        states[later] = min(states.get(later, math.inf), exposure + guns)
        ends = {}
        for state, exposure in states.items():
            if (risk := self.risk(state)) is not None:
                ends[state[0]] = min(ends.get(state[0], (math.inf,)), (risk, exposure))
        return ends

    def score(self, positions):
        """Return the risk and exposure of one path, which has to be legal."""
        state, exposure = self.first(), 0
        assert positions[0] == state[0]
        assert len(positions) == self.plane["speed"] + 1
        for position in positions[1:]:
            assert position in self.points(*state[0])
            state, guns = self.after(state, position)
            exposure += guns
        return self.risk(state), exposure
