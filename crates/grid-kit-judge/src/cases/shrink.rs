//! Cases that are a step simpler than one that fails. Each step lowers a size or a value, so shrinking ends.

use std::iter::successors;
use std::ops::Range;

use grid_kit::Grid;
use itertools::{Itertools, chain};

use super::{Argument, Case};
use crate::signature::Signature;

/// About how many cells or letters one round of candidates may hold.
const ROUND: usize = 1 << 20;

impl Case {
    /// Valid cases that are simpler than this, the boldest steps first.
    pub(crate) fn simpler(&self, signature: &Signature) -> Vec<Self> {
        let with = |index: usize, argument| {
            let mut case = self.clone();
            case.0[index] = argument;
            // A number that counts into another argument follows it down.
            for (index, &(_, domain)) in signature.parameters.iter().enumerate() {
                if let (Some((_, most)), Argument::Int(number)) =
                    (case.range(domain), &mut case.0[index])
                {
                    *number = most.min(*number);
                }
            }
            case
        };
        let all = self.0.iter().enumerate().flat_map(|(index, argument)| {
            simpler(argument).map(move |simpler| with(index, simpler))
        });
        let valid = all.filter(|case| case != self && case.is_valid(signature));
        valid.unique().take(ROUND / self.size()).collect()
    }
}

fn simpler(argument: &Argument) -> Box<dyn Iterator<Item = Argument> + '_> {
    match argument {
        &Argument::Int(number) => {
            let places = successors(Some(1_usize), |place| place.checked_mul(10))
                .take_while(move |&place| place <= number);
            let digit_steps = places.flat_map(move |place| {
                [number % place, number - number / place % 10 * place, number - place]
            });
            Box::new(
                chain([0, 1, number / 1000, number / 10, number / 2], digit_steps)
                    .filter(move |&less| less < number)
                    .map(Argument::Int),
            )
        }
        Argument::Word(word) => Box::new(simpler_words(word).map(Argument::Word)),
        Argument::Words(words) => {
            let fewer = stretches(words.len())
                .map(|gone| [&words[..gone.start], &words[gone.end..]].concat());
            // Equal words change together, so that they stay equal.
            let renamed = words.iter().unique().flat_map(move |old| {
                simpler_words(old).map(move |new| {
                    words.iter().map(|word| if word == old { &new } else { word }.clone()).collect()
                })
            });
            Box::new(chain(fewer, renamed).map(Argument::Words))
        }
        Argument::Cells(grid) => Box::new(simpler_grids(grid).map(Argument::Cells)),
    }
}

fn simpler_words(word: &str) -> impl Iterator<Item = String> {
    let without_a_letter = word.chars().unique().map(|letter| word.replace(letter, ""));
    let shorter =
        stretches(word.len()).map(|gone| [&word[..gone.start], &word[gone.end..]].concat());
    let relettered = word.chars().unique().filter_map(|old| {
        let new = ('a'..old).find(|&new| !word.contains(new))?;
        Some(word.replace(old, &new.to_string()))
    });
    without_a_letter.chain(shorter).chain(relettered)
}

fn simpler_grids(grid: &Grid<u8>) -> impl Iterator<Item = Grid<u8>> {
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
    let cleared = stretches(rows * cols).map(|cleared| {
        let mut grid = grid.clone();
        grid.as_mut_slice()[cleared].fill(0);
        grid
    });
    both.interleave(one).map(without).chain(cleared)
}

/// The whole of `0..len`, then its halves, then its quarters, and so on down to single items.
fn stretches(len: usize) -> impl Iterator<Item = Range<usize>> {
    let lengths = successors(Some(len), |&length| (length > 1).then(|| length.div_ceil(2)));
    lengths.flat_map(move |length| {
        (0..len).step_by(length).map(move |start| start..len.min(start + length))
    })
}
