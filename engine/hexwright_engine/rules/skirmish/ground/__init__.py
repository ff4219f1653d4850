"""The geometry of a skirmish on squares: sight, steps, distance and cover (S1 to S4, S25).

`ground` answers the questions and remembers the answers. It works them out from a `plan` of the
board: steps in `walking`, and cover in `corners`, which looks along a `cone` from each corner and
at the `spokes` that meet there. These need shapely and numpy, so only making a `Ground` imports
them.
"""

from hexwright_engine.rules.skirmish.ground.cover import Cover, CoverSource
from hexwright_engine.rules.skirmish.ground.ground import BoardGeometry, geometry_of

__all__ = ["CoverSource", "Cover", "BoardGeometry", "geometry_of"]
