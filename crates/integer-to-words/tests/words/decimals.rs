use integer_to_words::{Decimal, Error, Style, from_words, parse_cents};
use proptest::prelude::*;
use rstest::rstest;

use crate::numbers;

#[rstest]
#[case("31,450.25", Style::Us, "thirty-one thousand four hundred fifty point two five")]
#[case("-.05", Style::Title, "Minus Zero Point Zero Five")]
#[case("-0.0", Style::Us, "zero point zero")]
#[case("101.50", Style::Uk, "one hundred and one point five zero")]
#[case("-7", Style::Us, "minus seven")]
fn spelling(#[case] number: Decimal, #[case] style: Style, #[case] words: &str) {
    assert_eq!(number.to_words(style), words);
}

#[rstest]
#[case("point five", "0.5")]
#[case("minus point oh one", "-0.01")]
#[case("sixty-one thousand point four", "61000.4")]
#[case("one point", r#"expected a number word after "point" at column 5"#)]
#[case("three point fourteen", r#""fourteen" at column 13 cannot follow "point""#)]
#[case("two point four million", "2400000")]
#[case("minus point oh five billion", "-50000000")]
#[case("one hundred and two point five thousand", "102500")]
#[case("one point two three four five thousand", "1234.5")]
#[case("one thousand two hundred point five crore", "12005000000")]
#[case("3.7 billion", "3700000000")]
#[case("-3.7 Billion", "-3700000000")]
#[case("minus .5 million", "-500000")]
#[case("1,200 million", "1200000000")]
#[case("0 million", "0")]
#[case("3 hundred thousand", "300000")]
#[case("1.5 lakh crore", "1500000000000")]
#[case("340.2 undecillion", "340200000000000000000000000000000000000")]
#[case("340.3 undecillion", &Error::TooLarge.to_string())]
#[case("one point million", r#""million" at column 11 cannot follow "point""#)]
#[case("one point five million two", r#""two" at column 24 cannot follow "million""#)]
#[case("one point five millionth", r#""millionth" at column 16 cannot follow "five""#)]
#[case("a million two point five thousand", r#""thousand" at column 26 cannot follow "million""#)]
#[case("2.5 million thousand", r#""thousand" at column 13 cannot follow "million""#)]
#[case("2.5 five", r#""five" at column 5 cannot follow "2.5""#)]
#[case("twenty 5 million", r#""5" at column 8 cannot follow "twenty""#)]
#[case("minus -5 million", r#""-5" at column 7 cannot follow "minus""#)]
#[case(
    "minus 3,7 million",
    "the comma at column 8 does not separate thousands; decimals follow a point"
)]
#[case("42", r#"expected a number word after "42" at column 1"#)]
#[case("one point two point one", r#""point" at column 15 cannot follow "two""#)]
#[case("one point second", r#""second" at column 11 cannot follow "point""#)]
#[case("first point one", r#""point" at column 7 cannot follow "first""#)]
#[case("oh", r#""oh" at column 1 cannot begin a number"#)]
fn reading(#[case] text: &str, #[case] outcome: &str) {
    let read = Decimal::from_words(text);
    assert_eq!(read.map_or_else(|error| error.to_string(), |it| it.to_string()), outcome);
}

#[test]
fn a_fraction_is_never_dropped_to_make_an_integer() {
    assert_eq!(from_words::<i32>("one point five"), Err(Error::NotWhole));
    assert_eq!(from_words::<i32>("1.2345 thousand"), Err(Error::NotWhole));
    assert_eq!(from_words("1.2340 thousand"), Ok(1234));
}

#[rstest]
fn not_decimals(#[values(".", "-.", "5.", "1.2.3", "1.500,00", "1,5", "1.e3", "1._5")] text: &str) {
    assert!(text.parse::<Decimal>().is_err());
    assert!(parse_cents(text).is_err());
}

#[rstest]
#[case("1.5", 150)]
#[case("$-0.05", -5)]
#[case("-$.50", -50)]
#[case("0.500", 50)]
#[case("12.5600", 1256)]
#[case("1,234.500", 123_450)]
#[case("1234.500", 123_450)]
fn amounts(#[case] text: &str, #[case] cents: i32) {
    assert_eq!(parse_cents(text), Ok(cents.into()));
}

#[rstest]
fn a_point_that_may_separate_thousands_is_refused_in_money(
    #[values("1.500", "12.000", "-$999.990", "1.234")] text: &str,
) {
    assert_eq!(parse_cents(text), Err(Error::AmbiguousPoint));
}

#[rstest]
fn not_amounts(#[values("$", "-$", "1$0", "0.125", "1.2345")] text: &str) {
    assert!(parse_cents(text).is_err());
}

proptest! {
    #[test]
    fn every_style_reads_back(whole in numbers(), fraction in "[0-9]{1,50}") {
        let digits = format!("{whole}.{fraction}");
        let number: Decimal = digits.parse().unwrap();
        for style in [Style::Title, Style::Us, Style::Uk, Style::In] {
            prop_assert_eq!(&Decimal::from_words(&number.to_words(style)).unwrap().to_string(), &digits);
        }
    }
}
