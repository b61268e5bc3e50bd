//! What a run ends with: a summary for people, or JSON.

use std::io::{self, Write};

use life_universe::{Bounds, Period, Shape, Universe};
use serde::Serialize;

use crate::json;
use crate::terminal::{self, Stdout};

/// The outcome of `--period`.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub(super) found: Option<Period>,
    pub(super) limit: u64,
}

/// Every number is a string, since JSON readers round large ones.
#[derive(Serialize)]
struct Report {
    generation: String,
    population: String,
    rule: String,
    bounds: Option<BoundingBox>,
    /// Left out unless it was looked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[expect(clippy::option_option, reason = "a missing member and a null one differ")]
    period: Option<Option<Repeat>>,
}

#[derive(Serialize)]
struct BoundingBox {
    left: String,
    top: String,
    width: String,
    height: String,
}

#[derive(Serialize)]
struct Repeat {
    kind: String,
    period: String,
    dx: String,
    dy: String,
}

pub(super) fn json(
    universe: &Universe,
    search: Option<Search>,
    out: &mut Stdout,
) -> io::Result<()> {
    let bounds = universe.bounds().map(|Bounds { left, top, width, height, .. }| BoundingBox {
        left: left.to_string(),
        top: top.to_string(),
        width: width.to_string(),
        height: height.to_string(),
    });
    let repeat = |period: Period| Repeat {
        kind: period.kind().to_string(),
        period: period.generations.to_string(),
        dx: period.dx.to_string(),
        dy: period.dy.to_string(),
    };
    let report = Report {
        generation: universe.generation().to_string(),
        population: universe.population().to_string(),
        rule: universe.ruleset().to_string(),
        bounds,
        period: search.map(|search| search.found.map(repeat)),
    };
    json::print(&report, out)
}

pub(super) fn summary(
    universe: &Universe,
    search: Option<Search>,
    may_draw: bool,
    out: &mut Stdout,
) -> io::Result<()> {
    let bounds = universe.bounds();
    writeln!(out, "generation  {}", universe.generation())?;
    writeln!(out, "population  {}", universe.population())?;
    writeln!(out, "rule        {}", universe.ruleset())?;
    writeln!(out, "bounds      {}", bounds.as_ref().map_or("empty".into(), Bounds::to_string))?;
    match search {
        Some(Search { found: Some(period), .. }) => writeln!(out, "repeats     {period}")?,
        Some(_) if bounds.is_none() => writeln!(out, "repeats     no: there are no live cells")?,
        Some(Search { limit, .. }) => writeln!(out, "repeats     not within {limit} generations")?,
        None => {}
    }
    if let Some(bounds) = bounds.filter(|_| may_draw)
        && let Some(shape) = shape_on_screen(&bounds)
    {
        let cells = universe.window(bounds.left, bounds.top, shape).to_grid('.', 'O');
        writeln!(out)?;
        cells.iter_rows().try_for_each(|row| writeln!(out, "{}", String::from_iter(row)))?;
    }
    Ok(())
}

/// The box as a shape, if it fits the terminal below the summary.
fn shape_on_screen(bounds: &Bounds) -> Option<Shape> {
    let (screen_rows, screen_cols) = terminal::size();
    let rows =
        usize::try_from(&bounds.height).ok().filter(|&r| r <= screen_rows.saturating_sub(7))?;
    let cols = usize::try_from(&bounds.width).ok().filter(|&cols| cols <= screen_cols)?;
    Shape::new(rows, cols).ok()
}
