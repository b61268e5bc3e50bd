//! A map's choke points, worst first.

use grid_kit::Grid;

fn main() -> Result<(), grid_kit::Error> {
    let map: Grid<char> = "...#..\n......\n...#..".parse()?;
    for cut in map.mask(|&cell| cell != '#').cut_cells() {
        println!("{} cuts off {} cells", cut.pos(), cut.cuts_off());
    }
    Ok(())
}
