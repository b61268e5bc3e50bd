//! Checks on the command's readers. The command is only a binary, so its `read` module is built in
//! here by path, and the checks that need its private items live beside it.

#[expect(dead_code, reason = "the targets open no files")]
#[path = "../../crates/grid-kit-cli/src/read/mod.rs"]
mod read;

use grid_kit::{BitGrid, Grid};
use itertools::Itertools;

use crate::read::cells::{self, Cells, Options};
use crate::read::notation::arguments;
use crate::read::sheet::{Layout, Sheet};
use crate::read::value::Value;

/// The mask that the grid verbs would read, with flags chosen by the bits of `flags`.
pub fn read_mask(bytes: &[u8], flags: u8) -> Option<BitGrid> {
    let flag = |bit: u8| flags >> bit & 1 == 1;
    let options = Options {
        on: flag(0).then(|| "1#é".into()),
        threshold: (flag(1) && !flag(0)).then_some(2.0),
        invert: flag(2),
        hash_is_wall: flag(3),
        may_group: flag(4),
        layout: Layout {
            skip_rows: flag(5).then_some(flag(7).into()),
            skip_cols: flag(6).then_some(flag(7).into()),
            spaces_are_cells: false,
        },
    };
    let reading = cells::read(bytes.to_vec(), &options).ok()?;
    if let Some(text) = &reading.text
        && let Ok(Some(start)) = cells::find_mark(text, options.layout, 'S')
    {
        assert!(reading.cells.shape().contains(start));
    }
    if let Cells::Mask(mask) = reading.cells { Some(mask) } else { None }
}

/// `mask` as text: a word for each cell, with `gap` between cells and `end` between rows.
pub fn spell(mask: &BitGrid, [off, on]: [&str; 2], gap: &str, end: &str) -> String {
    mask.to_grid(off, on).iter_rows().map(|row| row.join(gap)).join(end)
}

/// A list of strings and a number, as `solve 2053` reads them.
pub fn read_strings(text: &str) -> Option<(Vec<String>, usize)> {
    let (mut arr, mut k) = (Vec::new(), 0);
    let read = arguments(text, &["arr", "k"], |index, cursor| match index {
        0 => cursor.list(|cursor| cursor.string().map(|string| arr.push(string))),
        _ => cursor.count("k").map(|(count, _)| k = count),
    });
    read.ok().map(|()| (arr, k))
}

/// A grid of characters, as `solve 959` reads one.
pub fn read_symbols(text: &str) -> Option<Grid<char>> {
    let sheet = Sheet::new(text, Layout { spaces_are_cells: true, ..Layout::default() }).ok()?;
    cells::collect(&sheet, "a character", Value::symbol).ok()
}
