use std::cmp::Reverse;

use grid_kit::Connectivity::Four;
use grid_kit::{BitGrid, Pos};
use itertools::Itertools;
use proptest::prelude::*;
use rstest::rstest;

use crate::oracle::{self, every_mask, grounds, mask, masks, winding};

fn cuts(mask: &BitGrid) -> Vec<(Pos, usize)> {
    mask.cut_cells().iter().map(|cut| (cut.pos(), cut.cuts_off())).collect()
}

/// Removes each cell in turn, and measures the pieces of its region.
fn brute_force(mask: &BitGrid) -> Vec<(Pos, usize)> {
    let (grid, mut cuts) = (oracle::set_cells(mask), Vec::new());
    for region in oracle::regions(&grid, Four.into()) {
        for &removed in &region {
            let mut rest = grid.map(|_| None);
            region.iter().filter(|&&pos| pos != removed).for_each(|&pos| rest[pos] = Some(()));
            let pieces =
                oracle::regions(&rest, Four.into()).iter().map(Vec::len).sorted().collect_vec();
            cuts.extend(
                (pieces.len() > 1).then(|| (removed, pieces.iter().rev().skip(1).sum::<usize>())),
            );
        }
    }
    cuts.into_iter().sorted_by_key(|&(pos, cuts_off)| (Reverse(cuts_off), pos)).collect()
}

#[rstest]
#[case::pair("##", "")]
#[case::ring("###/#.#/###", "")]
#[case::line("#####", "0,2=2 0,1=1 0,3=1")]
#[case::cross(".#./###/.#.", "1,1=3")]
#[case::first_cell("##/#.", "0,0=1")]
#[case::no_bridge("##./###/.##", "1,1=3")]
#[case::each_region_alone("###.###", "0,1=1 0,5=1")]
fn known_cuts(#[case] picture: &str, #[case] expected: &str) {
    assert_eq!(
        cuts(&mask(picture)).iter().map(|(pos, cells)| format!("{pos}={cells}")).join(" "),
        expected
    );
}

#[test]
fn every_mask_to_four_by_four() {
    every_mask(4).for_each(|mask| assert_eq!(cuts(&mask), brute_force(&mask), "{mask:?}"));
}

#[test]
fn all_but_the_ends_of_a_winding_maze() {
    let (cuts, cells) = (winding(2048).cut_cells(), 1024 * 2049);
    assert_eq!((cuts.len(), cuts[0].cuts_off()), (cells - 2, cells / 2 - 1));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn open_ground(mask in grounds(6)) {
        let mask = mask.cropped((0, 0), mask.rows(), mask.cols().min(65));
        prop_assert_eq!(cuts(&mask), brute_force(&mask));
    }

    #[test]
    fn random_masks(mask in masks(5)) {
        prop_assert_eq!(cuts(&mask), brute_force(&mask));
    }
}
