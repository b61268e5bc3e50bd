//! Seeded inputs for the benchmarks that span several crates, and a check of their answers.

mod skeleton;

use fastrand::Rng;
use grid_kit::{Approach, BitGrid, Connectivity::Four, Element, Grid, Pos};
use regions_by_slashes::Stroke;

pub use crate::skeleton::skeleton_fault;

/// Squares of `block` x `block` cells, each 1 with probability `density` and otherwise 0.
#[must_use]
pub fn noise(side: usize, block: usize, density: f64) -> Grid<u8> {
    let (mut rng, blocks) = (Rng::with_seed(1), side.div_ceil(block));
    let blocks = Grid::from_fn(blocks, blocks, |_| u8::from(rng.f64() < density));
    Grid::from_fn(side, side, |pos| blocks[(pos.row / block, pos.col / block)])
}

/// [`noise`] as a board, with `O` for 1.
#[must_use]
pub fn board(side: usize, block: usize, density: f64) -> Grid<char> {
    noise(side, block, density).map(|&cell| if cell == 1 { 'O' } else { 'X' })
}

/// Costs drawn evenly from 1 to 9.
#[must_use]
pub fn terrain(side: usize) -> Grid<u8> {
    let mut rng = Rng::with_seed(10);
    Grid::from_fn(side, side, |_| rng.u8(1..=9))
}

/// Cells drawn evenly from the three strokes.
#[must_use]
pub fn strokes(side: usize) -> Grid<Stroke> {
    let mut rng = Rng::with_seed(2);
    Grid::from_fn(side, side, |_| [Stroke::Blank, Stroke::Slash, Stroke::Backslash][rng.usize(..3)])
}

/// Cells drawn evenly from 0 to 15, but for a magic square in each 64 x 64, since chance makes none.
#[must_use]
pub fn small_numbers(side: usize) -> Grid<i32> {
    const MAGIC: [[i32; 3]; 3] = [[2, 7, 6], [9, 5, 1], [4, 3, 8]];
    let mut rng = Rng::with_seed(3);
    Grid::from_fn(side, side, |pos| match (pos.row % 64, pos.col % 64) {
        (row @ ..3, col @ ..3) => MAGIC[row][col],
        _ => rng.i32(0..=15),
    })
}

/// Random 31-bit numbers.
#[must_use]
pub fn numbers(count: usize) -> Vec<i32> {
    let mut rng = Rng::with_seed(4);
    (0..count).map(|_| rng.i32(0..)).collect()
}

/// Random lower-case letters.
#[must_use]
pub fn letters(count: usize) -> String {
    let mut rng = Rng::with_seed(5);
    (0..count).map(|_| rng.lowercase()).collect()
}

/// Short strings, drawn from as many as there are, so that about a third occur once.
#[must_use]
pub fn short_strings(count: usize) -> Vec<String> {
    let mut rng = Rng::with_seed(6);
    (0..count).map(|_| format!("{:x}", rng.usize(..count))).collect()
}

/// A stand-in for a scanned page: lines of rings and arcs the size of letters, in 1 on 0.
#[must_use]
pub fn page(rows: usize, cols: usize) -> Grid<u8> {
    const LINE: usize = 44;
    const LETTER: usize = 24;
    let mut rng = Rng::with_seed(7);
    let glyphs =
        Grid::from_fn(rows / LINE + 1, cols / LETTER + 1, |_| (rng.usize(6..11), rng.u8(..)));
    Grid::from_fn(rows, cols, |Pos { row, col }| {
        let (radius, quarters) = glyphs[(row / LINE, col / LETTER)];
        let (y, x) = (row % LINE, col % LETTER);
        let squared = y.abs_diff(LINE / 2).pow(2) + x.abs_diff(LETTER / 2).pow(2);
        let quarter = usize::from(y < LINE / 2) * 2 + usize::from(x < LETTER / 2);
        let inked = ((radius - 3).pow(2)..radius.pow(2)).contains(&squared)
            && quarters >> (2 * quarter) & 3 > 0;
        u8::from(inked && (cols / 10..cols - cols / 10).contains(&col))
    })
}

/// Disks of radius 9 in 1 on 0, some of which overlap: 5000 of them at a side of 2048.
#[must_use]
pub fn disks(side: usize) -> Grid<u8> {
    let mut rng = Rng::with_seed(11);
    let centres =
        (0..side * side * 5000 / (2048 * 2048)).map(|_| (rng.usize(..side), rng.usize(..side)));
    let mut mask = BitGrid::new(side, side);
    centres.for_each(|centre| mask.set(centre, true));
    mask.dilated(&Element::disk(9)).to_grid(0, 1)
}

/// A cube of smoothed noise with its highest fifth in 1 on 0, as slices one below another.
///
/// # Panics
/// If `side` is 0.
#[must_use]
pub fn blobs(side: usize) -> Grid<u8> {
    // Two sums of five along each axis come close to a Gaussian blur of 2 voxels.
    blurred_noise([side * side, side], &[1, side, side * side].repeat(2), 5, 5)
}

/// A square of noise that is blurred by about 4 cells, in which the higher half is 1.
///
/// # Panics
/// If `side` is 0.
#[must_use]
pub fn smoothed_noise(side: usize) -> Grid<u8> {
    blurred_noise([side, side], &[1, side].repeat(3), 8, 2)
}

/// For each stride in turn, every value becomes the sum of `width` that are so far apart. Then one cell in
/// `one_in` is 1, the highest.
fn blurred_noise(
    [rows, cols]: [usize; 2],
    strides: &[usize],
    width: usize,
    one_in: usize,
) -> Grid<u8> {
    let (mut rng, len) = (Rng::with_seed(12), rows * cols);
    let spare = (width - 1) * strides.iter().sum::<usize>();
    let mut values: Vec<u32> = (0..len + spare).map(|_| rng.u32(..256)).collect();
    for stride in strides {
        values = (0..values.len() - (width - 1) * stride)
            .map(|at| (0..width).map(|step| values[at + step * stride]).sum())
            .collect();
    }
    let least = *values.clone().select_nth_unstable(len * (one_in - 1) / one_in).1;
    Grid::from_fn(rows, cols, |pos| u8::from(values[pos.row * cols + pos.col] >= least))
}

/// A maze of corridors one cell wide, in 1 on 0, with one way between any two cells.
#[must_use]
pub fn maze(rows: usize, cols: usize) -> Grid<u8> {
    let (mut rng, mut maze) = (Rng::with_seed(8), Grid::new(rows, cols, 0));
    let mut trail = vec![Pos::default()];
    while let Some(&room) = trail.last() {
        maze[room] = 1;
        let doors = Four
            .dirs()
            .iter()
            .filter_map(|dir| maze.step(room, *dir).zip(maze.step(room, dir.offset() * 2)));
        match rng.choice(doors.filter(|&(_, next)| maze[next] == 0).collect::<Vec<_>>()) {
            Some((door, next)) => {
                maze[door] = 1;
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    maze
}

/// The approach called `name`.
///
/// # Panics
/// If the table has none.
#[must_use]
pub fn approach<I, O>(table: &[Approach<I, O>], name: &str) -> Approach<I, O> {
    *table.iter().find(|approach| approach.name == name).expect("approach names are fixed")
}

/// What to do with each problem's default approach. It is a trait because inputs differ in type.
pub trait Visitor {
    /// Takes one problem, with an input of `items` cells, strings, letters or numbers.
    fn visit<I: Clone, O>(
        &mut self,
        problem: &str,
        items: usize,
        input: I,
        solve: impl Fn(&mut I) -> O,
    );
}

/// Visits the defaults whose growth is published: with about `items` cells or letters, or a quarter as many strings or
/// numbers.
///
/// # Panics
/// If `items` is 0.
pub fn each_default(items: usize, visitor: &mut impl Visitor) {
    let side = items.isqrt();
    let (cells, quarter) = (side * side, items / 4);
    let spiral =
        spiral_matrix::Spiral::new(side, side, (side / 3, side / 2)).expect("there are cells");
    let lakes =
        Grid::from_fn(side | 1, side | 1, |pos| u8::from(pos.row % 2 == 0 || pos.col % 2 == 0));
    let spell = |numbers: &mut Vec<i32>| {
        numbers.iter().map(|&n| integer_to_words::to_words(n).len()).sum::<usize>()
    };

    visitor.visit("game-of-life", cells, noise(side, 1, 0.5), game_of_life::APPROACHES[0].solve);
    visitor.visit(
        "surrounded-regions",
        cells,
        board(side, 1, 0.75),
        surrounded_regions::APPROACHES[0].solve,
    );
    let strings = (short_strings(quarter), quarter / 4);
    visitor.visit(
        "kth-distinct-string",
        quarter,
        strings,
        kth_distinct_string::APPROACHES[0].solve,
    );
    visitor.visit("minimum-pushes", items, letters(items), minimum_pushes::APPROACHES[0].solve);
    visitor.visit("integer-to-words", quarter, numbers(quarter), spell);
    visitor.visit("spiral-matrix", cells, spiral, spiral_matrix::APPROACHES[0].solve);
    visitor.visit("magic-squares", cells, small_numbers(side), magic_squares::APPROACHES[0].solve);
    visitor.visit(
        "regions-by-slashes",
        cells,
        strokes(side),
        regions_by_slashes::APPROACHES[0].solve,
    );
    visitor.visit(
        "disconnect-island",
        lakes.shape().area(),
        lakes,
        disconnect_island::APPROACHES[0].solve,
    );
    each_search(side, visitor);
}

/// Each input makes its search cover the whole grid.
fn each_search(side: usize, visitor: &mut impl Visitor) {
    let cells = side * side;
    let land = noise(side, 1, 0.6).map(|&cell| char::from(b'0' + cell));
    visitor.visit("number-of-islands", cells, land, number_of_islands::APPROACHES[0].solve);
    let mut oranges = Grid::new(side, side, rotting_oranges::FRESH);
    oranges[(0, 0)] = rotting_oranges::ROTTEN;
    visitor.visit("rotting-oranges", cells, oranges, rotting_oranges::APPROACHES[0].solve);
    let divided = Grid::from_fn(side, side, |pos| u8::from(pos.row == side / 2 && pos.col > 0));
    let heights = Grid::from_fn(side, side, |pos| i32::from(pos.row == side / 2));
    visitor.visit("shortest-clear-path", cells, divided, shortest_clear_path::APPROACHES[0].solve);
    visitor.visit(
        "swim-in-rising-water",
        cells,
        heights,
        swim_in_rising_water::APPROACHES[0].solve,
    );
    let puzzle = (terrain(side).map(|&cell| char::from(b'a' + cell % 4)), "abcd".repeat(8));
    visitor.visit("word-search", cells, puzzle, word_search::APPROACHES[0].solve);
    let rough = small_numbers(side);
    visitor.visit(
        "longest-increasing-path",
        cells,
        rough,
        longest_increasing_path::APPROACHES[0].solve,
    );
}
