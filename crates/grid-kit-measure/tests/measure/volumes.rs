//! `BitVolume` against definitions that look at every pair of voxels.

use std::collections::BTreeSet;

use grid_kit::BitGrid;
use grid_kit_measure::{Adjacency, BitVolume, Error, Morphology, Operation, Spacing};
use itertools::{Itertools, iproduct};

type Voxel = [isize; 3];
type Voxels = BTreeSet<Voxel>;

const SIDES: [Voxel; 7] =
    [[1, 1, 9], [1, 6, 7], [5, 4, 6], [3, 3, 65], [2, 1, 130], [70, 2, 1], [1, 24, 64]];

fn all([depth, rows, cols]: Voxel) -> impl Iterator<Item = Voxel> {
    iproduct!(0..depth, 0..rows, 0..cols).map(Voxel::from)
}

fn some(rng: &mut fastrand::Rng, sides: Voxel) -> Voxels {
    let density = rng.choice([0.003, 0.1, 0.5, 0.9]).unwrap();
    all(sides).filter(|_| rng.f64() < density).collect()
}

fn volume(sides: Voxel, voxels: &Voxels) -> BitVolume {
    let [depth, rows, cols] = sides.map(isize::unsigned_abs);
    let mut slices = vec![BitGrid::new(rows, cols); depth];
    for [slice, row, col] in voxels.iter().map(|voxel| voxel.map(isize::unsigned_abs)) {
        slices[slice].set((row, col), true);
    }
    BitVolume::new(slices).unwrap()
}

fn moved(voxel: Voxel, by: Voxel, sign: isize) -> Voxel {
    [0, 1, 2].map(|axis| voxel[axis] + sign * by[axis])
}

fn is_in(sides: Voxel, voxel: Voxel) -> bool {
    (0..3).all(|axis| (0..sides[axis]).contains(&voxel[axis]))
}

/// The voxels of `open` that `steps` lead to from `stack`.
fn reached(mut stack: Vec<Voxel>, open: &Voxels, steps: &[Voxel]) -> Voxels {
    let mut seen = Voxels::new();
    while let Some(voxel) = stack.pop() {
        if open.contains(&voxel) && seen.insert(voxel) {
            stack.extend(steps.iter().map(|&step| moved(voxel, step, 1)));
        }
    }
    seen
}

#[test]
fn distances_and_nearest_voxels_are_those_of_every_pair() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (sides, gaps) in
        iproduct!(SIDES.into_iter().chain([[150, 1, 17]]), [[1.0; 3], [2.0, 0.5, 1.5]])
    {
        let on: Voxels =
            rng.choose_multiple(all(sides), rng.clone().usize(..9)).into_iter().collect();
        let spacing = Spacing::new(gaps[1], gaps[2]).unwrap().with_slice(gaps[0]).unwrap();
        let mask = volume(sides, &on);
        let (distances, places) = (mask.distance_transform(spacing), mask.nearest_ones(spacing));
        for (index, voxel) in all(sides).enumerate() {
            let square = |other: Voxel| -> f64 {
                let gap = |axis: usize| super::real(voxel[axis].abs_diff(other[axis])) * gaps[axis];
                (0..3).map(|axis| gap(axis).powi(2)).sum()
            };
            let key = |&[slice, row, col]: &Voxel| (square([slice, row, col]).to_bits(), col, row);
            let nearest = on.iter().copied().min_by_key(key);
            let expected = nearest.map_or(f64::INFINITY, square).sqrt();
            assert_eq!(
                distances.as_slice()[index].to_bits(),
                expected.to_bits(),
                "{voxel:?} of {on:?}"
            );
            let place = |places: &Vec<u32>| {
                let mut axes = places[index..].iter().step_by(distances.shape().area()).rev();
                let [col, row, slice] =
                    [(); 3].map(|()| axes.next().map_or(0, |&at| at.try_into().unwrap()));
                [slice, row, col]
            };
            assert_eq!(places.as_ref().map(place), nearest, "{voxel:?} of {on:?}");
        }
    }
}

#[test]
fn labels_and_holes_follow_any_symmetric_structure() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (sides, kind) in iproduct!(SIDES, 0..7) {
        let around = all([3; 3]).map(|voxel| moved(voxel, [1; 3], -1));
        let axes = |step: &Voxel| step.iter().filter(|&&along| along != 0).count();
        let steps = around.filter(|step| match kind {
            0..3 => axes(step) <= kind + 1,
            3..5 => step[0] == 0 && axes(step) <= kind - 2,
            _ => axes(step) == 0 || rng.u8(..4) == 0,
        });
        let steps = steps.flat_map(|step| [step, step.map(|along| -along)]).collect_vec();
        let structure = volume([3; 3], &steps.iter().map(|&step| moved(step, [1; 3], 1)).collect());
        let on = some(&mut rng, sides);
        let mask = volume(sides, &on);

        let (labels, count) = mask.labels(&structure).unwrap();
        let (mut left, mut objects) = (on.clone(), Vec::new());
        while let Some(&first) = left.first() {
            let object = reached(vec![first], &on, &steps);
            left.retain(|voxel| !object.contains(voxel));
            objects.push(object);
        }
        let label =
            |voxel| objects.iter().position(|it| it.contains(&voxel)).map_or(0, |at| at + 1);
        assert!(
            labels.iter().map(|&label| label as usize).eq(all(sides).map(label)),
            "{structure:?}"
        );
        assert_eq!(count, objects.len());

        let is_at_face =
            |&voxel: &Voxel| steps.iter().any(|&by| !is_in(sides, moved(voxel, by, 1)));
        let clear = all(sides).filter(|voxel| !on.contains(voxel)).collect();
        let outside = reached(all(sides).filter(is_at_face).collect(), &clear, &steps);
        if kind < 3 && sides[0] > 1 {
            let adjacency = [Adjacency::Faces, Adjacency::Edges, Adjacency::Corners][kind];
            assert_eq!(mask.holes(adjacency), volume(sides, &(&clear - &outside)));
        }
        assert_eq!(mask.filled(&structure), Ok(!volume(sides, &outside)), "{structure:?}");
    }
}

#[test]
fn morphology_is_its_definition_repeated() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (sides, is_dilation, iterations) in iproduct!(SIDES, [true, false], [1, 4]) {
        let extent = [sides[0].min(rng.isize(1..4)), rng.isize(1..4), rng.isize(1..6)];
        let centre = extent.map(|side| side / 2);
        let mut covered = some(&mut rng, extent);
        covered.extend(rng.bool().then_some(centre));
        let (mut on, room, outside) = (some(&mut rng, sides), some(&mut rng, sides), rng.bool());
        let (structure, within) =
            (volume(extent, &covered), rng.bool().then(|| volume(sides, &room)));
        let how = Morphology {
            structure: &structure,
            iterations: Some(iterations),
            within: within.as_ref(),
            outside,
        };
        let operation = if is_dilation { Operation::Dilate } else { Operation::Erode };
        let ours = how.apply(operation, volume(sides, &on));
        for _ in 0..iterations {
            let is_on = |voxel| if is_in(sides, voxel) { on.contains(&voxel) } else { outside };
            let next = all(sides).filter(|&voxel| {
                let mut steps = covered.iter().map(|&at| moved(at, centre, -1));
                match (within.is_some() && !room.contains(&voxel), is_dilation) {
                    (true, _) => is_on(voxel),
                    (_, true) => steps.any(|step| is_on(moved(voxel, step, -1))),
                    (_, false) => steps.all(|step| is_on(moved(voxel, step, 1))),
                }
            });
            on = next.collect();
        }
        assert_eq!(ours, Ok(volume(sides, &on)), "{operation:?} by {how:?}");
    }
}

#[test]
fn transposing_reverses_the_axes() {
    for sides in SIDES {
        let on = some(&mut fastrand::Rng::with_seed(4), sides);
        let reversed = |[a, b, c]: Voxel| [c, b, a];
        let expected = volume(reversed(sides), &on.iter().copied().map(reversed).collect());
        assert_eq!(volume(sides, &on).transposed(), expected);
    }
}

#[test]
fn what_has_no_answer_is_refused() {
    let row = |text: &str| BitVolume::from(text.parse::<BitGrid>().unwrap());
    assert_eq!(row("#..").labels(&row("##.")), Err(Error::Structure));
    let blink =
        Morphology { structure: &row("#.#"), iterations: None, within: None, outside: false };
    assert_eq!(blink.apply(Operation::Dilate, row("#....")), Err(Error::NeverSettles));
    let uneven = BitVolume::new(vec![BitGrid::new(1, 2), BitGrid::new(2, 1)]);
    assert!(matches!(uneven, Err(Error::WrongShape { .. })));
}
