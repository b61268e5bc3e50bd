use integer_to_words::{Error, Number, Style, Words, from_words, to_words};
use itertools::Itertools;
use proptest::prelude::*;
use rstest::rstest;

use crate::{STYLES, numbers};

#[rstest]
#[case("zero", 0)]
#[case("minus zero", 0)]
#[case("zeroth", 0)]
#[case("  NEGATIVE\tforty two\n", -42)]
#[case("one-hundred twenty\u{2011}one", 121)]
#[case("one thousand,two hundred", 1200)]
#[case("one million, and one", 1_000_001)]
#[case("one hundred and one thousandth", 101_000)]
#[case("fifteen hundred", 1500)]
#[case("forty-two hundred and ten", 4210)]
#[case("a hundred and six", 106)]
#[case("hundred and forty", 140)]
#[case("minus a million, two hundred", -1_000_200)]
#[case("a hundred thousand", 100_000)]
#[case("thousandth", 1000)]
fn reads_what_people_write(#[case] text: &str, #[case] number: i32) {
    assert_eq!(from_words(text), Ok(number));
}

#[rstest]
#[case("", "expected a number, found none")]
#[case("and one", r#""and" at column 1 cannot begin a number"#)]
#[case("thousand million hundred", r#""million" at column 10 cannot follow "thousand""#)]
#[case("twenty twelve", r#""twelve" at column 8 cannot follow "twenty""#)]
#[case("one thousand fifteen hundred", r#""hundred" at column 22 cannot follow "fifteen""#)]
#[case("twelve hundred thousand", r#""thousand" at column 16 cannot follow "hundred""#)]
#[case("one million a hundred", r#""a" at column 13 cannot follow "million""#)]
#[case("a twenty", r#""twenty" at column 3 cannot follow "a""#)]
#[case("a", r#"expected a number word after "a" at column 1"#)]
#[case("one hundred two hundred", r#""hundred" at column 17 cannot follow "two""#)]
#[case("one thousand two million", r#""million" at column 18 cannot follow "thousand""#)]
#[case("one Million two million", r#""million" at column 17 cannot follow "Million""#)]
#[case("one hundred zero", r#""zero" at column 13 cannot follow "hundred""#)]
#[case("ten one", r#""one" at column 5 cannot follow "ten""#)]
#[case("twenty, one", r#""," at column 7 cannot follow "twenty""#)]
#[case("twenty and one", r#""and" at column 8 cannot follow "twenty""#)]
#[case("twentieth one", r#""one" at column 11 cannot follow "twentieth""#)]
#[case("minus minus one", r#""minus" at column 7 cannot follow "minus""#)]
#[case("\u{a0}one fourty", r#""fourty" at column 6 is not a number word"#)]
#[case("-five", r#""-five" at column 1 is not a number word"#)]
#[case("fourst", r#""fourst" at column 1 is not a number word"#)]
#[case("minusth", r#""minusth" at column 1 is not a number word"#)]
#[case("minus", r#"expected a number word after "minus" at column 1"#)]
#[case("one hundred and", r#"expected a number word after "and" at column 13"#)]
#[case("one thousand,", r#"expected a number word after "," at column 13"#)]
#[case("three billion", "3000000000 does not fit in i32")]
fn refuses_nonsense_by_name(#[case] text: &str, #[case] message: &str) {
    assert_eq!(from_words::<i32>(text).unwrap_err().to_string(), message);
}

#[test]
fn nothing_wraps_at_the_ends_of_the_range() {
    let (max, min) = (to_words(u128::MAX), to_words(i128::MIN));
    assert_eq!(from_words(&max), Ok(u128::MAX));
    assert_eq!(from_words(&min), Ok(i128::MIN));
    for text in [
        max.replace("Fifty Five", "Fifty Six"),
        min.replace("Twenty Eight", "Twenty Nine"),
        "three hundred forty-one undecillion".into(),
        "three hundred forty undecillion nine hundred decillion".into(),
    ] {
        assert_eq!(from_words::<Number>(&text), Err(Error::TooLarge), "{text}");
    }
}

/// Whatever is accepted is a spelling of the number returned, so no nonsense gets through.
#[test]
fn only_real_spellings_are_accepted() {
    let words = ["zero", "two", "twelve", "twenty", "hundred", "thousand", "million"];
    let texts = (1..=5).flat_map(|len| (0..len).map(|_| words).multi_cartesian_product());
    for text in texts.map(|words| words.join(" ")) {
        if let Ok(number) = from_words::<u64>(&text) {
            let spell = |number: u64| Words::new(number, Style::Us).to_string().replace('-', " ");
            let in_hundreds = format!("{} hundred {}", spell(number / 100), spell(number % 100));
            let spellings = [spell(number), in_hundreds.replace(" zero", "")];
            let spellings = &spellings[..if (1000..10_000).contains(&number) { 2 } else { 1 }];
            assert!(
                spellings.iter().any(|words| words.trim_start_matches("one ") == text),
                "{text}"
            );
        }
    }
}

proptest! {
    #[test]
    fn every_style_reads_back(number in numbers()) {
        for words in STYLES.map(|style| Words::new(number, style)) {
            prop_assert_eq!(from_words(&words.to_string()), Ok(number));
            prop_assert_eq!(from_words(&words.ordinal().to_string().to_uppercase()), Ok(number));
        }
    }
}
