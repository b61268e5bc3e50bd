"""`ndimage.label`."""

from __future__ import annotations

from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arrays import ArgumentError, as_mask, check_output, turned
from ._structures import usual_structure

_CUBES = [(3,) * ndim for ndim in range(4)]


@overload
def label(
    input: ArrayLike, structure: ArrayLike | None = None, output: None = None
) -> tuple[NDArray[np.int32], int]: ...
@overload
def label(
    input: ArrayLike,
    structure: ArrayLike | None = None,
    output: NDArray[Any] | DTypeLike = ...,
) -> Any: ...
def label(
    input: ArrayLike, structure: ArrayLike | None = None, output: Any = None
) -> tuple[NDArray[Any], int] | int:
    """Numbers the connected objects of `input` from 1, in raster order.

    Items touch across faces, unless a symmetric `structure` with sides of 3 says otherwise.
    Returns the labels and their number. `output` is a dtype for them in place of int32, or an
    array to write them to, and then only the number is returned.

    >>> label([[1, 0, 1], [0, 1, 1]])
    (array([[1, 0, 2],
           [0, 2, 2]], dtype=int32), 2)
    >>> label([[1, 0, 1], [0, 1, 1]], structure=np.ones((3, 3)))[1]
    1
    """
    mask = as_mask(input, "input")
    ndim = mask.ndim
    touching = (
        usual_structure(ndim, 1)
        if structure is None
        else as_mask(structure, "structure")
    )
    if touching.shape != _CUBES[ndim]:
        raise ArgumentError(
            f"structure has the shape {touching.shape}; expected {_CUBES[ndim]}"
        )
    found = label_mask(mask, touching)
    if output is None:
        return found
    labels, count = found
    is_callers = isinstance(output, np.ndarray)
    try:
        result = output if is_callers else np.empty(mask.shape, output)
    except TypeError as error:
        raise TypeError(f"output must be an array or a dtype: {error}") from error
    check_output(result, mask.shape, "output")
    if count > _most_labels(result.dtype):
        raise ArgumentError(f"output of {result.dtype} cannot hold {count} labels")
    result[...] = labels
    return count if is_callers else (result, count)


def label_mask(mask: NDArray[Any], structure: NDArray[Any]) -> tuple[NDArray[Any], int]:
    shape = mask.shape
    if not mask.size:
        return np.zeros(shape, np.int32), 0
    if 1 not in shape:
        return _native.label(mask, structure)
    labels, count = _native.label(turned(mask, shape), turned(structure, shape))
    return labels.reshape(shape), count


def _most_labels(dtype: np.dtype[Any]) -> int:
    if dtype.kind == "f":
        return 2 << int(np.finfo(dtype).nmant)
    return 1 if dtype.kind == "b" else np.iinfo(dtype).max
