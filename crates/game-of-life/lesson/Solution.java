class Solution {
    public void gameOfLife(int[][] board) {
        int rows = board.length, cols = board[0].length;
        // Bit 0 of a cell is its old state, and bit 1 its new one.
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                int neighbours = 0;
                for (int nr = Math.max(r - 1, 0); nr < Math.min(r + 2, rows); nr++) {
                    for (int nc = Math.max(c - 1, 0); nc < Math.min(c + 2, cols); nc++) {
                        if (nr != r || nc != c) neighbours += board[nr][nc] & 1;
                    }
                }
                boolean alive = (board[r][c] & 1) == 1;
                if (neighbours == 3 || (neighbours == 2 && alive)) board[r][c] |= 2;
            }
        }
        for (int[] row : board) {
            for (int c = 0; c < cols; c++) row[c] >>= 1;
        }
    }
}
