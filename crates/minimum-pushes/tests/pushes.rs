//! The judge's form and the layouts, against literal answers and a search of every layout.

use itertools::Itertools;
use minimum_pushes::{APPROACHES, Counts, Error, Layout, minimum_pushes};
use proptest::prelude::*;
use rstest::rstest;

fn counts(text: &str) -> Counts<char> {
    text.chars().collect()
}

/// The least total over every way to put the symbols on the keys. It assumes nothing greedy:
/// `best[set]` is the cheapest way to give the symbols of `set` the first `|set|` places.
fn oracle(text: &str, keys: usize) -> u64 {
    let counts = text.chars().counts().into_values().collect_vec();
    let mut best = vec![0; 1 << counts.len()];
    for set in 1..best.len() {
        let pushes = (set.count_ones() as usize).div_ceil(keys);
        let members = (0..counts.len()).filter(|symbol| set >> symbol & 1 == 1);
        let totals = members.map(|last| best[set ^ (1 << last)] + counts[last] * pushes);
        best[set] = totals.min().unwrap();
    }
    best[best.len() - 1] as u64
}

fn assert_all_give(word: &str, expected: &Result<u64, Error>) {
    assert_eq!(&minimum_pushes(word), expected);
    for approach in APPROACHES {
        assert_eq!(&(approach.solve)(&mut word.into()), expected, "{}", approach.name);
    }
}

#[rstest]
#[case("", 0)]
#[case("abcd", 4)]
#[case("zzzzzzz", 7)]
#[case("abcdefgh", 8)]
#[case("abcdefghi", 10)]
#[case("abcdefghiii", 12)]
#[case("abcdefghijklmnopqrstuvwxyz", 56)]
fn judge(#[case] word: &str, #[case] pushes: u64) {
    assert_all_give(word, &Ok(pushes));
}

#[rstest]
#[case("Abc", 'A', 0)]
#[case("ab cd!", ' ', 2)]
#[case("a`", '`', 1)]
#[case("abcd{", '{', 4)]
#[case("café", 'é', 3)]
fn the_judge_form_names_what_is_not_a_letter(
    #[case] word: &str,
    #[case] found: char,
    #[case] index: usize,
) {
    let refusal = minimum_pushes(word);
    assert!(
        matches!(refusal, Err(Error::NotALetter { found: f, column, .. }) if (f, column) == (found, index + 1))
    );
    assert_all_give(word, &refusal);
}

#[test]
fn every_short_text_agrees_with_the_oracle() {
    for text in (0..=6).flat_map(|len| ('a'..='e').combinations_with_replacement(len)) {
        let text = String::from_iter(text);
        assert_all_give(&text, &Ok(oracle(&text, 8)));
        for keys in 1..=3 {
            let best = Layout::best(&counts(&text), keys).unwrap();
            assert_eq!(best.cost(&counts(&text)), Ok(oracle(&text, keys)), "{text} on {keys}");
        }
    }
}

#[rstest]
#[case("", 8, "")]
#[case("cbad", 1, "a b c d")]
#[case("zzyyyxa", 2, "y a\nz x")]
#[case("ba", usize::MAX, "a\nb")]
fn ties_go_in_symbol_order(#[case] text: &str, #[case] keys: usize, #[case] shown: &str) {
    assert_eq!(Layout::best(&counts(text), keys).unwrap().to_string(), shown);
}

#[test]
fn the_phone_layout() {
    let abc = Layout::abc();
    assert_eq!(abc.keys().map(String::from_iter).join(" "), "abc def ghi jkl mno pqrs tuv wxyz");
    assert_eq!(abc.cost(&('a'..='z').collect()), Ok(56));
}

#[test]
fn bad_layouts_and_texts_are_errors() {
    assert_eq!(Layout::best(&counts("a"), 0), Err(Error::NoKeys));
    let repeated = Layout::from_keys(["ab", "ca"].map(str::chars)).unwrap_err();
    assert_eq!(repeated.to_string(), "'a' is on the layout twice");
    let missing = Layout::abc().cost(&counts("a b")).unwrap_err();
    assert_eq!(missing.to_string(), "' ' is on no key of the layout");
}

#[rstest]
#[case(&[('a', u64::MAX - 1)], Ok(u64::MAX - 1))]
#[case(&[('b', 1 << 40), ('?', 0)], Ok(1 << 41))]
#[case(&[('a', u64::MAX), ('a', 2)], Err(Error::Overflow))]
#[case(&[('b', 1 << 63)], Err(Error::Overflow))]
#[case(&[('a', 1 << 63), ('d', 1 << 63)], Err(Error::Overflow))]
fn totals_never_wrap(#[case] pieces: &[(char, u64)], #[case] total: Result<u64, Error>) {
    let mut counts = Counts::default();
    for &(symbol, times) in pieces {
        counts.add(symbol, times);
    }
    assert_eq!(Layout::abc().cost(&counts), total);
}

proptest! {
    #[test]
    fn approaches_agree_with_the_oracle(word in "[a-ev-z]{0,80}") {
        assert_all_give(&word, &Ok(oracle(&word, 8)));
    }

    #[test]
    fn approaches_agree_with_the_best_layout(word in "[a-z]{0,300}") {
        let counts = counts(&word);
        assert_all_give(&word, &Layout::best(&counts, 8).unwrap().cost(&counts));
    }

    #[test]
    fn the_best_layout_is_the_cheapest(text in "[a-dA é☃]{0,40}", keys in 1..6_usize) {
        let best = Layout::best(&counts(&text), keys).unwrap();
        prop_assert!(best.keys().len() <= keys);
        prop_assert_eq!(best.cost(&counts(&text)), Ok(oracle(&text, keys)));
        prop_assert_eq!(Layout::from_keys(best.keys().map(<[_]>::to_vec)), Ok(best.clone()));
    }

    #[test]
    fn a_cost_is_the_pushes_of_typing_the_text(text in "[a-z]{0,40}") {
        let abc = Layout::abc();
        let depth = |c| abc.keys().find_map(|key| key.iter().position(|&on_key| on_key == c));
        let typed: usize = text.chars().map(|c| depth(c).unwrap() + 1).sum();
        prop_assert_eq!(abc.cost(&counts(&text)), Ok(typed as u64));
    }

    #[test]
    fn pieces_count_like_the_whole(pieces in prop::collection::vec("(?s).{0,20}", 0..5)) {
        let (mut chars, mut bytes) = (Counts::new(), Counts::new());
        for piece in &pieces {
            chars.add_text(piece);
            bytes.add_bytes(piece.as_bytes());
        }
        let whole = pieces.concat();
        prop_assert_eq!(bytes, whole.bytes().collect());
        prop_assert_eq!(chars.iter().len(), whole.chars().unique().count());
        for (symbol, count) in whole.chars().counts() {
            prop_assert_eq!(chars.get(&symbol), count as u64);
        }
    }
}
