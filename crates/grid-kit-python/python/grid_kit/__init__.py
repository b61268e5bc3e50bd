"""Labels, cleans and measures masks in NumPy arrays, and finds ways across them.

`grid_kit.ndimage` and `grid_kit.measure` stand in for parts of SciPy and scikit-image.
What those lack is here at the root. A position is (row, column).
"""

from . import measure, ndimage
from ._label_images import split
from ._maps import (
    CutCells,
    Pathfinder,
    Route,
    cost_field,
    cut_cells,
    field_of_view,
    thin,
)
from ._native import VERSION as __version__

__all__ = [
    "CutCells",
    "Pathfinder",
    "Route",
    "__version__",
    "cost_field",
    "cut_cells",
    "field_of_view",
    "measure",
    "ndimage",
    "split",
    "thin",
]
