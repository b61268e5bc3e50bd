//! The problems' defaults, against other code for the same job or against their textbook approaches.

use std::collections::HashMap;
use std::hint::black_box;

use anyhow::Result;
use foldhash::fast::RandomState;
use grid_kit::{Approach, Grid, Pos};
use grid_kit_benches::{approach, letters, numbers, short_strings, small_numbers, strokes};
use indexmap::IndexMap;
use integer_to_words::{Style, Words};
use itertools::Itertools;
use kth_distinct_string::kth_distinct;
use num2words::Num2Words;

use crate::Options;
use crate::everyday::plain;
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
        let timed =
            options.time(|| numbers.iter().for_each(|&number| drop(black_box(spell(number)))));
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

/// Against the two ways that hash each string once, with a fast hash and a table of the right size.
pub(crate) fn distinct(options: &Options) -> Result<Vec<Case>> {
    let strings = short_strings(options.size(1_000_000));
    let (name, k) = ("a million short strings", strings.len() / 4);
    let ours = options.time(|| kth_distinct(&strings, k).ok().flatten().map(String::as_str));
    let by_counts = options.time(|| {
        let mut counts = IndexMap::with_capacity_and_hasher(strings.len(), RandomState::default());
        for string in &strings {
            *counts.entry(string.as_str()).or_insert(0_u32) += 1;
        }
        counts.into_iter().filter(|&(_, count)| count == 1).nth(k - 1).map(|(string, _)| string)
    });
    let by_marks = options.time(|| {
        let mut first_at = HashMap::with_capacity_and_hasher(strings.len(), RandomState::default());
        let mut is_repeated = vec![false; strings.len()];
        for (index, string) in strings.iter().enumerate() {
            let first = *first_at.entry(string.as_str()).or_insert(index);
            (is_repeated[first], is_repeated[index]) = (first != index, first != index);
        }
        let mut once = strings.iter().zip(is_repeated).filter(|&(_, is_repeated)| !is_repeated);
        once.nth(k - 1).map(|(string, _)| string.as_str())
    });
    let by_counts = Case::new(name, "`IndexMap` with foldhash", ours.clone(), by_counts)?;
    Ok(vec![by_counts.harder(Case::new(name, "`HashMap` with foldhash", ours, by_marks)?)])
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
    let (length, side) = (options.size(10_000), options.size(1000));
    let case = |(name, rows, cols): (&str, usize, usize)| {
        let start = Pos::new(rows / 3, cols / 2);
        let spiral = spiral_matrix::Spiral::new(rows, cols, start)?;
        let ours = options.time(|| black_box(&spiral).to_vec());
        let theirs =
            options.time(|| plain::problems::spiral(black_box(rows), black_box(cols), start));
        Case::new(name, "four clipped loops", ours, theirs)
    };
    [("1 x 10,000", 1, length), ("100²", 100, 100), ("1000²", side, side)]
        .into_iter()
        .map(case)
        .collect()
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
