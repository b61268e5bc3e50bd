//! From a speckled mask to polygons: drop the specks, close the gap, fill the hole, and trace the rest.

use grid_kit::Connectivity::{Eight, Four};
use grid_kit::{BitGrid, Element, Metric};

const SCAN: &str = "\
................
..####.###....#.
..#......#......
..#......###....
..#........#....
..##########..#.
#...............";

fn main() -> Result<(), grid_kit::Error> {
    let scan = SCAN.parse::<BitGrid>()?.padded(1, false);
    let strokes = scan.regions(Eight).mask(|region| region.area() > 2);
    let mut shape = strokes.closed(&Element::square(1));
    shape.fill_holes(Four);
    println!("{shape}\n\n{}\n", shape.thinned());

    let depths = (!&shape).distance_transform(Metric::Euclidean);
    println!("deepest: {}", depths.iter().copied().fold(0.0, f32::max));
    for outline in shape.regions(Four).outlines() {
        let points: Vec<String> = outline.boundary().iter().map(ToString::to_string).collect();
        println!("polygon: {}", points.join("  "));
    }
    Ok(())
}
