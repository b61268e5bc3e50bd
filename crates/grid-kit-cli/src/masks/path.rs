//! `grid-kit path`.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use grid_kit::{BitGrid, Connectivity, Pos};

use super::{Common, mask_of};
use crate::draw::{self, Scene};
use crate::json;
use crate::read::cells::{Cells, Options, Reading, find_mark};
use crate::read::counted;
use crate::terminal::Stdout;

/// Find a shortest path through the cells that are on
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit path maze.txt
  grid-kit path city.map --from 17,255 --to 108,253 --moves octile -o route.png")]
pub(crate) struct Args {
    /// The start, as row,col from 0 [default: the S in the picture]
    #[arg(long, value_name = "R,C", value_parser = parse_pos)]
    from: Option<Pos>,
    /// The end [default: the E in the picture]
    #[arg(long, value_name = "R,C", value_parser = parse_pos)]
    to: Option<Pos>,
    /// Which steps are allowed
    #[arg(short, long, value_enum, default_value = "4")]
    moves: Moves,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Moves {
    /// Across sides
    #[value(name = "4")]
    Four,
    /// Diagonally too, at a cost of 1, even between two walls
    #[value(name = "8")]
    Eight,
    /// Diagonally too, at a cost of sqrt 2, cutting no corners
    Octile,
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let common = &args.common;
    common.check_drawable()?;
    let mut reading = common.load(&Options { hash_is_wall: true, ..Options::default() })?;
    let from = locate(args.from, "--from", 'S', common, &mut reading).context(common.name())?;
    let to = locate(args.to, "--to", 'E', common, &mut reading).context(common.name())?;
    reading.text = None;
    let mask = mask_of(&reading)?;
    let bytes_a_cell = if matches!(args.moves, Moves::Octile) { 1 } else { 5 };
    super::ensure_memory(mask.shape(), bytes_a_cell).context(common.name())?;
    let (length, cells) = search(mask, from, to, args.moves).unzip();
    let cells = cells.unwrap_or_default();

    let scene = Scene::of_floor(mask).with_path(&cells, [from, to]);
    common.draw_to_file(&scene)?;
    common.introduce(&reading, out)?;
    if common.json {
        let length = length.map_or("null".into(), |length| length.to_string());
        write!(out, r#"{{"length":{length},"cells":"#)?;
        json::positions(cells.iter().copied(), out)?;
        return Ok(writeln!(out, "}}")?);
    }
    let ends = format!("from {},{} to {},{}", from.row, from.col, to.row, to.col);
    match length {
        Some(length) => {
            let (length, steps) = ((length * 1e4).round() / 1e4, counted(cells.len() - 1, "step"));
            writeln!(out, "length {length} {ends} ({steps})")?;
        }
        None => writeln!(out, "no route {ends}")?,
    }
    draw::text::write(&scene, out)
}

/// One end of the path: as given, or at its letter in the picture.
fn locate(
    given: Option<Pos>,
    flag: &str,
    letter: char,
    common: &Common,
    reading: &mut Reading,
) -> Result<Pos> {
    let shape = reading.cells.shape();
    let pos = match (given, &reading.text) {
        (None, Some(text)) => find_mark(text, common.layout(), letter)?,
        _ => given,
    };
    let pos = pos.with_context(|| format!("there is no {letter} to find; give {flag} ROW,COL"))?;
    let place = format!("{},{}", pos.row, pos.col);
    let (rows, cols) = (counted(shape.rows(), "row"), counted(shape.cols(), "column"));
    ensure!(
        shape.contains(pos),
        "{flag} {place} is outside the grid; expected row,col from 0 within {rows} and {cols}"
    );
    match &mut reading.cells {
        Cells::Mask(mask) if !mask[pos] && given.is_none() => {
            mask.set(pos, true);
            reading.rule = format!("{}, and the {letter}", reading.rule);
        }
        Cells::Mask(mask) if !mask[pos] => reading.notes.push(format!("{flag} {place} is not on")),
        _ => {}
    }
    Ok(pos)
}

/// The total cost and the cells.
fn search(mask: &BitGrid, from: Pos, to: Pos, moves: Moves) -> Option<(f64, Vec<Pos>)> {
    let around = match moves {
        Moves::Four => Connectivity::Four,
        Moves::Eight => Connectivity::Eight,
        Moves::Octile => {
            return mask.octile_path(from, to).map(|route| (route.cost(), route.into_cells()));
        }
    };
    let cells = mask.shortest_path(from, to, around)?;
    #[expect(clippy::cast_precision_loss, reason = "no grid has 2^53 cells")]
    Some(((cells.len() - 1) as f64, cells))
}

fn parse_pos(text: &str) -> Result<Pos, &'static str> {
    let parse = || {
        let (row, col) = text.trim_matches(['(', ')', '[', ']']).split_once(',')?;
        Some(Pos::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
    };
    parse().ok_or("expected a row and a column from 0, such as 3,14")
}
