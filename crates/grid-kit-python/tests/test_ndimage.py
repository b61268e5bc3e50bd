"""`grid_kit.ndimage` against SciPy itself."""

import inspect

import numpy as np
import pytest
from arrays import assert_same, masks, noise
from grid_kit import ndimage
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage as scipy

MORPHOLOGY = ["binary_dilation", "binary_erosion", "binary_opening", "binary_closing"]


@st.composite
def neighbourhoods(draw, ndim):
    some = draw(noise((3,) * ndim))
    usual = scipy.generate_binary_structure(ndim, draw(st.integers(1, ndim)))
    in_slices = usual & (np.indices(usual.shape)[0] == 1)
    return draw(st.sampled_from([None, usual, in_slices, some | np.flip(some)]))


@st.composite
def placed_structures(draw, ndim):
    """The arguments `structure`, `origin` and `axes`."""
    # With axes out of order, SciPy's dilation can move an origin off the structure, and crash.
    axes = draw(st.none() | st.sets(st.integers(0, ndim - 1), min_size=1).map(sorted))
    shape = draw(st.tuples(*[st.integers(1, 5)] * (len(axes) if axes else ndim)))
    centre = tuple(draw(st.integers(0, side - 1)) for side in shape)
    origin = [at - side // 2 for at, side in zip(centre, shape)]
    structure = draw(noise(shape))
    has_centre = structure[centre]
    return {"structure": structure, "origin": origin, "axes": axes}, has_centre


@pytest.mark.parametrize("name", ndimage.__all__)
def test_arguments_and_defaults_are_scipys(name):
    def described(module):
        parameters = inspect.signature(getattr(module, name)).parameters.values()
        return [(it.name, it.kind, it.default) for it in parameters]

    assert described(ndimage) == described(scipy)


@pytest.mark.parametrize("rank", range(5))
@pytest.mark.parametrize("connectivity", range(4))
def test_generate_binary_structure(rank, connectivity):
    assert_same(
        *(it.generate_binary_structure(rank, connectivity) for it in (ndimage, scipy))
    )


@given(masks(), st.data())
def test_label(mask, data):
    structure = data.draw(neighbourhoods(mask.ndim))
    output = data.draw(st.sampled_from([None, np.int64, "u2", float]))
    ours, theirs = (it.label(mask, structure, output) for it in (ndimage, scipy))
    assert_same(ours[0], theirs[0])
    assert ours[1] == theirs[1]


@given(masks(), st.data())
def test_fill_holes(mask, data):
    structure = data.draw(neighbourhoods(mask.ndim))
    if structure is not None:
        structure = structure.copy()
        structure[(1,) * mask.ndim] = True
    assert_same(*(it.binary_fill_holes(mask, structure) for it in (ndimage, scipy)))


@pytest.mark.parametrize("name", MORPHOLOGY)
@given(masks(), st.data())
def test_morphology(name, mask, data):
    options, has_centre = data.draw(placed_structures(mask.ndim))
    options["iterations"] = data.draw(st.integers(-1 if has_centre else 1, 4))
    options["mask"] = data.draw(st.none() | noise(mask.shape))
    options["border_value"] = data.draw(st.integers(0, 1))
    # SciPy's other method writes out of bounds if the structure is larger than the input.
    theirs = getattr(scipy, name)(mask, brute_force=True, **options)
    assert_same(getattr(ndimage, name)(mask, **options), theirs)


@pytest.mark.parametrize("name", [*MORPHOLOGY, "binary_fill_holes"])
@given(masks())
def test_morphology_by_default_and_in_place(name, mask):
    assert_same(getattr(ndimage, name)(mask), getattr(scipy, name)(mask))
    ours, theirs = mask.astype("f4"), mask.astype("f4")
    returned = getattr(ndimage, name)(ours, output=ours)
    expected = getattr(scipy, name)(theirs, output=theirs)
    assert returned is (None if expected is None else ours)
    assert_same(ours, theirs)


def test_a_flood_follows_a_long_corridor():
    corridor = np.ones((201, 200), bool)
    corridor[1::4, 1:] = corridor[3::4, :-1] = False
    start = np.zeros_like(corridor)
    start[0, 0] = True
    for iterations in (5000, -1):
        assert_same(
            *(
                it.binary_dilation(start, None, iterations, corridor)
                for it in (ndimage, scipy)
            )
        )


@given(masks(), st.data())
def test_distances_and_indices_are_equal_where_floats_are_exact(mask, data):
    gap = st.sampled_from([1, 2, 0.5])
    sampling = data.draw(st.none() | gap | st.tuples(*[gap] * mask.ndim))
    ours, theirs = (
        it.distance_transform_edt(mask, sampling, True, True) for it in (ndimage, scipy)
    )
    assert_same(ours[0], theirs[0])
    assert_same(ours[1], theirs[1])


@given(masks(), st.data())
def test_distances_are_close_with_any_sampling(mask, data):
    sampling = data.draw(st.tuples(*[st.floats(1e-3, 1e3)] * mask.ndim))
    ours, places = ndimage.distance_transform_edt(mask, sampling, return_indices=True)
    np.testing.assert_allclose(
        ours, scipy.distance_transform_edt(mask, sampling), rtol=1e-12
    )
    offsets = (places - np.indices(mask.shape)).T * sampling
    np.testing.assert_allclose(np.linalg.norm(offsets, axis=-1).T, ours, rtol=1e-12)


def test_far_voxels():
    volume = np.ones((300, 9, 20), bool)
    volume[[3, 290], [1, 8], [19, 0]] = False
    assert_same(*(it.distance_transform_edt(volume) for it in (ndimage, scipy)))


def test_results_go_to_the_callers_arrays():
    mask = np.array([[1, 1, 0, 1]])
    labels, distances, indices = (
        np.zeros((1, 4), "u1"),
        np.zeros((1, 4)),
        np.zeros((2, 1, 4), "i4"),
    )
    assert ndimage.label(mask, output=labels) == 2
    assert (
        ndimage.distance_transform_edt(mask, None, True, True, distances, indices)
        is None
    )
    assert labels.tolist() == [[1, 1, 0, 2]]
    assert distances.tolist() == [[2, 1, 0, 1]]
    assert indices.tolist() == [[[0] * 4], [[2] * 4]]


IMAGE = np.eye(3)


@pytest.mark.parametrize(
    ("name", "options", "error", "words"),
    [
        ("label", {"input": IMAGE * 1j}, TypeError, "input"),
        ("label", {"input": [["a"]]}, TypeError, "input"),
        ("label", {"input": None}, TypeError, "input"),
        ("label", {"input": [[1], [1, 0]]}, ValueError, "input"),
        ("label", {"input": np.ones((2,) * 4)}, NotImplementedError, "input"),
        (
            "label",
            {"input": np.broadcast_to(1, (2**15, 2**15 + 1))},
            ValueError,
            "input .* limit",
        ),
        ("label", {"structure": np.ones(3)}, ValueError, "structure"),
        ("label", {"structure": np.ones((5, 5))}, ValueError, "structure"),
        ("label", {"structure": np.tri(3)}, ValueError, "structure.*symmetric"),
        ("label", {"output": bool}, RuntimeError, "output.*3 labels"),
        ("label", {"output": "nothing"}, TypeError, "output"),
        ("label", {"output": np.ones(3)}, ValueError, "output"),
        ("binary_dilation", {"structure": np.ones((0, 3))}, ValueError, "structure"),
        (
            "binary_dilation",
            {"structure": [[1, 0, 1]], "iterations": 0},
            ValueError,
            "iterations",
        ),
        ("binary_dilation", {"iterations": 1.0}, TypeError, "iterations"),
        ("binary_erosion", {"mask": np.ones((3, 4))}, RuntimeError, "mask"),
        ("binary_erosion", {"origin": 2}, ValueError, "origin"),
        ("binary_erosion", {"origin": (0, 0, 0)}, ValueError, "origin"),
        ("binary_opening", {"border_value": "1"}, TypeError, "border_value"),
        ("binary_opening", {"axes": (0, -2)}, ValueError, "axes"),
        ("binary_closing", {"axes": 2}, ValueError, "axes"),
        (
            "binary_closing",
            {"output": np.broadcast_to(1, (3, 3))},
            ValueError,
            "output",
        ),
        ("binary_fill_holes", {"output": [1]}, TypeError, "output"),
        ("distance_transform_edt", {"sampling": 0}, ValueError, "sampling"),
        ("distance_transform_edt", {"sampling": (1, np.nan)}, ValueError, "sampling"),
        ("distance_transform_edt", {"sampling": (1, None)}, TypeError, "sampling"),
        (
            "distance_transform_edt",
            {"return_distances": False},
            ValueError,
            "return_distances",
        ),
        (
            "distance_transform_edt",
            {"distances": IMAGE.astype("f4")},
            ValueError,
            "distances",
        ),
        (
            "distance_transform_edt",
            {"indices": np.ones((2, 3, 3), "i4")},
            ValueError,
            "return_indices",
        ),
    ],
)
def test_bad_arguments_are_named(name, options, error, words):
    with pytest.raises(error, match=words):
        getattr(ndimage, name)(**{"input": IMAGE, **options})


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(
    "shape",
    [(40, 1), (9, 70, 1), (9, 1, 70), (40, 1, 1), (130, 3, 3), (64, 70, 5), (9, 2, 2)],
)
def test_a_short_axis(shape, order):
    rng = np.random.default_rng(len(shape))
    mask, within = (np.asarray(rng.random(shape) < 0.6, order=order) for _ in range(2))
    lopsided = rng.random((3,) * len(shape)) < 0.3
    lopsided[(1,) * len(shape)] = True
    for call in [
        lambda it: it.label(mask, lopsided | np.flip(lopsided))[0],
        lambda it: it.binary_dilation(mask, lopsided, mask=within),
        lambda it: it.binary_erosion(mask, lopsided, border_value=1),
        lambda it: it.binary_closing(mask, within[:2, :4], brute_force=True),
        lambda it: it.binary_fill_holes(mask, lopsided),
        lambda it: it.binary_fill_holes(mask),
        lambda it: it.distance_transform_edt(mask, (0.5, 2, 4)[: len(shape)]),
    ]:
        assert_same(call(ndimage), call(scipy))


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("name", [*MORPHOLOGY, "binary_fill_holes"])
def test_slices_along_the_last_axis(name, order):
    mask = np.asarray(np.random.default_rng(1).random((70, 9, 66)) < 0.7, order=order)
    assert_same(*(getattr(it, name)(mask, axes=(0, 1)) for it in (ndimage, scipy)))
