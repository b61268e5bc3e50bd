//! What a newcomer would write without looking it up.

use grid_kit::Connectivity::Four;
use grid_kit::{BitGrid, Dir, Grid, Offset, Pos};
use itertools::Itertools;

use crate::oracle::mask;

#[test]
fn arithmetic() {
    let (mut pos, mut offset) = (Pos::new(2, 2), Offset::default());
    assert_eq!((pos + Dir::North, pos - Dir::North), (Pos::new(1, 2), Pos::new(3, 2)));
    assert_eq!(pos - Pos::new(5, 0), Offset::new(-3, 2));
    offset += Dir::East;
    offset += Dir::South * 3;
    offset -= (1, 0);
    offset *= 2;
    assert_eq!(offset + Dir::West.into(), Offset::new(4, 1));
    pos += offset;
    pos -= Dir::East;
    assert_eq!(pos, Pos::new(6, 3));
}

#[test]
#[should_panic(expected = "no position is -1 rows and 0 columns from 0,2")]
fn no_position_is_above_row_0() {
    let _ = Pos::new(0, 2) + Dir::North;
}

#[test]
fn masks_combine_owned_or_borrowed() {
    let (a, b) = (mask("##.."), mask("#.#."));
    assert_eq!(&a & !&b, mask(".#.."));
    assert_eq!(&a - b.clone(), mask(".#.."));
    let mut either = a.clone();
    either |= b.clone();
    assert_eq!((a & b, either), (mask("#..."), mask("###.")));
}

#[test]
fn borrowed_positions_and_directions() {
    let (floor, starts) = (mask("###/###"), vec![Pos::new(0, 0), Pos::new(0, 2)]);
    assert_eq!(floor.distances(&starts, Four).get((1, 1)), Some(2));
    assert_eq!(
        Four.dirs().iter().filter_map(|dir| floor.step(starts[0], dir)).join(" "),
        "0,1 1,0"
    );
}

#[test]
fn directions_from_characters() {
    for text in ["^>v<", "NESW", "urdl"] {
        assert!(text.chars().map(|c| Dir::try_from(c).unwrap()).eq(Four.dirs().iter().copied()));
    }
    let error = Dir::try_from('x').unwrap_err().to_string();
    assert_eq!(error, "'x' is not a direction; expected one of ^>v<, NESW or URDL");
}

#[test]
fn swapping_finding_and_masking() {
    let mut grid = Grid::from([[1, 2], [3, 1]]);
    grid.swap((0, 0), (1, 0));
    assert_eq!(grid.find_all(&1).join(" "), "1,0 1,1");
    assert_eq!(BitGrid::from_slice(2, 2, grid.as_slice(), |&v| v < 3), Ok(mask(".#/##")));
    assert!(BitGrid::from_slice(2, 3, grid.as_slice(), |_| true).is_err());
}

#[test]
fn the_right_side_of_an_operator_may_be_any_pointer_to_a_mask() {
    let [mut a, b, both] = ["##.", ".##", ".#."].map(|text| text.parse::<BitGrid>().unwrap());
    let shared = std::rc::Rc::new(Box::new(b.clone()));
    assert_eq!(&a & &shared, both);
    assert_eq!(a.clone() & &mut b.clone(), both);
    a &= &std::cell::RefCell::new(b).borrow();
    assert_eq!(a, both);
}
