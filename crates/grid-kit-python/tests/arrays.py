"""Masks to test with, and the forms in which an array may come."""

import numpy as np
from hypothesis import strategies as st

DTYPES = ["?", "i1", "u1", "f2", "g"]
DTYPES += [
    order + kind for order in "<>" for kind in ["i2", "u2", "i4", "u8", "f4", "f8"]
]


def _unaligned(array):
    memory = np.zeros(array.nbytes + 1, "u1")
    moved = memory[1:].view(array.dtype).reshape(array.shape)
    moved[...] = array
    return moved


def _read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def _every_other(array):
    return np.stack([array, array], axis=-1).astype(array.dtype)[..., 1]


# Each gives the same items, laid out otherwise in memory.
LAYOUTS = {
    "c": np.copy,
    "fortran": lambda array: array.copy(order="F"),
    "reversed": lambda array: np.flip(np.flip(array).copy()),
    "every other": _every_other,
    "rolled axes": lambda array: np.moveaxis(np.moveaxis(array, 0, -1).copy(), -1, 0),
    "read-only": _read_only,
    "unaligned": _unaligned,
}


@st.composite
def noise(draw, shape):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    return np.asarray(
        rng.random(shape) < draw(st.sampled_from([0.6, 0.3, 0.9, 0.02, 0.99, 0, 1]))
    )


@st.composite
def masks(draw, dimensions=(2, 3, 1)):
    """Boolean arrays, some of whose rows end at either side of a word's end."""
    ndim = draw(st.sampled_from(dimensions))
    sides = [draw(st.sampled_from([6, 3, 1, 2, 11, 24])) for _ in range(ndim - 1)]
    return draw(noise((*sides, draw(st.sampled_from([7, 1, 2, 20, 63, 64, 65, 130])))))


@st.composite
def label_images(draw, dimensions=(2, 3, 1), widest=None):
    """A few labels, which touch, come in pieces and leave gaps in the numbering."""
    mask = draw(masks(dimensions))[..., :widest]
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    labels = rng.choice([1, 2, 5, 100, -3], mask.shape)
    side = draw(st.sampled_from([4, 1, 9, 200]))
    return labels[tuple(np.indices(mask.shape) // side)] * mask


def assert_same(ours, theirs):
    np.testing.assert_array_equal(ours, theirs, strict=True)
