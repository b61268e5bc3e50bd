//! A pattern's cells, in the form in which the last engine left them.
//!
//! Files are read into a tree and written from one. But moving between a tree and tiles costs as much as a
//! hundred generations, so the cells stay as they are between runs, and queries and edits work on any form.

pub(crate) mod board;
pub(crate) mod patches;
pub(crate) mod tiles;

use grid_kit::{BitGrid, Shape};
use num_bigint::BigUint;

use self::board::Board;
use self::patches::Patches;
use self::tiles::Tiles;
use crate::Error;
use crate::bounds::{Bounds, Point, Ranges};
use crate::error::Full;
use crate::tree::Tree;
use crate::tree::view::Strip;

/// A pattern of more leaves than this is added as a tree, in which those that repeat cost nothing.
const MOST_PASTED_LEAVES: u64 = 1 << 14;

#[allow(
    clippy::large_enum_variant,
    reason = "a universe has one, and only Windows passes the limit"
)]
pub(crate) enum Body {
    Tree(Tree),
    Tiles(Box<Tiles>),
    Board(Board),
}

impl Body {
    /// The tree, or else the cells as patches.
    pub(crate) fn view(&self) -> Result<&Tree, &dyn Patches> {
        match self {
            Self::Tree(tree) => Ok(tree),
            Self::Tiles(tiles) => Err(&**tiles),
            Self::Board(board) => Err(board),
        }
    }

    /// Turns the cells into a tree, if they are not one. After an error they are unchanged.
    pub(crate) fn tree_mut(&mut self, max_memory: usize) -> Result<&mut Tree, Error> {
        if let Err(patches) = self.view() {
            *self = Self::Tree(patches.pack(max_memory)?);
        }
        let Self::Tree(tree) = self else { unreachable!("it has just been packed") };
        Ok(tree)
    }

    /// The cells in a tree of their own, with no remembered results. Only the system limits its memory.
    pub(crate) fn to_tree(&self) -> Result<Tree, Error> {
        match self.view() {
            Ok(tree) => tree.centred_on(&tree.centre, usize::MAX),
            Err(patches) => Ok(patches.pack(usize::MAX)?),
        }
    }

    /// Drops what holds only under the rule that the cells have run by.
    pub(crate) fn forget_rule(&mut self) -> Result<(), Error> {
        match self {
            Self::Tree(tree) => {
                *tree = Tree {
                    max_memory: tree.max_memory,
                    ..tree.centred_on(&tree.centre, usize::MAX)?
                };
            }
            Self::Tiles(tiles) => tiles.forget_sleep(),
            Self::Board(_) => {}
        }
        Ok(())
    }

    pub(crate) fn population(&self) -> BigUint {
        self.view().map_or_else(|patches| patches.population().into(), Tree::population)
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.view().map_or_else(Patches::bounds, Tree::bounds)
    }

    pub(crate) fn window(&self, corner: Point, shape: Shape, zoom: u32) -> BitGrid {
        match self.view() {
            Ok(tree) => tree.window(corner, shape, zoom),
            Err(patches) => patches.window(&corner, shape, zoom),
        }
    }

    pub(crate) fn get(&self, cell: &Point) -> bool {
        match self.view() {
            Ok(tree) => tree.get(cell),
            Err(patches) => patches.locate(cell).is_some_and(|at| patches.get(at)),
        }
    }

    /// The cells of a rectangle.
    pub(crate) fn copy(&self, ranges: &Ranges, max_memory: usize) -> Result<Tree, Full> {
        match self.view() {
            Ok(tree) => tree.cropped(ranges),
            Err(patches) => patches.pack_area(&patches.area(ranges), max_memory),
        }
    }

    /// Kills the cells of a rectangle. After an error they are unchanged.
    pub(crate) fn clear(&mut self, ranges: &Ranges) -> Result<(), Full> {
        match self {
            Self::Tree(tree) => tree.clear(ranges),
            Self::Tiles(tiles) => tiles.clear(&tiles.area(ranges)),
            Self::Board(board) => {
                board.clear(&board.area(ranges));
                Ok(())
            }
        }
    }

    /// Adds the live cells of `pattern`, moved by `by`. On a bounded grid, they must land inside it.
    #[expect(clippy::cast_possible_truncation, reason = "the pattern's box has a place")]
    pub(crate) fn add(
        &mut self,
        pattern: &Tree,
        by: &Point,
        max_memory: usize,
    ) -> Result<(), Error> {
        let Some(bounds) = pattern.bounds() else { return Ok(()) };
        let target = bounds.clone().moved(by);
        let place = self
            .view()
            .err()
            .and_then(|patches| patches.locate(&target.end()).and(patches.locate(&target.start())));
        let leaves = |[left, top]: [i64; 2]| {
            pattern.strips(&bounds).flat_map(move |Strip { y, squares, .. }| {
                let placed =
                    move |(x, id)| ([left + x as i64, top + y as i64], pattern.store.leaf(id));
                squares.into_iter().map(placed)
            })
        };
        match (&mut *self, place) {
            (Self::Tiles(tiles), Some(at)) if pattern.leaf_count() <= MOST_PASTED_LEAVES => {
                Ok(leaves(at).try_for_each(|(at, leaf)| tiles.paste(at, leaf))?)
            }
            (Self::Board(board), Some(at)) => {
                board.paste(leaves(at));
                Ok(())
            }
            _ => self.tree_mut(max_memory)?.add(pattern, by),
        }
    }

    /// On a bounded grid, the cell must be inside it.
    pub(crate) fn set(
        &mut self,
        cell: &Point,
        alive: bool,
        max_memory: usize,
    ) -> Result<(), Error> {
        let place = self.view().err().and_then(|patches| patches.locate(cell));
        match (&mut *self, place) {
            (Self::Tiles(tiles), Some(at)) => Ok(tiles.set(at, alive)?),
            (Self::Board(board), Some(at)) => {
                board.set(at, alive);
                Ok(())
            }
            _ => self.tree_mut(max_memory)?.set(cell, alive),
        }
    }
}
