impl Solution {
    pub fn spiral_matrix_iii(rows: i32, cols: i32, r_start: i32, c_start: i32) -> Vec<Vec<i32>> {
        let (mut r, mut c) = (r_start, c_start);
        let (mut dr, mut dc) = (0, 1); // East.
        let mut cells = vec![vec![r, c]];
        let mut leg = 0;
        while cells.len() < (rows * cols) as usize {
            let length = leg / 2 + 1; // 1, 1, 2, 2, 3, 3, ...
            for _ in 0..length {
                (r, c) = (r + dr, c + dc);
                if (0..rows).contains(&r) && (0..cols).contains(&c) {
                    cells.push(vec![r, c]);
                }
            }
            (dr, dc) = (dc, -dr); // Turn right.
            leg += 1;
        }
        cells
    }
}
