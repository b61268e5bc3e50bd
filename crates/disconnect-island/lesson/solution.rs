impl Solution {
    pub fn min_days(grid: Vec<Vec<i32>>) -> i32 {
        if Self::count_islands(grid.clone()) != 1 {
            return 0;
        }
        for r in 0..grid.len() {
            for c in (0..grid[0].len()).filter(|&c| grid[r][c] == 1) {
                let mut flooded = grid.clone();
                flooded[r][c] = 0;
                if Self::count_islands(flooded) != 1 {
                    return 1;
                }
            }
        }
        2 // Flooding the two neighbours of a corner always works.
    }

    fn count_islands(mut grid: Vec<Vec<i32>>) -> i32 {
        let mut islands = 0;
        for r in 0..grid.len() {
            for c in 0..grid[0].len() {
                islands += grid[r][c];
                Self::sink(&mut grid, r, c);
            }
        }
        islands
    }

    fn sink(grid: &mut [Vec<i32>], r: usize, c: usize) {
        if r < grid.len() && c < grid[0].len() && grid[r][c] == 1 {
            grid[r][c] = 0;
            // 0 - 1 wraps to a huge index, which the test above turns away.
            Self::sink(grid, r.wrapping_sub(1), c);
            Self::sink(grid, r + 1, c);
            Self::sink(grid, r, c.wrapping_sub(1));
            Self::sink(grid, r, c + 1);
        }
    }
}
