//! Plaintext: a picture of the cells, with `!` comments.
//!
//! ```text
//! !Name: Glider
//! .O
//! ..O
//! OOO
//! ```

use std::io::{self, Write};

use super::lines::lines;
use super::pen::Pen;
use super::{Facts, Out, rle};
use crate::tree::{Run, Tree};
use crate::{Error, Universe};

/// The most cells in the box of a pattern that is written: a square of 16384.
const MAX_AREA: u32 = 1 << 28;

pub(super) fn read(text: &str, facts: &mut Facts) -> Result<Tree, Error> {
    let mut pen = Pen::new(facts.options.max_memory);
    let (mut y, mut width, mut height) = (0, 0, 0);
    let (mut previous, mut indent, mut uneven, mut has_dots) = (None, None, None, false);
    for line in lines(text) {
        // A blank line is a dead row, except at the very start of the file.
        y += previous.replace(line.number).map_or(0, |previous| line.number - previous - 1);
        if line.text.starts_with(['!', '#']) {
            rle::read_note(&line, facts)?;
            continue;
        }
        pen.move_to(0, y as i128)?;
        pen.picture_row(&line)?;
        y += 1;
        (width, height) = (width.max(line.text.len()), y);
        has_dots = has_dots || line.text.contains('.');
        if *indent.get_or_insert(line.indent) != line.indent {
            uneven.get_or_insert(line);
        }
    }
    // With no dots, uneven spaces may be meant as dead cells, and to drop them would change the pattern.
    if let Some(line) = uneven.filter(|_| !has_dots) {
        return Err(line.error("the rows are indented unevenly; write a dead cell as ."));
    }
    pen.finish(facts.place([width, height].map(|side| side.try_into().unwrap_or(i64::MAX))))
}

pub(super) fn write(universe: &Universe, out: &mut Out) -> Result<(), Error> {
    let bounds = universe.bounds();
    if bounds.iter().any(|bounds| &bounds.width * &bounds.height > MAX_AREA.into()) {
        return Err(Error::TooLargeForFormat(
            "plaintext is written for a box of at most 2^28 cells; use RLE (.rle) or macrocell (.mc)",
        ));
    }
    let runs = bounds.map(|bounds| universe.tree.runs(&bounds)).transpose()?;
    universe.comments.iter().try_for_each(|comment| writeln!(out, "!{comment}"))?;
    let Some(runs) = runs else { return Ok(writeln!(out, ".")?) };
    let (mut next_x, mut last_y) = (0, 0);
    for Run { x, y, len } in runs {
        if y > last_y {
            // A dead row gets a dot, because some readers skip blank lines.
            writeln!(out)?;
            (last_y + 1..y).try_for_each(|_| out.write_all(b".\n"))?;
            (next_x, last_y) = (0, y);
        }
        repeat(out, b'.', x - next_x)?;
        repeat(out, b'O', len)?;
        next_x = x + len;
    }
    Ok(writeln!(out)?)
}

fn repeat(out: &mut Out, byte: u8, count: u64) -> io::Result<()> {
    (0..count).try_for_each(|_| out.write_all(&[byte]))
}
