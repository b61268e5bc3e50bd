//! The problems' defaults, against a crate for the same job or against their textbook approaches.

use anyhow::Result;
use grid_kit::{Approach, Grid};
use grid_kit_benches::{approach, letters, numbers, short_strings, small_numbers, strokes};
use integer_to_words::{Style, Words};
use itertools::Itertools;
use num2words::Num2Words;

use crate::Options;
use crate::measure::Case;

pub(crate) fn words(options: &Options) -> Result<Vec<Case>> {
    spelling(options, "num2words", &|number| Num2Words::new(number).to_words().unwrap_or_default())
}

pub(crate) fn words_shortscale(options: &Options) -> Result<Vec<Case>> {
    spelling(options, "shortscale", &|number| shortscale::shortscale(number.unsigned_abs().into()))
}

fn spelling(options: &Options, peer: &str, theirs: &dyn Fn(i32) -> String) -> Result<Vec<Case>> {
    let numbers = numbers(options.size(1000));
    let ours = |number| String::from(Words::new(number, Style::Us));
    // Each string is dropped as the next is made, as in a program that prints them.
    let spell_all = |spell: &dyn Fn(i32) -> String| {
        let timed = options
            .time(|| numbers.iter().for_each(|&number| drop(std::hint::black_box(spell(number)))));
        // The crates differ in where they write "and" and hyphens.
        timed.map(|()| {
            numbers
                .iter()
                .map(|&number| spell(number).replace(" and ", " ").replace('-', " "))
                .collect_vec()
        })
    };
    Ok(vec![Case::new("1000 numbers of 31 bits", peer, spell_all(&ours), spell_all(theirs))?])
}

pub(crate) fn distinct(options: &Options) -> Result<Vec<Case>> {
    let strings = short_strings(options.size(1_000_000));
    let k = strings.len() / 4;
    let ours = options.time(|| kth_distinct_string::kth_distinct(&strings, k).ok().flatten());
    let theirs = options.time(|| {
        let counts = strings.iter().counts();
        strings.iter().filter(|string| counts[string] == 1).nth(k - 1)
    });
    Ok(vec![Case::new("a million short strings", "itertools `counts`", ours, theirs)?])
}

pub(crate) fn disconnect(options: &Options) -> Result<Vec<Case>> {
    textbook(
        options,
        disconnect_island::APPROACHES,
        "remove-and-flood",
        [("30², all land", Grid::new(30, 30, 1))],
    )
}

pub(crate) fn surrounded(options: &Options) -> Result<Vec<Case>> {
    let boards = options.blocks(0.75);
    let boards = boards
        .iter()
        .map(|(name, noise)| (name.as_str(), noise.map(|&cell| ['X', 'O'][usize::from(cell)])));
    textbook(options, surrounded_regions::APPROACHES, "border-bfs", boards)
}

pub(crate) fn slashes(options: &Options) -> Result<Vec<Case>> {
    textbook(
        options,
        regions_by_slashes::APPROACHES,
        "upscale",
        [("2048²", strokes(options.size(2048)))],
    )
}

pub(crate) fn magic(options: &Options) -> Result<Vec<Case>> {
    textbook(
        options,
        magic_squares::APPROACHES,
        "check-lines",
        [("2048²", small_numbers(options.size(2048)))],
    )
}

pub(crate) fn pushes(options: &Options) -> Result<Vec<Case>> {
    let word = letters(options.size(10_000_000));
    textbook(options, minimum_pushes::APPROACHES, "hash-map", [("ten million letters", word)])
}

pub(crate) fn spiral(options: &Options) -> Result<Vec<Case>> {
    let row = spiral_matrix::Spiral::new(1, options.size(10_000), (0, 0))?;
    textbook(options, spiral_matrix::APPROACHES, "step-by-step", [("1 x 10,000", row)])
}

fn textbook<'a, I: Clone + PartialEq, O: PartialEq>(
    options: &Options,
    table: &[Approach<I, O>],
    name: &str,
    inputs: impl IntoIterator<Item = (&'a str, I)>,
) -> Result<Vec<Case>> {
    let case = |(title, input): (&str, I)| {
        let [ours, theirs] = [table[0], approach(table, name)]
            .map(|approach| options.time_in_place(&input, approach.solve));
        Case::new(title, &format!("our `{name}`"), ours, theirs)
    };
    inputs.into_iter().map(case).collect()
}
