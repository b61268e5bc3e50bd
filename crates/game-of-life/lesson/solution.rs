impl Solution {
    pub fn game_of_life(board: &mut Vec<Vec<i32>>) {
        let (rows, cols) = (board.len(), board[0].len());
        // Bit 0 of a cell is its old state, and bit 1 its new one.
        for r in 0..rows {
            for c in 0..cols {
                let alive = board[r][c] & 1;
                let mut neighbours = -alive; // The loop counts the cell itself too.
                for row in &board[r.saturating_sub(1)..rows.min(r + 2)] {
                    for cell in &row[c.saturating_sub(1)..cols.min(c + 2)] {
                        neighbours += cell & 1;
                    }
                }
                if neighbours == 3 || (neighbours == 2 && alive == 1) {
                    board[r][c] |= 2;
                }
            }
        }
        for cell in board.iter_mut().flatten() {
            *cell >>= 1;
        }
    }
}
