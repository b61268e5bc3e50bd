//! The area and perimeter of each region of equal letters.

use grid_kit::{Connectivity::Four, Grid};

fn main() -> Result<(), grid_kit::Error> {
    let garden: Grid<char> = "PPPQ\nPRPQ\nPPPP".parse()?;
    for plot in garden.regions(Four).facts() {
        println!("{}: area {}, perimeter {}", garden[plot.first()], plot.area(), plot.perimeter());
    }
    Ok(())
}
