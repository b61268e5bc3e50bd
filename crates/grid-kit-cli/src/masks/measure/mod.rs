//! `grid-kit measure`.

mod args;
mod files;
mod one_file;
mod report;

use std::fs;
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use grid_kit_io::Side;
use grid_kit_io::notation::counted;
use grid_kit_measure::{Sample, write_csv};
use itertools::Itertools;

pub(crate) use self::args::Args;
use self::one_file::{Remarks, measure};
use crate::failure::{self, Usage};
use crate::output::{self, extension};
use crate::progress::Bar;
use crate::terminal::Stdout;

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let options = args.reading.options()?.with_volume(true);
    let mut jobs = files::jobs(args)?;
    let table = args.output.as_deref().filter(|path| extension(path) == "csv");
    if let Some(path) = &args.output {
        ensure!(
            table.is_some() || (extension(path) == "png" && jobs.len() == 1),
            Usage(format!(
                "cannot write {}; expected a .csv file, or for one image a .png (--pictures draws several)",
                path.display()
            ))
        );
        output::check(path)?;
        if table.is_none() {
            jobs[0].picture = Some(path.clone());
        }
    }
    files::protect(&args.files, &jobs, table)?;
    if let Some(folder) = &args.pictures {
        files::protect_others(&jobs)?;
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }

    let progress = Mutex::new((Bar::new("measuring"), 0_u32));
    let total = f64::from(u32::try_from(jobs.len())?);
    let results = grid_kit::threads::map(&jobs, |job| {
        let result = measure(job, args, &options);
        if let Ok((bar, done)) = progress.lock().as_deref_mut() {
            *done += 1;
            let _ = bar.show(f64::from(*done) / total);
        }
        result
    });
    drop(progress);

    let (measured, mut errors): (Vec<_>, Vec<_>) = results.into_iter().partition_result();
    if let Some(error) = errors.pop_if(|_| jobs.len() == 1) {
        return Err(error);
    }
    let (samples, remarks): (Vec<_>, Vec<_>) = measured.into_iter().unzip();
    // The errors come first, so that a closed pipe cannot hide them.
    for error in &errors {
        failure::tell_error(error, true);
    }
    check_polarity(&samples, &remarks)?;
    let mut printed = Ok(());
    if !samples.is_empty() {
        if let Some(path) = table {
            output::replace(path, |file| Ok(write_csv(file, &samples)?))?;
        }
        printed = if args.json {
            report::json(&samples, &remarks, out)
        } else {
            report::summary(&samples, &remarks, out)
        };
    }
    if !errors.is_empty() {
        bail!("{} of {} could not be measured", errors.len(), counted(jobs.len(), "file"));
    }
    printed
}

/// Refuses a run in which the objects seem light in some files and dark in others: one of those is misread.
fn check_polarity(samples: &[Sample], remarks: &[Remarks]) -> Result<()> {
    const NAMED: usize = 10;
    let files_with = |side| {
        let files =
            samples.iter().zip(remarks).filter(|(_, remarks)| remarks.polarity == Some(side));
        (side, files.map(|(sample, _)| sample.file.as_str()).collect_vec())
    };
    let mut sides = [Side::Dark, Side::Light].map(files_with);
    sides.sort_by_key(|(_, files)| files.len());
    let [(rare, few), (usual, many)] = sides;
    let rest =
        if few.len() > NAMED { format!(" and {} more", few.len() - NAMED) } else { String::new() };
    ensure!(
        few.is_empty(),
        "the objects seem {rare} in {}{rest}, but {usual} in {}; say which they are with --on light or --on dark, or measure those files apart",
        few.iter().take(NAMED).format(", "),
        counted(many.len(), "other file")
    );
    Ok(())
}
