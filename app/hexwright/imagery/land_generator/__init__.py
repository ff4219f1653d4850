"""Generates pictures of land, from a seed, to lay a grid on.

The land is shaped, eroded and given towns on a lattice whose size depends only on the picture's
aspect ratio, and is then painted at the size asked for. So a preview shows the same land as the
full picture. Lengths and heights are in steps of that lattice unless they say otherwise.
"""

from typing import TYPE_CHECKING, Any

from hexwright.imagery.land_generator.landscapes import LANDSCAPES

if TYPE_CHECKING:
    from hexwright.imagery.land_generator.land_image import LandImage, generate
else:

    def __getattr__(name: str) -> Any:
        """Import the generator on first use: it is slow, and the window starts without it."""
        if name not in __all__:
            raise AttributeError(name)
        from hexwright.imagery.land_generator import land_image

        return getattr(land_image, name)


__all__ = ["LANDSCAPES", "LandImage", "generate"]
