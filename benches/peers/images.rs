//! Labelling, region facts and hole filling. The peers take bytes, so packing counts in our time.
//!
//! As in `peer.py`, each call gets a copy of the image that has just been made.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;

use anyhow::Result;
use grid_kit::Connectivity::{self, Eight, Four};
use grid_kit::{BitGrid, Grid, Region};
use image::{GrayImage, Luma};
use imageproc::region_labelling;
use itertools::Itertools;
use tempfile::NamedTempFile;

use crate::measure::{Case, Timed};
use crate::{Options, python};

pub(crate) fn labels_scans(options: &Options) -> Result<Vec<Case>> {
    options
        .scans()?
        .iter()
        .map(|(name, scan)| labels(options, name, scan, Eight, "opencv_labels"))
        .collect()
}

pub(crate) fn labels_noise(options: &Options) -> Result<Vec<Case>> {
    let case = |(name, noise): &(String, Grid<u8>)| {
        let against = |task| labels(options, name, noise, Four, task);
        Ok(against("opencv_labels")?.harder(against("cc3d_labels")?))
    };
    options.blocks(0.5).iter().map(case).collect()
}

pub(crate) fn labels_imageproc(options: &Options) -> Result<Vec<Case>> {
    let case = |(name, noise): &(String, Grid<u8>)| {
        let (width, height) = (noise.cols().try_into()?, noise.rows().try_into()?);
        let image =
            GrayImage::from_fn(width, height, |x, y| Luma([noise[(y as usize, x as usize)]]));
        let four = region_labelling::Connectivity::Four;
        let theirs =
            options.time(|| region_labelling::connected_components(&image, four, Luma([0])));
        let theirs = theirs.map(|labels| in_raster_order(labels.iter().copied().map(f64::from)));
        Case::new(name, "imageproc", our_labels(options, noise, Four), theirs)
    };
    options.blocks(0.5).iter().map(case).collect()
}

pub(crate) fn region_facts(options: &Options) -> Result<Vec<Case>> {
    let case = |(name, scan): &(String, Grid<u8>)| {
        let (peer, theirs) = ask("opencv_facts", scan, 8)?;
        let theirs = theirs.map(|numbers| comparable(numbers.as_chunks().0.iter().copied()));
        let ours = options.time_in_place(scan, |scan| pack(scan).regions(Eight).facts());
        Case::new(
            name,
            &peer,
            ours.map(|(_, facts)| comparable(facts.iter().map(as_opencv_has_it))),
            theirs,
        )
    };
    options.scans()?.iter().map(case).collect()
}

pub(crate) fn fill_holes(options: &Options) -> Result<Vec<Case>> {
    let case = |(name, scan): &(String, Grid<u8>)| {
        let against = |task| {
            let (peer, theirs) = ask(task, scan, 4)?;
            let ours = options.time_in_place(scan, |scan| pack(scan).holes(Four).paint(scan, 1));
            Case::new(
                name,
                &peer,
                ours.map(|(filled, ())| filled.into_iter().map(f64::from).collect()),
                theirs,
            )
        };
        Ok(against("opencv_fill")?.harder(against("fill_voids")?))
    };
    options.scans()?.iter().map(case).collect()
}

pub(crate) fn pack(bytes: &Grid<u8>) -> BitGrid {
    bytes.mask(|&byte| byte != 0)
}

fn labels(
    options: &Options,
    name: &str,
    bytes: &Grid<u8>,
    connectivity: Connectivity,
    task: &str,
) -> Result<Case> {
    let (peer, theirs) = ask(task, bytes, connectivity.dirs().len())?;
    Case::new(name, &peer, our_labels(options, bytes, connectivity), theirs.map(in_raster_order))
}

fn our_labels(
    options: &Options,
    bytes: &Grid<u8>,
    connectivity: Connectivity,
) -> Timed<Vec<usize>> {
    let labels = options.time_in_place(bytes, |bytes| pack(bytes).regions(connectivity).labels());
    labels.map(|(_, labels)| labels.into_iter().map(|label| label as usize).collect())
}

/// Runs a task of `peer.py` on a mask. `setting` is a connectivity or a size, if the task takes one.
pub(crate) fn ask(
    task: &str,
    bytes: &Grid<u8>,
    setting: usize,
) -> Result<(String, Timed<Vec<f64>>)> {
    let file = NamedTempFile::new()?;
    fs::write(&file, bytes.as_slice())?;
    let [rows, cols, setting] = [bytes.rows(), bytes.cols(), setting].map(|n| n.to_string());
    python::run(
        task,
        &[file.path().as_os_str(), OsStr::new(&rows), OsStr::new(&cols), OsStr::new(&setting)],
    )
}

/// Peers number regions in orders of their own.
fn in_raster_order(labels: impl IntoIterator<Item = f64>) -> Vec<usize> {
    let mut numbers = HashMap::from([(0, 0)]);
    let renumber = |label: f64| {
        let next = numbers.len();
        *numbers.entry(label.to_bits()).or_insert(next)
    };
    labels.into_iter().map(renumber).collect()
}

#[expect(clippy::cast_precision_loss, reason = "counts of cells are far below 2^53")]
fn as_opencv_has_it(region: &Region) -> [f64; 7] {
    let (corner, (y, x)) = (region.top_left(), region.centroid());
    let [left, top, width, height, area] =
        [corner.col, corner.row, region.cols(), region.rows(), region.area()].map(|n| n as f64);
    [left, top, width, height, area, x, y]
}

/// Each region's facts, to four decimals, in an order that does not depend on its label.
fn comparable(regions: impl Iterator<Item = [f64; 7]>) -> Vec<String> {
    regions.map(|facts| format!("{facts:.4?}")).sorted().collect()
}
