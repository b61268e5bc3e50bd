//! How to spell the cells of a mask so that the options read them back.

use super::cell::Cell;
use super::map;
use super::rule::Symbols::{self, AnyOf, NoneOf};
use crate::options::{On, Options, Side};

/// The plainest cell that is off, and the plainest that is on. `side` is that of the cells that are on.
pub(crate) fn spellings(
    symbols: Option<Symbols<'_>>,
    options: &Options,
    side: Side,
) -> [String; 2] {
    let digits = || (0..=9).map(f64::from);
    let named = options.named().filter(|_| options.values().is_none()).map(AnyOf);
    let mut cells = match (symbols.or(named), options.on_numbers()) {
        (Some(symbols), _) => {
            let (AnyOf(list) | NoneOf(list)) = symbols;
            let usual = match symbols {
                AnyOf(map::PASSABLE) => ".@",
                AnyOf("X" | "Xx") => "XO",
                _ if list.contains(|c: char| c.is_ascii_digit()) => "0123456789",
                _ => ".#_",
            };
            first_of_each(usual.chars().chain(list.chars()), |&symbol| {
                symbols.is_on(Cell::of_symbol(symbol))
            })
        }
        (_, Some(On::Threshold(least, _))) => {
            first_of_each([0.0, 1.0, least.ceil(), least.floor() - 1.0], |&number| number >= least)
        }
        (_, Some(On::Values(values) | On::AllBut(values))) => {
            first_of_each(values.iter().copied().chain(digits()).chain([-1.0]), |number| {
                values.contains(number)
            })
        }
        _ => return if side == Side::Light { ["0", "1"] } else { ["1", "0"] }.map(String::from),
    };
    cells.rotate_left(options.is_inverted().into());
    cells
}

/// The first candidate that fails `test`, and the first that passes.
fn first_of_each<T: ToString>(
    candidates: impl IntoIterator<Item = T, IntoIter: Clone>,
    test: impl Fn(&T) -> bool,
) -> [String; 2] {
    let candidates = candidates.into_iter();
    [false, true].map(|wanted| {
        candidates
            .clone()
            .find(|cell| test(cell) == wanted)
            .map_or("?".into(), |cell| cell.to_string())
    })
}
