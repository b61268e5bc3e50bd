//! Morphology, distances, outlines and skeletons, on the scans' ink.

use anyhow::{Result, bail, ensure};
use grid_kit::Connectivity::Eight;
use grid_kit::{BitGrid, Element, Grid, Metric, Outline, Pos};
use grid_kit_benches::skeleton_fault;
use itertools::{Itertools, iproduct};

use crate::Options;
use crate::images::{ask, pack};
use crate::measure::{Case, Timed};

type Operation = fn(&BitGrid, &Element) -> BitGrid;

/// Masks are packed once and then go through many steps, so packing is not timed here.
pub(crate) fn morphology(options: &Options) -> Result<Vec<Case>> {
    by_squares(options, |name, scan, verb, side, ours| {
        let (peer, theirs) = ask(&format!("opencv_{verb}"), scan, side)?;
        Case::new(name, &peer, ours.map(|mask| mask.to_grid(0.0, 1.0).into_vec()), theirs)
    })
}

/// Dilates and closes each scan by two squares. `compare` gets the case's name, the scan, the verb, the
/// square's side and our result.
pub(crate) fn by_squares(
    options: &Options,
    compare: impl Fn(&str, &Grid<u8>, &str, usize, Timed<BitGrid>) -> Result<Case>,
) -> Result<Vec<Case>> {
    let operations: [(&str, Operation); 2] =
        [("dilate", BitGrid::dilated), ("close", BitGrid::closed)];
    let scans = options.scans()?;
    let cases =
        iproduct!(&scans, operations, [3, 15]).map(|((name, scan), (verb, operation), side)| {
            let ink = pack(scan);
            let ours = options.time(|| operation(&ink, &Element::square(side / 2)));
            let name = format!("{name}, {verb} {side}x{side}");
            compare(&name, scan, verb, side, ours)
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
        let ours = ours.map(|(_, distances)| {
            distances.as_slice().len() == theirs.answer.len()
                && distances.iter().zip(&theirs.answer).all(is_close)
        });
        Case::new(name, &peer, ours, theirs.map(|_| true))
    };
    options.scans()?.iter().map(case).collect()
}

/// The peer's contours join the centres of cells, so the box round each is compared. Ours must also enclose
/// exactly the ink's area.
pub(crate) fn outlines(options: &Options) -> Result<Vec<Case>> {
    let case = |(name, scan): &(String, Grid<u8>)| {
        let (peer, theirs) = ask("opencv_contours", scan, 0)?;
        let ours = options.time_in_place(scan, |scan| pack(scan).regions(Eight).outlines());
        let ours = ours.map(|(_, outlines)| {
            let polygons = || outlines.iter().flat_map(polygons);
            let boxes = polygons().map(|(points, margin)| bounds(points, margin));
            let area: isize = polygons().map(|(points, _)| signed_area(points)).sum();
            (boxes.sorted().collect_vec(), area.cast_unsigned())
        });
        let theirs = theirs.map(|numbers| {
            #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "places")]
            let boxes = numbers.as_chunks().0.iter().map(|bounds| bounds.map(|n| n as usize));
            (boxes.sorted().collect_vec(), pack(scan).count_ones())
        });
        Case::new(name, &peer, ours, theirs)
    };
    options.scans()?.iter().map(case).collect()
}

/// Each polygon, with how far outside it the peer's contour runs. That of a hole is on the ink around it.
fn polygons(outline: &Outline) -> impl Iterator<Item = (&[Pos], usize)> {
    let holes = outline.holes().iter().map(|hole| (hole.as_slice(), 1));
    outline.boundaries().map(|boundary| (boundary, 0)).chain(holes)
}

/// Left, top, width and height.
fn bounds(points: &[Pos], margin: usize) -> [usize; 4] {
    let span = |along: fn(&Pos) -> usize| {
        let (least, most) = points.iter().map(along).minmax().into_option().unwrap_or_default();
        (least - margin, most - least + 2 * margin)
    };
    let ((left, width), (top, height)) = (span(|pos| pos.col), span(|pos| pos.row));
    [left, top, width, height]
}

/// Positive if the polygon runs clockwise.
fn signed_area(points: &[Pos]) -> isize {
    let sides = points.iter().circular_tuple_windows();
    sides.map(|(&from, &to)| from.col.cast_signed() * (to - from).rows).sum()
}

/// The two algorithms leave different cells. Ours must be a skeleton, and about as long as the peer's, since
/// wearing every line down to a dot would keep the regions and holes too.
pub(crate) fn thin(options: &Options) -> Result<Vec<Case>> {
    let case = |(name, scan): &(String, Grid<u8>)| {
        let (peer, theirs) = ask("skimage_skeleton", scan, 0)?;
        let ours = options.time_in_place(scan, |scan| pack(scan).thinned());
        if let Some(fault) = skeleton_fault(&pack(scan), &ours.answer.1) {
            bail!("on {name}, our skeleton is wrong: {fault}");
        }
        let cells = ours.answer.1.count_ones();
        let their_cells = theirs.answer.iter().filter(|&&cell| cell != 0.0).count();
        ensure!(
            cells.abs_diff(their_cells) <= their_cells / 5,
            "on {name}, our skeleton has {cells} cells, and that of {peer} has {their_cells}"
        );
        Case::new(name, &peer, ours.map(drop), theirs.map(drop))
    };
    options.scans()?.iter().map(case).collect()
}
