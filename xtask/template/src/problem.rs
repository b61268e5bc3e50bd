//! The problem as the site sets it, and the cases on which the judge tries a solution.

use grid_kit_cases::{
    Adapter, Case, Cells, Domain, Exercise, Rng, Scale, Signature, Type, grids, json, lesson,
};

use crate::APPROACHES;

const SIDE: usize = 30;

/// What the judge, the pages and the command know of it.
pub static EXERCISE: Exercise = Exercise {
    number: NUMBER,
    name: "crate-name",
    title: "Crate Title",
    statement: "Count the cells that are 1.",
    signature: Signature {
        method: "solve",
        parameters: &[("grid", Domain::Grid { side: SIDE, cells: Cells::Numbers(0, 1) })],
        rules: &[],
        returns: Some(Type::Int),
    },
    example: "grid = [[1,0],[1,1]]",
    interview: "scan",
    cases,
    scale: Some(Scale::of_squares(SIDE, |side| grids::corridor(side, side, 1).into())),
    solver: &Adapter::new(APPROACHES, |case| case.bytes(0), |_, land, out| json::value(land, out)),
    lesson: lesson!["scan.py"],
};

fn cases(rng: &mut Rng) -> Vec<Case> {
    let shapes = grids::thin_shapes(SIDE).chain([(SIDE, SIDE)]);
    let large = shapes.map(|shape| grids::noise(rng, shape, 50));
    grids::every_tiny(10).chain(large).map(Case::from).collect()
}
