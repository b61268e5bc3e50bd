//! Reading pasted input by a signature alone. Values must keep to their domains, while lengths and sides may be
//! anything from 0 up, so that `solve` takes inputs far larger than the site's.

use std::ops::RangeInclusive;

use grid_kit::Shape;
use grid_kit_io::Cell;
use grid_kit_io::notation::{Cursor, error_at, excerpt, unquoted};
use itertools::Itertools;

use crate::case::{Argument, Case};
use crate::paste::{Parsed, Paste};
use crate::signature::{Cells, Domain, describe_letters};

impl<'a> Paste<'a> {
    pub(crate) fn by_signature(self) -> Parsed<Vec<Case>> {
        // A grid that stands alone may also be a picture or a table.
        if let [(_, domain)] = self.signature.parameters
            && let Some(cells) = domain.cells()
        {
            let mut cases = Vec::new();
            for part in self.inputs() {
                for grid in self.grids_of(cells, part)? {
                    cases.push(self.checked(vec![(grid, part)])?);
                }
            }
            return Ok(cases);
        }
        let cases = self.cases(|arguments: &mut Vec<_>, index, cursor| {
            let place = cursor.rest();
            arguments.push((index, (self.argument(index, cursor)?, place)));
            Ok(())
        })?;
        let in_order = |arguments: Vec<(usize, _)>| {
            arguments.into_iter().sorted_by_key(|(index, _)| *index).map(|(_, it)| it).collect()
        };
        cases.into_iter().map(|arguments| self.checked(in_order(arguments))).collect()
    }

    /// Checks what can be told only from whole arguments. Each comes with its place in the text.
    fn checked(self, arguments: Vec<(Argument, &str)>) -> Parsed<Case> {
        let (arguments, places): (Vec<_>, Vec<_>) = arguments.into_iter().unzip();
        let case = Case(arguments);
        for (index, &(name, domain)) in self.signature.parameters.iter().enumerate() {
            let fault = match (&case.0[index], domain.range(&case), domain.cells()) {
                (Argument::Int(number), Some(range), _) if !range.contains(number) => {
                    format!("{name} is {number}; expected {} to {}", range.start(), range.end())
                }
                (grid, _, Some(cells @ Cells::Permutation)) if !cells.admits(grid) => {
                    format!("each cell of {name} must be {}", cells.describe())
                }
                _ => continue,
            };
            return Err(error_at(self.text, places[index], fault));
        }
        let has_nothing = case.0.iter().any(is_empty);
        match self.signature.rules.iter().find(|rule| has_nothing || !(rule.holds)(&case)) {
            Some(rule) => {
                Err(error_at(self.text, places[0], format!("expected that {}", rule.text)))
            }
            None => Ok(case),
        }
    }

    fn argument(self, index: usize, cursor: &mut Cursor<'a>) -> Parsed<Argument> {
        let (name, domain) = self.signature.parameters[index];
        Ok(match domain {
            Domain::Bool => {
                let token = cursor.token("true or false")?;
                let truth: Result<bool, _> = token.to_lowercase().parse();
                truth.map_err(|_| self.unlike(name, token, "true or false"))?.into()
            }
            Domain::Int { least, most } => self.int(name, least..=most, cursor)?.into(),
            Domain::IndexInto(_) | Domain::ColumnOf(_) | Domain::RankIn(_) => {
                self.int(name, 0..=i32::MAX, cursor)?.into()
            }
            Domain::Ints { least, most, .. } => {
                let name = format!("an item of {name}");
                list_of(cursor, |cursor| self.int(&name, least..=most, cursor))?.into()
            }
            Domain::Word { letters, .. } => self.word(name, letters, cursor)?.into(),
            Domain::Words { letters, .. } => {
                let name = format!("an item of {name}");
                list_of(cursor, |cursor| self.word(&name, letters, cursor))?.into()
            }
            Domain::Grid { cells, .. } | Domain::Square { cells, .. } => {
                let start = cursor.rest();
                cursor.list(skip_row)?;
                let list = &start[..start.len() - cursor.rest().len()];
                self.grids_of(cells, list)?.swap_remove(0)
            }
        })
    }

    fn int(self, name: &str, range: RangeInclusive<i32>, cursor: &mut Cursor<'a>) -> Parsed<i32> {
        let token = cursor.token("a whole number")?;
        let number = unquoted(token).unwrap_or(token).replace('_', "").replace('−', "-").parse();
        number.ok().filter(|number| range.contains(number)).ok_or_else(|| {
            self.unlike(
                name,
                token,
                &format!("a whole number, {} to {}", range.start(), range.end()),
            )
        })
    }

    fn word(self, name: &str, letters: &str, cursor: &mut Cursor<'a>) -> Parsed<String> {
        let token = cursor.clone().token("a string")?;
        let word =
            Some(self.string(cursor)?).filter(|word| word.chars().all(|c| letters.contains(c)));
        word.ok_or_else(|| self.unlike(name, token, &describe_letters(letters)))
    }

    fn unlike(self, name: &str, token: &str, expected: &str) -> grid_kit_io::Error {
        error_at(self.text, token, format!("{name} is {}; expected {expected}", excerpt(token)))
    }

    fn grids_of(self, cells: Cells, part: &'a str) -> Parsed<Vec<Argument>> {
        let numbers = |range: RangeInclusive<i32>| {
            let number =
                |cell: Cell| cell.whole_number()?.try_into().ok().filter(|it| range.contains(it));
            let expected = match cells {
                Cells::Numbers(0, 1) | Cells::Permutation => cells.describe(),
                _ => format!("a whole number {}", cells.describe()),
            };
            Ok(self
                .grids_in(part, false, &expected, number)?
                .into_iter()
                .map(Argument::Numbers)
                .collect())
        };
        match cells {
            Cells::Numbers(least, most) => numbers(least..=most),
            Cells::Permutation => numbers(0..=i32::MAX),
            Cells::Chars(symbols) | Cells::Strings(symbols) => {
                // Where only one case of a letter is a symbol, the other can mean nothing else.
                let symbol = |cell: Cell| {
                    let c = cell.symbol()?;
                    [c, c.to_ascii_uppercase(), c.to_ascii_lowercase()]
                        .into_iter()
                        .find(|&c| symbols.contains(c))
                };
                let expected = cells.describe().replace("' '", "a space").replace('\'', "");
                let grids = self.grids_in(part, symbols.contains(' '), &expected, symbol)?;
                Ok(grids.into_iter().map(Argument::Chars).collect())
            }
        }
    }
}

fn is_empty(argument: &Argument) -> bool {
    match argument {
        Argument::Bool(_) | Argument::Int(_) => false,
        other => other.length() == 0 || other.shape().is_some_and(Shape::is_empty),
    }
}

fn list_of<'a, T>(
    cursor: &mut Cursor<'a>,
    item: impl Fn(&mut Cursor<'a>) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    let mut items = Vec::new();
    cursor.list(|cursor| item(cursor).map(|item| items.push(item)))?;
    Ok(items)
}

/// Steps over a list of cells, or a string of them.
fn skip_row(cursor: &mut Cursor<'_>) -> Parsed<()> {
    let row = cursor.rest();
    if row.strip_prefix("vec!").unwrap_or(row).starts_with(['[', '{', '(']) {
        cursor.list(|cursor| cursor.token("a cell").map(drop))
    } else {
        cursor.token("a row").map(drop)
    }
}
