//! Both approaches and the iterator, against literal answers and a comparison of all pairs.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use itertools::Itertools;
use kth_distinct_string::{APPROACHES, Error, distinct, kth_distinct};
use proptest::prelude::*;
use rstest::rstest;

fn oracle<T: Eq>(items: &[T]) -> Vec<&T> {
    items.iter().filter(|&a| items.iter().filter(|&b| a == b).count() == 1).collect()
}

fn assert_all_give(arr: &[impl ToString], k: usize, expected: &Result<Option<String>, Error>) {
    let mut input = (arr.iter().map(ToString::to_string).collect(), k);
    for approach in APPROACHES {
        assert_eq!(&(approach.solve)(&mut input), expected, "{}", approach.name);
    }
}

/// Cannot be cloned, counts how often it is hashed, and shares its hash with other values.
#[derive(Debug)]
struct Awkward {
    value: u16,
    hashed: Cell<u32>,
}

impl Hash for Awkward {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hashed.set(self.hashed.get() + 1);
        (self.value / 4).hash(state);
    }
}

impl PartialEq for Awkward {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Eq for Awkward {}

#[rstest]
#[case(&["p", "q", "p", "r"], 2, Some("r"))]
#[case(&["a", "b", "a"], 3, None)]
#[case(&["a", "a", "a", "b"], 1, Some("b"))]
#[case(&["z", "y", "x"], 1, Some("z"))]
#[case(&["a", "A", "aa"], 3, Some("aa"))]
#[case(&["a", "", "a"], 1, Some(""))]
#[case(&["a"], usize::MAX, None)]
#[case(&[], 1, None)]
fn judge(#[case] arr: &[&str], #[case] k: usize, #[case] answer: Option<&str>) {
    assert_eq!(kth_distinct(arr, k).unwrap().copied(), answer);
    assert_all_give(arr, k, &Ok(answer.map(String::from)));
}

#[test]
fn k_counts_from_one() {
    assert_all_give(&["a"], 0, &Err(Error::ZeroRank));
}

#[test]
fn every_short_list_agrees_with_the_oracle() {
    for arr in (1..=5).flat_map(|len| (0..len).map(|_| 0..4).multi_cartesian_product()) {
        let once = oracle(&arr);
        for k in 1..=once.len() + 1 {
            assert_all_give(&arr, k, &Ok(once.get(k - 1).map(ToString::to_string)));
        }
    }
}

#[test]
fn a_long_list_agrees_with_counting() {
    let mut rng = fastrand::Rng::with_seed(2053);
    let items = (0..200_000).map(|_| rng.u32(..200_000)).collect_vec();
    let counts = items.iter().counts();
    assert!(distinct(&items).eq(items.iter().filter(|item| counts[item] == 1)));
}

proptest! {
    #[test]
    fn approaches_agree_with_the_oracle(
        arr in prop::collection::vec("[a-e]{0,3}", 0..130),
        k in 1..40_usize,
    ) {
        assert_all_give(&arr, k, &Ok(oracle(&arr).get(k - 1).map(ToString::to_string)));
    }

    #[test]
    fn each_item_is_hashed_once_and_equal_hashes_are_not_equal_items(
        values in prop::collection::vec(0..200_u16, 0..300),
    ) {
        let items = values.iter().map(|&value| Awkward { value, hashed: 0.into() }).collect_vec();
        prop_assert_eq!(distinct(&items).clone().collect_vec(), oracle(&items));
        prop_assert!(items.iter().all(|item| item.hashed.get() == 1));
    }

    #[test]
    fn the_iterator_runs_from_both_ends_and_knows_its_length(
        items in prop::collection::vec(0..30_u8, 0..30),
        ends in prop::collection::vec(any::<bool>(), 32),
    ) {
        let (mut ours, mut expected) = (distinct(&items), oracle(&items).into_iter());
        for front in ends {
            prop_assert_eq!(ours.len(), expected.len());
            if front {
                prop_assert_eq!(ours.next(), expected.next());
            } else {
                prop_assert_eq!(ours.next_back(), expected.next_back());
            }
        }
    }
}
