//! Measuring one file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use grid_kit::Grid;
use grid_kit_io::notation::counted;
use grid_kit_io::{GridFile, Options, Side, Volume, write_overlay};
use grid_kit_measure::{Error, Measured, Objects, Sample, Spacing};
use itertools::Itertools;

use super::args::Args;
use super::files::Job;
use crate::masks::common::Intro;
use crate::masks::reading::for_file;
use crate::{output, source};

/// How a file was read.
pub(super) struct Remarks {
    pub(super) intro: Intro,
    pub(super) spacing: Spacing,
    pub(super) polarity: Option<Side>,
}

type Channel = Volume<Grid<f64>>;

pub(super) fn measure(job: &Job, args: &Args, options: &Options) -> Result<(Sample, Remarks)> {
    let (bytes, name) = (source::read(&job.file)?, source::name(&job.file).into_owned());
    let measured = || {
        let file = GridFile::from_bytes(bytes, &for_file(options, &job.file))?;
        ensure!(
            job.picture.is_none() || file.slices() == 1,
            "a stack cannot be drawn; choose one slice with --page N"
        );
        let source = job.intensity.as_deref().map(only_image).transpose()?;
        let of_source =
            || format!("the intensity image {}", source.map(source::name).unwrap_or_default());
        let channels = source.map(|path| channels(path, args.reading.page)).transpose();
        let channels = channels.with_context(of_source)?.unwrap_or_default();
        let (reading, Measured { objects, table, on, spacing, unit, .. }) =
            match args.pipeline().measure(&file, &channels) {
                Err(error @ (Error::WrongShape { .. } | Error::WrongSlices { .. })) => {
                    Err(error).with_context(of_source)?
                }
                measured => measured?.parts(),
            };
        if let Some(path) = &job.picture {
            draw(path, &objects, &file, &channels)?;
        }
        let intro = Intro { slices: objects.slices(), ..Intro::new(&reading, objects.shape(), on) };
        let sample = Sample { file: name.clone(), unit, objects: table };
        anyhow::Ok((sample, Remarks { intro, spacing, polarity: reading.polarity }))
    };
    measured().with_context(|| name.clone())
}

/// Over the intensity image if that is grey, and otherwise over the file itself.
fn draw(path: &Path, objects: &Objects, file: &GridFile, channels: &[Channel]) -> Result<()> {
    let labels: Grid<i64> = objects.to_labels().unwrap_or_default();
    let own;
    let image = if let [grey] = channels {
        grey.front()
    } else {
        // A picture in characters has no numbers.
        let mask = |_| labels.map(|&label| f64::from(label != 0));
        own = file.numbers().map_or_else(mask, |read| read.cells);
        &own
    };
    output::replace(path, |out| Ok(write_overlay(out, image, &labels)?))
}

fn only_image(images: &[PathBuf]) -> Result<&Path> {
    match images {
        [path] => Ok(path),
        _ => bail!(
            "the --intensity folder has {} of this name; expected one",
            counted(images.len(), "image")
        ),
    }
}

fn channels(path: &Path, page: Option<usize>) -> Result<Vec<Channel>> {
    let (bytes, options) =
        (source::read(path)?, for_file(&Options::default().with_volume(true), path));
    let open = |page| GridFile::channels(&bytes, &options.clone().with_page(page));
    // A page of a stack may be measured against a single image.
    let files = match open(None) {
        Ok(files) if files.iter().all(|file| file.slices() == 1) => files,
        _ if page.is_some() => open(page)?,
        whole => whole?,
    };
    Ok(files.iter().map(GridFile::number_volume).map_ok(|read| read.cells).try_collect()?)
}
