//! From the paths that were given to the files that are read and written.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use grid_kit_io::is_overlay;
use itertools::Itertools;

use super::args::Args;
use crate::masks::reading::PIXEL_EXTENSIONS;
use crate::output::{extension, is_same_file};

pub(super) struct Job {
    pub(super) file: PathBuf,
    /// The images that could give its intensities, if those are wanted. There should be one.
    pub(super) intensity: Option<Vec<PathBuf>>,
    pub(super) picture: Option<PathBuf>,
}

/// One for each file, in the order given, and within a folder by name.
pub(super) fn jobs(args: &Args) -> Result<Vec<Job>> {
    let stem = |file: &PathBuf| file.file_stem().unwrap_or_default().to_owned();
    let folder = args.intensity.as_deref().filter(|path| *path != "-" && path.is_dir());
    let by_stem =
        folder.map(images).transpose()?.map(|all| all.into_iter().into_group_map_by(stem));
    let job = |file: PathBuf| {
        let intensity = args.intensity.as_ref().map(|path| {
            let Some(by_stem) = &by_stem else { return vec![path.clone()] };
            let alike = by_stem.get(&stem(&file)).map_or(&[][..], Vec::as_slice);
            let same = alike.iter().find(|image| image.file_name() == file.file_name());
            same.map_or_else(|| alike.to_vec(), |image| vec![image.clone()])
        });
        let name = Path::new(file.file_name().unwrap_or_default()).with_added_extension("png");
        Job { picture: args.pictures.as_ref().map(|folder| folder.join(name)), intensity, file }
    };
    args.files.iter().map(|path| images(path)).flatten_ok().map_ok(job).collect()
}

/// The images in a folder, or else the path itself. Tables are left out, since our own results are among them.
fn images(path: &Path) -> Result<Vec<PathBuf>> {
    if path == "-" || !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries =
        fs::read_dir(path).and_then(|entries| entries.map_ok(|entry| entry.path()).try_collect());
    let mut files: Vec<PathBuf> =
        entries.with_context(|| format!("cannot read {}", path.display()))?;
    // macOS leaves a hidden `._name.tif` beside each file on a shared drive.
    let is_hidden = |file: &Path| {
        file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    files.retain(|file| {
        PIXEL_EXTENSIONS.contains(&extension(file).as_str()) && !is_hidden(file) && !file.is_dir()
    });
    files.sort();
    ensure!(
        !files.is_empty(),
        "{} holds no image or array; folders inside it are not searched",
        path.display()
    );
    Ok(files)
}

/// Refuses outputs that would replace an input or each other, or be taken for inputs by the next run.
pub(super) fn protect(given: &[PathBuf], jobs: &[Job], table: Option<&Path>) -> Result<()> {
    let inputs = jobs.iter().flat_map(|job| job.intensity.iter().flatten().chain([&job.file]));
    let places: HashSet<_> = inputs.filter_map(|input| input.canonicalize().ok()).collect();
    let outputs = jobs.iter().filter_map(|job| job.picture.as_deref()).chain(table);
    // Windows and macOS take `A.png` and `a.png` for one file, and so do their drives under Linux.
    let folded = |output: &&Path| output.to_string_lossy().to_lowercase();
    if let Some(twice) = outputs.clone().duplicates_by(folded).next() {
        bail!("two files would be drawn to {}; measure them apart", twice.display());
    }
    let has_stdin = jobs.iter().any(|job| job.file == Path::new("-"));
    for output in outputs {
        let is_input = output.canonicalize().is_ok_and(|place| places.contains(&place))
            || (has_stdin && is_same_file(Path::new("-"), output));
        ensure!(
            !is_input,
            "{} is an input, and would be lost; give the output another name",
            output.display()
        );
    }
    let given: HashSet<_> = given.iter().filter_map(|path| path.canonicalize().ok()).collect();
    for picture in jobs.iter().filter_map(|job| job.picture.as_deref()) {
        let place = Path::new(".").join(picture).with_file_name(".").canonicalize();
        ensure!(
            !place.is_ok_and(|place| given.contains(&place)),
            "{} would be measured with the rest of its folder next time; draw into another folder",
            picture.display()
        );
    }
    Ok(())
}

/// Refuses to draw over a file that is not one of our pictures.
pub(super) fn protect_others(jobs: &[Job]) -> Result<()> {
    for picture in
        jobs.iter().filter_map(|job| job.picture.as_deref()).filter(|path| path.is_file())
    {
        let mut start = Vec::new();
        let read = File::open(picture).and_then(|file| file.take(1024).read_to_end(&mut start));
        read.with_context(|| format!("cannot read {}", picture.display()))?;
        ensure!(
            is_overlay(&start),
            "{} was not drawn by grid-kit, and would be lost; move it, or draw into another folder",
            picture.display()
        );
    }
    Ok(())
}
