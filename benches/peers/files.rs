//! From a file on disk to a mask. Opening and reading the file count on both sides.

use std::fs::File;

use anyhow::Result;
use grid_kit::Grid;
use grid_kit_benches::{noise, page};
use grid_kit_io::{Format, GridFile, write_mask, write_numbers};
use image::{GrayImage, ImageFormat};
use tempfile::NamedTempFile;

use crate::images::pack;
use crate::measure::Case;
use crate::{Options, python};

pub(crate) fn tables(options: &Options) -> Result<Vec<Case>> {
    let bits = noise(options.size(1500), 1, 0.5);
    let mut rng = fastrand::Rng::with_seed(1);
    let tables = [
        ("1500², 0 and 1", bits.map(|&bit| bit.into())),
        ("1500², 0 and 255", bits.map(|&bit| f64::from(bit) * 255.0)),
        (
            "1500², four decimals",
            bits.map(|&bit| f64::from(rng.u16(..4000) + 6000 * u16::from(bit)) / 1e4),
        ),
    ];
    let case = |(name, table): (&str, Grid<f64>)| {
        let file = NamedTempFile::new()?;
        write_numbers(&file, Format::Csv, &table)?;
        // The peer is faster if it is told that the cells are bytes.
        let dtype = if table.iter().all(|cell| cell.fract() == 0.0) { "uint8" } else { "float64" };
        compare(options, name, &file, ["numpy_loadtxt", dtype])
    };
    tables.into_iter().map(case).collect()
}

pub(crate) fn images(options: &Options) -> Result<Vec<Case>> {
    let side = options.size(4743);
    let ink = page(side, side);
    let (pbm, png) = (NamedTempFile::new()?, NamedTempFile::new()?);
    write_mask(&pbm, Format::Pbm, &pack(&ink))?;
    let greys = GrayImage::from_vec(
        side.try_into()?,
        side.try_into()?,
        pack(&ink).to_grid(0, 255).into_vec(),
    );
    greys.unwrap_or_default().save_with_format(&png, ImageFormat::Png)?;
    // Saved again by the peer, so that it is not compressed in the way that our decoder likes best.
    python::run("opencv_resave", &[png.path().as_os_str()])?;
    [("4743², PBM", pbm), ("4743², grey PNG", png)]
        .iter()
        .map(|(name, file)| compare(options, name, file, ["opencv_imread", ""]))
        .collect()
}

fn compare(
    options: &Options,
    name: &str,
    file: &NamedTempFile,
    [task, argument]: [&str; 2],
) -> Result<Case> {
    let (peer, theirs) = python::run(task, &[file.path().as_os_str(), argument.as_ref()])?;
    // Noise of half and half has no ground, so the side is named. We still find the threshold, which the peer is given.
    let side =
        grid_kit_io::Options::default().with_on(name.contains("decimals").then_some("light"));
    let ours = options.time(|| GridFile::read(File::open(file)?, &side)?.mask());
    let ours = ours.map(|reading| reading.ok().map(|reading| reading.cells.to_bytes()));
    Case::new(
        name,
        &peer,
        ours,
        theirs.map(|cells| Some(cells.iter().map(|&cell| u8::from(cell != 0.0)).collect())),
    )
}
