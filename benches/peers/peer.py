"""Times one call of a Python peer, on one thread: peer.py TASK SECONDS RUNS ANSWER_FILE ARGS...

Writes the answer to ANSWER_FILE as doubles, and prints {"peer", "seconds"}, or {"missing"} with the
package to install. Reading the input and converting the answer are not timed.
"""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable
from importlib import import_module, metadata
from pathlib import Path
from typing import Any, TypeVar

TASK, SECONDS, RUNS, ANSWER_FILE, *ARGS = sys.argv[1:]
PACKAGES = {
    "cc3d": "connected-components-3d",
    "cv2": "opencv-python-headless",
    "diplib": "diplib",
    "edt": "edt",
    "fill_voids": "fill_voids",
    "lifelib": "python-lifelib",
    "numpy": "numpy",
    "skimage": "scikit-image",
}
# The nearest that DIPlib has to the columns of our table.
DIPLIB_FEATURES = ["Size", "Center", "Minimum", "Maximum", "Inertia", "MajorAxes"]
DIPLIB_FEATURES += ["Perimeter", "Roundness", "Mean", "MinVal", "MaxVal"]
DIPLIB_FEATURES += ["Solidity", "Feret", "Mass", "StandardDeviation"]

Input = TypeVar("Input")
# The peer's name, its time and its answer.
Result = tuple[str, float, Any]


def need(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        print(json.dumps({"missing": PACKAGES[module]}))
        sys.exit()


def least_time(
    prepare: Callable[[], Input], call: Callable[[Input], Any]
) -> tuple[float, Any]:
    began, least, runs = time.perf_counter(), float("inf"), 0
    while True:
        fresh = prepare()
        started = time.perf_counter()
        answer = call(fresh)
        least = min(least, time.perf_counter() - started)
        runs += 1
        if time.perf_counter() - began > float(SECONDS) and runs >= int(RUNS):
            return least, answer
        del answer, fresh


def read_mask() -> Any:
    path, rows, cols = ARGS[:3]
    return need("numpy").fromfile(path, dtype="uint8").reshape(int(rows), int(cols))


def opencv() -> tuple[Any, str]:
    cv2 = need("cv2")
    cv2.setNumThreads(1)
    return cv2, f"OpenCV {cv2.__version__}"


def named(module: str) -> str:
    return f"{module} {metadata.version(PACKAGES[module])}"


def opencv_labels() -> Result:
    cv2, name = opencv()
    seconds, (_, labels) = least_time(
        read_mask().copy,
        lambda mask: cv2.connectedComponents(mask, connectivity=int(ARGS[3])),
    )
    return name, seconds, labels


def cc3d_labels() -> Result:
    label = need("cc3d").connected_components
    seconds, labels = least_time(
        read_mask().copy,
        lambda mask: label(mask, connectivity=int(ARGS[3]), binary_image=True),
    )
    return named("cc3d"), seconds, labels


def opencv_facts() -> Result:
    cv2, name = opencv()
    seconds, (_, _, stats, centroids) = least_time(
        read_mask().copy,
        lambda mask: cv2.connectedComponentsWithStats(mask, connectivity=int(ARGS[3])),
    )
    return name, seconds, need("numpy").hstack([stats, centroids])[1:]


def flood_holes(cv2: Any, mask: Any) -> Any:
    # The frame joins all of the border's background, so that one flood reaches it.
    framed = cv2.copyMakeBorder(mask, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=0)
    cv2.floodFill(framed, None, (0, 0), 2)
    return cv2.compare(framed[1:-1, 1:-1], 2, cv2.CMP_NE, dst=mask)


def opencv_fill() -> Result:
    cv2, name = opencv()
    seconds, filled = least_time(read_mask().copy, lambda mask: flood_holes(cv2, mask))
    return name, seconds, filled != 0


def fill_voids() -> Result:
    fill = need("fill_voids").fill
    seconds, filled = least_time(read_mask().copy, lambda m: fill(m, in_place=True))
    return named("fill_voids"), seconds, filled


def opencv_morphology(operation: str) -> Result:
    cv2, name = opencv()
    square = need("numpy").ones((int(ARGS[3]), int(ARGS[3])), "uint8")
    seconds, mask = least_time(
        read_mask().copy,
        lambda mask: cv2.morphologyEx(mask, getattr(cv2, operation), square),
    )
    return name, seconds, mask


def opencv_dilate() -> Result:
    return opencv_morphology("MORPH_DILATE")


def opencv_close() -> Result:
    return opencv_morphology("MORPH_CLOSE")


def opencv_distance() -> Result:
    cv2, name = opencv()
    seconds, distances = least_time(
        (1 - read_mask()).copy,
        lambda paper: cv2.distanceTransform(paper, cv2.DIST_L2, cv2.DIST_MASK_PRECISE),
    )
    return name, seconds, distances


def opencv_contours() -> Result:
    cv2, name = opencv()
    seconds, (contours, _) = least_time(
        read_mask().copy,
        lambda mask: cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE),
    )
    return name, seconds, [cv2.boundingRect(contour) for contour in contours]


def skimage_skeleton() -> Result:
    skeletonize = need("skimage").morphology.skeletonize
    seconds, skeleton = least_time((read_mask() != 0).copy, skeletonize)
    return named("skimage"), seconds, skeleton


def diplib() -> Any:
    dip = need("diplib")
    dip.SetNumberOfThreads(1)
    return dip


def diplib_measure() -> Result:
    """DIPlib's time for the nearest features that it has, and scikit-image's answer."""
    dip, numpy, measure = diplib(), need("numpy"), need("skimage").measure
    labels = measure.label(read_mask()).astype("uint32")
    rows, cols = numpy.indices(labels.shape)
    image = ((31 * rows + 17 * cols) % 4096).astype("uint16")
    seconds, _ = least_time(
        lambda: (dip.Image(labels), dip.Image(image)),
        lambda both: dip.MeasurementTool.Measure(*both, DIPLIB_FEATURES),
    )
    table = [
        [one.area, *one.centroid, *one.bbox, one.axis_major_length]
        + [one.axis_minor_length, one.eccentricity**2]
        + [one.eccentricity**2 * f(2 * one.orientation) for f in (numpy.sin, numpy.cos)]
        + [one.perimeter_crofton, one.intensity_mean]
        + [one.intensity_min, one.intensity_max]
        + [one.solidity, one.feret_diameter_max]
        + [one.image_intensity.sum(), one.intensity_std]
        for one in measure.regionprops(labels, image)
    ]
    return named("diplib"), seconds, table


def diplib_split() -> Result:
    dip = diplib()

    def split(mask: Any) -> Any:
        depth = dip.EuclideanDistanceTransform(mask, border="object")
        flags = {"high first", "labels"}
        return dip.Watershed(depth, mask, connectivity=2, maxDepth=0.6, flags=flags)

    seconds, labels = least_time(lambda: dip.Image(read_mask() != 0), split)
    return named("diplib"), seconds, [len(need("numpy").unique(labels)) - 1]


def cc3d_volume() -> Result:
    label, side = need("cc3d").connected_components, int(ARGS[2])
    seconds, labels = least_time(
        read_mask().reshape(side, side, side).copy,
        lambda volume: label(volume, connectivity=int(ARGS[3]), binary_image=True),
    )
    return named("cc3d"), seconds, labels


def numpy_loadtxt() -> Result:
    load = need("numpy").loadtxt
    least = 1 if ARGS[1] == "uint8" else 0.5
    seconds, mask = least_time(
        lambda: ARGS[0], lambda path: load(path, delimiter=",", dtype=ARGS[1]) >= least
    )
    return named("numpy"), seconds, mask


def opencv_imread() -> Result:
    cv2, name = opencv()
    seconds, greys = least_time(
        lambda: ARGS[0], lambda path: cv2.imread(path, cv2.IMREAD_GRAYSCALE)
    )
    return name, seconds, greys


def opencv_resave() -> Result:
    """Compresses a PNG at zlib's usual level. Nothing is timed."""
    cv2, name = opencv()
    greys = cv2.imread(ARGS[0], cv2.IMREAD_GRAYSCALE)
    cv2.imencode(".png", greys, [cv2.IMWRITE_PNG_COMPRESSION, 6])[1].tofile(ARGS[0])
    return name, 0, []


def lifelib() -> Result:
    path, generations = ARGS
    rules = need("lifelib").load_rules("b3s23")
    # A new tree each time, or a second run would find every result remembered.
    seconds, pattern = least_time(
        lambda: rules.lifetree(memory=2000, n_layers=1).load(
            path, tempfile=ANSWER_FILE
        ),
        lambda start: start[int(generations)],
    )
    return named("lifelib"), seconds, [pattern.population]


def lifelib_headers() -> Result:
    """Makes the headers for Life, and writes their folder to ARGS[0]. Nothing is timed."""
    module = need("lifelib")
    module.load_rules("b3s23")
    Path(ARGS[0]).write_text(str(Path(module.__file__).parent))
    return named("lifelib"), 0, []


def main() -> None:
    peer, seconds, answer = globals()[TASK]()
    Path(ANSWER_FILE).write_bytes(need("numpy").asarray(answer, "float64").tobytes())
    print(json.dumps({"peer": peer, "seconds": seconds}))


if __name__ == "__main__":
    main()
