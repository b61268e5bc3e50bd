//! What a run ends with: a summary for people, or JSON.

use std::io::{self, Write};

use life_universe::{Bounds, Period, Shape, Universe};
use serde_json::{Map, Value, json};

use crate::terminal::{self, Stdout};

/// The outcome of `--period`.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub(super) found: Option<Period>,
    pub(super) limit: u32,
}

pub(super) fn json(
    universe: &Universe,
    search: Option<Search>,
    out: &mut Stdout,
) -> io::Result<()> {
    let bounds = universe.bounds().map(|Bounds { left, top, width, height, .. }| {
        strings([("left", &left), ("top", &top), ("width", &width), ("height", &height)])
    });
    let mut report = strings([
        ("generation", universe.generation()),
        ("population", &universe.population()),
        ("rule", &universe.ruleset()),
    ]);
    report.insert("bounds".into(), json!(bounds));
    if let Some(Search { found, .. }) = search {
        let period = found.map(|period @ Period { generations, dx, dy, .. }| {
            strings([("kind", &period.kind()), ("period", &generations), ("dx", &dx), ("dy", &dy)])
        });
        report.insert("period".into(), json!(period));
    }
    writeln!(out, "{}", Value::Object(report))
}

/// An object whose values are strings, since JSON readers round large numbers.
fn strings<const N: usize>(fields: [(&str, &dyn ToString); N]) -> Map<String, Value> {
    fields.into_iter().map(|(key, value)| (key.into(), value.to_string().into())).collect()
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
