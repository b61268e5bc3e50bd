//! Morphology, distances, outlines and skeletons, on the scans' ink.

use anyhow::Result;
use grid_kit::Connectivity::{Eight, Four};
use grid_kit::{BitGrid, Element, Grid, Metric, Outline};
use itertools::iproduct;

use crate::Options;
use crate::images::{ask, pack};
use crate::measure::Case;

type Operation = fn(&BitGrid, &Element) -> BitGrid;

/// Masks are packed once and then go through many steps, so packing is not timed here.
pub(crate) fn morphology(options: &Options) -> Result<Vec<Case>> {
    let operations: [(&str, Operation); 2] =
        [("dilate", BitGrid::dilated), ("close", BitGrid::closed)];
    let scans = options.scans()?;
    let cases =
        iproduct!(&scans, operations, [3, 15]).map(|((name, scan), (verb, operation), side)| {
            let (peer, theirs) = ask(&format!("opencv_{verb}"), scan, side)?;
            let ours = options
                .time_in_place(&pack(scan), |ink| operation(ink, &Element::square(side / 2)));
            let ours = ours.map(|(_, mask)| mask.to_grid(0.0, 1.0).into_vec());
            Case::new(&format!("{name}, {verb} {side}x{side}"), &peer, ours, theirs)
        });
    cases.collect()
}

pub(crate) fn distance(options: &Options) -> Result<Vec<Case>> {
    let case = |(name, scan): &(String, Grid<u8>)| {
        let (peer, theirs) = ask("opencv_distance", scan, 0)?;
        let ours =
            options.time_in_place(scan, |scan| pack(scan).distance_transform(Metric::Euclidean));
        // The peer works in `f32` throughout, so it is a little off.
        let is_close = |(&ours, theirs): (&f32, &f64)| (f64::from(ours) - theirs).abs() < 0.01;
        let ours = ours.map(|(_, distances)| distances.iter().zip(&theirs.answer).all(is_close));
        Case::new(name, &peer, ours, theirs.map(|_| true))
    };
    options.scans()?.iter().map(case).collect()
}

/// The peer's contours join the centres of cells, so only their number can be compared.
pub(crate) fn outlines(options: &Options) -> Result<Vec<Case>> {
    let case = |(name, scan): &(String, Grid<u8>)| {
        let (peer, theirs) = ask("opencv_contours", scan, 0)?;
        let ours = options.time_in_place(scan, |scan| pack(scan).regions(Eight).outlines());
        let rings = |outline: &Outline| 1 + outline.holes().len();
        let ours = ours.map(|(_, outlines)| outlines.iter().map(rings).sum());
        Case::new(name, &peer, ours, theirs.map(|contours| contours.len()))
    };
    options.scans()?.iter().map(case).collect()
}

/// The two algorithms leave different cells, so the regions and holes that they keep are compared.
pub(crate) fn thin(options: &Options) -> Result<Vec<Case>> {
    let topology = |mask: &BitGrid| {
        (mask.regions(Eight).count(), (!mask.padded(1, false)).regions(Four).count())
    };
    let case = |(name, scan): &(String, Grid<u8>)| {
        let (peer, theirs) = ask("skimage_skeleton", scan, 0)?;
        let skeleton =
            BitGrid::from_slice(scan.rows(), scan.cols(), &theirs.answer, |&cell| cell != 0.0)?;
        let ours = options.time_in_place(scan, |scan| pack(scan).thinned());
        Case::new(
            name,
            &peer,
            ours.map(|(_, ours)| topology(&ours)),
            theirs.map(|_| topology(&skeleton)),
        )
    };
    options.scans()?.iter().map(case).collect()
}
