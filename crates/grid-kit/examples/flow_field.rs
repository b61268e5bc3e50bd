//! One search steers any number of agents to the nearest exit, round walls and mud.

use grid_kit::{Grid, Moves, Pos, cost_field};

fn main() -> Result<(), grid_kit::Error> {
    let map: Grid<char> = "a.~~..E\n.#~~#..\n..b.#.c\nE#...a.".parse()?;
    let toll = |cell| match cell {
        '#' => None,
        '~' => Some(5),
        _ => Some(1),
    };
    let exits = map.find_all(&'E');
    let field = cost_field(map.shape(), exits, Moves::EightNoCornerCutting, |_, to| toll(map[to]));

    let mut agents: Vec<Pos> = map.mask(char::is_ascii_lowercase).ones().collect();
    while !agents.is_empty() {
        println!("{}", agents.iter().map(Pos::to_string).collect::<Vec<_>>().join("  "));
        agents = agents.iter().filter_map(|agent| field.next_step(agent)).collect();
    }
    Ok(())
}
