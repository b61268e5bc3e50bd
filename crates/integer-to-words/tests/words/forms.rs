use integer_to_words::Style::{self, Title, Uk, Us};
use integer_to_words::{Money, year_to_words};
use rstest::rstest;

#[rstest]
#[case(0, Us, "zero")]
#[case(66, Us, "sixty-six")]
#[case(100, Us, "one hundred")]
#[case(905, Us, "nine oh-five")]
#[case(1000, Us, "one thousand")]
#[case(1066, Uk, "ten sixty-six")]
#[case(1900, Us, "nineteen hundred")]
#[case(1905, Title, "Nineteen Oh Five")]
#[case(2009, Us, "two thousand nine")]
#[case(2010, Us, "twenty ten")]
#[case(2100, Title, "Twenty One Hundred")]
#[case(10_020, Us, "ten thousand twenty")]
#[case(-44, Us, "forty-four BC")]
fn years(#[case] year: i32, #[case] style: Style, #[case] expected: &str) {
    assert_eq!(year_to_words(year, style), expected);
}

#[rstest]
#[case(Money::new(0, Us), "zero dollars", "zero and 00/100")]
#[case(Money::new(100, Us), "one dollar", "one and 00/100")]
#[case(Money::new(-5, Us), "minus five cents", "minus zero and 05/100")]
#[case(Money::new(-256, Title), "Minus Two Dollars and Fifty Six Cents", "Minus Two and 56/100")]
#[case(Money::new(7, Us).with_decimals(0).with_units(["yen"; 2], [""; 2]), "seven yen", "seven")]
#[case(Money::new(1020, Us).with_decimals(3).with_units(["dinar", "dinars"], ["fils"; 2]), "one dinar and twenty fils", "one and 020/1000")]
fn money(#[case] amount: Money<'_>, #[case] spoken: &str, #[case] on_a_cheque: &str) {
    assert_eq!(amount.to_string(), spoken);
    assert_eq!(amount.cheque().to_string(), on_a_cheque);
}
