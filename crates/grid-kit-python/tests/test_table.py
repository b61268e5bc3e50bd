"""`regionprops_table`, against scikit-image's."""

import tracemalloc

import numpy as np
import pytest
import skimage.measure
from arrays import DTYPES, LAYOUTS, assert_same, label_images, noise
from grid_kit.measure import regionprops_table
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from skimage.measure._regionprops import COL_DTYPES, PROPS

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

SQUARE = {"perimeter", "perimeter_crofton"}
UNSPACED = {"moments_hu", "moments_weighted_hu"}
HULL = {"area_convex", "feret_diameter_max", "image_convex", "solidity"}
FLAT = SQUARE | UNSPACED | {"eccentricity", "orientation"}
STATISTICS = [f"intensity_{it}" for it in ("mean", "min", "max", "std", "median")]
LABELS = np.array([[1, 1, 1, 0, 0], [1, 0, 1, 0, 4], [1, 1, 1, 1, 4], [0, 1, 4, 4, 4]])

layouts = st.sampled_from(list(LAYOUTS.values()))


def compare(*args, within=1e-9, **options):
    ours = regionprops_table(*args, **options)
    theirs = skimage.measure.regionprops_table(*args, **options)
    assert list(ours) == list(theirs)
    for key, wanted in theirs.items():
        found = ours[key]
        assert (found.dtype, found.shape) == (wanted.dtype, wanted.shape), key
        if wanted.dtype == object:
            for pair in zip(found, wanted):
                assert_same(*pair)
        elif key == "orientation":
            # Rounding decides it for a round shape, and its sign for a level one.
            turn = np.exp(2j * found) - np.exp(2j * wanted)
            assert (abs(turn) * theirs["eccentricity"] < 1e-6).all()
        else:
            # Sums cancel to noise, which a root magnifies.
            noise = 1e-3 if key.startswith("moments") else 1e-5
            is_noisy = key.startswith(("moments", "axis", "ecc"))
            close = {"rtol": within, "atol": noise if is_noisy else within}
            np.testing.assert_allclose(found, wanted, **close, err_msg=key)


@settings(max_examples=120)
@given(label_images((2, 3), widest=20), st.sampled_from([(), (1,), (2,)]), st.data())
def test_every_property_is_scikit_images(labels, channels, data):
    uneven = (0.7, 2, 1.3)[: labels.ndim]
    spacing = data.draw(st.sampled_from([None, 0.5, uneven]))
    # scikit-image finds no hull for a flat object in 3-D, so those have a test of their own.
    left_out = FLAT | HULL if labels.ndim == 3 else set()
    left_out = left_out | (UNSPACED if spacing else set())
    left_out = left_out | (SQUARE if spacing == uneven else set())
    image = np.random.default_rng(0).integers(1, 9, labels.shape + channels)
    names = [name for name in COL_DTYPES if name not in left_out]
    compare(labels, data.draw(layouts)(image), names, spacing=spacing)


@settings(max_examples=150)
@given(
    st.tuples(*[st.integers(2, 14)] * 3).flatmap(noise),
    st.sampled_from([None, (0.7, 2, 1.3)]),
)
def test_hulls_in_a_volume(mask, spacing):
    voxels = np.argwhere(mask)
    assume(len(voxels) > 3 and np.linalg.matrix_rank(voxels - voxels[0]) == 3)
    compare(np.pad(mask, (1, 2)).astype(int), None, sorted(HULL), spacing=spacing)


def test_a_flat_object_in_a_volume_has_a_hull():
    flat = regionprops_table(LABELS, None, ["solidity"])["solidity"]
    for axis in range(3):
        volume = np.stack([LABELS * 0, LABELS], axis)
        assert_same(regionprops_table(volume, None, ["solidity"])["solidity"], flat)


@given(label_images((2, 3)), st.sampled_from([(), (3,)]), st.data())
@settings(max_examples=200)
def test_any_dtype_and_layout_is_read(labels, channels, data):
    whole = [it for it in DTYPES if np.dtype(it).kind in "iu"]
    labels = abs(labels).astype(data.draw(st.sampled_from(whole)))
    image = np.random.default_rng(1).integers(-9, 9, labels.shape + channels)
    image = image.astype(data.draw(st.sampled_from(DTYPES)))
    if image.dtype.char == "e":
        image /= 8  # Or NumPy's sum of squares overflows.
    # NumPy sums a narrow float in its own type, which loses digits that we keep.
    within = {"e": 0.05, "f": 1e-4}.get(image.dtype.char, 1e-9)
    arrays = [data.draw(layouts)(array) for array in (labels, image)]
    compare(*arrays, ["label", "bbox", *STATISTICS], within=within)


def test_every_half_float_is_read_exactly():
    image = np.arange(2**16, dtype="u2").view("f2").reshape(256, 256)
    labels = np.arange(2**16).reshape(256, 256) + 1
    table = regionprops_table(labels, image, ["intensity_max"])
    assert_same(table["intensity_max"], image.ravel().astype(float))


@pytest.mark.parametrize("odd", [np.nan, np.inf, -np.inf])
def test_a_value_that_is_not_finite_spreads(odd):
    image = LABELS * 1.5
    image[0, 0] = odd
    compare(LABELS, image, STATISTICS)


@pytest.mark.parametrize("offset", [10**12, 2**52, 2**64 - 2**20])
def test_an_offset_costs_the_deviation_no_digits(offset):
    steps = np.arange(20, dtype="u8").reshape(4, 5) * 2048
    table = regionprops_table(LABELS, steps + np.uint64(offset), ["intensity_std"])
    wanted = [steps[LABELS == label].std() for label in (1, 4)]
    np.testing.assert_allclose(table["intensity_std"], wanted, rtol=1e-13)


@pytest.mark.parametrize("labels", [LABELS, LABELS * 0, -LABELS])
def test_old_names_separators_and_empty_tables(labels):
    image = np.stack([LABELS, LABELS + 1], axis=-1)
    compare(labels, image, [*PROPS, "eccentricity"], separator="+", cache=False)
    compare(labels)


@pytest.mark.parametrize("labels", [LABELS, LABELS * 0])
@pytest.mark.parametrize("channels", [(), (2,)])
def test_extra_properties(labels, channels):
    def cells(mask):
        return mask.sum()

    def quartiles(mask, image, at=(25, 75)):
        return np.percentile(image[mask], at)

    def intensity_sum(mask, image):
        return image[mask]

    image = np.random.default_rng(2).random(labels.shape + channels)
    compare(labels, image, extra_properties=[cells, quartiles, intensity_sum])


def test_the_columns_that_scikit_image_lacks():
    labels = np.pad(LABELS, [(1, 1), (1, 0)])
    ours = ["intensity_sum", "touches_border", "circularity"]
    table = regionprops_table(labels, labels, [*ours, "area", "perimeter_crofton"])
    assert table["intensity_sum"].tolist() == [10, 20]
    assert table["touches_border"].tolist() == [False, True]
    wanted = 4 * np.pi * table["area"] / table["perimeter_crofton"] ** 2
    assert_same(table["circularity"], wanted)


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (0, 2, 2)])
def test_an_empty_array_gives_an_empty_table(shape):
    table = regionprops_table(np.zeros(shape, int), np.zeros(shape), STATISTICS)
    assert [len(column) for column in table.values()] == [0] * len(STATISTICS)


@pytest.mark.parametrize("order", "CF")
def test_a_contiguous_array_is_not_copied(order):
    labels = np.ones((300, 400), ">i2", order=order)
    image = np.ones((300, 400, 3), ">f4", order=order)
    tracemalloc.start()
    regionprops_table(labels, image, STATISTICS)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < labels.size // 2


@pytest.mark.parametrize(
    ("errors", "name", "arguments"),
    [
        ([TypeError], "label_image", {"label_image": LABELS > 0}),
        ([TypeError], "label_image", {"label_image": LABELS[0]}),
        ([ValueError], "intensity_image", {"intensity_image": LABELS.T}),
        ([ValueError, AttributeError], "intensity_image", {"properties": STATISTICS}),
        ([ValueError, AttributeError], "'mass'", {"properties": ["mass"]}),
        ([TypeError], "properties", {"properties": "area"}),
        ([TypeError], "extra_properties", {"extra_properties": [1]}),
        ([ValueError, AttributeError], "extra_", {"extra_properties": [lambda: 0]}),
        ([TypeError], "separator", {"separator": 1}),
        ([ValueError], "spacing", {"spacing": (1, 1, 1)}),
        ([ValueError], "spacing", {"spacing": ["a"]}),
        ([ValueError], "spacing", {"spacing": np.nan}),
        ([TypeError], "spacing", {"spacing": 1j}),
        ([NotImplementedError], "perimeter", {"properties": SQUARE, "spacing": (1, 2)}),
        ([NotImplementedError], "_hu", {"properties": ["moments_hu"], "spacing": 2}),
    ],
)
def test_a_bad_argument_is_named(errors, name, arguments):
    for error in errors:
        with pytest.raises(error, match=name):
            regionprops_table(**{"label_image": LABELS, **arguments})


@pytest.mark.parametrize("name", sorted(FLAT))
def test_a_volume_of_one_slice_lacks_what_only_an_image_has(name):
    with pytest.raises(NotImplementedError, match=name):
        regionprops_table(LABELS[None], LABELS[None], [name])
