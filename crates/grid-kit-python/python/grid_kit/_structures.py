"""Structuring elements, as SciPy's arguments describe them."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import ArgumentError, as_integer, as_mask, per_axis


def generate_binary_structure(rank: int, connectivity: int) -> NDArray[np.bool_]:
    """The cells of a cube of side 3 that differ from its centre along at most `connectivity` axes.

    >>> generate_binary_structure(2, 1).astype(int)
    array([[0, 1, 0],
           [1, 1, 1],
           [0, 1, 0]])
    """
    sides = (3,) * as_integer(rank, "rank")
    differing = (np.indices(sides) != 1).sum(axis=0)
    return np.asarray(differing <= max(as_integer(connectivity, "connectivity"), 1))


# For arrays that are never handed to the caller, who could change them.
usual_structure = cache(generate_binary_structure)


def centred(
    structure: ArrayLike | None, ndim: int, origin: Any = 0, axes: Any = None
) -> NDArray[Any]:
    """The structure in all `ndim` dimensions, with its origin at half of each side."""
    chosen = range(ndim) if axes is None else _axes(axes, ndim)
    if structure is None:
        array = usual_structure(len(chosen), 1)
    else:
        array = as_mask(structure, "structure")
        if array.ndim != len(chosen):
            raise ArgumentError(
                f"structure has {array.ndim} dimensions; expected {len(chosen)}"
            )
        if not array.size:
            raise ArgumentError("structure is empty")
    if axes is None and type(origin) is int and not origin:
        return array
    # As in SciPy, a structure's axes are in the input's order, and origins in that of `axes`.
    array = np.expand_dims(array, [axis for axis in range(ndim) if axis not in chosen])
    shifts = [
        as_integer(it, "origin") for it in per_axis(origin, len(chosen), "origin")
    ]
    margins = [(0, 0)] * ndim
    for axis, shift in zip(chosen if len(chosen) < ndim else range(ndim), shifts):
        side = array.shape[axis]
        before = side // 2 + shift
        if not 0 <= before < side:
            raise ValueError(f"origin {origin!r} is outside the structure")
        if shift:
            excess = 2 * before + 1 - side
            margins[axis] = (max(-excess, 0), max(excess, 0))
    return np.pad(array, margins) if ndim else array


def _axes(axes: Any, ndim: int) -> list[int]:
    given = [as_integer(it, "axes") for it in (axes if np.iterable(axes) else [axes])]
    if not all(-ndim <= axis < ndim for axis in given):
        raise ValueError(f"axes {axes!r} are out of range for {ndim} dimensions")
    chosen = [axis % ndim for axis in given]
    if len(set(chosen)) < len(chosen):
        raise ValueError("axes must be unique")
    return chosen
