//! Tables of objects, the watershed, and labelling a volume.

use anyhow::Result;
use grid_kit::Connectivity::Eight;
use grid_kit::{BitGrid, Grid};
use grid_kit_benches::{blobs, disks};
use grid_kit_measure::{Adjacency, Object, Objects, Spacing};
use itertools::Itertools;

use crate::Options;
use crate::images::{ask, pack};
use crate::measure::Case;

/// The peer defines some figures otherwise, so it gives the time, and scikit-image the answer.
pub(crate) fn measure(options: &Options) -> Result<Vec<Case>> {
    let mask = disks(options.size(2048));
    let (peer, theirs) = ask("diplib_measure", &mask, 0)?;
    let labels = pack(&mask).regions(Eight).labels();
    let image = Grid::from_fn(mask.rows(), mask.cols(), |pos| {
        u16::try_from((31 * pos.row + 17 * pos.col) % 4096).unwrap_or(0)
    });
    let ours = options.time(|| {
        Objects::of_labels::<u32>([&labels])?.measure_with::<u16>(Spacing::default(), [&image])
    });
    let ours = ours.map(|table| {
        let figures = table.unwrap_or_default().iter().filter_map(figures).flatten().collect_vec();
        let is_close =
            |(ours, theirs): (&f64, &f64)| (ours - theirs).abs() <= 1e-6 * theirs.abs().max(1.0);
        figures.len() == theirs.answer.len() && figures.iter().zip(&theirs.answer).all(is_close)
    });
    Ok(vec![Case::new("2048², 5000 disks", &peer, ours, theirs.map(|_| true))?])
}

/// In the order of `peer.py`. An orientation is compared as a vector whose length vanishes for a circle, which has none.
#[expect(clippy::cast_precision_loss, reason = "they are at most 2048")]
fn figures(object: &Object) -> Option<[f64; 20]> {
    let (planar, intensity, [_, rows, cols]) = (object.planar?, object.intensity?, &object.bounds);
    let (squared, (sine, cosine)) =
        (planar.eccentricity.powi(2), (2.0 * planar.orientation).sin_cos());
    Some([
        object.area,
        object.centroid[1],
        object.centroid[2],
        rows.start as f64,
        cols.start as f64,
        rows.end as f64,
        cols.end as f64,
        object.major_axis,
        object.minor_axis,
        squared,
        squared * sine,
        squared * cosine,
        planar.perimeter,
        intensity.mean,
        intensity.min,
        intensity.max,
        planar.solidity,
        planar.feret_max,
        intensity.sum,
        intensity.std,
    ])
}

/// The two draw their cuts differently, so the numbers of parts must agree to 5%, and ours must be connected
/// and cover the mask.
pub(crate) fn split(options: &Options) -> Result<Vec<Case>> {
    let mask = disks(options.size(2048));
    let (peer, theirs) = ask("diplib_split", &mask, 0)?;
    let ours = options.time(|| {
        Objects::of_mask([pack(&mask)], Adjacency::Corners).ok()?.split(0.0).to_labels::<u32>()
    });
    let ours = ours.map(|labels| {
        labels.is_some_and(|labels| {
            let count = labels.iter().copied().max().unwrap_or(0);
            labels.mask(|&label| label > 0) == pack(&mask)
                && labels.regions_except(&0, Eight).count() == count as usize
                && (f64::from(count) / theirs.answer[0] - 1.0).abs() <= 0.05
        })
    });
    Ok(vec![Case::new("2048², 5000 disks", &peer, ours, theirs.map(|_| true))?])
}

/// Like the peer, we return the narrowest labels that will do.
pub(crate) fn labels_3d(options: &Options) -> Result<Vec<Case>> {
    let side = options.size(256);
    let voxels = blobs(side);
    let (peer, theirs) = ask("cc3d_volume", &voxels, 26)?;
    let ours = options.time(|| {
        let slices = voxels
            .as_slice()
            .chunks(side * side)
            .flat_map(|slice| BitGrid::from_bytes(side, side, slice));
        Objects::of_mask(slices, Adjacency::Corners).ok()?.to_labels::<u16>()
    });
    let ours = ours
        .map(|labels| labels.iter().flat_map(Grid::iter).map(|&label| f64::from(label)).collect());
    Ok(vec![Case::new("256³, a fifth on", &peer, ours, theirs)?])
}
