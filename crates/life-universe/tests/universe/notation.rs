//! Numbers of generations, and rules with grids.

use life_universe::{Edges, Error, Rule, Ruleset, Shape, parse_generations};
use rstest::rstest;

#[rstest]
#[case("0", "0")]
#[case(" 1000 ", "1000")]
#[case("1,234,567", "1234567")]
#[case("1^600", "1")]
#[case("0e999", "0")]
#[case("1e6", "1000000")]
#[case("25E2", "2500")]
#[case("10^30", "1000000000000000000000000000000")]
#[case("2^100", "1267650600228229401496703205376")]
fn generations(#[case] text: &str, #[case] value: &str) {
    assert_eq!(parse_generations(text).unwrap().to_string(), value);
}

#[rstest]
fn not_generations(
    #[values(
        "", "-1", "+1", "1.5", "1,00", ",100", "1000,000", "1_000", "1e", "1e-3", "2^", "2^3^2",
        "0,123", "0x10", "ten", "1 0", "٣"
    )]
    text: &str,
) {
    assert!(matches!(parse_generations(text), Err(Error::Generations)));
}

#[rstest]
fn too_many_generations(
    #[values("2^513", "3^512", "1e155", "1e999999999", "9^99999999999999999999", &"9".repeat(100_000))]
    text: &str,
) {
    assert!(matches!(parse_generations(text), Err(Error::TooLarge(_))));
}

#[rstest]
#[case("life", "B3/S23")]
#[case("23/36:p40,30", "B36/S23:P40,30")]
#[case("B3/S23 : T8", "B3/S23:T8,8")]
#[case("B3/S23:T0,0", "B3/S23")]
fn rulesets(#[case] ruleset: Ruleset, #[case] printed: &str) {
    assert_eq!(ruleset.to_string(), printed);
}

#[rstest]
#[case("B3/S23:T12+3,8", "shifted")]
#[case("B3/S23:T0,8", "half-infinite")]
#[case("B3/S23:K8*,8", "Klein")]
#[case("B3/S23:C8,8", "cross-surface")]
#[case("B3/S23:S8", "sphere")]
#[case("B3/S23:T", "expected a grid")]
#[case("B3/S23:", "expected a grid")]
#[case("B3/S23:T8,8,8", "expected a grid")]
#[case("B3/S23:T100000,100000", "at most 2^30")]
#[case("B3/S23:P2000000,1", "2^20 cells a side")]
#[case("B3/S23:P99999999999999999999,1", "2^20 cells a side")]
fn refused_rulesets(#[case] text: &str, #[case] cause: &str) {
    let message = text.parse::<Ruleset>().unwrap_err().to_string();
    assert!(message.contains(cause) && message.contains(text), "{message}");
}

#[test]
fn an_empty_grid_is_a_bad_rule() {
    let refusal = Ruleset::bounded(Rule::LIFE, Shape::new(0, 5).unwrap(), Edges::Wrapped);
    assert!(matches!(refusal, Err(Error::Rule { text, .. }) if text == "B3/S23:T5,0"));
}
