"""The binary morphology of `ndimage`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import ArgumentError, as_integer, as_mask, check_output, turned
from ._structures import centred

PerAxis = int | Sequence[int]


def binary_dilation(
    input: ArrayLike,
    structure: ArrayLike | None = None,
    iterations: int = 1,
    mask: ArrayLike | None = None,
    output: NDArray[Any] | None = None,
    border_value: int = 0,
    origin: PerAxis = 0,
    brute_force: bool = False,
    *,
    axes: PerAxis | None = None,
) -> NDArray[Any]:
    """Sets each item that `structure` covers when its centre is put on an item that is not 0.

    - `structure` is a cross by default. `origin` moves its centre.
    - `iterations` under 1 repeats until nothing changes.
    - Only the items that are true in `mask` change.
    - `border_value` is what lies past the edges.
    - `axes` are those along which it works.
    - The result is boolean, unless it is written to an `output` array.
    - `brute_force` picks between two of SciPy's methods, which give the same result.

    >>> binary_dilation([0, 0, 1, 0, 0]).astype(int)
    array([0, 1, 1, 1, 0])
    """
    return _morph(
        "d", input, structure, iterations, mask, output, border_value, origin, axes
    )


def binary_erosion(
    input: ArrayLike,
    structure: ArrayLike | None = None,
    iterations: int = 1,
    mask: ArrayLike | None = None,
    output: NDArray[Any] | None = None,
    border_value: int = 0,
    origin: PerAxis = 0,
    brute_force: bool = False,
    *,
    axes: PerAxis | None = None,
) -> NDArray[Any]:
    """Keeps each item on which the centre of `structure` can be put so that it covers no 0.

    The arguments are those of `binary_dilation`. By default, objects also shrink from the edges.

    >>> binary_erosion([1, 1, 1, 1, 0]).astype(int)
    array([0, 1, 1, 0, 0])
    """
    return _morph(
        "e", input, structure, iterations, mask, output, border_value, origin, axes
    )


def binary_opening(
    input: ArrayLike,
    structure: ArrayLike | None = None,
    iterations: int = 1,
    output: NDArray[Any] | None = None,
    origin: PerAxis = 0,
    mask: ArrayLike | None = None,
    border_value: int = 0,
    brute_force: bool = False,
    *,
    axes: PerAxis | None = None,
) -> NDArray[Any]:
    """Erodes and then dilates, which removes what `structure` does not fit in.

    The arguments are those of `binary_dilation`.

    >>> binary_opening([1, 0, 1, 1, 1]).astype(int)
    array([0, 0, 1, 1, 1])
    """
    return _morph(
        "o", input, structure, iterations, mask, output, border_value, origin, axes
    )


def binary_closing(
    input: ArrayLike,
    structure: ArrayLike | None = None,
    iterations: int = 1,
    output: NDArray[Any] | None = None,
    origin: PerAxis = 0,
    mask: ArrayLike | None = None,
    border_value: int = 0,
    brute_force: bool = False,
    *,
    axes: PerAxis | None = None,
) -> NDArray[Any]:
    """Dilates and then erodes, which fills the gaps that `structure` does not fit in.

    The arguments are those of `binary_dilation`. As in SciPy, the erosion clears the edges.

    >>> binary_closing([1, 1, 0, 1, 1]).astype(int)
    array([0, 1, 1, 1, 0])
    """
    return _morph(
        "c", input, structure, iterations, mask, output, border_value, origin, axes
    )


def binary_fill_holes(
    input: ArrayLike,
    structure: ArrayLike | None = None,
    output: NDArray[Any] | None = None,
    origin: PerAxis = 0,
    *,
    axes: PerAxis | None = None,
) -> NDArray[np.bool_] | Any:
    """Sets each 0 that the outside cannot reach through other 0s, by the steps of `structure`.

    The arguments are those of `binary_dilation`. With an `output` array, nothing is returned.

    >>> binary_fill_holes([[0, 1, 0], [1, 0, 1], [0, 1, 0]]).astype(int)
    array([[0, 1, 0],
           [1, 1, 1],
           [0, 1, 0]])
    """
    array = as_mask(input, "input")
    steps = centred(structure, array.ndim, origin, axes)
    shape = array.shape
    if 1 in shape:
        array, steps = turned(array, shape), turned(steps, shape)
    filled = _native.fill(array, steps) if array.size else np.zeros(shape, bool)
    if 1 in shape:
        filled = filled.reshape(shape)
    return filled if output is None or _deliver(filled, output) is filled else None


def _morph(
    operation: str,
    input: ArrayLike,
    structure: ArrayLike | None,
    iterations: int,
    mask: ArrayLike | None,
    output: NDArray[Any] | None,
    border_value: int,
    origin: PerAxis,
    axes: PerAxis | None,
) -> NDArray[Any]:
    array = as_mask(input, "input")
    element = centred(structure, array.ndim, origin, axes)
    if type(iterations) is not int or iterations != 1:
        iterations = min(max(as_integer(iterations, "iterations"), 0), sys.maxsize)
    if not isinstance(border_value, (int, np.integer, np.bool_)):
        raise TypeError(f"border_value must be an integer, not {border_value!r}")
    if mask is not None:
        mask = as_mask(mask, "mask")
        if mask.shape != array.shape:
            raise ArgumentError(
                f"mask has the shape {mask.shape}; expected {array.shape}"
            )
    shape = array.shape
    if 1 in shape:
        array, element = turned(array, shape), turned(element, shape)
        mask = mask if mask is None else turned(mask, shape)
    if array.size:
        result = _native.morph(
            operation, array, element, iterations, mask, bool(border_value)
        )
    else:
        result = np.zeros(shape, bool)
    if 1 in shape:
        result = result.reshape(shape)
    return result if output is None else _deliver(result, output)


def _deliver(result: NDArray[np.bool_], output: Any) -> NDArray[Any]:
    """Writes to the caller's array. As in SciPy, a dtype in its place leaves the result boolean."""
    if isinstance(output, (type, np.dtype, str)):
        return result
    if not isinstance(output, np.ndarray):
        raise TypeError(f"output must be an array, not {type(output).__name__}")
    check_output(output, result.shape, "output")
    output[...] = result
    return output
