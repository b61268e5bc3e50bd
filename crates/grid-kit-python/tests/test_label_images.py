"""`measure.label`, `find_objects` and `split`."""

import numpy as np
import pytest
import scipy.ndimage
import skimage.measure
from arrays import DTYPES, LAYOUTS, assert_same, label_images, masks
from grid_kit import measure, ndimage, split
from hypothesis import given
from hypothesis import strategies as st

dtypes, layouts = st.sampled_from(DTYPES), st.sampled_from(list(LAYOUTS.values()))


@given(
    label_images() | masks().map(lambda mask: mask * 100),
    dtypes,
    layouts,
    st.sampled_from([None, 0, 1, 100, -1, 2.5]),
    st.data(),
)
def test_label_is_scikit_images(image, dtype, layout, background, data):
    image = layout(image.astype(dtype))
    connectivity = data.draw(st.none() | st.integers(1, image.ndim))
    labels, count = measure.label(image, background, True, connectivity)
    wanted, wanted_count = skimage.measure.label(image, background, True, connectivity)
    assert_same(labels, wanted)
    assert count == wanted_count


def test_floats_are_cut_to_integers():
    image = np.array([0.5, 1.2, 1.7, -0.5, np.nan, np.inf, -1.5])
    assert measure.label(image).tolist() == [0, 1, 1, 0, 2, 2, 3]
    assert not measure.label(np.array([0, 0.5, 0.5])).any()


def test_a_second_value_is_seen_however_late_it_comes():
    image = np.full((50, 50), 255, "u1")
    image[-1, -1] = 1
    assert measure.label(image, return_num=True)[1] == 2


@given(label_images(), dtypes, layouts, st.sampled_from([0, -1, 2, 200]))
def test_find_objects_is_scipys(image, dtype, layout, most):
    image = layout(
        np.where(np.dtype(dtype).kind == "u", abs(image), image).astype(dtype)
    )
    wanted = scipy.ndimage.find_objects(image.astype(int), most)
    assert ndimage.find_objects(image, most) == wanted


def test_a_scalar_has_a_box_with_no_sides():
    assert ndimage.find_objects(2) == [None, ()]


@pytest.mark.parametrize(
    "shape", [(0,), (0, 3), (3, 0), (0, 2, 3), (2, 0, 3), (2, 3, 0)]
)
@pytest.mark.parametrize("dtype", ["?", "u1", "f4"])
def test_an_empty_array_has_no_objects(shape, dtype):
    image = np.zeros(shape, dtype)
    assert_same(measure.label(image), skimage.measure.label(image))
    assert ndimage.find_objects(image) == []
    if len(shape) == 2 and dtype != "f4":
        assert split(image).shape == shape


def two_disks():
    rows, cols = np.indices((21, 35))
    return np.minimum(*(np.hypot(rows - 10, cols - at) for at in (10, 24))) <= 8


@pytest.mark.parametrize("layout", LAYOUTS.values())
def test_the_dtype_says_whether_split_has_a_mask_or_labels(layout):
    disks = two_disks()
    parts = split(layout(disks))
    assert (parts.dtype, parts[10, 10], parts[10, 24]) == (np.int32, 1, 2)
    assert_same(parts > 0, disks)
    assert_same(split(layout(disks * np.uint8(255))), np.int32([0, 255, 1])[parts])
    assert_same(split(layout(disks * -(2**40))), np.int64([0, -(2**40), 1])[parts])
    assert_same(split(layout(disks), min_distance=15), disks.astype(np.int32))


@pytest.mark.parametrize(
    ("error", "name", "call"),
    [
        (ValueError, "connectivity", lambda: measure.label([[1]], connectivity=3)),
        (TypeError, "connectivity", lambda: measure.label([[1]], connectivity="1")),
        (TypeError, "background", lambda: measure.label([1], background="0")),
        (ValueError, "background", lambda: measure.label([1], background=np.nan)),
        (OverflowError, "background", lambda: measure.label([1], background=2**70)),
        (TypeError, "label_image", lambda: measure.label([1j])),
        (ValueError, "label_image", lambda: measure.label(1)),
        (NotImplementedError, "label_image", lambda: measure.label([[[[1]]]])),
        (NotImplementedError, "input", lambda: ndimage.find_objects([[[[1]]]])),
        (ValueError, "input", lambda: ndimage.find_objects([2**62])),
        (ValueError, "input", lambda: ndimage.find_objects(np.uint64([2**63]))),
        (ValueError, "max_label", lambda: ndimage.find_objects([1], 2**62)),
        (TypeError, "max_label", lambda: ndimage.find_objects([1], 2.0)),
        (TypeError, "image", lambda: split([[1.0]])),
        (ValueError, "image", lambda: split([[[True]]])),
        (ValueError, "min_distance", lambda: split([[True]], np.nan)),
    ],
)
def test_a_bad_argument_is_named(error, name, call):
    with pytest.raises(error, match=name):
        call()
