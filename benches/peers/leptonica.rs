//! Morphology, region facts and holes against Leptonica, through `leptonica.c`. Both sides start from bits.

use std::fs::{self, File};
use std::hint::black_box;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use grid_kit::Connectivity::{Eight, Four};
use grid_kit::{BitGrid, Grid, Region};
use grid_kit_io::{Format, GridFile, write_mask};
use itertools::Itertools;
use tempfile::TempDir;

use crate::images::pack;
use crate::measure::{BUDGET, Case, LEAST_RUNS, NotInstalled, Timed};
use crate::{Options, shapes};

pub(crate) fn morphology(options: &Options) -> Result<Vec<Case>> {
    let driver = Driver::build()?;
    shapes::by_squares(options, |name, scan, verb, side, ours| {
        let (peer, theirs) = driver.image(verb, &pack(scan), side)?;
        // Leptonica's closing takes the outside as clear throughout, so the edges are left out.
        let edge = if verb == "close" { side / 2 } else { 0 };
        let inner = |mask: BitGrid| {
            mask.cropped((edge, edge), mask.rows() - 2 * edge, mask.cols() - 2 * edge)
        };
        Case::new(name, &peer, ours.map(inner), theirs.map(inner))
    })
}

pub(crate) fn region_facts(options: &Options) -> Result<Vec<Case>> {
    let driver = Driver::build()?;
    let line = |region: &Region| {
        let corner = region.top_left();
        [corner.col, corner.row, region.cols(), region.rows(), region.area()].iter().join(" ")
            + "\n"
    };
    let case = |(name, scan): &(String, Grid<u8>)| {
        let ink = pack(scan);
        let (peer, theirs) = driver.run("facts", &ink, 0)?;
        let ours = options.time(|| black_box(&ink).regions(Eight).facts());
        let ours = ours.map(|facts| facts.iter().map(line).join("").into_bytes());
        Case::new(name, &peer, ours, theirs)
    };
    options.scans()?.iter().map(case).collect()
}

pub(crate) fn fill_holes(options: &Options) -> Result<Vec<Case>> {
    let driver = Driver::build()?;
    let case = |(name, scan): &(String, Grid<u8>)| {
        let ink = pack(scan);
        let (peer, theirs) = driver.image("fill", &ink, 0)?;
        let ours = options.time_in_place(&ink, |ink| ink.fill_holes(Four));
        Case::new(name, &peer, ours.map(|(filled, _)| filled), theirs)
    };
    options.scans()?.iter().map(case).collect()
}

struct Driver {
    folder: TempDir,
}

impl Driver {
    fn build() -> Result<Self> {
        let flags = Command::new("pkg-config").args(["--cflags", "--libs", "lept"]).output();
        let missing = || NotInstalled("apt-get install gcc pkg-config libleptonica-dev".into());
        let flags = flags.ok().filter(|done| done.status.success()).ok_or_else(missing)?.stdout;
        let folder = TempDir::new()?;
        fs::write(folder.path().join("leptonica.c"), include_str!("leptonica.c"))?;
        let mut compiler = Command::new("cc");
        compiler.current_dir(folder.path());
        compiler.args([
            "-O2",
            "-Wall",
            "-Wextra",
            "-Werror",
            "leptonica.c",
            "-o",
            "leptonica",
            "-lm",
        ]);
        let Ok(done) = compiler.args(String::from_utf8(flags)?.split_whitespace()).output() else {
            bail!(missing());
        };
        ensure!(done.status.success(), "leptonica.c: {}", String::from_utf8_lossy(&done.stderr));
        Ok(Self { folder })
    }

    /// The peer's name with its fastest call, and the file that it wrote.
    fn run(&self, task: &str, ink: &BitGrid, side: usize) -> Result<(String, Timed<Vec<u8>>)> {
        let [program, input, output] =
            ["leptonica", "in.pbm", "out"].map(|name| self.folder.path().join(name));
        // We write a set cell as white, and Leptonica's set cells are black.
        write_mask(File::create(&input)?, Format::Pbm, &!ink)?;
        let mut command = Command::new(program);
        command.args([task, &side.to_string(), &BUDGET.as_secs_f64().to_string()]);
        command.arg(LEAST_RUNS.to_string()).args([&input, &output]);
        // Otherwise glibc returns its images to the system after each call, which a long-running program is spared.
        command.envs(
            ["MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_"].map(|name| (name, "33554432")),
        );
        let done = command.output()?;
        ensure!(
            done.status.success(),
            "{command:?} failed: {}",
            String::from_utf8_lossy(&done.stderr)
        );
        let printed = String::from_utf8(done.stdout)?;
        let (seconds, peer) = printed.trim().split_once(' ').context("Leptonica gave no time")?;
        let time = Duration::from_secs_f64(seconds.parse()?);
        Ok((peer.to_owned(), Timed { answer: fs::read(output)?, time }))
    }

    fn image(&self, task: &str, ink: &BitGrid, side: usize) -> Result<(String, Timed<BitGrid>)> {
        let (peer, Timed { answer, time }) = self.run(task, ink, side)?;
        let black = grid_kit_io::Options::default().with_threshold(128.0).with_invert(true);
        Ok((peer, Timed { answer: GridFile::from_bytes(answer, &black)?.mask()?.cells, time }))
    }
}
