//! Distance fields and cut cells. Packing counts in our time.

use anyhow::{Context, Result};
use grid_kit::Connectivity::Four;
use grid_kit::{CutCell, Grid, Pos, Region};
use itertools::Itertools;
use pathfinding::prelude::{bfs_reach, dijkstra_all};
use petgraph::algo::articulation_points::articulation_points;
use petgraph::graph::{NodeIndex, UnGraph};

use crate::Options;
use crate::images::pack;
use crate::measure::Case;

/// `pathfinding` has two ways to a distance field, and the faster one counts. Its nodes are indices
/// into a framed map, which is the cheapest that they can be.
pub(crate) fn bfs(options: &Options) -> Result<Vec<Case>> {
    let case = |(name, map): &(String, Grid<u8>)| {
        let map = map.padded(1, 0);
        let largest = pack(&map).regions(Four).facts().into_iter().max_by_key(Region::area);
        let start = largest.context("no cell is open")?.first();
        let ours = options
            .time(|| pack(&map).distances([start], Four))
            .map(|found| found.to_grid().into_vec());

        let (cells, cols, start) = (map.as_slice(), map.cols(), map.shape().index_of(start));
        let around = |at: usize| {
            [at - cols, at - 1, at + 1, at + cols].into_iter().filter(|&next| cells[next] == 1)
        };
        let by_dijkstra =
            options.time(|| dijkstra_all(&start, |&at| around(at).map(|next| (next, 1))));
        let by_dijkstra = by_dijkstra.map(|parents| {
            (0..cells.len())
                .map(|at| parents.get(&at).map(|&(_, cost)| cost).or((at == start).then_some(0)))
                .collect()
        });
        let by_reach = options.time(|| {
            let mut field = vec![u32::MAX; cells.len()];
            for at in bfs_reach(start, |&at| around(at)) {
                field[at] =
                    around(at).map(|next| field[next]).min().unwrap_or(u32::MAX).wrapping_add(1);
            }
            field
        });
        let by_reach = by_reach.map(|field| {
            field.iter().map(|&steps| (steps != u32::MAX).then_some(steps as usize)).collect()
        });
        let by_dijkstra = Case::new(name, "pathfinding `dijkstra_all`", ours.clone(), by_dijkstra)?;
        Ok(by_dijkstra.harder(Case::new(name, "pathfinding `bfs_reach`", ours, by_reach)?))
    };
    options.maps()?.iter().map(case).collect()
}

pub(crate) fn cut_cells(options: &Options) -> Result<Vec<Case>> {
    let case = |(name, map): &(String, Grid<u8>)| {
        let graph = graph_of(map);
        let theirs = options.time(|| articulation_points(&graph));
        let theirs =
            theirs.map(|nodes| nodes.into_iter().map(|node| graph[node]).sorted().collect_vec());
        let ours = options.time(|| pack(map).cut_cells());
        Case::new(
            name,
            "petgraph",
            ours.map(|cuts| cuts.iter().map(CutCell::pos).sorted().collect()),
            theirs,
        )
    };
    options.maps()?.iter().map(case).collect()
}

fn graph_of(map: &Grid<u8>) -> UnGraph<Pos, ()> {
    let (mut graph, mut nodes) = (UnGraph::default(), map.map(|_| None::<NodeIndex>));
    for pos in pack(map).ones() {
        let node = graph.add_node(pos);
        for earlier in map.neighbours(pos, Four).filter_map(|next| nodes[next]) {
            graph.add_edge(earlier, node, ());
        }
        nodes[pos] = Some(node);
    }
    graph
}
