//! The nearest set voxel to each voxel, found along one axis after another.

use std::iter::zip;

use grid_kit::{BitGrid, Parabolas, dispatch, prefer_huge_pages};
use itertools::izip;

use super::BitVolume;
use crate::spacing::Spacing;

/// In place of an index, where a line has no set voxel. It is further from any voxel than another can be.
const FAR: u32 = 1 << 31;

impl BitVolume {
    /// For each voxel in raster order, the slice of the nearest set voxel; then every row; then every column. A single
    /// slice has only the rows and the columns. Of several voxels that are as near it is the first by column, then by
    /// row, then by slice, as in SciPy. `None` if none is set. O(voxels).
    #[must_use]
    #[doc(alias = "feature transform", alias = "return_indices")]
    pub fn nearest_ones(&self, spacing: Spacing) -> Option<Vec<u32>> {
        self.ones().next()?;
        let [depth, rows, cols] = self.sides();
        let (len, axes) = (depth * rows * cols, if depth == 1 { 2 } else { 3 });
        let mut places = vec![0; axes * len];
        prefer_huge_pages(&mut places);
        let (first, rest) = places.split_at_mut(len);
        let (second, third) = rest.split_at_mut(len);
        let is_set = BitGrid::to_flags(self.slices());
        let mut lines = Lines { cols, spacing, parabolas: Parabolas::default(), old: Vec::new() };
        dispatch(
            #[inline(always)]
            |_| {
                if depth == 1 {
                    along_first_axis(&is_set, cols, first);
                    return lines.along_rows(None, first, second);
                }
                let area = rows * cols;
                along_first_axis(&is_set, area, first);
                for (slice, to_slices, to_rows, to_cols) in izip!(
                    0..,
                    first.chunks_mut(area),
                    second.chunks_mut(area),
                    third.chunks_mut(area)
                ) {
                    lines.along_columns(slice, to_slices, to_rows);
                    lines.along_rows(Some((slice, to_slices)), to_rows, to_cols);
                }
            },
        );
        Some(places)
    }
}

/// The later passes over one slice. In each, a voxel takes the best of what the others on its line have found so far.
struct Lines {
    cols: usize,
    spacing: Spacing,
    parabolas: Parabolas,
    /// A line as it was before the pass.
    old: Vec<u32>,
}

impl Lines {
    #[inline(always)]
    fn along_columns(&mut self, slice: u32, to_slices: &mut [u32], to_rows: &mut [u32]) {
        let aspect = self.spacing.slice().unwrap_or(1.0) / self.spacing.row();
        for col in 0..self.cols {
            self.old.clear();
            self.old.extend(to_slices[col..].iter().step_by(self.cols));
            let floors = self.old.iter().map(move |&to| squared_gap(slice, to, aspect));
            for (index, &row) in zip((col..).step_by(self.cols), self.parabolas.lowest(floors)) {
                (to_slices[index], to_rows[index]) = (self.old[row as usize], row);
            }
        }
    }

    #[inline(always)]
    fn along_rows(
        &mut self,
        mut slices: Option<(u32, &mut [u32])>,
        to_rows: &mut [u32],
        to_cols: &mut [u32],
    ) {
        let Self { cols, spacing, parabolas, old } = self;
        let [deep, tall] =
            [spacing.slice().unwrap_or(1.0), spacing.row()].map(|gap| gap / spacing.col());
        for (row, to_rows, to_cols) in
            izip!(0.., to_rows.chunks_mut(*cols), to_cols.chunks_mut(*cols))
        {
            let floors = to_rows.iter().map(move |&to| squared_gap(row, to, tall));
            if let Some((slice, to_slices)) = &mut slices {
                let (slice, to_slices) = (*slice, &mut to_slices[row as usize * *cols..][..*cols]);
                let floors = zip(floors, &*to_slices)
                    .map(move |(floor, &to)| floor + squared_gap(slice, to, deep));
                to_cols.copy_from_slice(parabolas.lowest(floors));
                take_from(to_cols, to_slices, old);
            } else {
                to_cols.copy_from_slice(parabolas.lowest(floors));
            }
            take_from(to_cols, to_rows, old);
        }
    }
}

/// The square of the distance between two indices, whose steps are `aspect` long.
#[inline(always)]
fn squared_gap(from: u32, to: u32, aspect: f64) -> f64 {
    let length = f64::from(from.abs_diff(to)) * aspect;
    if to < FAR { length * length } else { f64::INFINITY }
}

/// For layers of `size` voxels, the nearest layer in which the same voxel is set, and of two the earlier.
#[inline(always)]
fn along_first_axis(is_set: &[bool], size: usize, nearest: &mut [u32]) {
    let mut latest = vec![FAR; size];
    for (layer, (is_set, nearest)) in
        zip(0..u32::MAX, zip(is_set.chunks(size), nearest.chunks_mut(size)))
    {
        for (latest, (&is_set, nearest)) in zip(&mut latest, zip(is_set, nearest)) {
            *latest = if is_set { layer } else { *latest };
            *nearest = *latest;
        }
    }
    latest.fill(FAR);
    for (layer, nearest) in zip(0..u32::MAX, nearest.chunks_mut(size)).rev() {
        for (later, earlier) in zip(&mut latest, nearest) {
            *later = if *earlier == layer { layer } else { *later };
            *earlier =
                if later.abs_diff(layer) < earlier.abs_diff(layer) { *later } else { *earlier };
        }
    }
}

/// Gives each place of `line` the value at the place that `sources` names.
#[inline(always)]
fn take_from(sources: &[u32], line: &mut [u32], old: &mut Vec<u32>) {
    old.clear();
    old.extend_from_slice(line);
    zip(line, sources).for_each(|(value, &source)| *value = old[source as usize]);
}
