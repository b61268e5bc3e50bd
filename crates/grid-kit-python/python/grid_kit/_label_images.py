"""The functions that take a label image, and give labels or boxes."""

from __future__ import annotations

from numbers import Real
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import as_integer, as_mask, as_numbers, as_values
from ._labelling import label_mask
from ._structures import usual_structure

Labels = NDArray[np.signedinteger[Any]]
# The built-in types come first, since they are found far sooner.
NUMBERS = (int, float, np.bool_, Real)


class OutOfRangeError(ValueError, OverflowError):
    """A number for which the original raises OverflowError. Either `except` catches it."""


class DimensionError(ValueError, NotImplementedError):
    """A 0-D image, for which scikit-image raises one or the other by its dtype."""


@overload
def label(
    label_image: ArrayLike,
    background: float | None = None,
    return_num: Literal[False] = False,
    connectivity: int | None = None,
) -> Labels: ...
@overload
def label(
    label_image: ArrayLike,
    background: float | None = None,
    *,
    return_num: Literal[True],
    connectivity: int | None = None,
) -> tuple[Labels, int]: ...
@overload
def label(
    label_image: ArrayLike,
    background: float | None = None,
    return_num: bool = False,
    connectivity: int | None = None,
) -> Labels | tuple[Labels, int]: ...
def label(
    label_image: ArrayLike,
    background: float | None = None,
    return_num: bool = False,
    connectivity: int | None = None,
) -> Labels | tuple[Labels, int]:
    """Numbers the connected pieces of each value but `background`, which is 0 by default.

    Cells touch if they differ along at most `connectivity` axes, by default all.
    Booleans give `int32` labels, and other types `int64`. Floats are cut to integers
    first. With `return_num`, the number of pieces is returned too.

    >>> label(np.array([[5, 5, 0, 5], [0, 7, 0, 5]]), return_num=True)
    (array([[1, 1, 0, 2],
           [0, 3, 0, 2]]), 3)
    """
    image = as_numbers(label_image, "label_image")
    ndim = image.ndim
    axes = ndim if connectivity is None else _number(connectivity, "connectivity")
    if not ndim:
        raise DimensionError("label_image must have a dimension")
    if not 1 <= axes <= ndim:
        raise ValueError(f"connectivity must be from 1 to {ndim}, not {connectivity}")
    ground = 0 if background is None else _number(background, "background")
    result: tuple[Labels, int]
    is_mask = image.dtype.kind == "b"
    if is_mask and ground != 1:
        mask = as_mask(image, "label_image")
        result = label_mask(mask, usual_structure(ndim, int(axes)))
    elif not -(2**63) <= ground < 2**63:
        raise OutOfRangeError(f"background must fit in 64 bits, and {ground} does not")
    elif ndim > 1 and image.shape[-1] == 1 and not is_mask:
        # scikit-image turns such an array round, and so numbers it by columns.
        turned = as_values(image.T, "label_image")
        labels, count = _native.label_values(turned, int(ground), int(axes))
        result = labels.T, count
    else:
        image = as_values(image, "label_image")
        result = _native.label_values(image, int(ground), int(axes))
    return result if return_num else result[0]


def find_objects(
    input: ArrayLike, max_label: int = 0
) -> list[tuple[slice, ...] | None]:
    """For each label from 1, the slices of its box, or None if no cell has it.

    The list goes up to `max_label` if that is 1 or more, and otherwise up to the
    greatest label. Floats are cut to integers.

    >>> find_objects(np.array([0, 1, 1, 3]))
    [(slice(1, 3, None),), None, (slice(3, 4, None),)]
    """
    most = as_integer(max_label, "max_label")
    if most >= 2**63:
        raise OutOfRangeError(f"max_label must fit in 64 bits, and {most} does not")
    return _native.find_objects(as_values(input, "input"), max(most, 0))


def split(image: ArrayLike, min_distance: float = 0) -> Labels:
    """Parts round objects that touch, by a watershed on their distance transform.

    The dtype says what the 2-D `image` is. Booleans are a mask, whose cells touch across
    corners, and its parts are numbered from 1 in raster order. Integers are labels, with
    0 for the background: an object's first part keeps its label, and the others take
    the least that are unused. So give a mask of 0 and 255 as `mask > 0`.

    No two parts of an object have their deepest cells closer than `min_distance` cells.
    A convex object is never cut, and a hole makes a false neck, so fill holes first.
    The labels are `int32` if that holds every value of the dtype, and otherwise `int64`.

    >>> rows, cols = np.indices((21, 35))
    >>> disks = np.minimum(*(np.hypot(rows - 10, cols - at) for at in (10, 24))) <= 8
    >>> split(disks)[10, [0, 10, 24]]
    array([0, 1, 2], dtype=int32)
    """
    array = as_numbers(image, "image")
    if array.dtype.kind == "f":
        raise TypeError(
            f"image must hold booleans, for a mask, or integer labels, not {array.dtype}"
        )
    if array.ndim != 2:
        raise ValueError(f"image must have 2 dimensions, not {array.ndim}")
    if not _number(min_distance, "min_distance") >= 0:
        raise ValueError(f"min_distance must be 0 or more, not {min_distance}")
    is_wide = not np.can_cast(array.dtype, np.int32)
    return _native.split(as_values(array, "image"), min(min_distance, 1e30), is_wide)


def _number(value: Any, name: str) -> Any:
    if isinstance(value, NUMBERS):
        return value
    if isinstance(value, np.ndarray) and not value.ndim:
        return _number(value.item(), name)
    raise TypeError(f"{name} must be a number, not {value!r}")
