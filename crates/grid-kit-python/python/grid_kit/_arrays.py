"""Checks arguments, and brings arrays into the forms that the native module reads."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import is_plain

MOST_CELLS = 2**30


class ArgumentError(ValueError, RuntimeError):
    """A bad argument, for which SciPy raises RuntimeError. Either `except` catches it."""


def as_numbers(value: ArrayLike, name: str) -> NDArray[Any]:
    """The array, with no copy, if it holds booleans, integers or floats."""
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is not an array: {error}") from error
    if array.dtype.kind not in "biuf":
        raise TypeError(
            f"{name} must hold booleans, integers or floats, not {array.dtype}"
        )
    return array


def as_mask(value: ArrayLike, name: str) -> NDArray[Any]:
    """A contiguous array of up to three dimensions that is 0 where `value` is."""
    if is_plain(value):
        return value
    array = as_numbers(value, name)
    _check_size(array.ndim, array.size, name)
    return array if is_plain(array) else np.asarray(np.not_equal(array, 0, order="C"))


def as_values(value: ArrayLike, name: str, has_channels: bool = False) -> NDArray[Any]:
    """A contiguous array of the same values, in up to three dimensions and any channels."""
    array = as_numbers(value, name)
    cells = array[..., :1] if has_channels else array
    _check_size(array.ndim - has_channels, cells.size, name)
    if array.itemsize > 8:
        return array.astype(np.float64, order="C")
    return array if array.flags.forc else array.copy()


def _check_size(ndim: int, size: int, name: str) -> None:
    if ndim > 3:
        raise NotImplementedError(
            f"{name} has {ndim} dimensions; grid_kit takes up to 3"
        )
    if size > MOST_CELLS:
        raise ValueError(f"{name} has {size} items, past the limit of 2**30")


def as_image_mask(value: ArrayLike, name: str) -> NDArray[Any]:
    """As `as_mask`, in exactly two dimensions."""
    array = as_numbers(value, name)
    if array.ndim != 2:
        raise ValueError(f"{name} must have 2 dimensions, not {array.ndim}")
    return as_mask(array, name)


def long_axes_last(shape: tuple[int, ...]) -> list[int]:
    """An order of the axes with those of length 1 first. It moves no item, and rows of one are slow."""
    return sorted(range(len(shape)), key=lambda axis: shape[axis] > 1)


def turned(mask: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """A mask or a structure, with its axes in the order that suits an input of `shape`."""
    return as_mask(mask.transpose(long_axes_last(shape)), "input")


def as_integer(value: Any, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None


def per_axis(value: Any, count: int, name: str) -> list[Any]:
    """A sequence with an entry for each axis, or one value for all of them."""
    if isinstance(value, str) or not np.iterable(value):
        return [value] * count
    values: Iterable[Any] = value
    entries = list(values)
    if len(entries) != count:
        raise ArgumentError(f"{name} has {len(entries)} entries; expected {count}")
    return entries


def check_output(output: NDArray[Any], shape: tuple[int, ...], name: str) -> None:
    """Refuses an array of the caller's that a result of this shape cannot be written to."""
    as_numbers(output, name)
    if output.shape != shape:
        raise ArgumentError(f"{name} has the shape {output.shape}; expected {shape}")
    if not output.flags.writeable:
        raise ValueError(f"{name} is read-only")
