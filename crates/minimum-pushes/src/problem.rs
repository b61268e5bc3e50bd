//! The problem as the site sets it, and the cases on which the judge tries a solution.

use std::io;
use std::iter::repeat_n;

use grid_kit_cases::itertools::{Itertools, iproduct};
use grid_kit_cases::notation::{QUOTES, error_at};
use grid_kit_cases::{
    Adapter, Case, Domain, Exercise, LOWER_CASE, Parsed, Paste, Rng, Scale, Signature, Type, json,
    lesson,
};

use crate::{APPROACHES, minimum_pushes};

const LENGTH: usize = 100_000;

/// What the judge, the pages and the command know of it.
pub static EXERCISE: Exercise = Exercise {
    number: 3016,
    name: "minimum-pushes",
    title: "Minimum Number of Pushes to Type Word II",
    statement: "A keypad has 8 keys, and you may share out the letters among them as you like. The first letter \
        on a key takes one push, the second two, and so on. Find the fewest pushes that type a word.",
    signature: Signature {
        method: "minimumPushes",
        parameters: &[("word", Domain::Word { length: LENGTH, letters: LOWER_CASE })],
        rules: &[],
        returns: Some(Type::Int),
    },
    example: r#"word = "keyboardlayout""#,
    interview: "hash-map",
    cases,
    scale: Some(Scale::of_lists("letters", LENGTH, |length| {
        ('a'..='z').cycle().take(length).collect::<String>().into()
    })),
    solver: &Adapter::new(
        APPROACHES,
        |case| case.word(0),
        |_, pushes, out| json::value(&pushes.clone().map_err(io::Error::other)?, out),
    )
    .with_reader(read, |word| Some(word.clone().into())),
    lesson: lesson!["hash_map.py", "letter_array.py"],
};

fn read(paste: Paste<'_>) -> Parsed<Vec<String>> {
    paste.cases(|word: &mut String, _, cursor| {
        let start = cursor.rest();
        *word = paste.string(cursor)?;
        minimum_pushes(word).map(drop).map_err(|error| {
            let inside = start.strip_prefix(QUOTES).unwrap_or(start);
            error_at(paste.text, inside.trim_start_matches(|c: char| c.is_ascii_lowercase()), error)
        })
    })
}

fn cases(rng: &mut Rng) -> Vec<Case> {
    let tiny =
        (1..=4).flat_map(|length| (0..length).map(|_| "abz".chars()).multi_cartesian_product());
    let mut words: Vec<String> = tiny.map(String::from_iter).collect();
    let mut alphabet = ('a'..='z').collect_vec();
    // Each number of different letters: once each, the later ones more often, and at random.
    for (different, most) in iproduct!(1..=26, [1, 2, 2, 3, 3, 5, 10, 30, 300]) {
        let mut letters = alphabet[..different]
            .iter()
            .flat_map(|&letter| repeat_n(letter, rng.usize(1..=most)))
            .collect_vec();
        words.push(String::from_iter(&letters));
        rng.shuffle(&mut letters);
        rng.shuffle(&mut alphabet);
        words.push(String::from_iter(letters));
    }
    words.extend((1..=26).map(|different| {
        ('a'..='z').zip(1..=different).flat_map(|(letter, count)| repeat_n(letter, count)).collect()
    }));
    words.push("z".repeat(LENGTH));
    words.push(('a'..='z').cycle().take(LENGTH).collect());
    words.push((0..LENGTH).map(|_| rng.lowercase().max(rng.lowercase())).collect());
    words.push(('a'..='y').chain(repeat_n('z', 1 << 16)).collect());
    words.into_iter().map(Case::from).collect()
}
