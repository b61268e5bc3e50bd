"""What takes a two-dimensional map: skeletons, choke points, sight and paths."""

from __future__ import annotations

import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import as_image_mask, as_integer, as_mask, as_numbers, as_values


class CutCells(NamedTuple):
    """A row and a column for each cut cell, and how many cells each cuts off."""

    cells: NDArray[np.intp]
    cuts_off: NDArray[np.intp]


class Route(NamedTuple):
    """A row and a column for each cell of a path, both ends included, and its length."""

    cells: NDArray[np.intp]
    length: float


def thin(mask: ArrayLike) -> NDArray[np.bool_]:
    """The skeleton: lines one cell wide that keep every object, joined across corners, and every hole.

    >>> thin(np.ones((3, 7))).astype(int)
    array([[0, 0, 0, 0, 0, 0, 0],
           [0, 1, 1, 1, 1, 1, 0],
           [0, 0, 0, 0, 0, 0, 0]])
    """
    return _native.thin(as_image_mask(mask, "mask"))


def cut_cells(mask: ArrayLike) -> CutCells:
    """The true cells whose removal splits their region, in which cells join across sides.

    Each cuts off the cells outside the largest piece that is left. Those that cut off most come first.

    >>> cut_cells([[1, 1, 1, 1], [1, 1, 0, 1]])
    CutCells(cells=array([[0, 1],
           [0, 2],
           [0, 3]]), cuts_off=array([3, 2, 1]))
    """
    return CutCells(*_native.cut_cells(as_image_mask(mask, "mask")))


def field_of_view(
    mask: ArrayLike,
    origin: ArrayLike,
    radius: int | None = None,
    *,
    stop_at_corners: bool = False,
) -> NDArray[np.bool_]:
    """The cells, walls included, that can be seen from `origin` through the true cells of `mask`.

    Of two true cells, each sees the other or neither does. Sight reaches `radius` in a straight
    line, and passes between two walls that meet only at a corner unless `stop_at_corners`.

    >>> field_of_view([[1, 1, 0, 1]], (0, 0)).astype(int)
    array([[1, 1, 1, 0]])
    """
    clear = as_image_mask(mask, "mask")
    reach = sys.maxsize if radius is None else as_integer(radius, "radius")
    if reach < 0:
        raise ValueError(f"radius must be 0 or more, not {radius}")
    viewer = _cell(origin, clear.shape, "origin")
    return _native.field_of_view(
        clear, viewer, min(reach, sys.maxsize), bool(stop_at_corners)
    )


def cost_field(
    costs: ArrayLike,
    starts: ArrayLike,
    connectivity: int = 2,
    cut_corners: bool = False,
) -> NDArray[np.float64]:
    """The least cost of a way from any of `starts` to each cell, or infinity where there is none.

    A step costs the number in the cell that it enters, times √2 if it is diagonal. A cell is a
    wall unless its number is above 0 and finite, so a boolean map gives lengths. `starts` is a
    position, several, or a boolean mask. The moves are those of `Pathfinder`.

    >>> cost_field([[1, 9, 1], [1, 2, 0]], (0, 0), connectivity=1)
    array([[ 0.,  9., 10.],
           [ 1.,  3., inf]])
    """
    tolls = as_numbers(costs, "costs")
    if tolls.ndim != 2:
        raise ValueError(f"costs must have 2 dimensions, not {tolls.ndim}")
    moves = _moves(connectivity, cut_corners)
    return _native.cost_field(
        as_values(tolls, "costs"), _start_mask(starts, tolls.shape), *moves
    )


def _start_mask(starts: ArrayLike, shape: tuple[int, ...]) -> NDArray[Any]:
    given = as_numbers(starts, "starts")
    if given.dtype == bool:
        if given.shape != shape:
            raise ValueError(f"starts has the shape {given.shape}; expected {shape}")
        return as_mask(given, "starts")
    mask = np.zeros(shape, bool)
    if given.size:
        if given.dtype.kind == "f" or given.ndim not in (1, 2) or given.shape[-1] != 2:
            raise TypeError("starts must be pairs of integers, or a boolean mask")
        cells = given.reshape(-1, 2)
        outside = cells[((cells < 0) | (cells >= shape)).any(axis=1)].tolist()
        if outside:
            raise ValueError(
                f"starts has {outside[0]}, outside a map of the shape {shape}"
            )
        mask[cells[:, 0], cells[:, 1]] = True
    return mask


class Pathfinder:
    """Shortest paths through the true cells of its own copy of `mask`, for many queries.

    A step across a side is 1 long. With `connectivity=2` there are diagonal steps too, of √2,
    which pass beside a wall only if `cut_corners`. Threads may share one, and take turns.

    >>> finder = Pathfinder([[1, 0, 1], [1, 1, 1]])
    >>> finder.path((0, 0), (0, 2)).length
    4.0
    >>> finder.set((1, 1), False)
    >>> finder.path((0, 0), (0, 2)) is None
    True
    """

    def __init__(
        self, mask: ArrayLike, connectivity: int = 2, cut_corners: bool = False
    ) -> None:
        cells = as_image_mask(mask, "mask")
        self._shape = cells.shape
        self._moves = (connectivity, cut_corners)
        self._finder = _native.Pathfinder(cells, *_moves(connectivity, cut_corners))

    @property
    def mask(self) -> NDArray[np.bool_]:
        """A read-only copy of the open cells, as they are now."""
        cells = self._finder.mask()
        cells.flags.writeable = False
        return cells

    def path(self, start: ArrayLike, goal: ArrayLike) -> Route | None:
        """A shortest path, if there is one. It may start on a closed cell, but enters none."""
        ends = _cell(start, self._shape, "start"), _cell(goal, self._shape, "goal")
        found = self._finder.path(*ends)
        return None if found is None else Route(*found)

    def set(self, cell: ArrayLike, is_open: bool) -> None:
        """Opens or closes one cell, in time that does not grow with the map."""
        self._finder.set(_cell(cell, self._shape, "cell"), bool(is_open))

    def prepare(self) -> None:
        """Makes long queries several times faster, for 48 bytes a cell.

        That lasts until a cell that is now closed is opened.
        """
        self._finder.prepare()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.mask, *self._moves)


def _moves(connectivity: int, cut_corners: bool) -> tuple[bool, bool]:
    if as_integer(connectivity, "connectivity") not in (1, 2):
        raise ValueError(f"connectivity must be 1 or 2, not {connectivity}")
    return bool(connectivity == 2), bool(cut_corners)


def _cell(position: Any, shape: tuple[int, ...], name: str) -> tuple[int, int]:
    try:
        first, second = position
    except (TypeError, ValueError):
        raise TypeError(
            f"{name} must be a row and a column, not {position!r}"
        ) from None
    row, col = as_integer(first, name), as_integer(second, name)
    if not (0 <= row < shape[0] and 0 <= col < shape[1]):
        raise ValueError(f"{name} {(row, col)} is outside a map of the shape {shape}")
    return row, col
