//! The problem as the site sets it, and the cases on which the judge tries a solution.

use std::io::{self, Write};

use grid_kit::{Grid, Pos, Shape};
use grid_kit_cases::itertools::iproduct;
use grid_kit_cases::notation::error_at;
use grid_kit_cases::{
    Adapter, Case, Domain, Exercise, Parsed, Paste, Rng, Scale, Signature, Type, grids, json,
    lesson, picture,
};

use crate::{APPROACHES, Spiral};

const SIDE: usize = 100;

/// What the judge, the pages and the command know of it.
pub static EXERCISE: Exercise = Exercise {
    number: 885,
    name: "spiral-matrix",
    title: "Spiral Matrix III",
    statement: "Start at a cell of a grid, facing east, and walk a clockwise spiral. The walk may leave the grid \
        and come back. List the grid's cells, as [row, column], in the order that the walk meets them.",
    signature: Signature {
        method: "spiralMatrixIII",
        parameters: &[
            ("rows", Domain::Int { least: 1, most: 100 }),
            ("cols", Domain::Int { least: 1, most: 100 }),
            ("rStart", Domain::IndexInto(0)),
            ("cStart", Domain::IndexInto(1)),
        ],
        rules: &[],
        returns: Some(Type::IntGrid),
    },
    example: "rows = 3, cols = 4, rStart = 0, cStart = 1",
    interview: "step-by-step",
    cases,
    scale: Some(Scale::of_squares(SIDE, |side| Case::of([side, side, 0, 0]))),
    solver: &Adapter::new(APPROACHES, spiral_of, |_, cells, out| write(cells.iter().copied(), out))
        .with_reader(read, case_of)
        .with_stream(|spiral, out| write(spiral.cells(), out))
        .with_picture(picture),
    lesson: lesson!["clipped_legs.py", "step_by_step.py"],
};

fn picture(spiral: &Spiral) -> Option<String> {
    // The walk is short enough to measure only if the grid is small enough to draw.
    let cells = Some(spiral.cells()).filter(|cells| cells.len() <= 1 << 16)?;
    let last = cells.clone().max()?;
    let shape = Shape::new(last.row + 1, last.col + 1).ok()?;
    picture::draw(shape, "each cell's place in the order", || {
        let mut order = Grid::new(shape.rows(), shape.cols(), 0);
        cells.zip(1..).for_each(|(pos, place)| order[pos] = place);
        order
    })
}

fn spiral_of(case: &Case) -> Spiral {
    let [rows, cols, row, col] = [0, 1, 2, 3].map(|index| case.count(index));
    Spiral::new(rows, cols, (row, col)).expect("a case starts on its grid")
}

fn case_of(spiral: &Spiral) -> Option<Case> {
    let mut cells = Some(spiral.cells()).filter(|cells| cells.len() <= SIDE * SIDE)?;
    let (last, start) = (cells.clone().max()?, cells.next()?);
    Some(Case::of([last.row + 1, last.col + 1, start.row, start.col]))
}

fn read(paste: Paste<'_>) -> Parsed<Vec<Spiral>> {
    let cases = paste.cases(|values: &mut [_; 4], index, cursor| {
        values[index] = cursor.count(paste.signature.parameters[index].0)?;
        Ok(())
    })?;
    let spiral = |[(rows, at_rows), (cols, _), (row, at_row), (col, at_col)]: [_; 4]| {
        Shape::new(rows, cols).map_err(|error| error_at(paste.text, at_rows, error))?;
        let culprit = if row >= rows { at_row } else { at_col };
        Spiral::new(rows, cols, (row, col)).map_err(|error| error_at(paste.text, culprit, error))
    };
    cases.into_iter().map(spiral).collect()
}

fn write(cells: impl Iterator<Item = Pos>, out: &mut dyn Write) -> io::Result<()> {
    json::list(cells.map(|pos| [pos.row, pos.col]), out)
}

fn cases(rng: &mut Rng) -> Vec<Case> {
    let mut all = Vec::new();
    for (rows, cols) in iproduct!(1..=7, 1..=7) {
        all.extend(iproduct!(0..rows, 0..cols).map(|(row, col)| [rows, cols, row, col]));
    }
    for (rows, cols) in [(1, SIDE), (SIDE, 1), (3, SIDE), (SIDE, 2), (SIDE, SIDE)] {
        all.extend(
            iproduct!([0, rows - 1], [0, cols - 1]).map(|(row, col)| [rows, cols, row, col]),
        );
        all.push([rows, cols, rows / 2, cols / 2]);
    }
    for (count, sides) in [(60, 1..=25), (10, 1..=SIDE)] {
        for _ in 0..count {
            let (rows, cols) = grids::any_shape(rng, sides.clone());
            all.push([rows, cols, rng.usize(..rows), rng.usize(..cols)]);
        }
    }
    all.into_iter().map(Case::of).collect()
}
