//! `grid-kit path --scenarios`: the queries of a Moving AI scenario file.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use grid_kit::{Moves, Pathfinder};
use grid_kit_io::notation::counted;
use grid_kit_io::{Scenario, read_scenarios};
use serde_json::json;

use super::common::{Common, LISTED, Wanted, say_the_rest};
use crate::terminal::Stdout;
use crate::{json, source};

/// From this many queries, `prepare` saves more time than it takes.
const MANY: usize = 500;
/// Above this many cells, it would take more than a gibibyte.
const MOST_CELLS_PREPARED: usize = 1 << 24;

pub(super) fn run(common: &Common, path: &Path, out: &mut Stdout) -> Result<()> {
    let (intro, mask) = common.mask(&common.load(Wanted::Floor)?)?;
    let scenarios = read_scenarios(source::open(path)?, mask.shape())
        .context(source::name(path).into_owned())?;
    common.ensure_memory(&intro, 13)?;
    let mut finder = Pathfinder::new(&mask, Moves::EightNoCornerCutting);
    if scenarios.len() >= MANY && mask.shape().area() <= MOST_CELLS_PREPARED {
        finder.prepare();
    }
    common.introduce(&intro, out)?;

    let mut lengths =
        scenarios.iter().map(|query| finder.path(query.from, query.to).map(|route| route.cost()));
    if common.json {
        return Ok(lengths.try_for_each(|length| json::print(&json!({"length": length}), out))?);
    }
    let differs = |((length, query), _): &((Option<f64>, &Scenario), usize)| {
        !length.is_some_and(|length| query.matches(length))
    };
    let misses: Vec<_> = lengths.zip(&scenarios).zip(1..).filter(differs).collect();
    let (matches, all) = (scenarios.len() - misses.len(), counted(scenarios.len(), "length"));
    writeln!(out, "{matches} of {all} match the file's")?;
    for ((length, Scenario { from, to, length: expected, .. }), number) in
        misses.iter().take(LISTED)
    {
        let found = length.map_or("no route".into(), |length| format!("{length:.5}"));
        writeln!(
            out,
            "  scenario {number}, from {},{} to {},{}: {found}; the file has {expected}",
            from.row, from.col, to.row, to.col
        )?;
    }
    say_the_rest(misses.len(), out)
}
