use integer_to_words::{Error, Number, to_words};
use itertools::Itertools;
use proptest::prelude::*;
use rstest::rstest;

use crate::numbers;

#[rstest]
#[case("07", "Seven")]
#[case("-0", "Zero")]
#[case(" +1_0 ", "Ten")]
#[case("−2", "Minus Two")]
#[case("100,000,001", "One Hundred Million One")]
fn reads_digits_as_people_write_them(#[case] text: &str, #[case] words: &str) {
    assert_eq!(to_words(text.parse::<Number>().unwrap()), words);
}

#[rstest]
#[case("", Error::Empty)]
#[case("-", Error::Empty)]
#[case("1.5", Error::NotADigit { found: '.', column: 2 })]
#[case(" −1é ", Error::NotADigit { found: 'é', column: 4 })]
#[case("--1", Error::NotADigit { found: '-', column: 2 })]
#[case("_1", Error::NotADigit { found: '_', column: 1 })]
#[case("1_", Error::NotADigit { found: '_', column: 2 })]
#[case("1,23", Error::MisplacedComma { column: 2 })]
#[case("1,2345", Error::MisplacedComma { column: 2 })]
#[case("1234,567", Error::MisplacedComma { column: 5 })]
#[case("0,123", Error::MisplacedComma { column: 2 })]
#[case(",123", Error::MisplacedComma { column: 1 })]
#[case("340282366920938463463374607431768211456", Error::TooLarge)]
#[case("1000000000000000000000000000000000000000", Error::TooLarge)]
#[case("-170141183460469231731687303715884105729", Error::TooLarge)]
fn refuses_other_digits(#[case] text: &str, #[case] error: Error) {
    assert_eq!(text.parse::<Number>(), Err(error));
}

proptest! {
    #[test]
    fn digits_read_back_with_any_separator(number in numbers(), gap in "[,_]?") {
        let text = number.to_string();
        let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
        let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(&gap);
        prop_assert_eq!(format!("{sign}{groups}").parse(), Ok(number));
    }

    #[test]
    fn a_number_behaves_like_the_primitive(a in -300..300_i32, b in -300..300_i32) {
        let number = Number::from(a);
        prop_assert_eq!(format!("{number:+06}"), format!("{a:+06}"));
        prop_assert_eq!(number.partial_cmp(&b.into()), a.partial_cmp(&b));
        prop_assert_eq!(i8::try_from(number).ok(), i8::try_from(a).ok());
        prop_assert_eq!(u8::try_from(number).ok(), u8::try_from(a).ok());
    }
}
