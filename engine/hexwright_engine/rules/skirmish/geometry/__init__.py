"""The geometry of a skirmish on squares: sight, steps, distance and cover (S1 to S4, S25).

`ground` answers the questions and remembers the answers. It works them out from a `plan` of the
board: steps in `walking`, and cover in `corners`, which looks along a `cone` from each corner and
at the `spokes` that meet there. These need shapely and numpy, so only making a `Ground` imports
them.
"""

from hexwright_engine.rules.skirmish.geometry.board_geometry import BoardGeometry, geometry_of
from hexwright_engine.rules.skirmish.geometry.cover_result import Cover, CoverSource

__all__ = ["BoardGeometry", "Cover", "CoverSource", "geometry_of"]
