use std::fmt::Write;

use integer_to_words::{APPROACHES, Number, Style, Words, to_words};
use itertools::Itertools;
use proptest::prelude::*;
use rstest::rstest;

use crate::{STYLES, numbers};

/// The `Uk` style from the decimal digits, sharing no code and no word list with the crate.
fn oracle_uk(number: Number) -> String {
    let word = |list: &str, index: usize| list.split(' ').nth(index).unwrap().to_owned();
    let units = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
                 fourteen fifteen sixteen seventeen eighteen nineteen";
    let tens = "- - twenty thirty forty fifty sixty seventy eighty ninety";
    let scales = "- thousand million billion trillion quadrillion quintillion sextillion \
                  septillion octillion nonillion decillion undecillion";
    let below_100 = |n: usize| match (n, n % 10) {
        (..20, _) => word(units, n),
        (_, 0) => word(tens, n / 10),
        (_, unit) => word(tens, n / 10) + "-" + &word(units, unit),
    };
    let digits = number.to_string();
    let mut text = String::new();
    for (scale, group) in digits.trim_start_matches('-').as_bytes().rchunks(3).enumerate().rev() {
        let n: usize = str::from_utf8(group).unwrap().parse().unwrap();
        if !text.is_empty() {
            match (n, scale) {
                (0, _) => continue,
                (..100, 0) => text += " and ",
                _ => text += ", ",
            }
        }
        text += &match (n / 100, n % 100) {
            (0, rest) => below_100(rest),
            (hundreds, 0) => below_100(hundreds) + " hundred",
            (hundreds, rest) => below_100(hundreds) + " hundred and " + &below_100(rest),
        };
        if scale > 0 {
            text = text + " " + &word(scales, scale);
        }
    }
    if digits.starts_with('-') { format!("minus {text}") } else { text }
}

fn agrees_with_the_oracle(number: Number) {
    let uk = oracle_uk(number);
    let us = uk.replace(" and ", " ").replace(',', "");
    let title = us.split([' ', '-']).map(|word| word[..1].to_uppercase() + &word[1..]).join(" ");
    assert_eq!(Words::new(number, Style::Uk).to_string(), uk);
    assert_eq!(String::from(Words::new(number, Style::Us)), us);
    for approach in APPROACHES {
        assert_eq!((approach.solve)(&mut { number }), title, "{}", approach.name);
    }
}

#[rstest]
#[case(0, "Zero")]
#[case(1, "One")]
#[case(20, "Twenty")]
#[case(100, "One Hundred")]
#[case(1101, "One Thousand One Hundred One")]
#[case(1_000_001, "One Million One")]
#[case(-1_000_010, "Minus One Million Ten")]
#[case(1_234_567, "One Million Two Hundred Thirty Four Thousand Five Hundred Sixty Seven")]
#[case(2_000_000_000, "Two Billion")]
fn judge(#[case] number: i32, #[case] words: &str) {
    assert_eq!(to_words(number), words);
    for approach in APPROACHES {
        assert_eq!((approach.solve)(&mut number.into()), words, "{}", approach.name);
    }
}

/// Each row is what ICU (`us`) and Python's num2words (`uk`) give.
#[rstest]
#[case(21, "twenty-one", "twenty-one")]
#[case(110, "one hundred ten", "one hundred and ten")]
#[case(1099, "one thousand ninety-nine", "one thousand and ninety-nine")]
#[case(1100, "one thousand one hundred", "one thousand, one hundred")]
#[case(1101, "one thousand one hundred one", "one thousand, one hundred and one")]
#[case(4300, "four thousand three hundred", "four thousand, three hundred")]
#[case(100_001, "one hundred thousand one", "one hundred thousand and one")]
#[case(101_000, "one hundred one thousand", "one hundred and one thousand")]
#[case(1_000_001, "one million one", "one million and one")]
#[case(1_001_000, "one million one thousand", "one million, one thousand")]
#[case(1_001_001, "one million one thousand one", "one million, one thousand and one")]
#[case(-5_000_000_040, "minus five billion forty", "minus five billion and forty")]
#[case(
    9_000_000_012_000_000,
    "nine quadrillion twelve million",
    "nine quadrillion, twelve million"
)]
fn hard_cardinals(#[case] number: i64, #[case] us: &str, #[case] uk: &str) {
    assert_eq!(Words::new(number, Style::Us).to_string(), us);
    assert_eq!(Words::new(number, Style::Uk).to_string(), uk);
}

#[rstest]
#[case(3012, Style::Uk, "three thousand and twelfth")]
#[case(1000, Style::Us, "one thousandth")]
#[case(100, Style::Uk, "one hundredth")]
#[case(2_000_000, Style::Title, "Two Millionth")]
#[case(101, Style::Title, "One Hundred First")]
#[case(43, Style::Title, "Forty Third")]
#[case(92, Style::Us, "ninety-second")]
#[case(80, Style::Title, "Eightieth")]
#[case(-1, Style::Us, "minus first")]
fn hard_ordinals(#[case] number: i32, #[case] style: Style, #[case] words: &str) {
    assert_eq!(Words::new(number, style).ordinal().to_string(), words);
}

#[test]
fn ordinals_to_twenty() {
    let said = |style| (0..=20).map(|n| Words::new(n, style).ordinal()).join(" ");
    let expected = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth \
                    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth \
                    eighteenth nineteenth twentieth";
    assert_eq!(said(Style::Us), expected);
    assert_eq!(said(Style::Title).to_lowercase(), expected);
}

#[test]
fn every_small_number_agrees_with_the_oracle() {
    (-1100..=2100).map(Number::from).for_each(agrees_with_the_oracle);
}

#[test]
fn the_ends_of_every_type_and_the_longest_text() {
    macro_rules! ends {
        ($($int:ty),+) => { [$(Number::from(<$int>::MIN), Number::from(<$int>::MAX)),+] };
    }
    let longest = Number::from(277_777_777_777_777_777_777_777_777_777_777_777_777_u128);
    for number in ends!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize) {
        agrees_with_the_oracle(number);
    }
    for longest in [longest, Number::from(-777_777_777_777_i64)] {
        agrees_with_the_oracle(longest);
        let ordinal = String::from(Words::new(longest, Style::Uk).ordinal());
        assert_eq!(ordinal, oracle_uk(longest) + "th");
    }
    assert!(to_words(u128::MAX).starts_with("Three Hundred Forty Undecillion Two Hundred"));
    assert!(to_words(i128::MIN).ends_with("Thousand Seven Hundred Twenty Eight"));
}

proptest! {
    #[test]
    fn every_style_and_approach_agrees_with_the_oracle(number in numbers()) {
        agrees_with_the_oracle(number);
    }

    #[test]
    fn an_ordinal_changes_only_the_last_word(number in numbers()) {
        for words in STYLES.map(|style| Words::new(number, style)) {
            let (cardinal, ordinal) = (words.to_string(), words.ordinal().to_string());
            let last = cardinal.rfind([' ', '-']).map_or(0, |gap| gap + 1);
            prop_assert_eq!(&cardinal[..last], &ordinal[..last]);
            prop_assert!(!ordinal[last..].contains([' ', '-']));
            prop_assert!(["st", "nd", "rd", "th"].contains(&&ordinal[ordinal.len() - 2..]));
            prop_assert_ne!(cardinal, ordinal);
        }
    }

    #[test]
    fn display_pads_like_a_str_and_allocates_nothing(number in numbers(), width in 0..700_usize) {
        let words = Words::new(number, Style::Uk).ordinal();
        let mut shown = String::with_capacity(4096);
        let allocations = allocation_counter::measure(|| {
            write!(shown, "{words:width$}|{words:>width$}|{words:*^width$}").unwrap();
        });
        let text = String::from(words);
        prop_assert_eq!(shown, format!("{text:width$}|{text:>width$}|{text:*^width$}"));
        prop_assert_eq!(allocations.count_total, 0);
    }
}
