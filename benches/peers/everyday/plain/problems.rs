//! The problems, as they are solved by hand.

use std::cmp::Reverse;

use foldhash::{HashMap, HashMapExt};
use grid_kit::Pos;
use regions_by_slashes::Stroke;

use super::masks::{framed, union};
use super::{Cell, Flat};

/// One generation of Life, from a framed copy, so that the inner loop becomes vector code.
pub(crate) fn life(cells: &mut [u8], (rows, cols): Cell) {
    let (old, down) = framed(Flat { cells, rows, cols });
    for (row, line) in cells.chunks_exact_mut(cols).enumerate() {
        let [above, here, below] =
            [0, 1, 2].map(|more| old[(row + more) * down..][..down].array_windows());
        for (cell, ([a, b, c], ([d, own, e], [f, g, h]))) in
            line.iter_mut().zip(above.zip(here.zip(below)))
        {
            *cell = u8::from((a + b + c + d + e + f + g + h) | own == 3);
        }
    }
}

#[expect(clippy::many_single_char_names, reason = "they are the cells round the centre")]
pub(crate) fn magic_squares(cells: &[i32], (rows, cols): Cell) -> usize {
    let mut count = 0;
    for top in 0..rows - 2 {
        let [above, middle, below] = [0, 1, 2].map(|more| &cells[(top + more) * cols..][..cols]);
        for col in (1..cols - 1).filter(|&col| middle[col] == 5) {
            let [[a, b, c], [d, _, e], [f, g, h]] =
                [above, middle, below].map(|row| [row[col - 1], row[col], row[col + 1]]);
            let is_magic = [a + h, b + g, c + f, d + e] == [10; 4]
                && [a + b + c, a + d + f] == [15; 2]
                && [a, b, c, d, e, f, g, h]
                    .iter()
                    .fold(0, |seen, &cell| seen | 1 << cell.clamp(0, 10))
                    == 0b11_1101_1110;
            count += usize::from(is_magic);
        }
    }
    count
}

/// A union-find over the corners of the cells. Each stroke that closes a loop adds a region.
pub(crate) fn slashes(cells: &[Stroke], (rows, cols): Cell) -> usize {
    let down = cols + 1;
    let mut parents: Vec<u32> = (0..((rows + 1) * down) as u32).collect();
    parents[..down].fill(0);
    parents[rows * down..].fill(0);
    for row in 1..rows {
        (parents[row * down], parents[row * down + cols]) = (0, 0);
    }
    let mut regions = 1;
    for (row, strokes) in cells.chunks_exact(cols).enumerate() {
        for (at, stroke) in (row * down..).zip(strokes) {
            regions += usize::from(match stroke {
                Stroke::Blank => false,
                Stroke::Slash => !union(&mut parents, at + 1, at + down),
                Stroke::Backslash => !union(&mut parents, at, at + down + 1),
            });
        }
    }
    regions
}

/// Counts the islands, and if there is one, looks for a cut cell by Tarjan's search.
pub(crate) fn min_days(map: Flat<'_>) -> usize {
    let (cells, down) = framed(map);
    let land = cells.iter().map(|&cell| u32::from(cell)).sum();
    let Some(root) = cells.iter().position(|&cell| cell != 0) else { return 0 };
    let (is_cut, reached) = cut_cells_from(&cells, down, [root]);
    if reached < land { 0 } else { 2 - usize::from(land == 1 || is_cut.contains(&true)) }
}

/// Which cells of a framed map are cut cells in the regions of `roots`, and how many those regions have.
pub(crate) fn cut_cells_from(
    cells: &[u8],
    down: usize,
    roots: impl IntoIterator<Item = usize>,
) -> (Vec<bool>, u32) {
    let strides = [1, -1, down as isize, -(down as isize)];
    let (mut order, mut is_cut) = (vec![0_u32; cells.len()], vec![false; cells.len()]);
    // Each cell above the current one, with its low link and the next direction to try.
    let (mut stack, mut count) = (Vec::<(u32, u32, u8)>::new(), 0);
    for root in roots {
        if cells[root] == 0 || order[root] != 0 {
            continue;
        }
        count += 1;
        order[root] = count;
        let (mut at, mut low, mut dir, mut root_children) = (root, count, 0, 0);
        loop {
            if let Some(&stride) = strides.get(usize::from(dir)) {
                let next = at.wrapping_add_signed(stride);
                dir += 1;
                if order[next] != 0 {
                    low = low.min(order[next]);
                } else if cells[next] == 1 {
                    stack.push((at as u32, low, dir));
                    count += 1;
                    order[next] = count;
                    (at, low, dir) = (next, count, 0);
                }
                continue;
            }
            let Some((parent, parent_low, parent_dir)) = stack.pop() else { break };
            let parent = parent as usize;
            root_children += usize::from(parent == root);
            is_cut[parent] |= low >= order[parent];
            (at, low, dir) = (parent, low.min(parent_low), parent_dir);
        }
        is_cut[root] = root_children > 1;
    }
    (is_cut, count)
}

/// Ring after ring, with a loop over the part of each side that is on the grid.
pub(crate) fn spiral(rows: usize, cols: usize, start: Pos) -> Vec<Pos> {
    let mut cells = Vec::with_capacity(rows * cols);
    cells.push(start);
    let mut ring = 0;
    while cells.len() < rows * cols {
        ring += 1;
        let span = |middle: usize, before: usize, after: usize, len: usize| {
            middle.saturating_sub(before)..len.min(middle + after + 1)
        };
        let (bottom, right) = (start.row + ring, start.col + ring);
        if right < cols {
            cells.extend(span(start.row, ring - 1, ring, rows).map(|row| Pos::new(row, right)));
        }
        if bottom < rows {
            cells.extend(
                span(start.col, ring, ring - 1, cols).rev().map(|col| Pos::new(bottom, col)),
            );
        }
        if let Some(left) = start.col.checked_sub(ring) {
            cells
                .extend(span(start.row, ring, ring - 1, rows).rev().map(|row| Pos::new(row, left)));
        }
        if let Some(top) = start.row.checked_sub(ring) {
            cells.extend(span(start.col, ring - 1, ring, cols).map(|col| Pos::new(top, col)));
        }
    }
    cells
}

pub(crate) fn minimum_pushes(word: &str) -> u64 {
    let mut counts = [0_u64; 26];
    word.bytes().for_each(|letter| counts[usize::from(letter - b'a')] += 1);
    counts.sort_unstable_by_key(|&count| Reverse(count));
    counts.iter().zip(8..).map(|(count, rank)| count * (rank / 8)).sum()
}

pub(crate) fn kth_distinct(items: &[String], k: usize) -> Option<&String> {
    let (mut first_at, mut is_repeated) =
        (HashMap::with_capacity(items.len()), vec![false; items.len()]);
    for (index, item) in items.iter().enumerate() {
        let first = *first_at.entry(item.as_str()).or_insert(index);
        (is_repeated[first], is_repeated[index]) = (first != index, first != index);
    }
    items
        .iter()
        .zip(is_repeated)
        .filter(|&(_, is_repeated)| !is_repeated)
        .nth(k - 1)
        .map(|(item, _)| item)
}

/// The number must not be 0.
pub(crate) fn to_words(number: u32) -> String {
    #[rustfmt::skip]
    const SMALL: [&str; 20] = [
        "", "One ", "Two ", "Three ", "Four ", "Five ", "Six ", "Seven ", "Eight ", "Nine ", "Ten ", "Eleven ",
        "Twelve ", "Thirteen ", "Fourteen ", "Fifteen ", "Sixteen ", "Seventeen ", "Eighteen ", "Nineteen ",
    ];
    const TENS: [&str; 10] = [
        "", "", "Twenty ", "Thirty ", "Forty ", "Fifty ", "Sixty ", "Seventy ", "Eighty ",
        "Ninety ",
    ];
    let mut words = String::with_capacity(128);
    for (size, name) in
        [(1_000_000_000, "Billion "), (1_000_000, "Million "), (1000, "Thousand "), (1, "")]
    {
        let group = (number / size % 1000) as usize;
        if group >= 100 {
            words += SMALL[group / 100];
            words += "Hundred ";
        }
        words += TENS[group % 100 / 10];
        words += SMALL[if group % 100 < 20 { group % 100 } else { group % 10 }];
        words += if group > 0 { name } else { "" };
    }
    words.pop();
    words
}
