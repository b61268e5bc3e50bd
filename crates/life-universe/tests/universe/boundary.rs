//! State 6 of `LifeHistory`: the true result, or a refusal.

use itertools::iproduct;
use life_universe::{BigUint, Census, Error, Universe};
use rstest::rstest;

use crate::{Cells, cells, soup};

fn step(alive: &Cells, boundary: &Cells) -> Cells {
    let around = |(x, y): (i64, i64)| iproduct!(x - 1..=x + 1, y - 1..=y + 1);
    let lives = |cell: &(i64, i64)| match around(*cell).filter(|it| alive.contains(it)).count() {
        3 | 4 if alive.contains(cell) => !around(*cell).any(|it| boundary.contains(&it)),
        count => count == 3 && !boundary.contains(cell),
    };
    alive.iter().copied().flat_map(around).collect::<Cells>().into_iter().filter(lives).collect()
}

#[test]
fn a_run_is_refused_just_when_the_boundary_first_acts() {
    let mut refusals = 0;
    for seed in 0..24 {
        let mut alive = soup((0, 0), 6, seed);
        let boundary = Cells::from_iter([(7 + i64::try_from(seed).unwrap() % 8, 3)]);
        let mut file = "x = 0, y = 0, rule = LifeHistory\n".to_owned();
        for (y, x) in iproduct!(0..6, 0..16) {
            let state =
                usize::from(alive.contains(&(x, y))) + 2 * usize::from(boundary.contains(&(x, y)));
            file += if x == 15 { "$" } else { [".", "A", "F"][state] };
        }
        let first_effect = (1..=40_u8).find(|_| {
            let near =
                |a: &(i64, i64), b: &(i64, i64)| (a.0 - b.0).abs().max((a.1 - b.1).abs()) < 2;
            let touches = iproduct!(&alive, &boundary).any(|(a, b)| near(a, b));
            let plain = step(&alive, &Cells::default());
            alive = step(&alive, &boundary);
            touches || plain != alive
        });
        let mut universe: Universe = file.parse().unwrap();
        match universe.advance(40_u8) {
            Ok(()) => assert_eq!((first_effect, cells(&universe)), (None, alive)),
            Err(Error::Boundary { generation, .. }) => {
                assert_eq!(Some(generation), first_effect.map(Into::into));
                refusals += 1;
            }
            Err(other) => panic!("{other}"),
        }
    }
    assert!((1..24).contains(&refusals));
}

#[rstest]
#[case::ship_leaves("x = 0, y = 0, rule = LifeHistory\n.A$2.A2.F$3A!", 5)]
#[case::blinker_stays("x = 0, y = 0, rule = LifeSuper\n3A2.F9$20.A$21.A$19.3A!", 8)]
fn a_boundary_that_is_never_met_allows_any_run(#[case] mut universe: Universe, #[case] left: u8) {
    assert!(matches!(universe.census(10), Ok(Census::Settled { .. })));
    universe.advance(BigUint::ONE << 100).unwrap();
    assert_eq!(universe.population(), left.into());
}

#[rstest]
#[case::far_ahead("x = 0, y = 0, rule = LifeHistory\n.A$2.A$3A9000$9001.F!")]
#[case::over_an_edge("x = 8, y = 8, rule = LifeHistory:T8\n2A5.F$2A!")]
#[case::macrocell("[M2]\n#R LifeHistory\n1 1 1 1 1\n1 6 0 0 0\n2 1 2 0 0")]
fn a_boundary_that_is_met_is_refused(#[case] mut universe: Universe) {
    assert!(universe.census(10).is_err());
    assert!(matches!(universe.advance(1_000_000_u32), Err(Error::Boundary { .. })));
}
