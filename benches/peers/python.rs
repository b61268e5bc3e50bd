//! Running a task of `peer.py` with the `python3` on the path.

use std::ffi::OsStr;
use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::measure::{BUDGET, LEAST_RUNS, NotInstalled, Timed};

/// The peer's name and version, and its answer as a list of numbers.
pub(crate) fn run(task: &str, args: &[&OsStr]) -> Result<(String, Timed<Vec<f64>>)> {
    let answer = NamedTempFile::new()?;
    let mut command = Command::new("python3");
    command.args(["-c", include_str!("peer.py"), task, &BUDGET.as_secs_f64().to_string()]);
    command.arg(LEAST_RUNS.to_string());
    let Ok(done) = command.arg(answer.path()).args(args).stderr(Stdio::inherit()).output() else {
        bail!(NotInstalled("apt-get install python3".into()));
    };
    ensure!(done.status.success(), "peer.py {task} failed: {}", done.status);
    let printed = String::from_utf8_lossy(&done.stdout);
    let report: Value = serde_json::from_str(printed.lines().last().unwrap_or_default())?;
    if let Some(package) = report["missing"].as_str() {
        bail!(NotInstalled(format!("python3 -m pip install {package}")));
    }
    let time = Duration::from_secs_f64(report["seconds"].as_f64().context("peer.py gave no time")?);
    let answer =
        fs::read(answer)?.as_chunks().0.iter().map(|&bytes| f64::from_ne_bytes(bytes)).collect();
    Ok((report["peer"].as_str().unwrap_or(task).to_owned(), Timed { answer, time }))
}
