"""A stand-in for numpy that imports it on first use: the start page and most commands never do.

A module that takes `np` from here must not use it while being imported, even in annotations.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
else:

    class _Numpy:
        def __getattr__(self, name):
            import numpy

            setattr(self, name, attribute := getattr(numpy, name))
            return attribute

    np, NDArray = _Numpy(), None

__all__ = ["NDArray", "np"]
