//! A picture in the terminal, if it fits: in colour with square cells, or else in characters.

use std::io::Write;

use anyhow::Result;
use grid_kit::Shape;
use grid_kit_io::{Glyph, Picture};

use crate::terminal::{self, Stdout};

pub(super) fn fits(shape: Shape) -> bool {
    let (height, width) = terminal::size();
    // Half blocks put two rows on a line, but they need colour.
    shape.cols() <= width
        && shape.rows() <= if terminal::has_colour() { 2 * height } else { height }
}

pub(super) fn show(picture: &Picture<'_>, out: &mut Stdout) -> Result<()> {
    let (rows, cols) = (picture.shape().rows(), picture.shape().cols());
    let ((height, width), has_colour) = (terminal::size(), terminal::has_colour());
    if !fits(picture.shape()) {
        return Ok(writeln!(
            out,
            "The grid is too large to draw here; -o FILE.png saves a picture."
        )?);
    }
    if picture.shape().is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    if !has_colour {
        return Ok(writeln!(out, "{picture}")?);
    }
    let inks = picture.glyphs();
    let is_roomy = 2 * cols <= width && rows <= height;
    for row in (0..rows).step_by(if is_roomy { 1 } else { 2 }) {
        for col in 0..cols {
            let ink = inks[(row, col)];
            match (is_roomy, inks.get((row + 1, col))) {
                (true, _) => {
                    let label = if ink.is_end { ink.symbol } else { ' ' };
                    write!(out, "\x1b[97;48;5;{}m{label} ", code(ink))?;
                }
                (_, Some(&below)) => write!(out, "\x1b[38;5;{};48;5;{}m▀", code(ink), code(below))?,
                (_, None) => write!(out, "\x1b[38;5;{}m▀", code(ink))?,
            }
        }
        writeln!(out, "\x1b[0m")?;
    }
    Ok(())
}

/// The nearest of the 256 colours that all terminals have: a 6 x 6 x 6 cube, then 24 greys.
fn code(ink: Glyph) -> u8 {
    let [red, green, blue] = ink.colour;
    if red.abs_diff(green).max(green.abs_diff(blue)) < 24 {
        return 232 + (green / 10).min(23);
    }
    let level = |channel: u8| channel.saturating_sub(35) / 40;
    16 + 36 * level(red) + 6 * level(green) + level(blue)
}
