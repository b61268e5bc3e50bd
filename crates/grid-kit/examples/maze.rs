//! Parse a maze, find S and E, and print the shortest path on it.

use grid_kit::{Connectivity::Four, Grid};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut maze: Grid<char> = "S.#...\n..#.#.\n....#E".parse()?;
    let (start, end) = maze.find(&'S').zip(maze.find(&'E')).ok_or("no S or no E")?;
    for pos in maze.shortest_path(start, end, Four, |&cell| cell != '#').ok_or("no path")? {
        maze[pos] = '*';
    }
    println!("{maze}");
    Ok(())
}
