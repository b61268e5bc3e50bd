//! Reading an apgcode, such as `xq4_153`. The crate's `apgcode.rs` describes them.

use itertools::Itertools;

use super::facts::Facts;
use super::lines::{error_at_end, lines};
use super::pen::Pen;
use crate::tree::Tree;
use crate::{Error, Options, PeriodKind, Rule, Universe};

/// The longest period in a code, since its object is run for that long.
const MAX_PERIOD: u64 = 1 << 20;
/// An object that gains this many cells is taken never to come back.
const MAX_GROWTH: u32 = 1 << 20;

/// Whether `text` is one word that opens as Catagolue's codes do, however it goes on.
pub(super) fn is_code(text: &str) -> bool {
    let rest = ["xs", "xp", "xq", "yl", "ov", "zz"].iter().find_map(|kind| text.strip_prefix(kind));
    rest.is_some_and(|rest| {
        rest.starts_with(|c: char| c == '_' || c.is_ascii_digit())
            && !rest.contains(['.', '/', '\\', '\n', '\r'])
    })
}

pub(super) fn read(text: &str, facts: &mut Facts) -> Result<Tree, Error> {
    const EXPECTED: &str = "an apgcode such as xs4_33, xp2_7 or xq4_153";
    let mut lines = lines(text);
    let (Some(line), None) = (lines.next(), lines.next()) else {
        return Err(error_at_end(text.as_bytes(), format_args!("expected {EXPECTED}")));
    };
    let (prefix, picture) = line.text.split_once('_').unwrap_or((line.text, ""));
    let (kind, number) = match prefix.split_at_checked(2) {
        Some(("ov" | "yl" | "zz", _)) => {
            return Err(line.error("this kind of apgcode does not hold the object's cells"));
        }
        Some((kind @ ("xs" | "xp" | "xq"), number)) if !picture.is_empty() => (kind, number),
        _ => return Err(line.unexpected(line.text, EXPECTED)),
    };
    let stated: u64 =
        number.parse().map_err(|_| line.unexpected(number, "a population or a period"))?;
    let mut pen = Pen::new(facts.options.max_memory);
    let (mut x, mut top, mut extent, mut population, mut is_gap) = (0, 0, [0, 0], 0, false);
    for (at, mark) in (prefix.len() + 1..).zip(picture.chars()) {
        match mark.to_digit(36).map(i64::from) {
            None if mark == '_' => {
                return Err(
                    line.error_at(&line.text[at..], "more than two states are not supported")
                );
            }
            None => return Err(line.unexpected_char(at, "a digit or a letter")),
            Some(more) if std::mem::take(&mut is_gap) => x += more,
            Some(35) => (x, top) = (0, top + 5),
            Some(gap @ 32..) => (x, is_gap) = (x + gap - 30, gap == 34),
            Some(column) => {
                for y in (top..top + 5).filter(|y| column >> (y - top) & 1 == 1) {
                    pen.move_to(x.into(), y.into())?;
                    pen.cells(1, 1)?;
                    (extent, population) =
                        ([extent[0].max(x + 1), extent[1].max(y + 1)], population + 1);
                }
                x += 1;
            }
        }
    }
    if is_gap {
        return Err(line.unexpected(&picture[picture.len()..], "a digit or a letter after y"));
    } else if kind == "xs" && stated != population {
        return Err(line.error_at(
            number,
            format_args!("the apgcode says {stated} cells, but draws {population}"),
        ));
    }
    let (kind, period) = match kind {
        "xs" => (PeriodKind::StillLife, 1),
        "xp" => (PeriodKind::Oscillator, stated),
        _ => (PeriodKind::Spaceship, stated),
    };
    if period > MAX_PERIOD {
        return Err(line.error_at(number, "the period in an apgcode is at most 2^20"));
    }
    // A code has no checksum, so a slip in its picture shows only when the cells are run. An object of Life may
    // be put under any rule.
    let (tree, rule) = (pen.finish(facts.place(extent))?, facts.ruleset.rule());
    for rule in [rule, Rule::LIFE].into_iter().dedup() {
        if is_object(&tree, rule, facts.options, (kind, period))? {
            return Ok(tree);
        }
    }
    let cause = format!(
        "under {rule} these cells are no {kind} of period {period}; the apgcode is mistyped, or is of another rule"
    );
    Err(line.error_at(picture, cause))
}

/// Whether the cells, on the plane, are of this kind and have just this period.
fn is_object(
    cells: &Tree,
    rule: Rule,
    options: &Options,
    (kind, period): (PeriodKind, u64),
) -> Result<bool, Error> {
    let cells = cells.centred_on(&cells.centre, options.max_memory)?;
    let object = Universe::new(cells, rule.into(), options)?;
    // One long run rules out most slips far sooner than a search for the period would.
    let (mut later, mut age) = (object.try_clone()?, 0);
    let most = object.population() + MAX_GROWTH;
    while age < period && later.population() <= most {
        let stride = age.max(64).min(period - age);
        later.advance(stride)?;
        age += stride;
    }
    let found =
        if later.population() == object.population() { object.period(period)? } else { None };
    Ok(found.is_some_and(|found| (found.kind(), found.generations) == (kind, period)))
}
