class Solution {
    public int numMagicSquaresInside(int[][] grid) {
        int count = 0;
        for (int r = 0; r + 2 < grid.length; r++) {
            for (int c = 0; c + 2 < grid[0].length; c++) {
                if (isMagic(grid, r, c)) count++;
            }
        }
        return count;
    }

    private boolean isMagic(int[][] grid, int r, int c) {
        boolean[] seen = new boolean[10];
        for (int i = 0; i < 9; i++) {
            int value = grid[r + i / 3][c + i % 3];
            if (value < 1 || value > 9 || seen[value]) return false;
            seen[value] = true;
        }
        // 1 to 9 add up to 45, so each of three equal rows has 15.
        for (int i = 0; i < 3; i++) {
            if (grid[r + i][c] + grid[r + i][c + 1] + grid[r + i][c + 2] != 15) return false;
            if (grid[r][c + i] + grid[r + 1][c + i] + grid[r + 2][c + i] != 15) return false;
        }
        int falling = grid[r][c] + grid[r + 1][c + 1] + grid[r + 2][c + 2];
        int rising = grid[r + 2][c] + grid[r + 1][c + 1] + grid[r][c + 2];
        return falling == 15 && rising == 15;
    }
}
