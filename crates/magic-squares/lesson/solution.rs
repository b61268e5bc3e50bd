// The rows, columns and diagonals of a window whose cells are numbered 0 to 8.
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

impl Solution {
    pub fn num_magic_squares_inside(grid: Vec<Vec<i32>>) -> i32 {
        let mut count = 0;
        for r in 0..grid.len().saturating_sub(2) {
            for c in 0..grid[0].len().saturating_sub(2) {
                let cells: Vec<i32> = (0..9).map(|i| grid[r + i / 3][c + i % 3]).collect();
                // 1 to 9 add up to 45, so each of three equal rows has 15.
                if (1..=9).all(|value| cells.contains(&value))
                    && LINES.iter().all(|&[i, j, k]| cells[i] + cells[j] + cells[k] == 15)
                {
                    count += 1;
                }
            }
        }
        count
    }
}
