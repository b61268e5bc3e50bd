//! Parting objects that touch, by a watershed on the distance transform.
//!
//! Take a cell's distance from the outside of its object as its height. A round object is then one hill, and
//! two that touch are two hills with a pass between them. Each cell climbs to its peak. Most peaks are only
//! bumps that the grid makes, so from the highest pass down, a hill whose peak is barely above the pass joins
//! its neighbour. The hills that remain are the parts.

use grid_kit::{Dsu, Metric};
use itertools::Itertools;

use crate::batches::Patch;
use crate::labelling::numbered;
use crate::objects::{ObjectRun, Objects};

/// How far a peak must rise above its pass, in cells, and as a share of its own height.
const LEAST_RISE: f32 = 0.6;
const LEAST_RISE_SHARE: f32 = 0.03;

impl Objects {
    /// Parts round objects that touch. A convex object stays whole. No two parts have their deepest cells
    /// closer than `least_distance`, in cells; 0 is a good default.
    ///
    /// The objects of a mask are numbered anew. In a label image an object's first part keeps its label, and
    /// the others get new ones.
    ///
    /// # Panics
    /// If there are several slices.
    #[must_use]
    #[doc(alias = "watershed", alias = "declump")]
    pub fn split(&self, least_distance: f64) -> Self {
        assert!(self.slices <= 1, "only the objects of a single image can be split");
        // For each part, the object that it is of. An object's parts come in raster order.
        let (mut runs, mut wholes) = (Vec::with_capacity(self.runs.len()), Vec::new());
        self.for_each_batch(1, |batch| {
            let first = wholes.len();
            if batch.is_one_object() && is_convex(batch.runs) {
                let whole = |run: &ObjectRun| ObjectRun::new(run.row as usize, run.cols(), first);
                runs.extend(batch.runs.iter().map(whole));
                wholes.push(batch.runs[0].object as usize);
                return;
            }
            let mut hills = Hills::new(batch.runs, &batch.patch());
            let parts = hills.parts(least_distance);
            for run in batch.runs {
                let mut start = run.start as usize;
                for piece in
                    hills.under(*run).chunk_by(|&a, &b| parts[a as usize] == parts[b as usize])
                {
                    let part = first + parts[piece[0] as usize];
                    wholes.resize(wholes.len().max(part + 1), run.object as usize);
                    runs.push(ObjectRun::new(run.row as usize, start..start + piece.len(), part));
                    start += piece.len();
                }
            }
        });
        let mut unused = (1..).filter(|label| self.labels.binary_search(label).is_err());
        let (mut labels, mut last) = (vec![None; wholes.len()], None);
        for (part, &whole) in wholes.iter().enumerate().sorted_by_key(|&(_, whole)| whole) {
            let is_first = last.replace(whole) != Some(whole);
            labels[part] = if is_first { Some(self.labels[whole]) } else { unused.next() };
        }
        runs.sort_unstable_by_key(|run| u64::from(run.row) << 32 | u64::from(run.start));
        let mut parted = Self { runs, labels: Vec::new(), ..*self };
        parted.relabel(&labels);
        parted
    }
}

/// Whether no other cell has its centre within the object's convex hull.
fn is_convex(runs: &[ObjectRun]) -> bool {
    let is_side_convex = |reach: fn(&ObjectRun) -> i64| {
        let mut hull: Vec<(i64, i64)> = Vec::new();
        let points = (0..).zip(runs.iter().map(reach));
        let is_within =
            |(y0, x0), (y, x): (i64, i64), (y1, x1)| (x - x0) * (y1 - y0) <= (x1 - x0) * (y - y0);
        for point in points.clone() {
            while hull.last_chunk().is_some_and(|&[from, last]| is_within(from, last, point)) {
                hull.pop();
            }
            hull.push(point);
        }
        // The cell past each end of a run must be outside the hull.
        let mut edges = hull.array_windows().peekable();
        points.into_iter().all(|(y, x)| {
            edges.next_if(|[_, to]| to.0 < y);
            edges.peek().is_none_or(|&&[from, to]| !is_within(from, (y, x + 1), to))
        })
    };
    runs.array_windows().all(|[a, b]| a.row + 1 == b.row)
        && is_side_convex(|run| run.end.into())
        && is_side_convex(|run| -i64::from(run.start))
}

/// A batch's cells, each on a hill. The tables have a frame of one cell, so every cell has eight neighbours.
struct Hills<'a> {
    runs: &'a [ObjectRun],
    /// Added to a cell's `row * stride + col` in the image, with wrapping, it gives its index.
    shift: usize,
    stride: usize,
    heights: Vec<f32>,
    /// For each cell, its hill from 1, or 0 outside the objects.
    hill_of: Vec<u32>,
    /// For each hill, the index of its peak.
    peaks: Vec<usize>,
}

impl<'a> Hills<'a> {
    fn new(runs: &'a [ObjectRun], patch: &Patch) -> Self {
        let stride = patch.mask.cols() + 2;
        let mut heights = vec![0.0; (patch.mask.rows() + 2) * stride];
        let distances = (!&patch.mask).distance_transform(Metric::Euclidean);
        for (framed, row) in heights.chunks_mut(stride).skip(1).zip(distances.iter_rows()) {
            framed[1..=row.len()].copy_from_slice(row);
        }
        let shift = (stride + 1).wrapping_sub(patch.corner.row * stride + patch.corner.col);
        let mut hills =
            Self { runs, shift, stride, hill_of: vec![0; heights.len()], heights, peaks: vec![0] };
        hills.climb();
        hills
    }

    fn indices(&self, run: ObjectRun) -> std::ops::Range<usize> {
        let start = (run.row as usize * self.stride + run.start as usize).wrapping_add(self.shift);
        start..start + run.cols().len()
    }

    fn under(&self, run: ObjectRun) -> &[u32] {
        &self.hill_of[self.indices(run)]
    }

    /// Of a cell and its neighbours, the highest, and of equals the first.
    #[inline]
    fn uphill(&self, cell: usize) -> usize {
        // Heights are not negative, so their bits are in the same order.
        let key = |index: usize, height: f32| {
            u64::from(height.to_bits()) << 32 | (!index & 0xffff_ffff) as u64
        };
        let best_of_row = |left: usize| {
            let row = &self.heights[left..left + 3];
            key(left, row[0]).max(key(left + 1, row[1])).max(key(left + 2, row[2]))
        };
        let best = best_of_row(cell - self.stride - 1)
            .max(best_of_row(cell - 1))
            .max(best_of_row(cell + self.stride - 1));
        (!best & 0xffff_ffff) as usize
    }

    fn climb(&mut self) {
        let mut trail = Vec::new();
        for &run in self.runs {
            for mut cell in self.indices(run) {
                while self.hill_of[cell] == 0 {
                    let next = self.uphill(cell);
                    if next == cell {
                        self.hill_of[cell] = u32::try_from(self.peaks.len()).unwrap_or(u32::MAX);
                        self.peaks.push(cell);
                    }
                    trail.push(std::mem::replace(&mut cell, next));
                }
                while let Some(below) = trail.pop() {
                    self.hill_of[below] = self.hill_of[cell];
                }
            }
        }
    }

    /// The heights at which hills meet, highest first, with the two hills.
    fn passes(&self) -> Vec<(f32, [u32; 2])> {
        let mut passes: Vec<(f32, [u32; 2])> = Vec::new();
        for cell in self.runs.iter().flat_map(|&run| self.indices(run)) {
            for other in
                [cell + 1, cell + self.stride - 1, cell + self.stride, cell + self.stride + 1]
            {
                let (here, there) = (self.hill_of[cell], self.hill_of[other]);
                if here != there && there != 0 {
                    let (height, pair) = (
                        self.heights[cell].min(self.heights[other]),
                        [here.min(there), here.max(there)],
                    );
                    // Only the highest matters, and a pair that has just been seen is likely to come again.
                    match passes.iter_mut().rev().take(8).find(|pass| pass.1 == pair) {
                        Some(pass) => pass.0 = pass.0.max(height),
                        None => passes.push((height, pair)),
                    }
                }
            }
        }
        passes.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        passes
    }

    /// For each hill, its part from 0.
    #[expect(clippy::cast_precision_loss, reason = "a side has at most 2^30 cells")]
    fn parts(&mut self, least_distance: f64) -> Vec<usize> {
        let mut sets = Dsu::new(self.peaks.len());
        for (height, pair) in self.passes() {
            let [a, b] = pair.map(|hill| sets.find(hill as usize));
            let [mut low, mut high] = [a, b].map(|set| self.peaks[set]);
            if self.heights[low] > self.heights[high] {
                (low, high) = (high, low);
            }
            let is_bump =
                self.heights[low] - height <= LEAST_RISE.max(LEAST_RISE_SHARE * self.heights[low]);
            let gap = |axis: fn(usize, usize) -> usize| {
                axis(low, self.stride).abs_diff(axis(high, self.stride)) as f64
            };
            if a != b
                && (is_bump
                    || gap(|cell, stride| cell / stride).hypot(gap(|cell, stride| cell % stride))
                        < least_distance)
            {
                sets.union(a, b);
                self.peaks[sets.find(a)] = high;
            }
        }
        // No hill has the number 0, so that is no part.
        sets.union(0, 1);
        numbered(&mut sets).collect()
    }
}
