"""Arrays are taken as they come, with no copy and no hold on the interpreter."""

import multiprocessing
import sys
import threading
import tracemalloc

import grid_kit
import numpy as np
import pytest
from arrays import DTYPES, LAYOUTS, assert_same, masks
from grid_kit import ndimage
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage as scipy

CALLS = {
    "label": lambda module, mask: module.label(mask)[0],
    "fill": lambda module, mask: module.binary_fill_holes(mask),
    "dilate": lambda module, mask: module.binary_dilation(mask),
    "distance": lambda module, mask: module.distance_transform_edt(mask),
}
each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


@each_call
@given(masks(), st.sampled_from(DTYPES), st.sampled_from(list(LAYOUTS)))
def test_any_dtype_and_layout(call, mask, dtype, layout):
    result = call(ndimage, LAYOUTS[layout](mask.astype(dtype)))
    assert_same(result, call(scipy, mask))
    assert result.flags.c_contiguous
    assert result.flags.writeable


@pytest.mark.parametrize("dtype", DTYPES)
def test_only_zero_is_background(dtype):
    kind = np.dtype(dtype).kind
    if kind == "f":
        items = np.array(
            [0.0, -0.0, np.nan, -np.inf, np.finfo(dtype).smallest_subnormal], dtype
        )
    elif kind == "b":
        items = np.array([0, 0, 255, 2, 128], "u1").view(bool)
    else:
        top_bit = np.iinfo(dtype).min or np.iinfo(dtype).max // 2 + 1
        items = np.array([0, 0, 1, top_bit, np.iinfo(dtype).max], dtype)
    assert ndimage.label(items)[0].tolist() == [0, 0, 1, 1, 1]


@each_call
@pytest.mark.parametrize("shape", [(), (0,), (0, 5), (5, 0), (2, 0, 3)])
def test_empty_arrays_and_scalars(call, shape):
    mask = np.ones(shape, bool)
    assert_same(call(ndimage, mask), call(scipy, mask))


@each_call
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["?", ">u2", "f8"])
def test_numpy_copies_neither_the_input_nor_the_result(call, order, dtype):
    mask = np.eye(1000, dtype=dtype, order=order)
    tracemalloc.start()
    call(ndimage, mask)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < mask.size / 10


@pytest.mark.parametrize("call", [*CALLS.values(), lambda _, mask: grid_kit.thin(mask)])
def test_other_threads_run_meanwhile(call):
    mask, others = np.eye(1000, dtype=bool), []
    call(ndimage, mask)
    is_time = threading.Event()
    other = threading.Thread(target=lambda: is_time.wait() and others.append("ran"))
    # Then the other thread runs only if a call lets go of the GIL.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        is_time.set()
        has_run = any(call(ndimage, mask) is None or others for _ in range(5000))
    finally:
        sys.setswitchinterval(interval)
        other.join()
    assert has_run


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_it_works_after_a_fork():
    mask = np.random.default_rng(1).random((2048, 2048)) < 0.5
    count = ndimage.label(mask)[1]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        results = pool.map_async(ndimage.label, [mask] * 2).get(timeout=300)
    assert [result[1] for result in results] == [count] * 2
