//! `grid-kit path`.

use std::f64::consts::SQRT_2;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use grid_kit::{BitGrid, Connectivity, Grid, Pathfinder, Pos};
use grid_kit_io::notation::counted;
use grid_kit_io::{GridFile, Picture};
use serde::Serialize;

use super::common::{Common, Intro, Wanted};
use super::draw;
use super::reading::MASK_FLAGS;
use super::scenarios;
use crate::failure::Usage;
use crate::json;
use crate::terminal::Stdout;

/// A path of any length in costs up to this has a finite total.
const MAX_COST: f64 = 1e290;

/// Find a shortest path through the cells that are on
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit path maze.txt
  grid-kit path city.map --from 17,255 --to 108,253 --moves octile -o route.png
  grid-kit path city.map --scenarios city.map.scen
  grid-kit path terrain.csv --costs --from 0,0 --to 9,9")]
pub(crate) struct Args {
    /// The start, as row,col from 0 [default: the S in the picture]
    #[arg(long, value_name = "R,C")]
    from: Option<Pos>,
    /// The end [default: the E in the picture]
    #[arg(long, value_name = "R,C")]
    to: Option<Pos>,
    /// Which steps are allowed [default: 4]
    #[arg(short, long, value_enum)]
    moves: Option<Moves>,
    /// Take each number as the cost of entering its cell, with 0 or inf as a wall
    #[arg(long, conflicts_with_all = MASK_FLAGS)]
    costs: bool,
    /// If the end cannot be reached, go to the cell nearest to it that can
    #[arg(long)]
    closest: bool,
    /// Run a Moving AI scenario file with octile moves, and compare the lengths
    #[arg(long, value_name = "FILE.scen", conflicts_with_all = ["from", "to", "costs", "closest", "output"])]
    scenarios: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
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

impl Moves {
    fn steps(self) -> grid_kit::Moves {
        match self {
            Self::Four => grid_kit::Moves::Four,
            Self::Eight => grid_kit::Moves::Eight,
            Self::Octile => grid_kit::Moves::EightNoCornerCutting,
        }
    }
}

#[derive(Serialize)]
struct Report<L> {
    length: Option<f64>,
    cells: L,
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let (common, moves) = (&args.common, args.moves.unwrap_or(Moves::Four));
    if let Some(path) = &args.scenarios {
        ensure!(
            args.moves.is_none_or(|moves| moves == Moves::Octile),
            Usage("--scenarios has only octile moves".into())
        );
        return scenarios::run(common, path, out);
    }
    common.check_output(&["png"])?;
    let file = common.load(Wanted::Floor)?;
    let ((mut intro, mut mask), costs) = if args.costs {
        let (intro, mask, costs) = read_costs(&file).context(common.name())?;
        ((intro, mask), Some(costs))
    } else {
        (common.mask(&file)?, None)
    };
    let from =
        locate(args.from, "--from", 'S', &file, &mut mask, &mut intro).context(common.name())?;
    let to = locate(args.to, "--to", 'E', &file, &mut mask, &mut intro).context(common.name())?;
    drop(file);
    if !mask[from] && !mask[to] && from != to {
        let advice = if args.costs {
            "0 is a wall, so give the floor a cost"
        } else if common.reading.invert {
            "try without --invert"
        } else {
            "--invert takes the other cells as floor"
        };
        bail!(
            "{}: both ends of the path are off, with on as {}; {advice}",
            common.name(),
            intro.rule
        );
    }
    common.ensure_memory(&intro, if moves == Moves::Four { 5 } else { 9 })?;
    let search = |to| match &costs {
        // The kit would leave it, but a start that was typed on a wall is a mistake.
        _ if !mask[from] => None,
        Some(costs) => cheapest(costs, from, to, moves),
        None => shortest(&mask, from, to, moves),
    };
    let mut found = search(to);
    if found.is_none() && args.closest && mask[from] {
        common.ensure_memory(&intro, 13)?;
        let towards = Pathfinder::new(&mask, moves.steps()).path_towards(from, to);
        found = towards.and_then(|route| search(*route.last()?));
    }
    let (length, cells) = found.unzip();
    let cells = cells.unwrap_or_default();

    let picture = Picture::of_path(&mask, &cells, from, to);
    common.draw_to_file(&picture)?;
    common.introduce(&intro, out)?;
    if common.json {
        return Ok(json::print(
            &Report { length, cells: json::positions(cells.iter().copied()) },
            out,
        )?);
    }
    let ends = match cells.last() {
        Some(&last) if last != to => format!("from {from} to {last}, the nearest to {to}"),
        _ => format!("from {from} to {to}"),
    };
    match length {
        Some(length) => {
            let (length, steps) = ((length * 1e4).round() / 1e4, counted(cells.len() - 1, "step"));
            let measure = if args.costs { "cost" } else { "length" };
            writeln!(out, "{measure} {length} {ends} ({steps})")?;
        }
        None => writeln!(out, "no route {ends}")?,
    }
    draw::show(&picture, out)
}

/// The cells that are not walls, and every cell's cost.
fn read_costs(file: &GridFile) -> Result<(Intro, BitGrid, Grid<f64>)> {
    let mut costs = file.numbers()?;
    let is_cost =
        |cost: f64| (0.0..=MAX_COST).contains(&cost) || cost == f64::INFINITY || cost.is_nan();
    if let Some(pos) = costs.cells.position(|&cost| !is_cost(cost)) {
        let (found, expected) = (
            costs.cells[pos],
            if costs.cells[pos] < 0.0 {
                "a cost that is not negative"
            } else {
                "a cost up to 1e290"
            },
        );
        let cell = format!("cell {},{}", pos.row, pos.col);
        // A text can say on which line it is.
        match file.form().and_then(|_| {
            file.cells(expected, |cell| cell.number().filter(|&cost| is_cost(cost))).err()
        }) {
            Some(error) => bail!("{error} ({cell})"),
            None => bail!("{cell}: found {found}; expected {expected}"),
        }
    }
    let mask = costs.cells.mask(|&cost| cost.is_finite() && cost > 0.0);
    costs.rule = "all but 0 and inf, each at its own cost".into();
    Ok((Intro::new(&costs, mask.shape(), mask.count_ones()), mask, costs.cells))
}

/// One end of the path: as given, or at its letter in the picture.
fn locate(
    given: Option<Pos>,
    flag: &str,
    letter: char,
    file: &GridFile,
    mask: &mut BitGrid,
    intro: &mut Intro,
) -> Result<Pos> {
    let shape = mask.shape();
    let pos = match given {
        None => file.find(letter).map_err(|error| anyhow!("{error}, or {flag} ROW,COL"))?,
        given => given,
    };
    let pos = pos.with_context(|| format!("there is no {letter} to find; give {flag} ROW,COL"))?;
    let place = format!("{},{}", pos.row, pos.col);
    let (rows, cols) = (counted(shape.rows(), "row"), counted(shape.cols(), "column"));
    ensure!(
        shape.contains(pos),
        "{flag} {place} is outside the grid; expected row,col from 0 within {rows} and {cols}"
    );
    if !mask[pos] && given.is_none() {
        mask.set(pos, true);
        (intro.on, intro.rule) = (intro.on + 1, format!("{}, and the {letter}", intro.rule));
    } else if !mask[pos] {
        intro.notes.push(format!("{flag} {place} is not on"));
    }
    Ok(pos)
}

/// The total cost and the cells.
fn shortest(mask: &BitGrid, from: Pos, to: Pos, moves: Moves) -> Option<(f64, Vec<Pos>)> {
    let around = match moves {
        Moves::Four => Connectivity::Four,
        Moves::Eight => Connectivity::Eight,
        Moves::Octile => {
            return mask.octile_path(from, to).map(|route| (route.cost(), route.into_cells()));
        }
    };
    let cells = mask.shortest_path(from, to, around)?.into_cells();
    #[expect(clippy::cast_precision_loss, reason = "no grid has 2^53 cells")]
    Some(((cells.len() - 1) as f64, cells))
}

fn cheapest(costs: &Grid<f64>, from: Pos, to: Pos, moves: Moves) -> Option<(f64, Vec<Pos>)> {
    let diagonal = if moves == Moves::Octile { SQRT_2 } else { 1.0 };
    let route = costs.terrain_path(from, to, moves.steps(), diagonal)?;
    Some((route.cost(), route.into_cells()))
}
