//! A maze in which a step costs 1 and a turn 1000, with every best path marked.

use grid_kit::{Dir, Grid, search_states};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut maze: Grid<char> = "S....#\n.#.#.#\n##....\n###.#E".parse()?;
    let (start, end) = maze.find(&'S').zip(maze.find(&'E')).ok_or("no S or no E")?;
    let floor = maze.mask(|&cell| cell != '#');

    let mut search = search_states(floor.shape(), [(start, Dir::East)], |pos, facing, next| {
        if let Some(ahead) = floor.step(pos, facing).filter(|&ahead| floor[ahead]) {
            next.push(ahead, facing, 1);
        }
        next.push(pos, facing.turn_left(), 1000);
        next.push(pos, facing.turn_right(), 1000);
    });
    let best = search.best_paths(|pos, _| pos == end).ok_or("no path")?;

    best.to_mask().paint(&mut maze, 'O');
    println!("{maze}\n{} paths cost {}", best.count().ok_or("too many to count")?, best.cost());
    Ok(())
}
