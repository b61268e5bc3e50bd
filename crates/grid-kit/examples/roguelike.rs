//! Turns of a roguelike. Monsters that see the player act: an orc gives chase, and a rat flees.

use grid_kit::{Grid, Moves, Pathfinder, Pos, Sight, a_star_within, cost_field_within};

const DUNGEON: [&str; 7] = [
    "##################",
    "#........#.......#",
    "#..r..@.......o..#",
    "#........#.......#",
    "#.########...#...#",
    "#.........$..#.o.#",
    "##################",
];

const MOVES: Moves = Moves::EightNoCornerCutting;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut map = Grid::from_rows(DUNGEON.map(str::chars))?;
    let floor = map.mask(|&cell| cell != '#');
    let player = map.find(&'@').ok_or("no player")?;

    // The way to any gold within 10 steps, as a few straight lines.
    let walk = |from: Pos, to| floor[to].then(|| from.euclidean(to));
    let is_gold = |pos| map[pos] == '$';
    let to_gold = a_star_within(floor.shape(), player, is_gold, Some(10.0), MOVES, walk, |_| 0.0);
    println!("To the gold: {:?}", floor.smoothed(&to_gold.ok_or("no gold is near")?));

    // A troll of 2 x 2 walks on the cells where it fits, so the door keeps it out.
    assert!(floor.fits(2, 2).shortest_path((1, 14), player, MOVES).is_none());

    // Sight is mutual, so the player's one view also says which monsters see the player.
    let seen = floor.visible(player, Sight::new(12).stopped_at_corners());

    // Each cell is a refuge, worth 12 for each step from the player, and a step to it costs 10. So a
    // rat will run past the player to a far refuge rather than sit in a near corner.
    let steps = floor.distances([player], MOVES);
    let refuges = steps.iter().map(|(pos, steps)| (pos, -12 * steps.cast_signed()));
    let step_cost = |_, to| (floor[to] && to != player).then_some(10);
    let safety = cost_field_within(floor.shape(), refuges, None, MOVES, step_cost);

    // Occupied cells are closed, so a chase ends beside the player. A monster can still leave its own.
    let mut finder = Pathfinder::new(&map.mask(|&cell| cell == '.'), MOVES);

    for _turn in 0..3 {
        let monsters: Vec<_> = seen.clone().filter(|&pos| map[pos].is_ascii_lowercase()).collect();
        for monster in monsters {
            let next = match map[monster] {
                'r' => safety.next_step(monster),
                _ => finder.path_towards(monster, player).and_then(|route| route.get(1).copied()),
            };
            if let Some(next) = next.filter(|&next| map[next] == '.') {
                map.swap(monster, next);
                finder.set(monster, true);
                finder.set(next, false);
            }
        }
        let mut screen = map.map(|_| ' ');
        seen.clone().for_each(|pos| screen[pos] = map[pos]);
        println!("{screen}\n");
    }
    Ok(())
}
