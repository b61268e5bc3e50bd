//! Structuring elements.

use alloc::vec::Vec;

use crate::core::{BitGrid, Pos, Run};

/// A structuring element: the offsets by which [`BitGrid::dilated`] and [`BitGrid::eroded`] reach.
///
/// Its centre is the cell `(rows / 2, cols / 2)`. It may be larger than the grid, and then costs no
/// more than one that just covers it.
///
/// ```
/// use grid_kit::{BitGrid, Element};
///
/// let dot: BitGrid = ".....\n..#..\n.....".parse()?;
/// assert_eq!(dot.dilated(&Element::diamond(1)).to_string(), "..#..\n.###.\n..#..");
///
/// let slash = Element::from_mask(&"..#\n.#.\n#..".parse()?);
/// assert_eq!(dot.dilated(&slash).to_string(), "...#.\n..#..\n.#...");
/// # Ok::<(), grid_kit::Error>(())
/// ```
#[doc(alias = "kernel", alias = "footprint", alias = "strel")]
#[derive(Clone, Debug)]
pub struct Element(pub(super) Kind);

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Rectangle { rows: Reach, cols: Reach },
    Diamond(usize),
    Disk(usize),
    Bars(Vec<Bar>),
}

/// How far something extends from its centre along one axis: up or left, then down or right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reach {
    pub(super) before: usize,
    pub(super) after: usize,
}

/// One run of an element's cells. Its own centre, at `row` and `col` from the element's, is its cell
/// nearest to the element's middle column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bar {
    pub(super) reach: Reach,
    pub(super) row: isize,
    pub(super) col: isize,
}

impl Element {
    /// The square of side 2 `radius` + 1. It costs O(log `radius`) passes over a mask.
    #[must_use]
    pub fn square(radius: usize) -> Self {
        Self(Kind::Rectangle { rows: Reach::both(radius), cols: Reach::both(radius) })
    }

    /// A rectangle of `rows` x `cols` cells. It costs O(log `rows` + log `cols`) passes.
    #[must_use]
    pub fn rectangle(rows: usize, cols: usize) -> Self {
        if rows == 0 || cols == 0 {
            return Self(Kind::Bars(Vec::new()));
        }
        let reach = |side: usize| Reach { before: side / 2, after: (side - 1) / 2 };
        Self(Kind::Rectangle { rows: reach(rows), cols: reach(cols) })
    }

    /// The offsets with |dy| + |dx| <= `radius`. It costs O(log `radius`) passes.
    #[doc(alias = "cross")]
    #[must_use]
    pub fn diamond(radius: usize) -> Self {
        Self(Kind::Diamond(radius))
    }

    /// The offsets with dy² + dx² <= `radius`². It costs O(`radius`) passes, and at most a distance
    /// transform.
    #[doc(alias = "circle")]
    #[must_use]
    pub fn disk(radius: usize) -> Self {
        Self(Kind::Disk(radius))
    }

    /// The set cells of `mask`. It costs a few passes for each of their runs.
    #[must_use]
    pub fn from_mask(mask: &BitGrid) -> Self {
        if mask.count_ones() == mask.shape().area() {
            return Self::rectangle(mask.rows(), mask.cols());
        }
        if mask.cols() == 3 && mask.words() == [0b010, 0b111, 0b010] {
            return Self::diamond(1);
        }
        let centre = Pos::new(mask.rows() / 2, mask.cols() / 2);
        let bar = |Run { row, cols }| {
            let col = centre.col.clamp(cols.start, cols.end - 1);
            let offset = Pos::new(row, col) - centre;
            let reach = Reach { before: col - cols.start, after: cols.end - 1 - col };
            Bar { reach, row: offset.rows, col: offset.cols }
        };
        Self(Kind::Bars(mask.runs().map(bar).collect()))
    }

    /// How many rows up or down it reaches, at most.
    pub(super) fn rows_reached(&self) -> usize {
        match &self.0 {
            Kind::Rectangle { rows, .. } => rows.before.max(rows.after),
            Kind::Diamond(radius) | Kind::Disk(radius) => *radius,
            Kind::Bars(bars) => bars.iter().map(|bar| bar.row.unsigned_abs()).max().unwrap_or(0),
        }
    }

    /// The element with every offset negated.
    pub(super) fn reflected(&self) -> Self {
        let reflect = |bar: &Bar| Bar { reach: bar.reach.reversed(), row: -bar.row, col: -bar.col };
        Self(match &self.0 {
            Kind::Rectangle { rows, cols } => {
                Kind::Rectangle { rows: rows.reversed(), cols: cols.reversed() }
            }
            Kind::Bars(bars) => Kind::Bars(bars.iter().map(reflect).collect()),
            symmetric => symmetric.clone(),
        })
    }
}

impl Reach {
    pub(super) fn both(length: usize) -> Self {
        Self { before: length, after: length }
    }

    fn reversed(self) -> Self {
        Self { before: self.after, after: self.before }
    }
}

/// The rows of a disk.
pub(super) fn bars_of_disk(radius: usize) -> Vec<Bar> {
    let bar = |row: isize| {
        let half_width = (radius.pow(2) - row.unsigned_abs().pow(2)).isqrt();
        Bar { reach: Reach::both(half_width), row, col: 0 }
    };
    (-radius.cast_signed()..=radius.cast_signed()).map(bar).collect()
}
