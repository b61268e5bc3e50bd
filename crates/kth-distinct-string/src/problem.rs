//! The problem as the site sets it, and the cases on which the judge tries a solution.

use grid_kit_cases::itertools::{Itertools, iproduct};
use grid_kit_cases::notation::error_at;
use grid_kit_cases::{
    Adapter, Case, Domain, Exercise, LOWER_CASE, Parsed, Paste, Rng, Scale, Signature, Type, json,
    lesson,
};

use crate::{APPROACHES, Error, distinct};

const COUNT: usize = 1000;
const LENGTH: usize = 5;

/// What the judge, the pages and the command know of it.
pub static EXERCISE: Exercise = Exercise {
    number: 2053,
    name: "kth-distinct-string",
    title: "Kth Distinct String in an Array",
    statement: "Of the strings in a list, take those that occur exactly once, in their order. Give the k-th \
        of them, counting from 1, or the empty string if there are fewer than k.",
    signature: Signature {
        method: "kthDistinct",
        parameters: &[
            ("arr", Domain::Words { count: COUNT, length: LENGTH, letters: LOWER_CASE }),
            ("k", Domain::RankIn(0)),
        ],
        rules: &[],
        returns: Some(Type::String),
    },
    example: r#"arr = ["ann","bo","cy","bo","di","ann","ed"], k = 2"#,
    interview: "count-then-scan",
    cases,
    scale: Some(Scale::of_lists("strings", COUNT, |count| {
        let words = ('a'..='j').permutations(LENGTH).take(count).map(String::from_iter);
        Case(vec![words.collect_vec().into(), count.into()])
    })),
    solver: &Adapter::new(
        APPROACHES,
        |case| (case.words(0), case.count(1)),
        |_, found, out| json::text(&found.clone().ok().flatten().unwrap_or_default(), out),
    )
    .with_reader(read, |(arr, k)| {
        Some(Case(vec![arr.clone().into(), i32::try_from(*k).ok()?.into()]))
    }),
    lesson: lesson!["count_then_scan.py", "hash_once.py"],
};

fn read(paste: Paste<'_>) -> Parsed<Vec<(Vec<String>, usize)>> {
    paste.cases(|(arr, k): &mut (Vec<_>, _), index, cursor| {
        if index == 0 {
            return cursor.list(|cursor| paste.string(cursor).map(|string| arr.push(string)));
        }
        let at;
        (*k, at) = cursor.count("k")?;
        if *k == 0 { Err(error_at(paste.text, at, Error::ZeroRank)) } else { Ok(()) }
    })
}

fn cases(rng: &mut Rng) -> Vec<Case> {
    let mut all = Vec::new();
    for length in 1..=5 {
        let lists =
            (0..length).map(|_| ["a", "b", "c"].map(String::from)).multi_cartesian_product();
        all.extend(iproduct!(lists, 1..=length));
    }
    // Of two letters, words are often each other's prefixes and anagrams.
    let word = |rng: &mut Rng, letters: &str| {
        (0..rng.usize(1..=LENGTH))
            .filter_map(|_| rng.choice(letters.chars().collect_vec()))
            .collect::<String>()
    };
    let mut lists: Vec<Vec<String>> = Vec::new();
    for (count, most, letters) in
        [(400, 12, "ab"), (100, 60, "ayz"), (6, COUNT, "abcdefghijklmnopqrstuvwxyz")]
    {
        lists.extend(
            (0..count).map(|_| (0..rng.usize(1..=most)).map(|_| word(rng, letters)).collect()),
        );
    }
    let mut different = ('a'..='j')
        .permutations(LENGTH)
        .step_by(30)
        .take(COUNT)
        .map(String::from_iter)
        .collect_vec();
    rng.shuffle(&mut different);
    lists.push(different[..COUNT / 2].iter().cycle().take(COUNT - 1).cloned().collect());
    lists.push(different);
    // Counts that overflow a byte.
    for copies in [256, 257, COUNT - 1] {
        lists.push([vec!["zzzzz".into(); copies], vec!["z".into()]].concat());
    }
    for list in lists {
        let found = distinct(&list).len();
        let ranks = [1, rng.usize(..=found), found, found + 1, list.len()];
        all.extend(ranks.map(|k| (list.clone(), k.clamp(1, list.len()))));
    }
    all.into_iter().map(|(list, k)| Case(vec![list.into(), k.into()])).collect()
}
