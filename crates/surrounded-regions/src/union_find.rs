//! Join each region into one set, and join the regions on the border to one more element: the outside.
//!
//! 1. Give each cell an element, and add one for the outside.
//! 2. Join each `O` to the `O` cells beside it, and to the outside if it is on the border.
//! 3. An `O` that is not in the outside's set has no way to the border. Capture it.
//!
//! The extra element is what spares us a list of which sets touch the border.
//!
//! Time O(mn α(mn)), where α is under 5 for any board. The sets take O(mn).

use grid_kit::{Connectivity::Four, Dsu, Grid};

pub(crate) fn capture(board: &mut Grid<char>) -> usize {
    let shape = board.shape();
    let outside = shape.area();
    let mut sets = Dsu::new(shape.area() + 1);
    for pos in shape.border().filter(|&pos| board[pos] == 'O') {
        sets.union(shape.index_of(pos), outside);
    }
    for pos in board.find_all(&'O') {
        // Each pair needs joining only once, so look only at the neighbours that came earlier.
        for next in board.neighbours(pos, Four).filter(|&next| next < pos && board[next] == 'O') {
            sets.union(shape.index_of(pos), shape.index_of(next));
        }
    }

    let mut captured = 0;
    for (index, cell) in board.iter_mut().enumerate() {
        if *cell == 'O' && sets.find(index) != sets.find(outside) {
            *cell = 'X';
            captured += 1;
        }
    }
    captured
}
