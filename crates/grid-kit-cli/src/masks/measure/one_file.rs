//! Measuring one file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use grid_kit::{Grid, Shape};
use grid_kit_io::notation::counted;
use grid_kit_io::{GridFile, Options, write_overlay};
use grid_kit_measure::{Adjacency, Objects, Sample, Segmentation, Spacing};

use super::args::Args;
use super::files::Job;
use crate::masks::common::Intro;
use crate::masks::steps;
use crate::{output, source};

/// How a file was read.
pub(super) struct Remarks {
    pub(super) intro: Intro,
    pub(super) size: String,
    pub(super) spacing: Spacing,
}

pub(super) fn measure(job: &Job, args: &Args, options: &Options) -> Result<(Sample, Remarks)> {
    let (bytes, name) = (source::read(&job.file)?, source::name(&job.file).into_owned());
    let measured = || {
        let file = GridFile::from_bytes(bytes, options)?;
        let (intro, cells) = steps::read(&file, args.labels)?;
        let (slices, whole) = (file.slices(), intro.shape);
        let (rows, size) = (whole.rows() / slices, size(whole, slices));
        let (spacing, unit) = spacing(&file, args.spacing)?;
        let intensity = job
            .intensity
            .as_deref()
            .map(|images| intensity(images, args.reading.page, &size))
            .transpose()?;
        ensure!(
            job.picture.is_none() || slices == 1,
            "a stack cannot be drawn; choose one slice with --page N"
        );

        let objects = objects(cells, slices, args)?;
        if let Some(path) = &job.picture
            && let Some(labels) = &objects.to_labels()
        {
            // A picture in characters has no numbers.
            let own = || {
                file.numbers()
                    .map_or_else(|_| labels.map(|&label| f64::from(label != 0)), |read| read.cells)
            };
            let image = intensity.clone().unwrap_or_else(own);
            output::replace(path, |out| Ok(write_overlay(out, &image, labels)?))?;
        }
        let objects = match intensity {
            Some(image) => objects.measure_with(
                spacing,
                (0..slices).map(|slice| image.cropped((slice * rows, 0), rows, whole.cols())),
            )?,
            None => objects.measure(spacing),
        };
        anyhow::Ok((Sample { file: name.clone(), unit, objects }, Remarks { intro, size, spacing }))
    };
    measured().with_context(|| name.clone())
}

/// `whole` is that of all the slices, one below another.
fn size(whole: Shape, slices: usize) -> String {
    let stack = if slices > 1 { format!("{slices} slices, ") } else { String::new() };
    format!("{stack}{}, {}", counted(whole.rows() / slices, "row"), counted(whole.cols(), "column"))
}

/// With the name of its unit.
fn spacing(file: &GridFile, given: Option<Spacing>) -> Result<(Spacing, String)> {
    let is_stack = file.slices() > 1;
    match (given, file.calibration()) {
        (Some(given), _) if is_stack && given.slice().is_none() => {
            bail!("this is a stack; give --spacing SLICE,ROW,COL")
        }
        (Some(given), _) => Ok((given, "as given".into())),
        (None, Some(calibration)) => {
            let unusable = "the file's calibration is unusable; give --spacing";
            let mut spacing = Spacing::new(calibration.row, calibration.col).ok();
            if is_stack {
                let slice = calibration.slice.context("the file does not say how far apart its slices are; give --spacing SLICE,ROW,COL")?;
                spacing = spacing.and_then(|spacing| spacing.with_slice(slice).ok());
            }
            Ok((spacing.context(unusable)?, calibration.unit))
        }
        (None, None) => Ok((Spacing::default(), "px".into())),
    }
}

/// The one image among `images`, which must be of this `size`.
fn intensity(images: &[PathBuf], page: Option<usize>, wanted: &str) -> Result<Grid<f64>> {
    let read = |path: &Path| {
        let bytes = source::read(path)?;
        let open = |page| {
            GridFile::from_bytes(&bytes, &Options::default().with_volume(true).with_page(page))
        };
        // A page of a stack may be measured against a single image.
        let file = match open(None) {
            Ok(file) if file.slices() == 1 => file,
            _ if page.is_some() => open(page)?,
            whole => whole?,
        };
        let image = file.numbers()?.cells;
        let found = size(image.shape(), file.slices());
        ensure!(found == wanted, "it has {found}; expected {wanted}");
        Ok(image)
    };
    match images {
        [path] => read(path).with_context(|| format!("the intensity image {}", source::name(path))),
        _ => bail!(
            "the --intensity folder has {} of this name; expected one",
            counted(images.len(), "image")
        ),
    }
}

fn objects(cells: Segmentation, slices: usize, args: &Args) -> Result<Objects> {
    let adjacency = args.connectivity.map(Adjacency::from);
    if slices == 1 {
        let was_mask = matches!(cells, Segmentation::Mask(_));
        let (cells, adjacency) = cells.apply_all(&args.steps, args.element.into(), adjacency);
        let objects = cells.objects(adjacency);
        // Dropping some of what was split leaves gaps among labels that the user never saw.
        return Ok(if was_mask { objects.renumbered() } else { objects });
    }
    let tops =
        |rows: usize| (0..slices).map(move |slice| ((slice * (rows / slices), 0), rows / slices));
    let objects = match cells {
        Segmentation::Mask(mask) => Objects::of_mask(
            tops(mask.rows()).map(|(top, rows)| mask.cropped(top, rows, mask.cols())),
            adjacency.unwrap_or(Adjacency::Faces),
        ),
        Segmentation::Labels(all) => Objects::of_labels(
            tops(all.rows()).map(|(top, rows)| all.cropped(top, rows, all.cols())),
        ),
    }?;
    Ok(args.steps.iter().try_fold(objects, |objects, &step| objects.apply(step))?)
}
