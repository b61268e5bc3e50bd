//! Pictures of a result. A verb describes a [`Scene`], which `text` or `png` then draws.

mod ink;
pub(crate) mod png;
pub(crate) mod svg;
pub(crate) mod text;

use grid_kit::{BitGrid, Pos, Shape};

pub(crate) use self::ink::Ink;

type Marks<'a> = Box<dyn Iterator<Item = (Pos, Ink)> + 'a>;

/// It costs nothing until it is drawn.
pub(crate) struct Scene<'a> {
    pub(crate) shape: Shape,
    ground: Box<dyn Fn(Pos) -> Ink + 'a>,
    /// Cells that must stay visible however large the grid, in the order to draw them.
    marks: Box<dyn Fn() -> Marks<'a> + 'a>,
    mark_count: usize,
    path: &'a [Pos],
    ends: Vec<(Pos, Ink)>,
    /// Cells to circle where a cell is too small to catch the eye.
    circled: Vec<Pos>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(shape: Shape, ground: impl Fn(Pos) -> Ink + 'a) -> Self {
        let marks = Box::new(|| Box::new(std::iter::empty()) as Marks<'a>);
        let (ground, ends, circled) = (Box::new(ground), Vec::new(), Vec::new());
        Self { shape, ground, marks, mark_count: 0, path: &[], ends, circled }
    }

    /// Floor where the mask is on, and wall elsewhere.
    pub(crate) fn of_floor(mask: &'a BitGrid) -> Self {
        Self::new(mask.shape(), |pos| if mask[pos] { Ink::Floor } else { Ink::Wall })
    }

    pub(crate) fn marked<I>(self, mark_count: usize, marks: impl Fn() -> I + 'a) -> Self
    where
        I: Iterator<Item = (Pos, Ink)> + 'a,
    {
        Self { marks: Box::new(move || Box::new(marks())), mark_count, ..self }
    }

    pub(crate) fn circling(self, cells: impl Iterator<Item = Pos>) -> Self {
        Self { circled: cells.collect(), ..self }
    }

    /// The ends are shown even when there is no path between them.
    pub(crate) fn with_path(self, path: &'a [Pos], [from, to]: [Pos; 2]) -> Self {
        Self { path, ends: vec![(from, Ink::Start), (to, Ink::End)], ..self }
    }
}
