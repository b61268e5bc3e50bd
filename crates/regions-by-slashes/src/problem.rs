//! The problem as the site sets it, and the cases on which the judge tries a solution.

use grid_kit::Connectivity::Four;
use grid_kit::{BitGrid, Grid, Pos};
use grid_kit_cases::itertools::iproduct;
use grid_kit_cases::{
    Adapter, Case, Cells, Domain, Exercise, Rng, Scale, Signature, Type, grids, json, lesson,
    picture,
};

use crate::{APPROACHES, Stroke};

const SIDE: usize = 30;
const SYMBOLS: &str = r" /\";

/// What the judge, the pages and the command know of it.
pub static EXERCISE: Exercise = Exercise {
    number: 959,
    name: "regions-by-slashes",
    title: "Regions Cut By Slashes",
    statement: "Each cell of a square holds a slash, a backslash or a space. A stroke runs from corner to \
        corner of its cell. Count the regions into which the strokes cut the square.",
    signature: Signature {
        method: "regionsBySlashes",
        parameters: &[("grid", Domain::Square { side: SIDE, cells: Cells::Strings(SYMBOLS) })],
        rules: &[],
        returns: Some(Type::Int),
    },
    example: r#"grid = ["/\\ ","\\/ ","  /"]"#,
    interview: "upscale",
    cases,
    scale: Some(Scale::of_squares(SIDE, |side| Grid::new(side, side, '/').into())),
    solver: &Adapter::new(
        APPROACHES,
        |case| case.chars(0).map(|&c| Stroke::from_char(c).unwrap_or(Stroke::Blank)),
        |_, count, out| json::value(count, out),
    )
    .with_picture(picture),
    lesson: lesson!["corner_cycles.py", "triangles.py", "upscale.py"],
};

fn picture(grid: &Grid<Stroke>) -> Option<String> {
    picture::draw(grid.shape(), "each region has a letter; they repeat after z", || lettered(grid))
}

/// Each cell as 3 x 3 characters.
fn lettered(grid: &Grid<Stroke>) -> Grid<char> {
    let (rows, cols) = (3 * grid.rows(), 3 * grid.cols());
    let stroke = |Pos { row, col }| match grid[(row / 3, col / 3)] {
        Stroke::Slash if row % 3 + col % 3 == 2 => Some('/'),
        Stroke::Backslash if row % 3 == col % 3 => Some('\\'),
        _ => None,
    };
    let regions = BitGrid::from_fn(rows, cols, |pos| stroke(pos).is_none()).regions(Four);
    let letter = |pos| char::from(b'a' + ((regions.label(pos) - 1) % 26) as u8);
    Grid::from_fn(rows, cols, |pos| stroke(pos).unwrap_or_else(|| letter(pos)))
}

fn cases(rng: &mut Rng) -> Vec<Case> {
    let mut all: Vec<_> = grids::every(1, 1, 3).chain(grids::every(2, 2, 3)).collect();
    all.extend(grids::every(3, 3, 2).map(|grid| grid.map(|cell| cell + 1)));
    for (count, sides) in [(700, 3..=3), (400, 4..=6), (20, 7..=SIDE), (2, SIDE..=SIDE)] {
        for _ in 0..count {
            let (side, blanks) = (rng.usize(sides.clone()), rng.u8(..50));
            all.push(Grid::from_fn(side, side, |_| {
                if rng.u8(..100) < blanks { 0 } else { rng.u8(1..=2) }
            }));
        }
    }
    // 1 is a slash, and 2 a backslash.
    let patterns: [fn(usize, usize, usize) -> usize; 6] = [
        |_, _, _| 0,
        |_, _, _| 1,
        |_, _, _| 2,
        |row, col, _| 1 + (row + col) % 2,
        |_, col, _| 1 + col % 2,
        |row, col, side| 1 + usize::from((row < side / 2) != (col < side / 2)),
    ];
    for (pattern, side) in iproduct!(patterns, [4, 5, SIDE]) {
        all.push(Grid::from_fn(side, side, |pos| [0, 1, 2][pattern(pos.row, pos.col, side)]));
    }
    all.iter().map(|grid| grids::spelled(grid, SYMBOLS).into()).collect()
}
