impl Solution {
    pub fn regions_by_slashes(grid: Vec<String>) -> i32 {
        // Each cell becomes 3 x 3 pixels, and a stroke blocks three of them.
        let size = 3 * grid.len();
        let mut blocked = vec![vec![false; size]; size];
        for (r, row) in grid.iter().enumerate() {
            for (c, cell) in row.chars().enumerate() {
                for i in 0..3 {
                    match cell {
                        '/' => blocked[3 * r + i][3 * c + 2 - i] = true,
                        '\\' => blocked[3 * r + i][3 * c + i] = true,
                        _ => {}
                    }
                }
            }
        }
        let mut regions = 0;
        for y in 0..size {
            for x in 0..size {
                if !blocked[y][x] {
                    regions += 1;
                    Self::fill(&mut blocked, y, x);
                }
            }
        }
        regions
    }

    fn fill(blocked: &mut [Vec<bool>], y: usize, x: usize) {
        if y < blocked.len() && x < blocked.len() && !blocked[y][x] {
            blocked[y][x] = true;
            // 0 - 1 wraps to a huge index, which the test above turns away.
            Self::fill(blocked, y.wrapping_sub(1), x);
            Self::fill(blocked, y + 1, x);
            Self::fill(blocked, y, x.wrapping_sub(1));
            Self::fill(blocked, y, x + 1);
        }
    }
}
