//! Catagolue's names for objects, such as `xq4_153`: the kind, the period, and a picture of the cells.
//!
//! The picture is in strips five rows high, parted by `z`. Each column of a strip is a digit in base 32, whose
//! lowest bit is the top cell. `w` and `x` are 2 and 3 empty columns, and `y0` to `yz` are 4 to 39. Of all
//! phases and orientations, the code takes the shortest picture, and then the first in alphabetical order.
//! `format/apgcode.rs` reads a code.

use std::fmt::Display;

use itertools::Itertools;

use crate::bounds::{Place, corners};
use crate::{Error, Period, PeriodKind, Rule, Shape, Universe};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// Catagolue's limits on a phase's box, with a margin of one cell, and on its picture.
const MAX_AREA: i64 = 40_000;
const MAX_LENGTH: usize = 1280;

/// Finds an object's code from its phases.
pub(crate) struct Encoder {
    symmetries: Vec<[[i8; 2]; 2]>,
    best: Option<String>,
}

impl Encoder {
    pub(crate) fn new(rule: Rule) -> Self {
        Self { symmetries: rule.symmetries(), best: None }
    }

    pub(crate) fn add(&mut self, phase: &[Place]) {
        let [height, width] = corners(phase).map(|[least, most]| most - least + 1);
        if (height + 2).saturating_mul(width + 2) > MAX_AREA || phase.len() > 5 * MAX_LENGTH {
            return;
        }
        let pictures = self.symmetries.iter().map(|&[to_x, to_y]| {
            let turn =
                |&[y, x]: &Place| [to_y, to_x].map(|[a, b]| i64::from(a) * x + i64::from(b) * y);
            picture(&phase.iter().map(turn).collect_vec())
        });
        let fitting = pictures.filter(|picture| picture.len() <= MAX_LENGTH);
        self.best = fitting.chain(self.best.take()).min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    }

    /// The code of the phases that were added, which are then forgotten.
    pub(crate) fn finish(&mut self, period: Period, population: impl Display) -> String {
        let kind = match period.kind() {
            PeriodKind::StillLife => format!("s{population}"),
            PeriodKind::Oscillator => format!("p{}", period.generations),
            PeriodKind::Spaceship => format!("q{}", period.generations),
        };
        self.best.take().map_or(format!("ov_{kind}"), |picture| format!("x{kind}_{picture}"))
    }
}

fn picture(cells: &[Place]) -> String {
    let [[top, _], [left, _]] = corners(cells);
    let bits = cells.iter().map(|[y, x]| ([(y - top) / 5, x - left], 1 << ((y - top) % 5)));
    let columns = bits
        .sorted_unstable()
        .coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 | b.1)) } else { Err((a, b)) });
    let (mut text, mut last) = (String::new(), [0, -1]);
    for ([strip, x], column) in columns {
        text.extend((last[0]..strip).map(|_| 'z'));
        let mut gap =
            usize::try_from(if strip == last[0] { x - last[1] - 1 } else { x }).unwrap_or(0);
        while gap >= 4 {
            text.extend(['y', DIGITS[gap.min(39) - 4].into()]);
            gap -= gap.min(39);
        }
        text += ["", "0", "w", "x"][gap];
        text.push(DIGITS[column].into());
        last = [strip, x];
    }
    text
}

impl Universe {
    /// The apgcode of the whole pattern, given what [`period`](Self::period) found. A bounded grid has none.
    /// A pattern too large for a picture has a code such as `ov_p46`.
    ///
    /// ```
    /// let glider: life_universe::Universe = "bo$2bo$3o!".parse()?;
    /// let period = glider.period(100)?.unwrap();
    /// assert_eq!(glider.apgcode(period)?.unwrap(), "xq4_153");
    /// # Ok::<(), life_universe::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::WrongPeriod`] if `period` is not this pattern's, or if the pattern outgrows the memory allowed.
    pub fn apgcode(&self, period: Period) -> Result<Option<String>, Error> {
        if self.ruleset.grid().is_some() {
            return Ok(None);
        } else if self.period(period.generations)? != Some(period) {
            return Err(Error::WrongPeriod);
        }
        let (mut encoder, mut phase) = (Encoder::new(self.ruleset.rule()), self.try_clone()?);
        for _ in 0..period.generations {
            // A code is read at generation 0, when space is dark.
            if let Some(bounds) = phase.bounds().filter(|_| !phase.is_space_lit())
                && let (Ok(rows), Ok(cols)) =
                    ((&bounds.height).try_into(), (&bounds.width).try_into())
                && let Ok(shape) = Shape::new(rows, cols)
                && shape.area() as u64 <= MAX_AREA.unsigned_abs()
            {
                let cells = phase.window(bounds.left, bounds.top, shape);
                encoder.add(
                    &cells
                        .ones()
                        .map(|at| [at.row, at.col].map(|it| i64::try_from(it).unwrap_or(0)))
                        .collect_vec(),
                );
            }
            phase.step()?;
        }
        Ok(Some(encoder.finish(period, self.population())))
    }
}
