//! Fill a mask's holes.

use grid_kit::{BitGrid, Connectivity::Four};

fn main() -> Result<(), grid_kit::Error> {
    let mut mask: BitGrid = "####.#.#\n#..#.#.#\n####.###".parse()?;
    let filled = mask.fill_holes(Four);
    println!("{mask}\n{filled} cells filled");
    Ok(())
}
