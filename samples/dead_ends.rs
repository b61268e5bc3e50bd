// A wrong answer to problem 1568: it takes a dead end to be the only way to cut an island.
impl Solution {
    pub fn min_days(grid: Vec<Vec<i32>>) -> i32 {
        let is_land = |&(r, c): &(usize, usize)| grid.get(r).and_then(|row| row.get(c)) == Some(&1);
        let near = |(r, c): (usize, usize)| [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)];
        let cells = (0..grid.len()).flat_map(|r| (0..grid[0].len()).map(move |c| (r, c)));
        let land: Vec<_> = cells.filter(is_land).collect();

        let mut island = HashSet::new();
        let mut stack = Vec::from_iter(land.first().copied());
        while let Some(cell) = stack.pop() {
            if island.insert(cell) {
                stack.extend(near(cell).into_iter().filter(is_land));
            }
        }
        let is_dead_end = |&cell: &_| near(cell).into_iter().filter(is_land).count() == 1;
        match land.len() {
            cells if island.len() < cells => 0,
            cells @ 0..=2 => cells as i32,
            _ if land.iter().any(is_dead_end) => 1,
            _ => 2,
        }
    }
}
