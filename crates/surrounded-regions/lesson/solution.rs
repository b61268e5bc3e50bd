impl Solution {
    pub fn solve(board: &mut Vec<Vec<char>>) {
        let (rows, cols) = (board.len(), board[0].len());
        for r in 0..rows {
            Self::mark_safe(board, r, 0);
            Self::mark_safe(board, r, cols - 1);
        }
        for c in 0..cols {
            Self::mark_safe(board, 0, c);
            Self::mark_safe(board, rows - 1, c);
        }
        // An O that is left has no way to the border.
        for cell in board.iter_mut().flatten() {
            *cell = if *cell == 'S' { 'O' } else { 'X' };
        }
    }

    fn mark_safe(board: &mut [Vec<char>], r: usize, c: usize) {
        if r < board.len() && c < board[0].len() && board[r][c] == 'O' {
            board[r][c] = 'S'; // First, so that no call comes back here.

            // 0 - 1 wraps to a huge index, which the test above turns away.
            Self::mark_safe(board, r.wrapping_sub(1), c);
            Self::mark_safe(board, r + 1, c);
            Self::mark_safe(board, r, c.wrapping_sub(1));
            Self::mark_safe(board, r, c + 1);
        }
    }
}
