"""Seeded pictures of land to lay a grid on.

The land is shaped, eroded and settled on a lattice whose size depends only on the picture's
aspect ratio, and is then painted at the size asked for. So a preview shows the same land as the
full picture. Lengths and heights are in steps of that lattice unless they say otherwise.
"""

from hexwright.imagery.relief.landscapes import LANDSCAPES
from hexwright.imagery.relief.picture import Relief, generate

__all__ = ["LANDSCAPES", "Relief", "generate"]
