//! The Python module, as pip builds it from this checkout. `from_python.py` times both sides.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};
use grid_kit_benches::{blobs, disks, smoothed_noise};
use serde_json::Value;
use tempfile::TempDir;

use crate::data::Masks;
use crate::measure::Case;
use crate::{Options, python};

pub(crate) fn label(options: &Options) -> Result<Vec<Case>> {
    race("python-label", images(options)?)
}

pub(crate) fn fill(options: &Options) -> Result<Vec<Case>> {
    race("python-fill", images(options)?)
}

pub(crate) fn morphology(options: &Options) -> Result<Vec<Case>> {
    race("python-morphology", images(options)?)
}

pub(crate) fn distance(options: &Options) -> Result<Vec<Case>> {
    race("python-distance", images(options)?)
}

pub(crate) fn table(options: &Options) -> Result<Vec<Case>> {
    race("python-table", vec![("2048², 5000 disks".into(), disks(options.size(2048)))])
}

pub(crate) fn volumes(options: &Options) -> Result<Vec<Case>> {
    race("python-volumes", vec![("256³".into(), blobs(options.size(256)))])
}

pub(crate) fn small(_: &Options) -> Result<Vec<Case>> {
    race("python-small", vec![("64²".into(), smoothed_noise(64))])
}

fn images(options: &Options) -> Result<Masks> {
    let noise = [512, 2048].map(|side| (format!("{side}²"), smoothed_noise(options.size(side))));
    Ok(noise.into_iter().chain(options.scans()?).collect())
}

fn race(work: &str, masks: Masks) -> Result<Vec<Case>> {
    let (folder, mut args) = (TempDir::new()?, Vec::new());
    for (index, (name, mask)) in masks.into_iter().enumerate() {
        let file = folder.path().join(index.to_string());
        fs::write(&file, mask.as_slice())?;
        let [rows, cols] = [mask.rows(), mask.cols()].map(|side| side.to_string().into());
        args.extend([name.into(), file.into_os_string(), rows, cols]);
    }
    python::build_module()?;
    let report = python::report("from_python.py", work, folder.path(), &args)?;
    let case = |case: &Value| {
        let time = |side: &str| case[side].as_f64().map(Duration::from_secs_f64);
        let text = |key: &str| case[key].as_str().map(str::to_owned);
        let (input, peer) = (text("input")?, text("peer")?);
        Some(Case { input, peer, ours: time("ours")?, theirs: time("theirs")?, memory: None })
    };
    let cases = report["cases"].as_array().and_then(|cases| cases.iter().map(case).collect());
    cases.context("from_python.py gave no times")
}
