//! Cases that are a step simpler than one that fails. Each step lowers a size or brings a value nearer to 0,
//! so shrinking ends.

use std::iter::{empty, successors};
use std::ops::Range;

use grid_kit::Grid;
use itertools::{Itertools, chain};

use crate::case::{Argument, Case};
use crate::signature::{Cells, Domain, Signature};

/// About how many cells or letters one round of candidates may hold.
const ROUND: usize = 1 << 20;

impl Signature {
    /// Cases inside the constraints that are simpler than this one, the boldest steps first.
    #[must_use]
    pub fn simpler(&self, case: &Case) -> Vec<Case> {
        let with = |index: usize, argument| {
            let mut case = case.clone();
            case.0[index] = argument;
            // An index into an argument that has shrunk must stay inside it.
            for (index, &(_, domain)) in self.parameters.iter().enumerate() {
                if let (Some(range), Argument::Int(number)) =
                    (domain.range(&case), &mut case.0[index])
                {
                    *number = (*number).min(*range.end());
                }
            }
            case
        };
        let arguments = case.0.iter().zip(self.parameters).enumerate();
        let all = arguments.flat_map(|(index, (argument, &(_, domain)))| {
            simpler(argument, domain).map(move |simpler| with(index, simpler))
        });
        let most = ROUND / case.size().max(1);
        // A rule may turn nearly all of them away, so the search has an end of its own.
        let valid = all.take(16 * most).filter(|simpler| simpler != case && self.admits(simpler));
        valid.unique().take(most).collect()
    }
}

fn simpler(argument: &Argument, domain: Domain) -> Box<dyn Iterator<Item = Argument> + '_> {
    match (argument, domain, domain.cells()) {
        (Argument::Bool(_), ..) => Box::new([false.into()].into_iter()),
        (&Argument::Int(number), ..) => Box::new(simpler_ints(number).map(Argument::Int)),
        (Argument::Ints(numbers), Domain::Ints { least, most, .. }, _) => {
            Box::new(chain(shorter(numbers), lowered(numbers, least, most)).map(Argument::Ints))
        }
        (Argument::Word(word), Domain::Word { letters, .. }, _) => {
            Box::new(simpler_words(word, letters).map(Argument::Word))
        }
        (Argument::Words(words), Domain::Words { letters, .. }, _) => {
            let renamed = words.iter().unique().flat_map(move |old| {
                simpler_words(old, letters).map(move |new| replaced(words, old, &new))
            });
            Box::new(chain(shorter(words), renamed).map(Argument::Words))
        }
        (Argument::Numbers(grid), _, Some(Cells::Numbers(least, most))) => {
            let lowered =
                lowered(grid.as_slice(), least, most).map(|cells| shaped_as(grid, &cells));
            Box::new(chain(smaller(grid), lowered).map(Argument::Numbers))
        }
        (Argument::Numbers(grid), _, Some(Cells::Permutation)) => {
            Box::new(smaller(grid).map(|grid| shaped_as(&grid, &ranked(grid.as_slice(), 0)).into()))
        }
        (Argument::Chars(grid), _, Some(Cells::Chars(symbols) | Cells::Strings(symbols))) => {
            let cleared = cleared(grid.as_slice(), symbols.as_bytes()[0].into());
            Box::new(
                chain(smaller(grid), cleared.map(|it| shaped_as(grid, &it))).map(Argument::Chars),
            )
        }
        _ => Box::new(empty()),
    }
}

/// Numbers nearer to 0: far nearer, and then with one digit dropped or lowered. A negative one also loses its sign.
fn simpler_ints(number: i32) -> impl Iterator<Item = i32> {
    let places = successors(Some(1_i32), |place| place.checked_mul(10))
        .take_while(move |&place| number / place != 0);
    let digit_steps = places.flat_map(move |place| {
        [number % place, number - number / place % 10 * place, number - number.signum() * place]
    });
    let rank = |number: i32| (number.unsigned_abs(), number < 0);
    chain([0, 1, number / 1000, number / 10, number / 2, number.saturating_abs()], digit_steps)
        .filter(move |&less| rank(less) < rank(number))
}

/// The same count of numbers, with simpler values. Equal ones change together, so that they stay equal.
fn lowered(numbers: &[i32], least: i32, most: i32) -> impl Iterator<Item = Vec<i32>> {
    let simplest = 0.clamp(least, most);
    let in_order =
        numbers.iter().all(|&number| number >= simplest).then(|| ranked(numbers, simplest));
    let one_by_one = numbers.iter().unique().flat_map(move |old| {
        simpler_ints(*old).unique().map(move |new| replaced(numbers, old, &new))
    });
    chain!(in_order, cleared(numbers, simplest), one_by_one)
}

/// The least numbers from `first` that compare with each other as these do.
fn ranked(numbers: &[i32], first: i32) -> Vec<i32> {
    let values = numbers.iter().sorted().dedup().zip(first..=i32::MAX).collect_vec();
    numbers.iter().map(|number| values[values.partition_point(|it| it.0 < number)].1).collect()
}

fn simpler_words<'a>(word: &'a str, letters: &'a str) -> impl Iterator<Item = String> {
    let without_a_letter = word.chars().unique().map(|letter| word.replace(letter, ""));
    let shorter =
        stretches(word.len()).map(|gone| [&word[..gone.start], &word[gone.end..]].concat());
    let relettered = word.chars().unique().filter_map(|old| {
        let new = letters.chars().take_while(|&new| new != old).find(|&new| !word.contains(new))?;
        Some(word.replace(old, &new.to_string()))
    });
    chain!(without_a_letter, shorter, relettered)
}

/// Without some of its rows, some of its columns, or both.
fn smaller<T: Copy>(grid: &Grid<T>) -> impl Iterator<Item = Grid<T>> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let without = move |(gone_rows, gone_cols): (Range<usize>, Range<usize>)| {
        let skip =
            |at: usize, gone: &Range<usize>| if at < gone.start { at } else { at + gone.len() };
        Grid::from_fn(rows - gone_rows.len(), cols - gone_cols.len(), |pos| {
            grid[(skip(pos.row, &gone_rows), skip(pos.col, &gone_cols))]
        })
    };
    // A square must lose as many columns as rows.
    let side = rows.min(cols);
    let both = stretches(side).flat_map(move |gone| {
        [(gone.clone(), gone.clone()), (gone.clone(), side - gone.end..side - gone.start)]
    });
    let one = stretches(rows)
        .map(|gone| (gone, 0..0))
        .interleave(stretches(cols).map(|gone| (0..0, gone)));
    both.interleave(one).map(without)
}

fn shaped_as<T: Copy>(grid: &Grid<T>, cells: &[T]) -> Grid<T> {
    Grid::from_fn(grid.rows(), grid.cols(), |pos| cells[pos.row * grid.cols() + pos.col])
}

fn shorter<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    stretches(items.len()).map(|gone| [&items[..gone.start], &items[gone.end..]].concat())
}

fn cleared<T: Copy>(items: &[T], simplest: T) -> impl Iterator<Item = Vec<T>> {
    stretches(items.len()).map(move |stretch| {
        let mut items = items.to_vec();
        items[stretch].fill(simplest);
        items
    })
}

fn replaced<T: Clone + PartialEq>(items: &[T], old: &T, new: &T) -> Vec<T> {
    items.iter().map(|item| if item == old { new } else { item }.clone()).collect()
}

/// The whole of `0..len`, then its halves, then its quarters, and so on down to single items.
fn stretches(len: usize) -> impl Iterator<Item = Range<usize>> {
    let lengths = successors(Some(len), |&length| (length > 1).then(|| length.div_ceil(2)));
    lengths.flat_map(move |length| {
        (0..len).step_by(length.max(1)).map(move |start| start..len.min(start + length))
    })
}
