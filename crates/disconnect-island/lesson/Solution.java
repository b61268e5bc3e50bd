class Solution {
    public int minDays(int[][] grid) {
        if (countIslands(grid) != 1) return 0;
        for (int[] row : grid) {
            for (int c = 0; c < row.length; c++) {
                if (row[c] == 0) continue;
                row[c] = 0;
                if (countIslands(grid) != 1) return 1;
                row[c] = 1;
            }
        }
        return 2; // Flooding the two neighbours of a corner always works.
    }

    private int countIslands(int[][] grid) {
        boolean[][] seen = new boolean[grid.length][grid[0].length];
        int islands = 0;
        for (int r = 0; r < grid.length; r++) {
            for (int c = 0; c < grid[0].length; c++) {
                if (grid[r][c] == 1 && !seen[r][c]) {
                    islands++;
                    visit(grid, seen, r, c);
                }
            }
        }
        return islands;
    }

    private void visit(int[][] grid, boolean[][] seen, int r, int c) {
        if (r < 0 || r >= grid.length || c < 0 || c >= grid[0].length) return;
        if (grid[r][c] == 0 || seen[r][c]) return;
        seen[r][c] = true;
        visit(grid, seen, r - 1, c);
        visit(grid, seen, r + 1, c);
        visit(grid, seen, r, c - 1);
        visit(grid, seen, r, c + 1);
    }
}
