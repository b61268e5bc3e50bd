//! Plaintext: a picture of the cells, with `!` comments.
//!
//! ```text
//! !Name: Glider
//! .O
//! ..O
//! OOO
//! ```
//!
//! David Bell's dblife is the same, but for counts such as `3.2O` and a line such as `2k3h@!` that moves his
//! program's cursor.

use std::io::{self, Write};

use super::facts::Facts;
use super::lines::{Line, lines};
use super::pen::Pen;
use crate::bounds::{Bounds, Point};
use crate::tree::Tree;
use crate::tree::view::RowRun;
use crate::{Error, Ruleset, Universe};

/// The most cells in the box of a pattern that is written: a square of 16384.
const MAX_AREA: u32 = 1 << 28;
/// The format has no place for a rule. Other programs take this line for a comment, as we do any after the first.
const RULE: &str = "!grid-kit rule = ";

pub(super) fn read(text: &str, facts: &mut Facts) -> Result<Tree, Error> {
    let is_note = |line: &Line| line.text.starts_with(['!', '#']);
    let is_cursor_move = |line: &Line| line.text.ends_with("@!");
    // What all rows are indented by is a margin. Any more spaces are dead cells.
    let margin = lines(text)
        .filter(|line| !is_note(line) && !is_cursor_move(line))
        .map(|line| line.indent)
        .min()
        .unwrap_or(0);
    let mut pen = Pen::new(facts.options.max_memory);
    let mut has_rule = false;
    let (mut y, mut width, mut height, mut previous) = (0, 0, 0, None);
    for line in lines(text) {
        // A blank line is a dead row, except at the very start of the file.
        y += previous.replace(line.number).map_or(0, |previous| line.number - previous - 1);
        if let Some(rule) = line.text.strip_prefix(RULE).filter(|_| !has_rule) {
            has_rule = true;
            facts.set_rule(&line, rule)?;
        } else if is_note(&line) {
            facts.add_rule_or_comment(&line)?;
        } else if !is_cursor_move(&line) {
            let (end, indent) =
                (line.text.as_ptr().addr() - text.as_ptr().addr(), line.indent - margin);
            if text.as_bytes()[end - indent..end].iter().any(|&byte| byte != b' ') {
                return Err(line.error(
                    "the rows are indented unevenly, and not by spaces; write a dead cell as .",
                ));
            }
            pen.move_to(indent as i128, y as i128)?;
            let length = draw_row(&mut pen, &line)?;
            y += 1;
            (width, height) = (width.max(indent.saturating_add(length)), y);
        }
    }
    pen.finish(facts.place([width, height].map(|side| side.try_into().unwrap_or(i64::MAX))))
}

/// Returns the row's length in cells.
fn draw_row(pen: &mut Pen, line: &Line) -> Result<usize, Error> {
    let bytes = line.text.as_bytes();
    if !bytes.iter().any(|byte| matches!(byte, b' ' | b'0'..=b'9')) {
        return pen.picture_row(line).map(|()| bytes.len());
    } else if bytes.contains(&b'.')
        && bytes.len() > 3
        && bytes.iter().skip(1).step_by(2).all(|&byte| byte == b' ')
    {
        return Err(line.error(
            "the spaces may part the cells, or may be dead cells; write the rows without them",
        ));
    }
    let (mut at, mut length) = (0, 0_usize);
    while at < bytes.len() {
        let digits = bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let count =
            if digits == 0 { 1 } else { line.integer(&line.text[at..at + digits])?.unsigned_abs() };
        let alive = match bytes.get(at + digits) {
            Some(b'.' | b' ') if count > 0 => false,
            Some(b'O' | b'o' | b'*') if count > 0 => true,
            _ => return Err(line.unexpected_char(at, "a cell: . if dead, or O or * if alive")),
        };
        pen.run(alive, count)?;
        (at, length) =
            (at + digits + 1, length.saturating_add(count.try_into().unwrap_or(usize::MAX)));
    }
    Ok(length)
}

/// Whether a body with no header is rows of dots, `o` and digits, with nothing that only RLE has.
pub(super) fn has_digits_as_cells<'a>(body: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let mut rows = body.filter(|line| !line.text.starts_with('#')).map(|line| line.text);
    rows.clone().all(|row| row.bytes().all(|byte| b".oO*0123456789".contains(&byte)))
        && rows.clone().nth(1).is_some()
        && rows.clone().any(|row| row.contains('.'))
        && rows.any(|row| row.contains(|c: char| c.is_ascii_digit()))
}

/// Only a first line of `!` makes a file dblife. Without one, Golly takes any mark but a dot as a live cell.
pub(super) fn read_digits_as_cells(text: &str, facts: &mut Facts) -> Result<Tree, Error> {
    facts.notes.push("each digit is taken as one live cell, as Golly takes it; for dblife's counts, begin the file with a line `!`".into());
    read(&redrawn(text, &['#'], |c| if c.is_ascii_digit() { 'O' } else { c }), facts)
}

/// Whether a text with no header is a board drawn in `#` and dots, such as `.#.`.
///
/// In any other picture `#` starts a comment, so a line that looks just like a row is an error. The exception
/// is a banner such as `#####`, when the file also has worded `#` comments and cells written as `O` or `*`.
pub(super) fn has_hashes_as_cells(text: &str) -> Result<bool, Error> {
    let is_made_of = |line: &Line, marks: &[u8]| line.text.bytes().all(|it| marks.contains(&it));
    let rows = lines(text).filter(|line| !line.text.starts_with('!'));
    if rows.clone().all(|row| is_made_of(&row, b"#. ")) {
        return Ok(rows.clone().any(|row| row.text.contains('#')));
    }
    let is_row = |line: &Line| is_made_of(line, b"#.Oo* \t");
    let hashed = rows.clone().filter(|line| line.text.starts_with('#'));
    let Some(first) = hashed.clone().find(is_row) else { return Ok(false) };
    let body_has = |marks: &[char]| {
        rows.clone().any(|row| !row.text.starts_with('#') && row.text.contains(marks))
    };
    let doubtful = if body_has(&['$', '!']) {
        // It is RLE, not a picture.
        None
    } else if body_has(&['O', 'o', '*']) && !hashed.clone().all(|line| is_row(&line)) {
        hashed.filter(is_row).find(|line| !is_made_of(line, b"#"))
    } else {
        Some(first)
    };
    match doubtful {
        None => Ok(false),
        Some(line) => Err(line.error(
            "this line could be cells or a comment; draw the board in only # and . or only O and ., \
             and start comments with !",
        )),
    }
}

pub(super) fn read_hashes_as_cells(text: &str, facts: &mut Facts) -> Result<Tree, Error> {
    read(&redrawn(text, &['!'], |c| if c == '#' { 'O' } else { c }), facts)
}

/// `text` with `cell` for each mark, except in the lines that start as comments do.
pub(super) fn redrawn(text: &str, comments: &[char], cell: impl Fn(char) -> char) -> String {
    let rewrite = |line: &str| -> String {
        if line.trim_start().starts_with(comments) {
            line.into()
        } else {
            line.chars().map(&cell).collect()
        }
    };
    text.split_inclusive(['\n', '\r']).map(rewrite).collect()
}

/// The box that is written, if there are live cells.
///
/// The format has no position, and a reader centres the picture in a bounded grid. There the box is therefore the
/// least centred one that holds the cells, and the dead cells around them keep them in their places.
pub(super) fn frame(universe: &Universe) -> Option<Bounds> {
    let bounds = universe.bounds()?;
    if universe.ruleset.grid().is_none() {
        return Some(bounds);
    }
    let (start, end) = (bounds.start(), bounds.end());
    let sides: Point = [0, 1].map(|axis| (&start[axis] * -2_i8).max(&end[axis] * 2_u8 - 1_u8));
    let [left, top] = sides.each_ref().map(|side| -(side / 2_u8));
    let [width, height] = sides.map(|side| side.into_parts().1);
    Some(Bounds { left, top, width, height })
}

pub(super) fn write(universe: &Universe, out: &mut impl Write) -> Result<(), Error> {
    let frame = frame(universe);
    if frame.iter().any(|frame| &frame.width * &frame.height > MAX_AREA.into()) {
        return Err(Error::TooLarge(
            "plaintext is written for a box of at most 2^28 cells; use RLE (.rle) or macrocell (.mc)",
        ));
    }
    let runs = frame.as_ref().map(|frame| universe.tree()?.runs(frame)).transpose()?;
    let look_alike = universe.comments.iter().position(|comment| comment.starts_with(&RULE[1..]));
    let (before, after) = universe.comments.split_at(look_alike.unwrap_or(universe.comments.len()));
    before.iter().try_for_each(|comment| writeln!(out, "!{comment}"))?;
    if universe.ruleset != Ruleset::default() || look_alike.is_some() {
        writeln!(out, "{RULE}{}", universe.ruleset)?;
    }
    after.iter().try_for_each(|comment| writeln!(out, "!{comment}"))?;
    let Some((frame, runs)) = frame.zip(runs) else { return Ok(writeln!(out, ".")?) };
    let [width, height] = [frame.width, frame.height].map(|side| side.try_into().unwrap_or(0));
    let (mut runs, mut widest) = (runs.peekable(), 0);
    for y in 0..height {
        let mut length = 0;
        while let Some(RowRun { x, len, .. }) = runs.next_if(|run| run.y == y) {
            repeat(out, b'.', x - length)?;
            repeat(out, b'O', len)?;
            length = x + len;
        }
        widest = widest.max(length);
        // One row must be as wide as the box. A dead row gets a dot, because some readers skip blank lines.
        let least = if y + 1 == height && widest < width { width } else { 1 };
        repeat(out, b'.', least.saturating_sub(length))?;
        writeln!(out)?;
    }
    Ok(())
}

fn repeat(out: &mut impl Write, byte: u8, count: u64) -> io::Result<()> {
    (0..count).try_for_each(|_| out.write_all(&[byte]))
}
