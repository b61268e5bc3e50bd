//! apgcodes, written and read.

use life_universe::{Error, Options, Universe};
use rstest::rstest;

fn code(universe: &Universe) -> Option<String> {
    universe.apgcode(universe.period(100).unwrap().unwrap()).unwrap()
}

#[rstest]
#[case::glider("3o$o$bo!", "xq4_153")]
#[case::one_empty_column("2ob2o$2ob2o!", "xs8_rr")]
#[case::w("2o2b2o$2o2b2o!", "xs8_33w33")]
#[case::x("2o3b2o$2o3b2o!", "xs8_33x33")]
#[case::longest_y("2o39b2o$2o39b2o!", "xs8_33yz33")]
#[case::two_gaps("2o40b2o$2o40b2o!", "xs8_33yz033")]
#[case::too_large("2o$2o200$200b2o$200b2o!", "ov_s8")]
#[case::oscillator_too_large("3o200$200b3o!", "ov_p2")]
fn codes(#[case] universe: Universe, #[case] expected: &str) {
    assert_eq!(code(&universe).unwrap(), expected);
}

#[test]
fn each_named_object_is_one_object_with_its_own_code() {
    for line in include_str!("../../src/census/names.txt").lines() {
        let (apgcode, name) = line.split_once(' ').unwrap();
        let mut universe = Universe::from_apgcode(apgcode, &Options::default()).unwrap();
        universe.step().unwrap();
        assert_eq!(code(&universe).unwrap(), apgcode);
        let life_universe::Census::Settled { objects, .. } = universe.census(0).unwrap() else {
            panic!("{name} does not settle");
        };
        assert_eq!((objects.len(), objects[0].name, objects[0].count), (1, Some(name), 1));
    }
}

#[test]
fn a_bounded_grid_has_none() {
    assert_eq!(code(&"x = 3, y = 1, rule = Life:T8\n3o!".parse().unwrap()), None);
}

#[rstest]
#[case("", "expected an apgcode")]
#[case("xq4", "expected an apgcode")]
#[case("xq_153", "expected a population or a period")]
#[case("xq4_15é", "column 7: found \"é\"")]
#[case("xs4_33y", "after y")]
#[case("xs6_69", "says 6 cells, but draws 4")]
#[case("xp2_7_3", "more than two states")]
#[case::mistyped("xq4_135", "column 5: under B3/S23 these cells are no spaceship of period 4")]
#[case::not_still("xs3_7", "no still life")]
#[case::ship_for_oscillator("xp4_153", "no oscillator")]
#[case::oscillator_for_ship("xq2_7", "no spaceship")]
#[case::multiple_of_the_period("xp4_7", "no oscillator of period 4")]
#[case::no_period("xp0_7", "no oscillator of period 0")]
#[case::no_cells("xs0_0", "no still life")]
#[case::never_repeats("xp1000000_273", "no oscillator")]
#[case("xp1048577_7", "at most 2^20")]
#[case("ov_p46", "does not hold")]
fn refusals(#[case] apgcode: &str, #[case] cause: &str) {
    let message = Universe::from_apgcode(apgcode, &Options::default()).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[rstest]
#[case::of_that_rule("xs3_7", "B/S012", true)]
#[case::of_life("xq4_153", "B2/S", true)]
#[case::on_a_torus("xq4_153", "Life:T8", true)]
#[case::of_neither("xs3_7", "HighLife", false)]
#[case::explodes("xp1000000_273", "B2/S", false)]
fn a_code_is_of_the_rule_or_of_life(
    #[case] apgcode: &str,
    #[case] rule: &str,
    #[case] is_read: bool,
) {
    let options = Options::default().with_ruleset(rule.parse().unwrap());
    match Universe::read(apgcode.as_bytes(), &options) {
        Ok(_) => assert!(is_read),
        Err(error) => assert!(!is_read && matches!(error, Error::Parse { .. }), "{error}"),
    }
}

#[rstest]
#[case::shorter("3o!", "2o$2o!")]
#[case::a_multiple("2o$2o!", "3o!")]
#[case::never_repeats("b2o$2o$bo!", "3o!")]
fn the_period_of_another_pattern_is_refused(#[case] universe: Universe, #[case] other: Universe) {
    let period = other.period(9).unwrap().unwrap();
    assert!(matches!(universe.apgcode(period), Err(Error::WrongPeriod)));
}
