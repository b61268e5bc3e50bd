//! Run-length encoding, with Golly's `#CXRLE` line for position and generation.
//!
//! ```text
//! #CXRLE Pos=-1,-1 Gen=4
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!
//! ```

use std::io::{self, Write};

use super::facts::Facts;
use super::lines::{Line, lines};
use super::pen::Pen;
use super::{comments, short_runs};
use crate::bounds::Point;
use crate::tree::Tree;
use crate::tree::view::RowRun;
use crate::{Error, Universe};

const LINE_LENGTH: usize = 70;
/// The most live cells that are written: a full square of 16384.
const MAX_POPULATION: u32 = 1 << 28;

pub(super) fn is_extension(line: &Line) -> bool {
    line.text.starts_with("#CXRLE")
}

pub(super) fn is_header(line: &Line) -> bool {
    field(line.text, "x").is_some()
}

/// What follows `name =` at the start of `text`.
fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (key, rest) = text.trim_start().split_at_checked(name.len())?;
    rest.trim_start().strip_prefix('=').filter(|_| key.eq_ignore_ascii_case(name))
}

pub(super) fn read(text: &str, facts: &mut Facts) -> Result<Tree, Error> {
    let mut lines = lines(text).peekable();
    let (mut position, mut extent) = (None, [0, 0]);
    while let Some(line) = lines.next_if(is_extension) {
        read_extension(&line, &mut position, facts)?;
    }
    while let Some(line) = lines.next_if(|line| line.text.starts_with(['#', '!'])) {
        facts.add_rule_or_comment(&line)?;
    }
    // The latest line of a pattern that has not been closed.
    let mut last = lines.next_if(is_header);
    if let Some(line) = &last {
        extent = read_header(line, facts)?;
    }

    let mut body = Body { pen: Pen::new(facts.options.max_memory), count: None };
    for line in lines.by_ref() {
        if line.text.starts_with('#') {
            facts.add_rule_or_comment(&line)?;
            continue;
        }
        last = Some(line);
        if let Some(after) = body.read_line(&line, facts)? {
            if !after.is_empty() {
                facts.add_comment(&Line { text: after.trim_start(), ..line })?;
            }
            last = None;
            break;
        }
    }
    if let Some(line) = last {
        let (end, row, height) = (&line.text[line.text.len()..], body.pen.y() + 1, extent[1]);
        if body.count.is_some() {
            return Err(line.unexpected(end, "b, o or $ after the count"));
        } else if row < height.into() {
            let cause = format!(
                "the pattern stops in row {row} of {height}; if it is whole, end it with !"
            );
            return Err(line.error_at(end, cause));
        }
    }
    lines.try_for_each(|line| facts.add_comment(&line))?;
    body.pen.finish(position.unwrap_or_else(|| facts.place(extent)))
}

fn read_extension(
    line: &Line,
    position: &mut Option<Point>,
    facts: &mut Facts,
) -> Result<(), Error> {
    let mut rest = line.text["#CXRLE".len()..].trim_start();
    while !rest.is_empty() {
        let (key, value) =
            rest.split_once('=').ok_or_else(|| line.unexpected(rest, "Pos= or Gen="))?;
        // A value runs to the next key, so it may have spaces in it.
        let value = value.trim_start();
        let next_key = value
            .match_indices(char::is_whitespace)
            .map(|(at, _)| at)
            .find(|&at| value[at..].chars().nth(1).is_some_and(char::is_alphabetic));
        let (value, after) = value.split_at(next_key.unwrap_or(value.len()));
        match key.trim_end() {
            "Pos" => {
                let (x, y) = value.split_once(',').ok_or_else(|| line.unexpected(value, "x,y"))?;
                *position = Some([line.big_integer(x.trim())?, line.big_integer(y.trim())?]);
            }
            "Gen" => facts.generation = line.generation(value)?,
            _ => {}
        }
        rest = after.trim_start();
    }
    Ok(())
}

/// Reads `x = W, y = H[, rule = R]`, and returns the size. Other fields are ignored, as in Golly.
fn read_header(line: &Line, facts: &mut Facts) -> Result<[i64; 2], Error> {
    let mut parts = line.text.splitn(3, ',');
    let end = &line.text[line.text.len()..];
    let mut side = |name, expected| {
        let part = parts.next().unwrap_or(end).trim_start();
        line.integer(field(part, name).ok_or_else(|| line.unexpected(part, expected))?)
    };
    let extent = [side("x", "x = width")?, side("y", "y = height")?];
    let mut rest = parts.next().unwrap_or(end);
    while !rest.trim().is_empty() {
        // A rule may hold commas of its own, so a field runs to the comma before the next `name =`.
        let starts_field =
            |&at: &usize| rest[at + 1..].split(',').next().is_some_and(|part| part.contains('='));
        let (part, after) = rest.split_at(
            rest.match_indices(',').map(|(at, _)| at).find(starts_field).unwrap_or(rest.len()),
        );
        match field(part, "rule") {
            Some(rule) => facts.set_rule(line, rule.trim_end().trim_end_matches(','))?,
            None if part.contains('=') => {}
            None => return Err(line.unexpected(part.trim(), "rule = B3/S23")),
        }
        rest = after.strip_prefix(',').unwrap_or(after);
    }
    Ok(extent)
}

struct Body {
    pen: Pen,
    /// The digits since the last tag, which may be on earlier lines.
    count: Option<i64>,
}

impl Body {
    /// Draws a line. If it has the closing `!`, returns what follows that.
    fn read_line<'a>(
        &mut self,
        line: &Line<'a>,
        facts: &mut Facts,
    ) -> Result<Option<&'a str>, Error> {
        let bytes = line.text.as_bytes();
        let mut at = 0;
        loop {
            if self.count.is_none() && !facts.draws_boundary {
                at += short_runs::draw(&mut self.pen, &bytes[at..])?;
            }
            let Some(&byte) = bytes.get(at) else { return Ok(None) };
            let here = &line.text[at..];
            match byte {
                b'0'..=b'9' => {
                    if self.count.is_some() && at > 0 && !bytes[at - 1].is_ascii_digit() {
                        return Err(line.unexpected_char(at, "b, o or $ after the count"));
                    }
                    let tens = self.count.unwrap_or(0).checked_mul(10);
                    let count = tens.and_then(|tens| tens.checked_add((byte - b'0').into()));
                    self.count = Some(count.ok_or_else(|| line.overflow(here))?);
                }
                b'b' | b'.' | b'o' | b'x'..=b'z' | b'A'..=b'X' | b'$' | b'p'
                    if byte != b'p' || matches!(bytes.get(at + 1), Some(b'A'..=b'X')) =>
                {
                    // `pA` is state 25, the last of `LifeSuper`.
                    at += usize::from(byte == b'p');
                    let state = state(bytes[at]) + if byte == b'p' { 24 } else { 0 };
                    match self.count.take().unwrap_or(1) {
                        0 => return Err(line.error_at(here, "the count is 0; expected 1 or more")),
                        rows if byte == b'$' => {
                            self.pen.move_to(0, self.pen.y() + i128::from(rows))?;
                        }
                        len => self
                            .pen
                            .run(facts.is_alive(state, line, here)?, len.unsigned_abs())
                            .map_err(|error| match error {
                                Error::TooLarge(cause) => line.error_at(here, cause),
                                other => other,
                            })?,
                    }
                }
                b'!' => {
                    self.count = None;
                    return Ok(Some(&here[1..]));
                }
                b' ' | b'\t' => {}
                _ => return Err(line.unexpected_char(at, "a count or an RLE tag: b, o, $ or !")),
            }
            at += 1;
        }
    }
}

/// Old files mark some live cells with `x`, `y` or `z`.
fn state(tag: u8) -> u32 {
    match tag {
        b'b' | b'.' => 0,
        b'A'..=b'X' => u32::from(tag - b'A') + 1,
        _ => 1,
    }
}

pub(super) fn write(universe: &Universe, out: &mut impl Write) -> Result<(), Error> {
    let bounds = universe.bounds();
    let fits = |bounds: &crate::Bounds| bounds.width.bits().max(bounds.height.bits()) < 64;
    if !bounds.iter().all(fits) {
        return Err(Error::TooLarge(
            "the pattern is too wide for RLE, whose counts must fit 64 bits; macrocell (.mc) can hold it",
        ));
    } else if universe.population() > MAX_POPULATION.into() {
        return Err(Error::TooLarge(
            "RLE is written for at most 2^28 live cells; macrocell (.mc) can hold more",
        ));
    }
    let runs = bounds.as_ref().map(|bounds| universe.tree()?.runs(bounds)).transpose()?;
    let (left, top, width, height) =
        bounds.map(|b| (b.left, b.top, b.width, b.height)).unwrap_or_default();
    writeln!(out, "#CXRLE Pos={left},{top} Gen={}", universe.generation)?;
    comments::write(&universe.comments, out)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", universe.ruleset)?;

    let mut column = 0;
    let mut put = |count, tag| write_token(out, &mut column, count, tag);
    let (mut next_x, mut last_y) = (0, 0);
    for RowRun { x, y, len } in runs.into_iter().flatten() {
        put(y - last_y, b'$')?;
        put(x - if y == last_y { next_x } else { 0 }, b'b')?;
        put(len, b'o')?;
        (next_x, last_y) = (x + len, y);
    }
    put(1, b'!')?;
    Ok(writeln!(out)?)
}

/// Writes `count` of `tag`, on a new line if this one has no room.
fn write_token(out: &mut impl Write, column: &mut usize, count: u64, tag: u8) -> io::Result<()> {
    let digits = match count {
        0 => return Ok(()),
        1 => 0,
        _ => count.ilog10() as usize + 1,
    };
    if *column + digits + 1 > LINE_LENGTH {
        out.write_all(b"\n")?;
        *column = 0;
    }
    *column += digits + 1;
    if count > 1 {
        write!(out, "{count}")?;
    }
    out.write_all(&[tag])
}
