//! Change cells while visiting their neighbours.

use grid_kit::{Connectivity::Eight, Grid};

fn main() {
    let mut mines_nearby = Grid::new(3, 5, 0);
    for mine in [(0, 1), (2, 2)] {
        for pos in mines_nearby.neighbours(mine, Eight) {
            mines_nearby[pos] += 1;
        }
    }
    println!("{mines_nearby}");
}
