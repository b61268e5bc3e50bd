//! What a run ends with: a summary for people, or JSON.

use std::io::{self, Write};

use life_universe::{Bounds, Period, Shape, Universe};
use serde_json::json;

use crate::terminal::{self, Stdout};

/// The outcome of `--period`.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub(super) found: Option<Period>,
    pub(super) limit: u64,
}

pub(super) fn json(
    universe: &Universe,
    search: Option<Search>,
    out: &mut Stdout,
) -> io::Result<()> {
    let bounds = universe.bounds().map(|Bounds { left, top, width, height, .. }| {
        members([("left", &left), ("top", &top), ("width", &width), ("height", &height)])
    });
    let facts = members([
        ("generation", universe.generation()),
        ("population", &universe.population()),
        ("rule", &universe.ruleset()),
    ]);
    write!(out, r#"{{{facts},"bounds":{}"#, object(bounds))?;
    if let Some(Search { found, .. }) = search {
        let period = found.map(|period @ Period { generations, dx, dy, .. }| {
            members([("kind", &period.kind()), ("period", &generations), ("dx", &dx), ("dy", &dy)])
        });
        write!(out, r#","period":{}"#, object(period))?;
    }
    writeln!(out, "}}")
}

/// An object's members in the order given. All are strings, since JSON readers round large numbers.
fn members<const N: usize>(fields: [(&str, &dyn ToString); N]) -> String {
    fields.map(|(key, value)| format!("{}:{}", json!(key), json!(value.to_string()))).join(",")
}

fn object(members: Option<String>) -> String {
    members.map_or("null".into(), |members| format!("{{{members}}}"))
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
