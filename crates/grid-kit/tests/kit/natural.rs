//! What a newcomer would write without looking it up.

use grid_kit::Connectivity::Four;
use grid_kit::{BitGrid, Dir, Grid, Metric, Offset, Pos};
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
fn signed_positions_are_none_outside() {
    let (mut grid, bits) = (Grid::from([[1, 2], [3, 4]]), mask("#./.#"));
    for (row, col) in itertools::iproduct!(-2..4_isize, -2..4_isize) {
        let is_inside = (0..2).contains(&row) && (0..2).contains(&col);
        assert_eq!(grid.get((row, col)).copied(), is_inside.then_some(2 * row + col + 1));
        assert_eq!(bits.get(Offset::new(row, col)), is_inside.then_some(row == col));
        assert_eq!(grid.shape().contains((row as i64, col as i64)), is_inside);
    }
    assert_eq!((grid.get((-1, 0)), grid.get((1, 0))), (None, Some(&3)));
    assert_eq!(grid.get_mut((0, i64::MIN)), None);
    assert_eq!(bits.distances([(0, 0)], Four).get((0, -1)), None);
}

#[test]
fn positions_parse() {
    for text in ["3,4", " 3 , 4\n", "(3, 4)", "[3,4]"] {
        assert_eq!(text.parse(), Ok(Pos::new(3, 4)));
    }
    for text in ["", "3", "3,4,5", "-1,2", "(3,4", "3 4", "3.0,4"] {
        let error = text.parse::<Pos>().unwrap_err().to_string();
        assert!(error.starts_with(&format!("{text:?} is not a position")), "{error}");
    }
}

#[test]
fn values_print() {
    let floor = mask("###/..#");
    let names = format!("{:>6} {Four} {} {}", Dir::North, Four.wrapped(), Metric::Manhattan);
    assert_eq!(names, " North Four FourWrapped Manhattan");
    assert_eq!(Dir::SouthWest.offset().to_string(), "1,-1");
    let route = floor.octile_path((0, 1), (1, 2)).unwrap();
    assert_eq!(format!("{route:.1}"), "0,1 0,2 1,2 (cost 2.0)");
    assert_eq!(floor.cut_cells()[0].to_string(), "0,1 (cuts off 1)");
    assert_eq!(floor.regions(Four).facts()[0].to_string(), "region 1: 4 cells in 2 x 3 at 0,0");
    assert_eq!(floor.distances([(0, 0)], Four).to_string(), "012\n..3");
}

#[test]
fn cells_wider_than_a_character_print_apart() {
    assert_eq!(Grid::from([[1, 20], [-3, 4]]).to_string(), " 1 20\n-3  4");
    assert_eq!(format!("{:.1}", Grid::from([[0.25, 10.0]])), "0.2 10.0");
    assert_eq!(format!("{:+}", Grid::from([[1, 2]])), "+1 +2");
    assert_eq!(format!("{:1}", Grid::from([["[]", "é"]])), "[]é");
    assert_eq!(Grid::from([['é', '█']]).to_string(), "é█");
    let steps = mask("###########.").distances([(0, 0)], Four);
    assert_eq!(steps.to_string(), "0 1 2 3 4 5 6 7 8 9 10 .");
}

#[test]
fn filling_indexing_and_pairs() {
    let (mut grid, mut bits) = (Grid::new(1, 3, 0), BitGrid::zeros(1, 3));
    grid.fill(7);
    bits.fill(true);
    assert_eq!((grid, &bits), (Grid::from([[7; 3]]), &mask("###")));
    assert_eq!(bits.distances([(0, 0)], Four)[(0, 2)], 2);
    let field = grid_kit::cost_field(bits.shape(), [(0, 0)], Four, |_, _| Some((1, 0.5)));
    assert_eq!(field[Pos::new(0, 2)], (2, 1.0));
    assert_eq!((Offset::new(-2, 3).manhattan(), Offset::new(-2, 3).chebyshev()), (5, 3));
}

#[test]
#[should_panic(expected = "the search did not reach 0,1")]
fn a_cell_that_was_not_reached_has_no_cost() {
    let _ = mask("#.").distances([(0, 0)], Four)[(0, 1)];
}
