//! Finding the objects of a label image, a few rows at a time.

use std::array::from_fn;
use std::borrow::Borrow;
use std::collections::HashMap;

use grid_kit::{Grid, Shape, dispatch, pack_word};

use crate::error::Error;
use crate::labelling::Adjacency;
use crate::objects::{ObjectRun, Objects};

impl Objects {
    /// One object for each label but 0, even if it is in pieces.
    ///
    /// # Errors
    /// If the slices differ in shape, or hold more than 2^30 cells.
    pub fn of_labels<T: Copy + Eq + Into<i64>>(
        slices: impl IntoIterator<Item: Borrow<Grid<T>>>,
    ) -> Result<Self, Error> {
        let mut rows = LabelRows::default();
        for slice in slices {
            let grid: &Grid<T> = slice.borrow();
            rows.start_slice(grid.shape())?;
            rows.extend(grid.as_slice(), &T::into);
        }
        Ok(rows.into_objects())
    }
}

/// Does what [`Objects::of_labels`] does, for labels that are not in a [`Grid`].
///
/// ```
/// use grid_kit::Shape;
/// use grid_kit_measure::LabelRows;
///
/// let mut rows = LabelRows::default();
/// rows.start_slice(Shape::new(2, 3)?)?;
/// for row in [b"110", b"007"] {
///     rows.extend(row, &|digit| (digit - b'0').into());
/// }
/// assert_eq!(rows.into_objects().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct LabelRows {
    objects: Objects,
    next_row: usize,
    indices: Indices,
    /// Room for the runs of one row.
    row: Vec<ObjectRun>,
    /// The columns at which the runs of the row in hand end.
    ends: Vec<usize>,
}

/// Which object each label is.
#[derive(Clone, Debug)]
struct Indices {
    /// For the labels of 16 bits, and others that are less than the number of cells.
    dense: Vec<u32>,
    sparse: HashMap<i64, u32>,
}

const UNSEEN: u32 = u32::MAX;
const BACKGROUND: u32 = u32::MAX - 1;
const WORD: usize = 64;
/// So many ends are written whether or not there are as many, which spares a mispredicted branch.
const AT_ONCE: usize = 4;

impl Default for LabelRows {
    fn default() -> Self {
        let indices = Indices { dense: vec![BACKGROUND], sparse: HashMap::new() };
        Self {
            objects: Objects::empty(false),
            next_row: 0,
            indices,
            row: Vec::new(),
            ends: Vec::new(),
        }
    }
}

impl LabelRows {
    /// Begins an image, or the next slice of a volume.
    ///
    /// # Errors
    /// If the slices differ in shape, or hold more than 2^30 cells.
    pub fn start_slice(&mut self, shape: Shape) -> Result<(), Error> {
        self.next_row = self.objects.add_slice(shape)?;
        self.ends.resize(shape.cols() + WORD + AT_ONCE, 0);
        self.row.resize(shape.cols(), ObjectRun::new(0, 0..0, 0));
        Ok(())
    }

    /// Reads the slice's next rows. `label` must give cells that differ different labels, or else 0.
    ///
    /// # Panics
    /// If the cells are not whole rows, or go past the end of the slice.
    pub fn extend<T: Copy + Eq>(&mut self, cells: &[T], label: &impl Fn(T) -> i64) {
        let shape = self.objects.shape;
        let room = (self.objects.slices * shape.rows() - self.next_row) * shape.cols();
        assert!(cells.len() <= room && cells.len().is_multiple_of(shape.cols()), "not whole rows");
        let (Objects { runs, labels, .. }, indices) = (&mut self.objects, &mut self.indices);
        for (row, cells) in (self.next_row..).zip(cells.chunks(shape.cols().max(1))) {
            let (count, kept) = (find_ends(cells, &mut self.ends), &mut self.row[..]);
            let (mut start, mut len) = (0, 0);
            for &end in &self.ends[..count] {
                // The background's runs are written over, which spares a mispredicted branch.
                let object = indices.object(label(cells[start]), labels, shape);
                kept[len] = ObjectRun::new(row, start..end, object as usize);
                (start, len) = (end, len + usize::from(object != BACKGROUND));
            }
            runs.extend_from_slice(&kept[..len]);
            self.next_row = row + 1;
        }
    }

    /// One object for each label but 0.
    #[must_use]
    pub fn into_objects(self) -> Objects {
        let mut objects = self.objects;
        if !objects.labels.is_sorted() {
            objects.relabel(&objects.labels.iter().copied().map(Some).collect::<Vec<_>>());
        }
        objects
    }

    /// What [`Objects::pieces`] gives of those objects.
    #[must_use]
    pub fn into_pieces(self, adjacency: Adjacency) -> (Objects, Vec<i64>) {
        self.objects.pieces_by(|offset| adjacency.allows(offset))
    }
}

impl Indices {
    /// A label that is new is added to `labels`.
    #[inline]
    fn object(&mut self, label: i64, labels: &mut Vec<i64>, shape: Shape) -> u32 {
        let known = usize::try_from(label).ok().and_then(|index| self.dense.get(index).copied());
        known
            .filter(|&object| object != UNSEEN)
            .unwrap_or_else(|| self.new_or_sparse(label, labels, shape))
    }

    #[cold]
    fn new_or_sparse(&mut self, label: i64, labels: &mut Vec<i64>, shape: Shape) -> u32 {
        let object = match usize::try_from(label) {
            Ok(index) if index < shape.area().max(1 << 16) => {
                self.dense.resize(self.dense.len().max(index + 1), UNSEEN);
                &mut self.dense[index]
            }
            _ => self.sparse.entry(label).or_insert(UNSEEN),
        };
        if *object == UNSEEN {
            *object = u32::try_from(labels.len()).unwrap_or(UNSEEN);
            labels.push(label);
        }
        *object
    }
}

/// Writes the past-the-end column of each run of equal cells, and returns how many there are.
fn find_ends<T: Copy + Eq>(row: &[T], ends: &mut [usize]) -> usize {
    dispatch(
        #[inline(always)]
        |_| {
            let mut count = 0;
            for first in (0..row.len() - 1).step_by(WORD) {
                let mut bits = changes(&row[first..]);
                let mut at = count;
                count += bits.count_ones() as usize;
                loop {
                    for end in &mut ends[at..at + AT_ONCE] {
                        *end = first + 1 + bits.trailing_zeros() as usize;
                        bits &= bits.wrapping_sub(1);
                    }
                    at += AT_ONCE;
                    if bits == 0 {
                        break;
                    }
                }
            }
            ends[count] = row.len();
            count + 1
        },
    )
}

/// A bit for each of the first 64 cells that differs from the next.
#[inline(always)]
fn changes<T: Copy + Eq>(cells: &[T]) -> u64 {
    let mut differs = [false; WORD];
    match cells.first_chunk::<{ WORD + 1 }>() {
        Some(cells) => differs = from_fn(|at| cells[at] != cells[at + 1]),
        None => (differs.iter_mut().zip(cells).zip(&cells[1..]))
            .for_each(|((differs, cell), next)| *differs = cell != next),
    }
    pack_word(&differs, &mut |&differs| differs)
}
