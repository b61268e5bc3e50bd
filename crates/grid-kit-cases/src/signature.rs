//! The method that the site asks for, and the limits on its arguments.

use std::ops::RangeInclusive;

use grid_kit::Shape;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::case::{Argument, Case};

/// For [`Domain::Word`] and [`Cells::Chars`].
pub const LOWER_CASE: &str = "abcdefghijklmnopqrstuvwxyz";
/// In both cases.
pub const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The method that the site asks for, and the limits on its arguments.
#[derive(Debug)]
pub struct Signature {
    /// As every language but Rust spells it.
    pub method: &'static str,
    /// Each by its name.
    pub parameters: &'static [(&'static str, Domain)],
    /// The constraints that no one domain can state.
    pub rules: &'static [Rule],
    /// `None` where the answer is the first argument, changed in place.
    pub returns: Option<Type>,
}

/// A further constraint, such as that the corners are open.
#[derive(Debug)]
pub struct Rule {
    /// In words.
    pub text: &'static str,
    /// Whether a case keeps to it. Its arguments are of the right kinds and not empty, but of any size.
    pub holds: fn(&Case) -> bool,
}

/// The values that a parameter may take. Each limit is included, and every length is at least 1.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Domain {
    /// True or false.
    Bool,
    /// A number from `least` to `most`.
    Int { least: i32, most: i32 },
    /// An index into the earlier parameter with this index: a list, the rows of a grid, or a count.
    IndexInto(usize),
    /// A column of the earlier grid with this index.
    ColumnOf(usize),
    /// From 1 to the length of the earlier parameter with this index.
    RankIn(usize),
    /// Up to `count` numbers, each from `least` to `most`.
    Ints { count: usize, least: i32, most: i32 },
    /// Up to `length` of these ASCII `letters`, of which the first is the simplest.
    Word { length: usize, letters: &'static str },
    /// Up to `count` such words.
    Words { count: usize, length: usize, letters: &'static str },
    /// Up to `side` rows and `side` columns.
    Grid { side: usize, cells: Cells },
    /// As many columns as rows.
    Square { side: usize, cells: Cells },
}

/// What a grid holds. Characters are ASCII, and shrinking makes a cell the first of them.
#[derive(Clone, Copy, Debug)]
pub enum Cells {
    /// From the first number to the second.
    Numbers(i32, i32),
    /// Each number from 0 up to the number of cells, once.
    Permutation,
    /// These characters, in a list for each row.
    Chars(&'static str),
    /// These characters, in a string for each row.
    Strings(&'static str),
}

/// A type that every language's harness can pass and take back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// True or false.
    Bool,
    /// Signed, in 32 bits.
    Int,
    /// A list of those.
    Ints,
    /// Text.
    String,
    /// A list of strings.
    Strings,
    /// A list of lists of numbers: a grid, or cells as `[row, column]`.
    IntGrid,
    /// A list of lists of characters.
    CharGrid,
}

impl Domain {
    /// The type of its values.
    #[must_use]
    pub fn of_type(self) -> Type {
        match self {
            Self::Bool => Type::Bool,
            Self::Int { .. } | Self::IndexInto(_) | Self::ColumnOf(_) | Self::RankIn(_) => {
                Type::Int
            }
            Self::Ints { .. } => Type::Ints,
            Self::Word { .. } => Type::String,
            Self::Words { .. } => Type::Strings,
            Self::Grid { cells, .. } | Self::Square { cells, .. } => match cells {
                Cells::Numbers(..) | Cells::Permutation => Type::IntGrid,
                Cells::Chars(_) => Type::CharGrid,
                Cells::Strings(_) => Type::Strings,
            },
        }
    }

    /// What it holds, if it is a grid.
    #[must_use]
    pub fn cells(self) -> Option<Cells> {
        match self {
            Self::Grid { cells, .. } | Self::Square { cells, .. } => Some(cells),
            _ => None,
        }
    }

    /// The values of a number, given the other arguments.
    pub(crate) fn range(self, case: &Case) -> Option<RangeInclusive<i32>> {
        let capped = |length: usize| i32::try_from(length).unwrap_or(i32::MAX);
        Some(match self {
            Self::Int { least, most } => least..=most,
            Self::IndexInto(other) => 0..=capped(case.0[other].length()) - 1,
            Self::ColumnOf(other) => 0..=capped(case.0[other].shape()?.cols()) - 1,
            Self::RankIn(other) => 1..=capped(case.0[other].length()),
            _ => return None,
        })
    }

    fn admits(self, argument: &Argument, case: &Case) -> bool {
        let has_up_to = |most: usize, length: usize| (1..=most).contains(&length);
        let is_word = |word: &str, length, letters: &str| {
            has_up_to(length, word.len()) && word.chars().all(|c| letters.contains(c))
        };
        match (self, argument) {
            (Self::Bool, Argument::Bool(_)) => true,
            (_, Argument::Int(number)) => self.range(case).is_some_and(|it| it.contains(number)),
            (Self::Ints { count, least, most }, Argument::Ints(numbers)) => {
                has_up_to(count, numbers.len())
                    && numbers.iter().all(|number| (least..=most).contains(number))
            }
            (Self::Word { length, letters }, Argument::Word(word)) => {
                is_word(word, length, letters)
            }
            (Self::Words { count, length, letters }, Argument::Words(words)) => {
                has_up_to(count, words.len())
                    && words.iter().all(|word| is_word(word, length, letters))
            }
            (Self::Grid { side, cells } | Self::Square { side, cells }, grid) => {
                grid.shape().is_some_and(|shape| {
                    has_up_to(side, shape.rows())
                        && has_up_to(side, shape.cols())
                        && (shape.rows() == shape.cols() || matches!(self, Self::Grid { .. }))
                        && cells.admits(grid)
                })
            }
            _ => false,
        }
    }
}

impl Cells {
    pub(crate) fn admits(self, grid: &Argument) -> bool {
        match (self, grid) {
            (Self::Numbers(least, most), Argument::Numbers(grid)) => {
                grid.iter().all(|cell| (least..=most).contains(cell))
            }
            (Self::Permutation, Argument::Numbers(grid)) => {
                grid.iter().sorted().zip(0..).all(|(&cell, rank)| cell == rank)
            }
            (Self::Chars(symbols) | Self::Strings(symbols), Argument::Chars(grid)) => {
                grid.iter().all(|&cell| symbols.contains(cell))
            }
            _ => false,
        }
    }

    /// What follows "each cell is".
    pub(crate) fn describe(self) -> String {
        match self {
            Self::Numbers(0, 1) => "0 or 1".into(),
            Self::Numbers(least, most) => format!("from {least} to {most}"),
            Self::Permutation => "a different number, from 0 to the number of cells - 1".into(),
            Self::Chars(LOWER_CASE) | Self::Strings(LOWER_CASE) => "a lower-case letter".into(),
            Self::Chars(LETTERS) | Self::Strings(LETTERS) => "a letter, of either case".into(),
            Self::Chars(symbols) | Self::Strings(symbols) => one_of(symbols),
        }
    }
}

fn one_of(symbols: &str) -> String {
    symbols.chars().map(|c| format!("'{c}'")).join(" or ")
}

/// What follows "has 1 to 5".
pub(crate) fn describe_letters(letters: &str) -> String {
    match letters {
        LOWER_CASE => "lower-case letters".into(),
        LETTERS => "letters of either case".into(),
        symbols => format!("characters that are {}", one_of(symbols)),
    }
}

impl Signature {
    /// The name and the type of each parameter.
    pub fn typed(&self) -> impl Iterator<Item = (&'static str, Type)> {
        self.parameters.iter().map(|&(name, domain)| (name, domain.of_type()))
    }

    /// The parameters as `spell` writes them, with commas between.
    pub fn list(&self, spell: impl Fn(&str, Type) -> String) -> String {
        self.typed().map(|(name, of_type)| spell(name, of_type)).join(", ")
    }

    /// The limits in words: one line for each parameter, and one for each rule.
    #[must_use]
    pub fn constraints(&self) -> Vec<String> {
        let name_of = |index: usize| self.parameters[index].0;
        let length_of = |index: usize| match self.parameters[index] {
            (name, Domain::Int { .. }) => name.into(),
            (name, domain) if domain.cells().is_some() => format!("the number of rows of {name}"),
            (name, _) => format!("the length of {name}"),
        };
        let describe = |&(name, domain): &(&str, Domain)| match domain {
            Domain::Bool => format!("{name} is true or false"),
            Domain::Int { least, most } => format!("{name} is from {least} to {most}"),
            Domain::IndexInto(other) => format!("{name} is from 0 to {} - 1", length_of(other)),
            Domain::ColumnOf(other) => {
                format!("{name} is from 0 to the number of columns of {} - 1", name_of(other))
            }
            Domain::RankIn(other) => format!("{name} is from 1 to {}", length_of(other)),
            Domain::Ints { count, least, most } => {
                format!("{name} has 1 to {count} numbers, each from {least} to {most}")
            }
            Domain::Word { length, letters } => {
                format!("{name} has 1 to {length} {}", describe_letters(letters))
            }
            Domain::Words { count, length, letters } => format!(
                "{name} has 1 to {count} strings, each of 1 to {length} {}",
                describe_letters(letters)
            ),
            Domain::Grid { side, cells } => format!(
                "{name} has 1 to {side} rows and 1 to {side} columns, and each cell is {}",
                cells.describe()
            ),
            Domain::Square { side, cells } => {
                format!(
                    "{name} is a square of side 1 to {side}, and each cell is {}",
                    cells.describe()
                )
            }
        };
        let rules = self.rules.iter().map(|rule| rule.text.into());
        self.parameters.iter().map(describe).chain(rules).collect()
    }

    /// Whether a case is inside the constraints.
    #[must_use]
    pub fn admits(&self, case: &Case) -> bool {
        case.0.len() == self.parameters.len()
            && self.parameters.iter().zip(&case.0).all(|((_, domain), it)| domain.admits(it, case))
            && self.rules.iter().all(|rule| (rule.holds)(case))
    }

    /// The index of the first parameter that is a grid.
    #[must_use]
    pub fn grid(&self) -> Option<usize> {
        self.parameters.iter().position(|(_, domain)| domain.cells().is_some())
    }

    /// That of a case's grid, whether it is given by its cells or by parameters named `rows` and `cols`.
    #[must_use]
    pub fn shape(&self, case: &Case) -> Option<Shape> {
        match self.parameters {
            [("rows", _), ("cols", _), ..] => {
                Shape::new(case.0[0].length(), case.0[1].length()).ok()
            }
            _ => case.0[self.grid()?].shape(),
        }
    }

    /// A case's arguments as JSON.
    #[must_use]
    pub fn values(&self, case: &Case) -> Vec<Value> {
        let value = |(argument, (_, of_type)): (&Argument, _)| match argument {
            Argument::Bool(truth) => json!(truth),
            Argument::Int(number) => json!(number),
            Argument::Ints(numbers) => json!(numbers),
            Argument::Word(word) => json!(word),
            Argument::Words(words) => json!(words),
            Argument::Numbers(grid) => json!(grid.iter_rows().collect_vec()),
            Argument::Chars(grid) if of_type == Type::Strings => {
                grid.iter_rows().map(String::from_iter).collect()
            }
            Argument::Chars(grid) => json!(grid.iter_rows().collect_vec()),
        };
        case.0.iter().zip(self.typed()).map(value).collect()
    }

    /// A case as a solution's program reads it: `[["a","b"],1]` and a line end.
    #[must_use]
    pub fn line(&self, case: &Case) -> String {
        Value::from(self.values(case)).to_string() + "\n"
    }

    /// A case as the site shows it: `arr = ["a","b"], k = 1`.
    #[must_use]
    pub fn notation(&self, case: &Case) -> String {
        let named = self.parameters.iter().zip(self.values(case));
        named.map(|((name, _), value)| format!("{name} = {value}")).join(", ")
    }
}
