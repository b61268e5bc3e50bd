//! Every approach against literal answers and a naive oracle.

use grid_kit::Connectivity::{self, Eight, Four};
use grid_kit::{Grid, Pos};
use itertools::iproduct;
use proptest::prelude::*;
use rstest::rstest;
use surrounded_regions::{APPROACHES, capture_with};

fn board(picture: &str) -> Grid<char> {
    picture.replace('/', "\n").parse().unwrap()
}

fn assert_all_give(before: &Grid<char>, after: &Grid<char>) {
    let changed = before.iter().zip(after).filter(|(old, new)| old != new).count();
    for approach in APPROACHES {
        let mut board = before.clone();
        assert_eq!((approach.solve)(&mut board), changed, "{}", approach.name);
        assert!(board == *after, "{} gave\n{board}\nfor\n{before}", approach.name);
    }
}

/// Sweeps the board until no more cells turn out to be safe.
fn oracle(board: &Grid<char>, connectivity: Connectivity) -> Grid<char> {
    let (rows, cols) = (board.rows(), board.cols());
    let mut result = board.map(|_| 'X');
    loop {
        let before = result.clone();
        for (r, c) in iproduct!(0..rows, 0..cols).filter(|&pos| board[pos] == 'O') {
            if r == 0
                || c == 0
                || r == rows - 1
                || c == cols - 1
                || iproduct!(r - 1..=r + 1, c - 1..=c + 1).any(|near| {
                    (connectivity == Eight || near.0 == r || near.1 == c) && result[near] == 'O'
                })
            {
                result[(r, c)] = 'O';
            }
        }
        if result == before {
            return result;
        }
    }
}

#[rstest]
#[case::empty("", "")]
#[case::one_cell("O", "O")]
#[case::one_row("XX", "XX")]
#[case::open_row("XOX", "XOX")]
#[case::one_column("X/O/X", "X/O/X")]
#[case::reaches_the_right_edge("XXX/XOO/XXX", "XXX/XOO/XXX")]
#[case::wide("XXXXX/XOXOO/XXXXX", "XXXXX/XXXOO/XXXXX")]
#[case::tall("XXX/XOX/XXX/XOX/XOX", "XXX/XXX/XXX/XOX/XOX")]
#[case::a_corner_is_no_way_out("OXX/XOX/XXO", "OXX/XXX/XXO")]
#[case::other_characters_are_walls("a#b/SOS/ccc", "a#b/SXS/ccc")]
fn known_boards(#[case] before: &str, #[case] after: &str) {
    assert_all_give(&board(before), &board(after));
}

#[test]
fn every_board_to_four_by_four() {
    for (rows, cols) in iproduct!(0..=4, 0..=4) {
        for bits in 0..1_usize << (rows * cols) {
            let board =
                Grid::from_fn(rows, cols, |pos| ['X', 'O'][bits >> (pos.row * cols + pos.col) & 1]);
            assert_all_give(&board, &oracle(&board, Four));
        }
    }
}

#[rstest]
fn a_winding_maze_needs_no_deep_stack(#[values(false, true)] has_exit: bool) {
    let corridor = |Pos { row, col }| {
        let turn = if col % 4 == 2 { 2046 } else { 1 };
        (1..2047).contains(&row) && (1..2047).contains(&col) && (col % 2 == 1 || row == turn)
    };
    let mut maze = Grid::from_fn(2048, 2048, |pos| if corridor(pos) { 'O' } else { 'X' });
    maze[(0, 1)] = if has_exit { 'O' } else { 'X' };
    assert_all_give(&maze, &if has_exit { maze.clone() } else { maze.map(|_| 'X') });
}

fn boards() -> impl Strategy<Value = Grid<char>> {
    let cols = prop_oneof![1..20_usize, 62..=66_usize, 127..=129_usize];
    (1..16_usize, cols, 0.3..0.9, any::<u64>()).prop_map(|(rows, cols, open, seed)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        Grid::from_fn(rows, cols, |_| if rng.f64() < open { 'O' } else { 'X' })
    })
}

proptest! {
    #[test]
    fn random_boards(board in boards()) {
        assert_all_give(&board, &oracle(&board, Four));
    }

    #[test]
    fn any_cell_type_and_either_connectivity(board in boards(), corners: bool) {
        let connectivity = if corners { Eight } else { Four };
        let mut names = board.map(char::to_string);
        let captured = capture_with(&mut names, &"O".to_owned(), "X".to_owned(), connectivity);
        let expected = oracle(&board, connectivity);
        prop_assert_eq!(captured, board.iter().zip(&expected).filter(|(old, new)| old != new).count());
        prop_assert_eq!(names, expected.map(char::to_string));
    }
}
