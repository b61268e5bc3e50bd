//! Our crates beside their peers. Run it with `cargo xtask peers`.
//!
//! Both sides of each case get the same input, and their answers are compared before any time
//! counts. A row's ratio is the geometric mean, over its cases, of the peer's time over ours.

mod arrays;
mod chart;
mod costs;
mod data;
mod everyday;
mod files;
mod from_python;
mod golly;
mod images;
mod large;
mod leptonica;
mod life;
mod maps;
mod measure;
mod objects;
mod paths;
mod problems;
mod python;
mod report;
mod shapes;
mod threads;
mod upattern;

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Parser;
use itertools::Itertools;

use crate::measure::{Case, NotInstalled};
use crate::report::Row;

/// Measures the workspace's crates against their peers.
#[derive(Parser)]
#[command(bin_name = "cargo xtask peers")]
struct Options {
    /// The rows to measure; all of them by default
    work: Vec<String>,
    /// Print one object a line, with "work" and "ratio"
    #[arg(long)]
    json: bool,
    /// Use the real files in DIR/scans, DIR/maps and DIR/large instead of generated ones
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Also draw the ratios as an SVG chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Leave out the peers that are not Rust crates
    #[arg(long)]
    rust_only: bool,
    /// Only compare answers: run each side once, on smaller inputs
    #[arg(long, conflicts_with_all = ["json", "chart"])]
    once: bool,
    /// In the everyday rows, keep only the cases whose names hold TEXT; give it again to narrow them
    #[arg(long, value_name = "TEXT")]
    only: Vec<String>,
    /// Run `everyday` and `everyday-worst` on maps of this shape instead; it may be given again
    #[arg(long, value_name = "ROWSxCOLS", value_parser = everyday::parse_shape)]
    shape: Vec<(usize, usize)>,
    /// The binary to set against bgolly
    #[arg(long, hide = true, default_value = "grid-kit")]
    grid_kit: PathBuf,
}

impl Options {
    /// A side or a count, cut down when only answers matter.
    fn size(&self, full: usize) -> usize {
        if self.once { full / 8 } else { full }
    }
}

#[derive(PartialEq)]
enum Peer {
    Rust,
    Outside,
}

type Measure = fn(&Options) -> Result<Vec<Case>>;

/// A row's name, kind of peer, the ratio that we aim for, and how it is measured. A row whose name ends in
/// `-threads` has a pool of two threads, and any other a pool of one.
type Work = (&'static str, Peer, f64, Measure);

/// The tables that are printed, under their headings. `docs/performance.md` has a line for each job.
const TABLES: [(&str, &[Work]); 5] = [
    ("Against a plain loop", EVERYDAY),
    ("Against the strongest peers", STRONGEST),
    ("From Python", FROM_PYTHON),
    ("Against well-known peers", WELL_KNOWN),
    ("Against our own code", OUR_OWN),
];

const EVERYDAY: &[Work] = &[
    ("everyday", Peer::Rust, 2.0, everyday::all),
    ("everyday-worst", Peer::Rust, 0.9, everyday::worst),
    ("everyday-tiny", Peer::Rust, 0.5, everyday::tiny),
];

const STRONGEST: &[Work] = &[
    ("labels-scans", Peer::Outside, 2.8, images::labels_scans),
    ("labels-noise", Peer::Outside, 4.0, images::labels_noise),
    ("region-facts", Peer::Outside, 15.0, images::region_facts),
    ("region-facts-leptonica", Peer::Outside, 5.0, leptonica::region_facts),
    ("fill-holes", Peer::Outside, 5.0, images::fill_holes),
    ("fill-holes-leptonica", Peer::Outside, 4.0, leptonica::fill_holes),
    ("morphology", Peer::Outside, 12.0, shapes::morphology),
    ("morphology-leptonica", Peer::Outside, 6.0, leptonica::morphology),
    ("distance", Peer::Outside, 5.0, shapes::distance),
    ("outlines", Peer::Outside, 4.0, shapes::outlines),
    ("thin", Peer::Outside, 40.0, shapes::thin),
    ("measure", Peer::Outside, 9.0, objects::measure),
    ("split", Peer::Outside, 9.0, objects::split),
    ("labels-3d", Peer::Outside, 2.0, objects::labels_3d),
    ("read-table", Peer::Outside, 3.0, files::tables),
    ("read-image", Peer::Outside, 6.0, files::images),
    ("paths-far", Peer::Rust, 40.0, paths::far),
    ("paths-near", Peer::Rust, 18.0, paths::near),
    ("paths-prepared", Peer::Rust, 110.0, paths::prepared),
    ("paths-once", Peer::Rust, 1.8, paths::once),
    ("states", Peer::Rust, 5.0, costs::states),
    ("cost-field", Peer::Rust, 8.0, costs::field),
    ("bfs-array", Peer::Rust, 1.4, arrays::bfs),
    ("cuts-array", Peer::Rust, 2.5, arrays::cuts),
    ("life-upattern", Peer::Outside, 2.2, upattern::young),
    ("life-soups", Peer::Outside, 1.5, upattern::soups),
    ("hashlife-lifelib", Peer::Outside, 2.2, golly::lifelib),
    ("life-hensel", Peer::Outside, 1.5, golly::hensel),
    ("life-b0", Peer::Outside, 5.0, golly::b0),
    ("life-torus", Peer::Outside, 200.0, golly::torus),
    ("words-shortscale", Peer::Rust, 14.0, problems::words_shortscale),
    ("distinct", Peer::Rust, 2.0, problems::distinct),
    ("spiral", Peer::Rust, 0.9, problems::spiral),
];

const FROM_PYTHON: &[Work] = &[
    ("python-label", Peer::Outside, 3.0, from_python::label),
    ("python-fill", Peer::Outside, 3.0, from_python::fill),
    ("python-morphology", Peer::Outside, 3.0, from_python::morphology),
    ("python-distance", Peer::Outside, 4.0, from_python::distance),
    ("python-table", Peer::Outside, 8.0, from_python::table),
    ("python-volumes", Peer::Outside, 2.0, from_python::volumes),
    ("python-small", Peer::Outside, 2.0, from_python::small),
];

const WELL_KNOWN: &[Work] = &[
    ("labels-imageproc", Peer::Rust, 18.0, images::labels_imageproc),
    ("bfs", Peer::Rust, 15.0, maps::bfs),
    ("cut-cells", Peer::Rust, 18.0, maps::cut_cells),
    ("life-tiles", Peer::Outside, 5.0, golly::tiles),
    ("hashlife-golly", Peer::Outside, 4.0, golly::hashlife),
    ("words", Peer::Rust, 1000.0, problems::words),
];

const OUR_OWN: &[Work] = &[
    ("labels-threads", Peer::Rust, 1.5, threads::labels),
    ("distance-threads", Peer::Rust, 1.7, threads::distance),
    ("life-dense", Peer::Rust, 1000.0, life::dense),
    ("life-threads", Peer::Rust, 1.7, life::threads),
    ("tiles-threads", Peer::Rust, 1.5, large::tiles_threads),
    ("hashlife-threads", Peer::Rust, 1.5, large::hashlife_threads),
    ("streams", Peer::Rust, 10.0, large::streams),
    ("streams-elsewhere", Peer::Rust, 0.95, large::elsewhere),
    ("life-step", Peer::Rust, 0.33, life::single_steps),
    ("life-auto", Peer::Outside, 0.67, golly::auto),
    ("disconnect", Peer::Rust, 3000.0, problems::disconnect),
    ("surrounded", Peer::Rust, 10.0, problems::surrounded),
    ("slashes", Peer::Rust, 10.0, problems::slashes),
    ("magic", Peer::Rust, 10.0, problems::magic),
    ("pushes", Peer::Rust, 10.0, problems::pushes),
];

fn main() -> Result<()> {
    let options = Options::parse();
    let names = TABLES.iter().flat_map(|table| table.1).map(|&(name, ..)| name).collect_vec();
    for name in &options.work {
        ensure!(
            names.contains(&name.as_str()),
            "there is no row {name:?}; expected one of {}",
            names.join(", ")
        );
    }
    if let Some(folder) = &options.data {
        ensure!(folder.is_dir(), "--data {}: no such folder", folder.display());
    }

    threads::keep_to_one()?;
    let mut rows = Vec::new();
    for (heading, table) in TABLES {
        let chosen = table.iter().filter(|(work, peer, ..)| {
            (options.work.is_empty() || options.work.iter().any(|name| name == work))
                && (*peer == Peer::Rust || !options.rust_only)
        });
        for (index, work) in chosen.enumerate() {
            let row = measure_row(work, &options)?;
            if options.json {
                println!("{}", row.json());
            } else if options.once {
                let verdict = row.cases.as_ref().err().map(|missing| format!("skipped; {missing}"));
                println!("{}: {}", row.work, verdict.as_deref().unwrap_or("the answers agree"));
            } else if index == 0 {
                let gap = if rows.is_empty() { "" } else { "\n" };
                print!("{gap}## {heading}\n\n{}{row}", report::HEADER);
            } else {
                print!("{row}");
            }
            rows.push(row);
        }
    }
    if let Some(file) = &options.chart {
        fs::write(file, chart::svg(&rows))?;
    }
    Ok(())
}

fn measure_row(&(work, _, aim, measure): &Work, options: &Options) -> Result<Row> {
    let cases = if work.ends_with("-threads") {
        threads::on(2, || measure(options))?
    } else {
        measure(options)
    };
    let cases = match cases.map_err(anyhow::Error::downcast::<NotInstalled>) {
        Ok(cases) if cases.is_empty() => {
            bail!("{work}: no input suits it, so nothing was compared")
        }
        Ok(cases) => Ok(cases),
        Err(Ok(missing)) => Err(missing),
        Err(Err(error)) => return Err(error.context(work)),
    };
    Ok(Row { work, aim, cases })
}
