"""`ndimage.distance_transform_edt`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import (
    ArgumentError,
    as_mask,
    check_output,
    long_axes_last,
    per_axis,
    turned,
)

Sampling = float | Sequence[float] | NDArray[Any] | None


@overload
def distance_transform_edt(
    input: ArrayLike,
    sampling: Sampling = None,
    return_distances: Literal[True] = True,
    return_indices: Literal[False] = False,
    distances: None = None,
    indices: None = None,
) -> NDArray[np.float64]: ...
@overload
def distance_transform_edt(
    input: ArrayLike,
    sampling: Sampling = None,
    return_distances: bool = True,
    return_indices: bool = False,
    distances: NDArray[np.float64] | None = None,
    indices: NDArray[np.int32] | None = None,
) -> Any: ...
def distance_transform_edt(
    input: ArrayLike,
    sampling: Sampling = None,
    return_distances: bool = True,
    return_indices: bool = False,
    distances: NDArray[np.float64] | None = None,
    indices: NDArray[np.int32] | None = None,
) -> Any:
    """The exact Euclidean distance from each item to the nearest 0.

    `sampling` is the spacing of the items along each axis, or along all. `return_indices` also
    gives where that 0 is, as one int32 array for each axis. What is written to `distances` or
    `indices` is not returned. If there is no 0, then as in SciPy one is taken to lie just before
    the first item, along the first axis.

    >>> distance_transform_edt([[1, 1, 0]], sampling=(1, 0.5))
    array([[1. , 0.5, 0. ]])
    """
    if not (return_distances or return_indices):
        raise ArgumentError(
            "at least one of return_distances/return_indices must be True"
        )
    mask = as_mask(input, "input")
    mask = mask if mask.ndim else mask.reshape(1)
    gaps = (1.0, 1.0, 1.0) if sampling is None else _gaps(sampling, mask.ndim)
    if distances is not None:
        _check(distances, "distances", return_distances, np.float64, mask.shape)
    if indices is not None:
        _check(indices, "indices", return_indices, np.int32, (mask.ndim, *mask.shape))

    # The caller's arrays are written last, since one of them may be the input.
    lengths = _lengths(mask, gaps) if return_distances else None
    places = _places(mask, gaps) if return_indices else None
    if distances is not None and lengths is not None:
        distances[...], lengths = lengths, None
    if indices is not None and places is not None:
        indices[...], places = places, None
    if lengths is None or places is None:
        return places if lengths is None else lengths
    return lengths, places


def _gaps(sampling: Sampling, ndim: int) -> tuple[float, float, float]:
    entries = per_axis(sampling, ndim, "sampling")
    try:
        given = [float(entry) for entry in entries]
    except (TypeError, ValueError, OverflowError):
        raise TypeError(f"sampling must hold numbers, not {sampling!r}") from None
    # An axis that the input lacks gets the next one's spacing, since square cells are quickest.
    slices, rows, cols = given[:1] * (3 - ndim) + given
    return slices, rows, cols


def _check(
    output: Any, name: str, is_wanted: bool, dtype: type, shape: tuple[int, ...]
) -> None:
    if not isinstance(output, np.ndarray):
        raise TypeError(f"{name} must be an array, not {type(output).__name__}")
    if not is_wanted:
        raise ArgumentError(f"return_{name} must be True if {name} is supplied")
    if output.dtype.type is not dtype:
        raise ArgumentError(f"{name} must be {dtype.__name__}, not {output.dtype}")
    check_output(output, shape, name)


def _lengths(mask: NDArray[Any], gaps: tuple[float, float, float]) -> NDArray[Any]:
    shape = mask.shape
    if not mask.size:
        return np.zeros(shape)
    if 1 in shape:
        along = [gaps[axis - mask.ndim] for axis in long_axes_last(shape)]
        found = _native.distances(turned(mask, shape), _gaps(along, mask.ndim))
        if found is not None:
            return found.reshape(shape)
    elif (found := _native.distances(mask, gaps)) is not None:
        return found
    first, *rest = np.ix_(*map(np.arange, mask.shape))
    offsets = zip([first + 1, *rest], gaps[-mask.ndim :])
    return np.asarray(np.sqrt(sum((steps * gap) ** 2 for steps, gap in offsets)))


def _places(mask: NDArray[Any], gaps: tuple[float, float, float]) -> NDArray[Any]:
    found = _native.nearest(mask, gaps) if mask.size else None
    if found is not None and len(found) >= mask.ndim:
        return found[-mask.ndim :]
    places = np.zeros((mask.ndim, *mask.shape), np.int32)
    if found is None:
        places[0] = -1
    else:
        places[1:] = found
    return places
