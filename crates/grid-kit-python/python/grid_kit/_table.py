"""`regionprops_table`: its arguments, and the names of its columns."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import as_numbers, as_values
from ._old_names import OLD_NAMES
from ._properties import (
    OUR_PROPERTIES,
    PROPERTIES,
    Column,
    Figures,
    PropertyError,
    objects,
)

Extra = Callable[..., Any]


class UnknownPropertyError(PropertyError, NotImplementedError):
    """A name that is no property, here or in scikit-image 0.26."""


def regionprops_table(
    label_image: ArrayLike,
    intensity_image: ArrayLike | None = None,
    properties: Iterable[str] = ("label", "bbox"),
    *,
    cache: bool = True,
    separator: str = "-",
    extra_properties: Iterable[Extra] | None = None,
    spacing: ArrayLike | None = None,
) -> dict[str, Column]:
    """Columns of `properties`, with a row for each label above 0 of a 2-D or 3-D image.

    The properties are scikit-image's, and also `intensity_sum`, `circularity` and
    `touches_border`. One with several figures has a column for each, with its indices
    after the `separator`. `intensity_image` may have a last axis of channels, and
    `spacing` is the size of a cell. Each of `extra_properties` is called with an object's
    mask, and if it takes two arguments, with its intensities. `cache` changes no result,
    here or there.

    >>> labels = np.array([[1, 1, 0], [0, 0, 4]])
    >>> table = regionprops_table(labels, labels * 10, ["centroid", "intensity_sum"])
    >>> {name: column.tolist() for name, column in table.items()}
    {'centroid-0': [0.0, 1.0], 'centroid-1': [0.5, 2.0], 'intensity_sum': [20.0, 40.0]}
    """
    labels = _labels(label_image)
    intensity = None if intensity_image is None else _intensity(intensity_image, labels)
    if not isinstance(separator, str):
        raise TypeError(f"separator must be a string, not {separator!r}")
    extras = _extras(extra_properties)
    names = _listed(properties, "properties", lambda it: isinstance(it, str), "names")
    current = {name: OLD_NAMES.get(name, name) for name in [*names, *extras]}
    gaps, with_feret = (
        _spacing(spacing, labels.ndim),
        "feret_diameter_max" in current.values(),
    )
    figures = Figures(labels, intensity, gaps, with_feret)
    count = len(figures.label)
    if not count:
        # One made-up cell shows what columns there are.
        cell = np.ones((1,) * labels.ndim, dtype=int)
        if intensity is not None:
            shape = cell.shape + intensity.shape[cell.ndim :]
            intensity = np.ones(shape, dtype=intensity.dtype)
        figures = Figures(cell, intensity, gaps, with_feret)

    table = {}
    for given, name in current.items():
        try:
            column = _column(name, figures, extras)[:count]
        except (PropertyError, NotImplementedError) as error:
            error.args = (f"properties has {given!r}, but {error}",)
            raise
        if column.ndim == 1:
            table[given] = column.copy()
            continue
        for index in product(*map(range, column.shape[1:])):
            every_row: tuple[Any, ...] = (slice(None), *index)
            table[separator.join([given, *map(str, index)])] = column[every_row].copy()
    return table


def _column(name: str, figures: Figures, extras: dict[str, Extra]) -> Column:
    if name in PROPERTIES:
        return PROPERTIES[name](figures)
    if name in extras:
        return _extra_column(extras[name], figures)
    if name in OUR_PROPERTIES:
        return OUR_PROPERTIES[name](figures)
    raise UnknownPropertyError("there is no such property")


def _extra_column(function: Extra, figures: Figures) -> Column:
    spec = inspect.getfullargspec(function)
    needed = len(spec.args) - len(spec.defaults or ())
    if needed not in (1, 2):
        raise PropertyError(f"extra_properties take 1 or 2 arguments, not {needed}")

    def measured(mask: NDArray[Any], *image: NDArray[Any]) -> Any:
        if image and figures.has_channels:
            channels = np.moveaxis(image[0], -1, 0)
            return np.stack([function(mask, each) for each in channels], axis=-1)
        return function(mask, *image)

    images = [figures.masked_intensities] if needed == 2 else []
    values = list(map(measured, figures.masks, *images))
    # As in scikit-image, two trial objects settle the dtype, whatever the real ones are.
    masks = [
        np.pad(np.ones((side,) * figures.ndim, dtype=bool), margins)
        for side, margins in [(1, (0, 1)), (2, (1, 0))]
    ]
    noise = np.random.default_rng(0).random
    small, large = (
        np.asarray(function(*[mask, noise(mask.shape)][:needed])) for mask in masks
    )
    if small.shape != large.shape or small.dtype == object:
        return objects(values)
    return np.array(values, dtype=small.dtype.type)


def _extras(given: Iterable[Extra] | None) -> dict[str, Extra]:
    def is_named(function: Any) -> bool:
        return callable(function) and hasattr(function, "__name__")

    if given is None:
        return {}
    functions = _listed(given, "extra_properties", is_named, "functions with names")
    extras = {function.__name__: function for function in functions}
    for name in extras:
        if name in PROPERTIES:
            message = f"Extra property {name!r} is shadowed by an existing property"
            warnings.warn(message, stacklevel=3)
    return extras


def _listed(
    given: Iterable[Any], name: str, is_right: Callable[[Any], bool], what: str
) -> list[Any]:
    entries = list(given) if np.iterable(given) and not isinstance(given, str) else None
    if entries is None or not all(map(is_right, entries)):
        raise TypeError(f"{name} must be a list of {what}, not {given!r}")
    return entries


def _labels(label_image: ArrayLike) -> NDArray[Any]:
    labels = as_numbers(label_image, "label_image")
    if labels.ndim not in (2, 3):
        raise TypeError(f"label_image must have 2 or 3 dimensions, not {labels.ndim}")
    if labels.dtype.kind not in "iu":
        raise TypeError(
            f"Non-integer label_image types are ambiguous, and this is {labels.dtype}: "
            "use measure.label for its connected objects, or astype(int) for its values"
        )
    return as_values(labels, "label_image")


def _intensity(intensity_image: ArrayLike, labels: NDArray[Any]) -> NDArray[Any]:
    image = as_numbers(intensity_image, "intensity_image")
    if labels.shape not in (image.shape, image.shape[:-1]):
        raise ValueError(
            f"intensity_image has the shape {image.shape}; expected that of label_image, "
            f"{labels.shape}, and perhaps a last axis of channels"
        )
    return as_values(image, "intensity_image", has_channels=image.ndim > labels.ndim)


def _spacing(spacing: ArrayLike | None, ndim: int) -> NDArray[np.float64]:
    if spacing is None:
        return np.ones(ndim)
    # The messages begin as scikit-image's do, which programs may look for.
    if np.array(spacing, dtype=object).shape not in ((), (ndim,)):
        raise ValueError(
            f"spacing isn't a scalar nor a sequence of {ndim}: {spacing!r}"
        )
    try:
        gaps = as_numbers(spacing, "spacing")
    except TypeError:
        message = f"Element of spacing isn't float or integer type, got {spacing!r}"
        raise TypeError(message) from None
    return np.full(ndim, gaps, dtype=np.float64)
