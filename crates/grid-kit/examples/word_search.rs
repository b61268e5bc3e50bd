//! Find a word, written in any of eight directions.

use grid_kit::{Connectivity::Eight, Grid};

fn main() -> Result<(), grid_kit::Error> {
    let letters: Grid<char> = "GRIDX\nRRXIX\nXXIRX\nXXXDG".parse()?;
    for start in letters.find_all(&'G') {
        for dir in Eight.dirs() {
            if letters.ray(start, dir).take(4).map(|pos| letters[pos]).eq("GRID".chars()) {
                println!("GRID runs {dir:?} from {start}");
            }
        }
    }
    Ok(())
}
