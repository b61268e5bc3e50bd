class Solution {
    // East, south, west, north.
    private static final int[][] DIRECTIONS = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

    public int[][] spiralMatrixIII(int rows, int cols, int rStart, int cStart) {
        int[][] cells = new int[rows * cols][];
        int r = rStart, c = cStart, found = 0;
        cells[found++] = new int[] {r, c};
        for (int leg = 0; found < cells.length; leg++) {
            int length = leg / 2 + 1; // 1, 1, 2, 2, 3, 3, ...
            for (int step = 0; step < length; step++) {
                r += DIRECTIONS[leg % 4][0];
                c += DIRECTIONS[leg % 4][1];
                if (0 <= r && r < rows && 0 <= c && c < cols) cells[found++] = new int[] {r, c};
            }
        }
        return cells;
    }
}
