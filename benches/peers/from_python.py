"""Times the `grid_kit` module beside its peers, in one process, on NumPy arrays.

It takes the arguments of peer.py, with a row's name as the task and `NAME FILE ROWS COLS` for each
mask, and prints {"cases"}. Reading the input and comparing the answers are not timed.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any

from peer import (
    ARGS,
    DIPLIB_FEATURES,
    TASK,
    diplib,
    flood_holes,
    least_time,
    named,
    need,
    opencv,
)

numpy = need("numpy")
sys.path.insert(0, os.environ["GRID_KIT_MODULE"])
ndimage, measure = import_module("grid_kit.ndimage"), import_module("grid_kit.measure")

Call = Callable[[Any], Any]
Cases = Iterator[dict[str, Any]]


def race(
    name: str,
    mask: Any,
    ours: Call,
    peers: dict[str, Call],
    agree: Callable[[Any, Any], bool],
    in_place: bool = False,
) -> dict[str, Any]:
    """We are given booleans, and the peers the same bytes as uint8, which OpenCV needs."""
    their_mask = mask.view("u1") if mask.dtype == bool else mask
    # A needless copy can make malloc give its pages back after each call, and fault them in again.
    their_input = their_mask.copy if in_place else lambda: their_mask
    for peer, call in peers.items():
        if not agree(ours(mask), call(their_input())):
            raise SystemExit(f"on {name}, our answer differs from that of {peer}")
    # No answer is kept, so each side finds the heap as the other did.
    our_time = least_time(lambda: mask, ours)[0]
    times = {peer: least_time(their_input, call)[0] for peer, call in peers.items()}
    fastest = min(times, key=times.__getitem__)
    return {"input": name, "peer": fastest, "ours": our_time, "theirs": times[fastest]}


def same_mask(ours: Any, theirs: Any) -> bool:
    return bool(numpy.array_equal(ours, theirs != 0))


def same_objects(ours: Any, theirs: Any) -> bool:
    """Peers number objects in orders of their own."""
    renumbered = numpy.zeros(int(theirs.max()) + 1, ours.dtype)
    renumbered[theirs] = ours
    is_one_to_one = renumbered[0] == 0 and ours.max() == theirs.max()
    return bool(is_one_to_one and numpy.array_equal(renumbered[theirs], ours))


def same_distances(ours: Any, theirs: Any) -> bool:
    """The peers work in 32 bits."""
    return bool(ours.dtype == "float64" and numpy.allclose(ours, theirs, 0, 0.01))


def label(name: str, mask: Any) -> Cases:
    (cv2, opencv_name), cube = opencv(), numpy.ones((3,) * mask.ndim, bool)
    components = partial(need("cc3d").connected_components, binary_image=True)
    peers: dict[str, Call] = {
        named("cc3d"): partial(components, connectivity=cube.size - 1)
    }
    if mask.ndim == 2:
        peers[opencv_name] = lambda it: cv2.connectedComponents(it, connectivity=8)[1]
    yield race(
        f"{name}: labels",
        mask,
        lambda it: ndimage.label(it, cube)[0],
        peers,
        same_objects,
    )


def fill(name: str, mask: Any) -> Cases:
    peers: dict[str, Call] = {
        named("fill_voids"): partial(need("fill_voids").fill, in_place=True)
    }
    if mask.ndim == 2:
        cv2, opencv_name = opencv()
        peers[opencv_name] = partial(flood_holes, cv2)
    yield race(
        f"{name}: holes",
        mask,
        ndimage.binary_fill_holes,
        peers,
        same_mask,
        in_place=True,
    )


def morphology(name: str, mask: Any) -> Cases:
    cv2, opencv_name = opencv()
    rows, cols = numpy.ogrid[-7:8, -7:8]
    shapes = {"3x3": numpy.ones((3, 3), bool), "a disk": rows**2 + cols**2 <= 49}
    for shape, structure in shapes.items():
        for job, operation in {
            "dilation": cv2.MORPH_DILATE,
            "closing": cv2.MORPH_CLOSE,
        }.items():
            ours = partial(getattr(ndimage, f"binary_{job}"), structure=structure)
            theirs = partial(
                cv2.morphologyEx,
                op=operation,
                kernel=structure.view("u1"),
                borderValue=0,
            )
            yield race(
                f"{name}: {job} by {shape}",
                mask,
                ours,
                {opencv_name: theirs},
                same_mask,
            )


def distance(name: str, mask: Any) -> Cases:
    """To the nearest cell of the mask, which for a scan is ink."""
    peers: dict[str, Call] = {named("edt"): partial(need("edt").edt, parallel=1)}
    if mask.ndim == 2:
        cv2, opencv_name = opencv()
        peers[opencv_name] = lambda it: cv2.distanceTransform(
            it, cv2.DIST_L2, cv2.DIST_MASK_PRECISE
        )
    yield race(
        f"{name}: distances",
        ~mask,
        ndimage.distance_transform_edt,
        peers,
        same_distances,
    )


def table(name: str, mask: Any) -> Cases:
    """DIPlib defines some figures otherwise, so it gives the time, and scikit-image the answer."""
    dip, labels = diplib(), ndimage.label(mask, numpy.ones((3, 3)))[0]
    rows, cols = numpy.indices(labels.shape)
    image = ((31 * rows + 17 * cols) % 4096).astype("uint16")
    columns = [
        "label",
        "area",
        "centroid",
        "bbox",
        "axis_major_length",
        "axis_minor_length",
    ]
    columns += [
        "eccentricity",
        "orientation",
        "perimeter_crofton",
        "solidity",
        "feret_diameter_max",
    ]
    columns += [f"intensity_{it}" for it in ("mean", "min", "max", "std")]
    expected = need("skimage").measure.regionprops_table(labels, image, columns)

    def is_expected(ours: Any, _: Any) -> bool:
        # A circle has no orientation, so it is compared as a vector that vanishes for one.
        def comparable(it: Any) -> list[Any]:
            axis = it["eccentricity"] ** 2 * numpy.exp(2j * it["orientation"])
            return list({**it, "orientation": axis, "eccentricity": abs(axis)}.values())

        return bool(numpy.allclose(comparable(ours), comparable(expected), 1e-6, 1e-6))

    def theirs(it: Any) -> Any:
        return dip.MeasurementTool.Measure(it.view("u4"), image, DIPLIB_FEATURES)

    ours = partial(measure.regionprops_table, intensity_image=image, properties=columns)
    yield race(name, labels, ours, {named("diplib"): theirs}, is_expected)


JOBS = {
    "python-label": [label],
    "python-fill": [fill],
    "python-morphology": [morphology],
    "python-distance": [distance],
    "python-table": [table],
    "python-volumes": [label, fill, distance],
    "python-small": [label, fill, morphology, distance],
}


def main() -> None:
    cases: list[dict[str, Any]] = []
    for name, path, rows, cols in zip(*[iter(ARGS)] * 4):
        shape = (
            (-1, int(cols), int(cols))
            if TASK == "python-volumes"
            else (int(rows), int(cols))
        )
        mask = numpy.fromfile(path, "uint8").reshape(shape) != 0
        cases += [case for job in JOBS[TASK] for case in job(name, mask)]
    print(json.dumps({"cases": cases}))


main()
