//! Count the letters in a map, then sort the counts.
//!
//! Eight keys offer eight places that cost one push, eight that cost two, and so on. The most
//! frequent letters belong in the cheapest places: if a rarer letter had a cheaper place than a
//! commoner one, swapping the two would lower the total. So the letter of rank r, from 0, costs
//! r / 8 + 1 pushes each time it is typed.
//!
//! Counting n letters is O(n). There are at most 26 counts, so the sort and the space are O(1).

use std::collections::HashMap;

use itertools::Itertools;

use crate::Error;
use crate::letter_array::KEYS;

pub(crate) fn solve(word: &str) -> Result<u64, Error> {
    let mut counts: HashMap<char, u64> = HashMap::new();
    for (index, letter) in word.chars().enumerate() {
        if !letter.is_ascii_lowercase() {
            return Err(Error::NotALetter { found: letter, column: index + 1 });
        }
        *counts.entry(letter).or_default() += 1;
    }
    let ranked = counts.into_values().sorted().rev().enumerate();
    Ok(ranked.map(|(rank, count)| count * (rank / KEYS + 1) as u64).sum())
}
