//! The one type in front of the tree, the engines and the formats.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use grid_kit::{BitGrid, Shape};
use num_bigint::{BigInt, BigUint};

use crate::body::Body;
use crate::body::board::Board;
use crate::body::patches::Patches;
use crate::boundary::Boundary;
use crate::engine::advance::{Advance, Progress, Steppers};
use crate::engine::auto::Account;
use crate::tree::canvas::Canvas;
use crate::tree::{MAX_LEVEL, Tree};
use crate::{Bounds, Error, Options, Ruleset, engine};

const NO_MEMORY: &str = "the system is out of memory";

/// A place on the plane, as pattern files give it. In a [`BitGrid`], `y` is the row and `x` the column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// Grows to the right.
    pub x: i64,
    /// Grows downwards.
    pub y: i64,
}

/// A pattern with its rule, its generation and its comments. Its coordinates are a [`Cell`]'s.
///
/// Under a rule with `B0`, empty space is alive, on odd generations or on all. As in Golly, the cells that are
/// called live are then those that differ from it.
///
/// Two universes are equal if they have the same cells in the same places, and would run on alike. Their
/// generations, comments and options may differ. The default is an empty plane under Life.
///
/// ```
/// use life_universe::Universe;
///
/// let blinker: Universe = "3o!".parse()?;
/// let mut later = blinker.clone();
/// later.advance(10)?;
/// assert!(later == blinker && later != Universe::default());
/// # Ok::<(), life_universe::Error>(())
/// ```
pub struct Universe {
    pub(crate) body: Body,
    /// A copy of the cells as a tree, made when one is needed while `body` holds tiles or a board.
    packed: OnceLock<Tree>,
    pub(crate) ruleset: Ruleset,
    pub(crate) generation: BigUint,
    pub(crate) comments: Vec<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) boundary: Option<Arc<Boundary>>,
    pub(crate) options: Options,
    steppers: Steppers,
    account: Account,
}

impl Universe {
    /// The pattern with these cells alive, at generation 0.
    ///
    /// # Errors
    /// If a cell is outside a bounded grid, or the cells do not fit in the memory allowed.
    pub fn from_cells(
        cells: impl IntoIterator<Item = Cell>,
        options: &Options,
    ) -> Result<Self, Error> {
        let mut canvas = Canvas::new(options.max_memory);
        for Cell { x, y } in cells {
            canvas.paste(x.into(), y.into(), &[1])?;
        }
        Self::new(canvas.finish(Default::default())?, options.ruleset.unwrap_or_default(), options)
    }

    /// The pattern in `board`, whose top-left cell goes at (0, 0) on the plane, or in the top-left
    /// corner of a bounded grid.
    ///
    /// # Errors
    /// As for [`from_cells`](Self::from_cells).
    pub fn from_board(board: &BitGrid, options: &Options) -> Result<Self, Error> {
        let ruleset = options.ruleset.unwrap_or_default();
        let origin = ruleset.bounds().map(|grid| grid.start()).unwrap_or_default();
        Self::new(Board { bits: board.clone(), origin }.pack(options.max_memory)?, ruleset, options)
    }

    pub(crate) fn new(tree: Tree, ruleset: Ruleset, options: &Options) -> Result<Self, Error> {
        ruleset.check_fits(|| tree.bounds())?;
        let (packed, generation, comments, notes, account) = Default::default();
        let (body, steppers) = (Body::Tree(tree), Steppers::new(ruleset, options));
        Ok(Self {
            body,
            packed,
            ruleset,
            generation,
            comments,
            notes,
            boundary: None,
            options: options.clone(),
            steppers,
            account,
        })
    }

    pub(crate) fn body_mut(&mut self) -> &mut Body {
        self.packed.take();
        &mut self.body
    }

    pub(crate) fn tree(&self) -> Result<&Tree, Error> {
        match (self.body.view(), self.packed.get()) {
            (Ok(tree), _) | (_, Some(tree)) => Ok(tree),
            (Err(patches), None) => {
                let tree = patches.pack(self.options.max_memory)?;
                Ok(self.packed.get_or_init(|| tree))
            }
        }
    }

    /// Runs the rule, with no regard to boundary cells.
    pub(crate) fn advance_plain(
        &mut self,
        generations: BigUint,
        mut observer: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.packed.take();
        let mut run = Advance::new(
            generations,
            (&self.steppers, &self.generation),
            &self.options,
            &mut observer,
        );
        let outcome = engine::run(
            &mut self.body,
            &mut run,
            self.ruleset,
            self.options.engine,
            &mut self.account,
        );
        self.generation += run.done;
        outcome
    }

    /// The generation that the file named, or 0, plus all that have been run.
    #[must_use]
    pub const fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// The rule and the grid.
    #[must_use]
    pub const fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    /// Whether the rule makes empty space blink, and it is alive in this generation.
    pub(crate) fn is_space_lit(&self) -> bool {
        self.ruleset.rule().strobes() && self.generation.bit(0)
    }

    /// Runs the same cells under another rule or on another grid, from this generation on.
    ///
    /// # Errors
    /// If a live cell is outside the new grid, or memory runs out. Nothing is changed then.
    #[doc(alias = "set_rule")]
    pub fn set_ruleset(&mut self, ruleset: impl Into<Ruleset>) -> Result<(), Error> {
        let ruleset = ruleset.into();
        ruleset.check_fits(|| self.bounds())?;
        if ruleset.grid() != self.ruleset.grid() {
            let max_memory = self.options.max_memory;
            self.body_mut().tree_mut(max_memory)?;
        }
        self.body.forget_rule()?;
        (self.ruleset, self.steppers) = (ruleset, Steppers::new(ruleset, &self.options));
        self.account = Account::default();
        Ok(())
    }

    /// The lines of comment. A name or an author starts with `Name: ` or `Author: `.
    #[must_use]
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// What reading the file dropped or assumed, for its user to see. If there is any note, writing the
    /// pattern over its file may lose something.
    #[must_use]
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Replaces the comments with the lines of `text`.
    pub fn set_comments(&mut self, text: &str) {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        self.comments = lines.map(|line| line.trim_end().to_owned()).collect();
    }

    /// The number of live cells.
    #[must_use]
    pub fn population(&self) -> BigUint {
        self.body.population()
    }

    /// The smallest box around the live cells, if there are any.
    #[must_use]
    pub fn bounds(&self) -> Option<Bounds> {
        self.body.bounds()
    }

    /// The live cells, row by row from the top. For those of a rectangle, list a [`copy`](Self::copy) of it.
    ///
    /// # Errors
    /// If a coordinate does not fit `i64`, or the cells fill more than 2^22 squares of 32x32.
    /// [`window`](Self::window) has neither limit. Listing them also takes memory.
    pub fn cells(&self) -> Result<impl Iterator<Item = Cell>, Error> {
        const TOO_FAR: Error =
            Error::TooLarge("a coordinate does not fit 64 bits; macrocell (.mc) can hold it");
        let list = |bounds: Bounds| -> Result<_, Error> {
            let fit = |at: &BigInt| i64::try_from(at).map_err(|_| TOO_FAR);
            let (left, top) = (fit(&bounds.left)?, fit(&bounds.top)?);
            bounds.end().iter().try_for_each(|end| fit(&(end - 1)).map(drop))?;
            Ok(self.tree()?.runs(&bounds)?.flat_map(move |run| {
                let y = top.wrapping_add_unsigned(run.y);
                (0..run.len)
                    .map(move |along| Cell { x: left.wrapping_add_unsigned(run.x + along), y })
            }))
        };
        Ok(self.bounds().map(list).transpose()?.into_iter().flatten())
    }

    /// The cells of the box with this top-left cell and shape.
    #[must_use]
    pub fn window(&self, left: impl Into<BigInt>, top: impl Into<BigInt>, shape: Shape) -> BitGrid {
        self.overview(left, top, shape, 0)
    }

    /// A [`window`](Self::window) in which each bit stands for a square `2^zoom` cells wide, and is
    /// set if any of them is alive. From a zoom of 5 on, a cell may show one bit early on each axis.
    #[must_use]
    pub fn overview(
        &self,
        left: impl Into<BigInt>,
        top: impl Into<BigInt>,
        shape: Shape,
        zoom: u32,
    ) -> BitGrid {
        self.body.window([left.into(), top.into()], shape, zoom.min(2 * MAX_LEVEL))
    }

    /// Like `clone`, but gives an error if the system has no more memory.
    pub(crate) fn try_clone(&self) -> Result<Self, Error> {
        let tree = Tree { max_memory: self.options.max_memory, ..self.body.to_tree()? };
        self.with_tree(tree, self.ruleset)
    }

    /// A universe like this one, with other cells and perhaps another grid.
    pub(crate) fn with_tree(&self, tree: Tree, ruleset: Ruleset) -> Result<Self, Error> {
        let (generation, comments, notes) =
            (self.generation.clone(), self.comments.clone(), self.notes.clone());
        let fresh = Self::new(tree, ruleset, &self.options)?;
        Ok(Self { generation, comments, notes, boundary: self.boundary.clone(), ..fresh })
    }
}

impl Clone for Universe {
    /// Copies the pattern, but not the results that HashLife has remembered.
    fn clone(&self) -> Self {
        self.try_clone().expect(NO_MEMORY)
    }
}

impl Default for Universe {
    fn default() -> Self {
        Self::from_cells([], &Options::default()).expect(NO_MEMORY)
    }
}

impl PartialEq for Universe {
    fn eq(&self, other: &Self) -> bool {
        let have_same_cells = || {
            let own = self.body.to_tree()?;
            let centre = own.centre.clone();
            own.matches(&other.body.to_tree()?, &centre)
        };
        self.ruleset == other.ruleset
            && self.is_space_lit() == other.is_space_lit()
            && self.boundary == other.boundary
            && self.bounds() == other.bounds()
            && self.population() == other.population()
            && have_same_cells().expect(NO_MEMORY)
    }
}

impl Eq for Universe {}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("ruleset", &self.ruleset)
            .field("generation", &self.generation)
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
