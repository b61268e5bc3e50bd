//! Rotations and flips against the kit's, and equality.

use life_universe::{BitGrid, Engine, Error, Options, Shape, Universe};
use proptest::prelude::*;
use rstest::rstest;

use crate::{GLIDER, GOSPER_GUN, from_cells, read, soup};

type Turn = (fn(&Universe) -> Result<Universe, Error>, fn(&BitGrid) -> BitGrid);

const TURNS: [Turn; 6] = [
    (Universe::rotated_right, BitGrid::rotated_right),
    (Universe::rotated_left, BitGrid::rotated_left),
    (Universe::rotated_half, BitGrid::rotated_half),
    (Universe::flipped_up_down, BitGrid::flipped_up_down),
    (Universe::flipped_left_right, BitGrid::flipped_left_right),
    (Universe::transposed, BitGrid::transposed),
];

/// The bounded grid, or else the pattern's box.
fn picture(universe: &Universe) -> BitGrid {
    let frame = universe.ruleset().bounds().or(universe.bounds()).unwrap();
    let shape = Shape::new(frame.height.try_into().unwrap(), frame.width.try_into().unwrap());
    universe.window(frame.left, frame.top, shape.unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn a_universe_turns_as_a_grid_does(
        corner in (-70..0_i64, -70..0_i64),
        side in 8..70_i64,
        rule in "Life|Life:[PT]14[01],15[01]",
        generations in 0..2,
    ) {
        let options = Options::default().with_ruleset(rule.parse().unwrap());
        let mut universe = from_cells(&soup(corner, side, 1), &options);
        universe.advance(generations).unwrap();
        let corner = |universe: &Universe| universe.bounds().map(|bounds| (bounds.left, bounds.top));
        for (turn, turn_grid) in TURNS {
            let turned = turn(&universe).unwrap();
            prop_assert!(picture(&turned) == turn_grid(&picture(&universe)));
            prop_assert!(rule != "Life" || corner(&turned) == corner(&universe));
            prop_assert_eq!(turned.generation(), universe.generation());
        }
    }
}

#[test]
fn a_pattern_too_large_to_list_is_turned() {
    let mut gun: Universe = GOSPER_GUN.parse().unwrap();
    gun.advance(1_u128 << 100).unwrap();
    let half = gun.rotated_half().unwrap();
    assert!(half != gun && half == gun.rotated_left().unwrap().rotated_left().unwrap());
}

#[test]
fn boundary_cells_turn_with_the_pattern() {
    let doomed: Universe = "x = 0, y = 0, rule = LifeHistory\n.A$2.A$3A7$9.F!".parse().unwrap();
    let end = |mut universe: Universe| match universe.advance(100) {
        Err(Error::Boundary { generation, .. }) => generation,
        other => panic!("{other:?}"),
    };
    for (turn, _) in TURNS {
        assert_eq!(end(turn(&doomed).unwrap()), end(doomed.clone()));
    }
}

#[test]
fn equality_ignores_how_the_cells_are_held() {
    let [tiles, tree] = [Engine::Tiles, Engine::HashLife].map(|engine| {
        let mut glider = read(GLIDER, &Options::default().with_engine(engine));
        glider.advance(400).unwrap();
        glider
    });
    assert_eq!(tiles, tree);
    assert_eq!(tree, format!("#CXRLE Pos=100,100\n#C Moved.\n{GLIDER}").parse().unwrap());
    assert_eq!(Universe::default(), "#CXRLE Pos=7,7\n!".parse().unwrap());
    assert_eq!(Universe::default().rotated_left().unwrap(), Universe::default());
}

#[rstest]
#[case::place("2o$o!", "b2o$bo!")]
#[case::cells("2o$o!", "2o$bo!")]
#[case::rule("3o!", "x = 3, y = 1, rule = HighLife\n3o!")]
#[case::lit_space("x = 1, y = 1, rule = B0/S\no!", "#CXRLE Gen=1\nx = 1, y = 1, rule = B0/S\no!")]
fn what_makes_universes_differ(#[case] one: Universe, #[case] other: Universe) {
    assert_ne!(one, other);
}
