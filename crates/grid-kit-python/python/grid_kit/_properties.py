"""scikit-image's region properties, for all the objects at once."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

# Its first axis is that of the objects, and any axis of channels is its last.
Column = NDArray[Any]


class PropertyError(ValueError, AttributeError):
    """A bad property, for which scikit-image raises AttributeError. Either catches it."""


class Figures:
    """What properties are made from. Each is found when it is first asked for."""

    def __init__(
        self,
        labels: NDArray[Any],
        intensity: NDArray[Any] | None,
        spacing: NDArray[np.float64],
        with_feret: bool,
    ) -> None:
        self.labels, self.intensity, self.spacing = labels, intensity, spacing
        self.with_feret = with_feret
        self.ndim = ndim = labels.ndim
        self.has_channels = intensity is not None and intensity.ndim > ndim
        depth, height, width = [1.0, *spacing.tolist()][-3:]
        self.native = _native.Regions(labels, (depth, height, width))
        self.cell_area = float(spacing.prod())
        boxes = self.native.boxes()
        self.label, self.count = boxes[:, 0], boxes[:, 1]
        self.start, self.stop = boxes[:, 5 - ndim : 5], boxes[:, 8 - ndim :]
        self.area = self.count * self.cell_area

    @property
    def image(self) -> NDArray[Any]:
        if self.intensity is None:
            raise PropertyError("it needs an intensity_image")
        return self.intensity

    def flat(self) -> Figures:
        if self.ndim != 2:
            raise NotImplementedError("it is not implemented for 3-D images")
        return self

    def square(self) -> Figures:
        if self.flat().spacing[0] != self.spacing[1]:
            raise NotImplementedError("it supports isotropic spacings only")
        return self

    @cached_property
    def moments(self) -> Column:
        return self.native.moments()

    @cached_property
    def hulls(self) -> Column:
        return self.native.hulls(self.with_feret)

    @cached_property
    def crofton(self) -> Column:
        return self.flat().native.crofton_perimeters()[:, 0]

    @cached_property
    def statistics(self) -> Column:
        return self.channels_last(self.native.intensities(self.image))

    @cached_property
    def slices(self) -> list[tuple[slice, ...]]:
        boxes = zip(self.start.tolist(), self.stop.tolist())
        return [tuple(map(slice, start, stop)) for start, stop in boxes]

    @property
    def masks(self) -> list[NDArray[np.bool_]]:
        pairs = zip(self.slices, self.label.tolist())
        return [self.labels[box] == label for box, label in pairs]

    @property
    def masked_intensities(self) -> list[NDArray[Any]]:
        spread = (..., None) if self.has_channels else (...,)
        pairs = zip(self.slices, self.masks)
        return [self.image[box] * mask[spread] for box, mask in pairs]

    @property
    def coords(self) -> list[NDArray[np.intp]]:
        return [np.argwhere(mask) + at for mask, at in zip(self.masks, self.start)]

    @property
    def box_area(self) -> Column:
        return np.asarray((self.stop - self.start).prod(axis=1) * self.cell_area)

    def centroid(self, origin: Column | int) -> Column:
        count, sums = self.count[:, None], self.moments[:, 7 - self.ndim : 7]
        return np.asarray((sums - origin * count) / count * self.spacing)

    @property
    def covariance(self) -> Column:
        return self.moments[:, 7:].reshape(-1, 3, 3)[:, -self.ndim :, -self.ndim :]

    @property
    def inertia(self) -> Column:
        tensor, axes = -self.covariance, np.arange(self.ndim)
        variances = self.covariance[:, axes, axes]
        tensor[:, axes, axes] = variances @ (1 - np.eye(self.ndim))
        return tensor

    @property
    def inertia_eigenvalues(self) -> Column:
        if self.ndim == 2:
            return self.moments[:, :2]
        return np.linalg.eigvalsh(self.inertia)[:, ::-1].clip(0)

    @cached_property
    def axes(self) -> Column:
        """The lengths of the ellipse's or the ellipsoid's axes, from the longest."""
        if self.ndim == 2:
            return np.asarray(4 * np.sqrt(self.moments[:, :2]))
        variances: Column = np.linalg.eigvalsh(self.covariance)[:, ::-1].clip(0)
        return np.asarray(np.sqrt(20 * variances))

    def channels_last(self, figures: Column) -> Column:
        """The native module always gives an axis of channels, as the second."""
        return np.moveaxis(figures, 1, -1) if self.has_channels else figures[:, 0]

    def rounded(self, column: Column) -> Column:
        """NumPy's statistics of a narrow float are of the same type."""
        dtype = self.image.dtype
        return column.astype(dtype).astype(float) if dtype.kind == "f" else column


class Moments:
    """Moments up to the third along each axis. Channels are the second axis of each."""

    def __init__(self, figures: Figures, image: NDArray[Any] | None) -> None:
        self.figures, self.image, self.ndim = figures, image, figures.ndim

    def about(self, centres: Column) -> Column:
        centres = np.pad(centres, [(0, 0), (0, 0), (3 - self.ndim, 0)])
        flat = self.figures.native.weighted_moments(self.image, centres)
        cube = flat.reshape(*flat.shape[:2], 4, 4, 4)
        return cube if self.ndim == 3 else cube[:, :, 0]

    def raw(self) -> Column:
        channels = () if self.image is None else self.image.shape[self.ndim :]
        count = len(self.figures.label)
        return self.about(np.zeros((count, *(channels or (1,)), self.ndim)))

    def local_centroid(self) -> Column:
        raw = self.raw()
        flat = raw.reshape(*raw.shape[:2], 4**self.ndim)
        return np.asarray(flat[..., [16, 4, 1][-self.ndim :]] / flat[..., :1])

    def centroid(self) -> Column:
        corner = self.figures.start * self.figures.spacing
        return np.asarray(self.local_centroid() + corner[:, None])

    def central(self) -> Column:
        return self.about(self.local_centroid())

    def normalized(self) -> Column:
        central, order = self.central(), np.indices((4,) * self.ndim).sum(axis=0)
        mass = central[..., :1, :1] if self.ndim == 2 else central[..., :1, :1, :1]
        scaled = central / self.figures.spacing.min() ** order
        return np.where(order < 2, np.nan, scaled / mass ** (order / self.ndim + 1))

    def hu(self) -> Column:
        """Hu's seven invariants, from the complex moments of the second and third order."""
        if (self.figures.flat().spacing != 1).any():
            raise NotImplementedError("it supports spacing = (1, 1) only")
        nu = np.moveaxis(self.normalized(), (2, 3), (0, 1))
        c20 = nu[2, 0] - nu[0, 2] + 2j * nu[1, 1]
        c30 = nu[3, 0] - 3 * nu[1, 2] + 1j * (3 * nu[2, 1] - nu[0, 3])
        c12 = nu[3, 0] + nu[1, 2] - 1j * (nu[2, 1] + nu[0, 3])
        sizes = [abs(moment) ** 2 for moment in (c20, c30, c12)]
        mixed = [(c30 * c12**3).real, (c20 * c12**2).real, (c30 * c12**3).imag]
        return np.stack([nu[2, 0] + nu[0, 2], *sizes, *mixed], axis=-1)


def objects(values: Iterable[Any]) -> Column:
    """A column of Python objects, even if they are arrays of one shape."""
    return np.fromiter(values, dtype=object)


Property = Callable[[Figures], Column]


def _plain(figure: Callable[[Moments], Column]) -> Property:
    return lambda it: figure(Moments(it, None))[:, 0]


def _weighted(figure: Callable[[Moments], Column]) -> Property:
    return lambda it: it.channels_last(figure(Moments(it, it.image)))


PROPERTIES: dict[str, Property] = {
    "area": lambda it: it.area,
    "area_bbox": lambda it: it.box_area,
    "area_convex": lambda it: it.hulls[:, 0] * it.cell_area,
    "area_filled": lambda it: (it.count + it.native.hole_sizes()[:, 0]) * it.cell_area,
    "axis_major_length": lambda it: it.axes[:, 0],
    "axis_minor_length": lambda it: it.axes[:, -1],
    "bbox": lambda it: np.hstack([it.start, it.stop]),
    "centroid": lambda it: it.centroid(0),
    "centroid_local": lambda it: it.centroid(it.start),
    "centroid_weighted": _weighted(Moments.centroid),
    "centroid_weighted_local": _weighted(Moments.local_centroid),
    "coords": lambda it: objects(it.coords),
    "coords_scaled": lambda it: objects(each * it.spacing for each in it.coords),
    "eccentricity": lambda it: it.flat().moments[:, 2],
    "equivalent_diameter_area": lambda it: (
        (2 * it.ndim * it.area / np.pi) ** (1 / it.ndim)
    ),
    "euler_number": lambda it: it.native.euler_numbers()[:, 0],
    "extent": lambda it: it.area / it.box_area,
    "feret_diameter_max": lambda it: it.hulls[:, 1],
    "image": lambda it: objects(it.masks),
    "image_convex": lambda it: objects(it.native.convex_images()),
    "image_filled": lambda it: objects(
        map(np.logical_or, it.masks, it.native.hole_images())
    ),
    "image_intensity": lambda it: objects(it.masked_intensities),
    "inertia_tensor": lambda it: it.inertia,
    "inertia_tensor_eigvals": lambda it: it.inertia_eigenvalues,
    "intensity_max": lambda it: it.statistics[:, 2],
    "intensity_mean": lambda it: it.rounded(it.statistics[:, 0]),
    "intensity_median": lambda it: it.rounded(
        it.channels_last(it.native.medians(it.image))[:, 0]
    ),
    "intensity_min": lambda it: it.statistics[:, 1],
    "intensity_std": lambda it: it.rounded(it.statistics[:, 4]),
    "label": lambda it: it.label,
    "moments": _plain(Moments.raw),
    "moments_central": _plain(Moments.central),
    "moments_hu": _plain(Moments.hu),
    "moments_normalized": _plain(Moments.normalized),
    "moments_weighted": _weighted(Moments.raw),
    "moments_weighted_central": _weighted(Moments.central),
    "moments_weighted_hu": _weighted(Moments.hu),
    "moments_weighted_normalized": _weighted(Moments.normalized),
    "num_pixels": lambda it: it.count,
    "orientation": lambda it: it.flat().moments[:, 3],
    "perimeter": lambda it: (
        it.square().native.centre_line_perimeters()[:, 0] * it.spacing[0]
    ),
    "perimeter_crofton": lambda it: it.square().crofton,
    "slice": lambda it: objects(it.slices),
    "solidity": lambda it: it.area / (it.hulls[:, 0] * it.cell_area),
}

# The columns of `grid-kit measure` that scikit-image lacks.
OUR_PROPERTIES: dict[str, Property] = {
    "circularity": lambda it: 4 * np.pi * it.area / it.crofton**2,
    "intensity_sum": lambda it: it.statistics[:, 3],
    "touches_border": lambda it: np.asarray(
        ((it.start == 0) | (it.stop == it.labels.shape)).any(axis=1)
    ),
}
