"""The geometry of a skirmish on squares: sight, steps, distance and cover (S1 to S4, S25).

`board_geometry` is the entry point, and caches the results. It computes them from a `board_layout`:
steps in `movement`, walking distances in `distances`, and cover in `cover_search`, which uses
`sight_cone` and `corner_walls`. These need shapely and numpy, so they are imported only when a
`BoardGeometry` is made.
"""

from hexwright_engine.rules.skirmish.geometry.board_geometry import BoardGeometry, geometry_of
from hexwright_engine.rules.skirmish.geometry.cover_result import Cover, CoverSource

__all__ = ["BoardGeometry", "Cover", "CoverSource", "geometry_of"]
