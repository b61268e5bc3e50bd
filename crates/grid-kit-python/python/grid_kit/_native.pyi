from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "Pathfinder",
    "cut_cells",
    "distances",
    "field_of_view",
    "fill",
    "label",
    "morph",
    "nearest",
    "thin",
]

_Array: TypeAlias = NDArray[Any]
_Cell: TypeAlias = tuple[int, int]
_Gaps: TypeAlias = tuple[float, float, float]

VERSION: str

def label(mask: _Array, structure: _Array, /) -> tuple[NDArray[np.int32], int]: ...
def fill(mask: _Array, structure: _Array, /) -> NDArray[np.bool_]: ...
def morph(
    operation: str,
    mask: _Array,
    structure: _Array,
    iterations: int,
    within: _Array | None,
    outside: bool,
    /,
) -> NDArray[np.bool_]: ...
def distances(mask: _Array, sampling: _Gaps, /) -> NDArray[np.float64] | None: ...
def nearest(mask: _Array, sampling: _Gaps, /) -> NDArray[np.int32] | None: ...
def thin(mask: _Array, /) -> NDArray[np.bool_]: ...
def cut_cells(mask: _Array, /) -> tuple[NDArray[np.intp], NDArray[np.intp]]: ...
def field_of_view(
    mask: _Array, origin: _Cell, radius: int, stop_at_corners: bool, /
) -> NDArray[np.bool_]: ...

@final
class Pathfinder:
    def __new__(
        cls, mask: _Array, diagonals: bool, cut_corners: bool, /
    ) -> Pathfinder: ...
    def path(
        self, start: _Cell, goal: _Cell, /
    ) -> tuple[NDArray[np.intp], float] | None: ...
    def set(self, cell: _Cell, is_open: bool, /) -> None: ...
    def prepare(self) -> None: ...
    def mask(self) -> NDArray[np.bool_]: ...
