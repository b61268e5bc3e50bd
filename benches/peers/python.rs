//! Running the scripts of this folder with the `python3` on the path.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::measure::{BUDGET, LEAST_RUNS, NotInstalled, Timed};

const BENCHES: &str = env!("CARGO_MANIFEST_DIR");

/// For a task of `peer.py`: the peer's name and version, and its answer as a list of numbers.
pub(crate) fn run(task: &str, args: &[&OsStr]) -> Result<(String, Timed<Vec<f64>>)> {
    let answer = NamedTempFile::new()?;
    let report = report("peer.py", task, answer.path(), args)?;
    let time = Duration::from_secs_f64(report["seconds"].as_f64().context("peer.py gave no time")?);
    let answer =
        fs::read(answer)?.as_chunks().0.iter().map(|&bytes| f64::from_ne_bytes(bytes)).collect();
    Ok((report["peer"].as_str().unwrap_or(task).to_owned(), Timed { answer, time }))
}

/// The JSON that a script prints last.
pub(crate) fn report(
    script: &str,
    task: &str,
    answer: &Path,
    args: &[impl AsRef<OsStr>],
) -> Result<Value> {
    let mut command = Command::new("python3");
    command.arg(Path::new(BENCHES).join("peers").join(script)).arg(task);
    command.args([BUDGET.as_secs_f64().to_string(), LEAST_RUNS.to_string()]).arg(answer).args(args);
    command.env("GRID_KIT_MODULE", module_folder()?);
    let Ok(done) = command.stderr(Stdio::inherit()).output() else {
        bail!(NotInstalled("apt-get install python3".into()));
    };
    ensure!(done.status.success(), "{script} {task} failed: {}", done.status);
    let printed = String::from_utf8_lossy(&done.stdout);
    let report: Value = serde_json::from_str(printed.lines().last().unwrap_or_default())?;
    if let Some(package) = report["missing"].as_str() {
        bail!(NotInstalled(format!("python3 -m pip install {package}")));
    }
    Ok(report)
}

/// Installs our module beside this program, once, so that no other copy of it is timed or replaced.
pub(crate) fn build_module() -> Result<()> {
    static IS_BUILT: OnceLock<()> = OnceLock::new();
    if IS_BUILT.get().is_some() {
        return Ok(());
    }
    let pip = |args: &str| {
        let mut command = Command::new("python3");
        command.args(["-m", "pip"]).args(args.split(' ')).stdout(Stdio::null());
        command
    };
    let has_pip = pip("--version").status().is_ok_and(|status| status.success());
    ensure!(has_pip, NotInstalled("apt-get install python3-pip".into()));
    let mut install = pip("install --quiet --no-deps --upgrade --target");
    install.arg(module_folder()?).arg(Path::new(BENCHES).join("../crates/grid-kit-python"));
    ensure!(install.status()?.success(), "pip could not build the Python module");
    IS_BUILT.get_or_init(|| ());
    Ok(())
}

fn module_folder() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name("python"))
}
