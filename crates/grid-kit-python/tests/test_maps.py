"""The functions at the root that take a map, against SciPy's graphs and their definitions."""

import itertools
import pickle
from concurrent.futures import ThreadPoolExecutor

import grid_kit
import numpy as np
import pytest
from arrays import DTYPES, LAYOUTS, assert_same, masks, noise
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from scipy.sparse import csgraph

maps = st.tuples(st.integers(1, 7), st.integers(1, 9)).flatmap(noise)
moves = st.sampled_from([(2, False), (2, True), (1, False)])


def cells_of(array):
    return st.tuples(*[st.integers(0, side - 1) for side in array.shape])


def least_costs(costs, starts, connectivity, cut_corners):
    prices = np.zeros(costs.shape * 2)
    for here, there in itertools.product(np.ndindex(costs.shape), repeat=2):
        rows, cols = abs(here[0] - there[0]), abs(here[1] - there[1])
        corners = costs[here[0], there[1]], costs[there[0], here[1]]
        if rows + cols == 1:
            prices[here + there] = costs[there]
        elif rows == cols == 1 and connectivity == 2 and (cut_corners or all(corners)):
            prices[here + there] = costs[there] * np.sqrt(2)
    indices = [np.ravel_multi_index(start, costs.shape) for start in starts]
    graph = prices.reshape(costs.size, costs.size)
    return csgraph.dijkstra(graph, indices=indices, min_only=True).reshape(costs.shape)


@given(maps, moves, st.data())
def test_cost_field(mask, moves, data):
    tolls = mask * np.random.default_rng(mask.size).integers(1, 100, mask.shape)
    tolls = tolls.astype(data.draw(st.sampled_from(DTYPES)))
    starts = data.draw(st.lists(cells_of(mask), min_size=1, max_size=3))
    laid_out = LAYOUTS[data.draw(st.sampled_from(list(LAYOUTS)))](tolls)
    ours = grid_kit.cost_field(laid_out, starts, *moves)
    np.testing.assert_allclose(ours, least_costs(tolls.astype(float), starts, *moves))
    as_mask = np.zeros_like(mask)
    as_mask[tuple(np.transpose(starts))] = True
    assert_same(grid_kit.cost_field(tolls, as_mask, *moves), ours)


@pytest.mark.parametrize("toll", [0, -1, np.nan, np.inf])
def test_walls_of_a_cost_field(toll):
    assert grid_kit.cost_field([[1, toll, 1]], (0, 0)).tolist() == [[0, np.inf, np.inf]]


def test_a_total_past_the_largest_float_is_infinite():
    field = grid_kit.cost_field(np.full((3, 3), 1e308), (0, 0))
    assert field[0].tolist() == [0, 1e308, np.inf]


@given(maps, moves, st.booleans(), st.data())
def test_paths_are_shortest_after_an_edit(mask, moves, is_prepared, data):
    start, goal, edited = (data.draw(cells_of(mask)) for _ in range(3))
    finder = grid_kit.Pathfinder(mask, *moves)
    if is_prepared:
        finder.prepare()
    mask[edited] = not mask[edited]
    finder.set(edited, mask[edited])
    assert_same(finder.mask, mask)
    length = least_costs(mask, [start], *moves)[goal]
    for route in (
        it.path(start, goal) for it in (finder, pickle.loads(pickle.dumps(finder)))
    ):
        assert (route.length if route else np.inf) == pytest.approx(length)
        if route:
            assert route.cells[[0, -1]].tolist() == [list(start), list(goal)]
            assert mask[tuple(route.cells[1:].T)].all()
            assert np.hypot(*np.diff(route.cells, axis=0).T).sum() == pytest.approx(
                length
            )


def test_threads_share_a_pathfinder():
    finder = grid_kit.Pathfinder(np.ones((200, 200)), connectivity=1)
    with ThreadPoolExecutor(4) as pool:
        routes = pool.map(lambda col: finder.path((0, 0), (199, col)), range(200))
    assert [route.length for route in routes] == list(range(199, 399))


@given(maps)
def test_cut_cells(mask):
    labels, expected = ndimage.label(mask)[0], []
    for cell in np.argwhere(mask).tolist():
        rest = labels == labels[tuple(cell)]
        rest[tuple(cell)] = False
        sizes = np.bincount(ndimage.label(rest)[0].ravel())[1:]
        if len(sizes) > 1:
            expected.append((cell, sizes.sum() - sizes.max()))
    cells, cuts_off = grid_kit.cut_cells(mask)
    assert cells.shape == (len(expected), 2)
    assert list(zip(cells.tolist(), cuts_off)) == sorted(
        expected, key=lambda it: -it[1]
    )


@given(masks([2]))
def test_a_skeleton_keeps_objects_and_holes(mask):
    def counts(it):
        return ndimage.label(it, np.ones((3, 3)))[1], ndimage.label(~np.pad(it, 1))[1]

    skeleton = grid_kit.thin(mask)
    assert not (skeleton & ~mask).any()
    assert counts(skeleton) == counts(mask)
    assert_same(grid_kit.thin(skeleton), skeleton)


def test_sight():
    rows, cols = np.indices((9, 12))
    assert_same(
        grid_kit.field_of_view(rows >= 0, (4, 5), 3), np.hypot(rows - 4, cols - 5) <= 3
    )
    assert_same(grid_kit.field_of_view(cols != 7, (4, 5), 10**30), cols <= 7)
    assert grid_kit.field_of_view(np.eye(2), (0, 0))[1, 1]
    assert not grid_kit.field_of_view(np.eye(2), (0, 0), stop_at_corners=True)[1, 1]


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0)])
def test_empty_maps(shape):
    empty = np.zeros(shape, bool)
    assert_same(grid_kit.thin(empty), empty)
    assert_same(grid_kit.Pathfinder(empty).mask, empty)
    assert grid_kit.cut_cells(empty).cells.shape == (0, 2)
    assert grid_kit.cost_field(empty, []).shape == shape
    grid_kit.Pathfinder(empty).prepare()


MAP = np.ones((2, 3))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: grid_kit.thin(np.ones(3)), ValueError, "mask"),
        (lambda: grid_kit.cut_cells("map"), TypeError, "mask"),
        (lambda: grid_kit.field_of_view(MAP, (2, 0)), ValueError, "origin"),
        (lambda: grid_kit.field_of_view(MAP, (0, 0), -1), ValueError, "radius"),
        (lambda: grid_kit.field_of_view(MAP, (0, 0), 1.5), TypeError, "radius"),
        (lambda: grid_kit.cost_field(np.ones((2, 2, 2)), (0, 0)), ValueError, "costs"),
        (lambda: grid_kit.cost_field(MAP, [(0, 0), (0, -1)]), ValueError, "starts"),
        (lambda: grid_kit.cost_field(MAP, MAP), TypeError, "starts"),
        (lambda: grid_kit.cost_field(MAP, MAP.T > 0), ValueError, "starts"),
        (lambda: grid_kit.Pathfinder(MAP, 8), ValueError, "connectivity"),
        (lambda: grid_kit.Pathfinder(MAP).path((0, 0), (0, 3)), ValueError, "goal"),
        (lambda: grid_kit.Pathfinder(MAP).path(0, (0, 0)), TypeError, "start"),
        (lambda: grid_kit.Pathfinder(MAP).set((0.5, 0), True), TypeError, "cell"),
    ],
)
def test_bad_arguments_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
