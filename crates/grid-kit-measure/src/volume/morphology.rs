//! Dilation and erosion by any structuring element, repeated and confined as SciPy's `ndimage` has them.
//!
//! In one pass, each slice of the structure is an [`Element`] for the kit, and its results on the neighbouring
//! slices are joined. Once a pass changes few voxels, only the surroundings of those are looked at again.

use std::iter::zip;
use std::ops::Range;

use grid_kit::{BitGrid, Element};
use itertools::{Itertools, izip};

use super::BitVolume;
use crate::error::Error;
use crate::step::Operation;

/// A pass over this many voxels takes as long as following one that changed.
const VOXELS_PER_CHANGE: usize = 512;

/// How a mask or a volume is dilated and eroded.
///
/// ```
/// use grid_kit::BitGrid;
/// use grid_kit_measure::{BitVolume, Morphology, Operation};
///
/// let row = |text: &str| text.parse::<BitGrid>().map(BitVolume::from);
/// let (structure, room) = (row("###")?, row("####.#")?);
/// let flood = Morphology { structure: &structure, iterations: None, within: Some(&room), outside: false };
/// assert_eq!(flood.apply(Operation::Dilate, row("#.....")?)?, row("####..")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Morphology<'a> {
    /// Its centre is the voxel at half of each side, rounded down.
    pub structure: &'a BitVolume,
    /// How often each dilation or erosion is done. With `None`, until nothing changes.
    pub iterations: Option<usize>,
    /// If given, only these voxels change.
    pub within: Option<&'a BitVolume>,
    /// Whether what lies past the faces counts as set.
    pub outside: bool,
}

impl Morphology<'_> {
    /// The mask after `operation`.
    ///
    /// # Errors
    /// If `within` is of another size than the mask, or if it is to go on until nothing changes and never would.
    pub fn apply(&self, operation: Operation, mask: BitVolume) -> Result<BitVolume, Error> {
        if let Some(within) = self.within {
            if within.shape() != mask.shape() {
                return Err(Error::WrongShape { found: within.shape(), expected: mask.shape() });
            }
            let [found, expected] = [within, &mask].map(|volume| volume.slices.len());
            if found != expected {
                return Err(Error::WrongSlices { found, expected });
            }
        }
        let planes = Planes::new(self.structure);
        let repeated = |mask, value| self.repeated(&planes, mask, value);
        match operation {
            Operation::Dilate => repeated(mask, true),
            Operation::Erode => repeated(mask, false),
            Operation::Open => repeated(repeated(mask, false)?, true),
            Operation::Close => repeated(repeated(mask, true)?, false),
        }
    }

    /// A dilation spreads the `value` true, and an erosion spreads false.
    fn repeated(
        &self,
        planes: &Planes,
        mut mask: BitVolume,
        value: bool,
    ) -> Result<BitVolume, Error> {
        let (mut done, mut snapshot) = (0, None);
        while self.iterations != Some(done) {
            let next = self.pass(planes, &mask, value);
            done += 1;
            if self.iterations == Some(done) {
                return Ok(next);
            }
            let mut changed = std::mem::replace(&mut mask, next);
            zip(&mut changed.slices, &mask.slices).for_each(|(old, new)| *old ^= new);
            let count = changed.count_ones();
            // With its centre in the structure, a voxel that has taken the value keeps it.
            let is_one_way = self.structure.covers([0; 3]);
            if count == 0
                || is_one_way && count <= mask.sides().iter().product::<usize>() / VOXELS_PER_CHANGE
            {
                let passes = self.iterations.map_or(usize::MAX, |all| all - done);
                self.follow(&mut mask, changed.ones().collect(), passes, value);
                break;
            }
            // Brent's test for a cycle.
            if self.iterations.is_none() && !is_one_way {
                if snapshot.as_ref() == Some(&mask) {
                    return Err(Error::NeverSettles);
                }
                if done.is_power_of_two() {
                    snapshot = Some(mask.clone());
                }
            }
        }
        Ok(mask)
    }

    fn pass(&self, planes: &Planes, mask: &BitVolume, value: bool) -> BitVolume {
        let sides @ [depth, rows, cols] = mask.sides();
        // The voxels from which the structure reaches nothing outside.
        let [inner_slices, inner_rows, inner_cols] = [0, 1, 2].map(|axis| {
            let [before, after] = planes.reach[axis];
            let (first, last) = if value { (after, before) } else { (before, after) };
            first..sides[axis].saturating_sub(last)
        });
        let all =
            |value: bool| if value { !BitGrid::new(rows, cols) } else { BitGrid::new(rows, cols) };
        let slice = |index: usize| {
            if self.outside == value && !inner_slices.contains(&index) {
                return all(value);
            }
            let parts = planes.elements.iter().filter_map(|&(offset, ref element)| {
                let from = index.checked_add_signed(if value { -offset } else { offset })?;
                let from = mask.slices.get(from)?;
                Some(if value { from.dilated(element) } else { from.eroded(element) })
            });
            let joined = parts.reduce(|a, b| if value { a | b } else { a & b });
            let mut joined = joined.unwrap_or_else(|| all(!value));
            if self.outside == value {
                fill_around(&mut joined, &inner_rows, &inner_cols, value);
            }
            joined
        };
        let mut next = BitVolume { slices: (0..depth).map(slice).collect() };
        let within = self.within.map_or(&[][..], BitVolume::slices);
        for (new, old, within) in izip!(&mut next.slices, &mask.slices, within) {
            *new ^= old;
            *new &= within;
            *new ^= old;
        }
        next
    }

    /// Does more `passes`, looking only round the voxels that changed in the one before.
    fn follow(&self, mask: &mut BitVolume, mut front: Vec<[usize; 3]>, passes: usize, value: bool) {
        let sign = if value { 1 } else { -1 };
        let steps = self.structure.offsets().filter(|&offset| offset != [0; 3]);
        let (steps, mut next) =
            (steps.map(|step| step.map(|n| sign * n)).collect_vec(), Vec::new());
        for _ in 0..passes {
            if front.is_empty() {
                return;
            }
            for from in front.drain(..) {
                for step in &steps {
                    let to @ [index, row, col] =
                        [0, 1, 2].map(|axis| from[axis].wrapping_add_signed(step[axis]));
                    if let Some(slice) = mask.slices.get_mut(index)
                        && slice.get((row, col)) == Some(!value)
                        && self.within.is_none_or(|within| within.slices[index][(row, col)])
                    {
                        slice.set((row, col), value);
                        next.push(to);
                    }
                }
            }
            std::mem::swap(&mut front, &mut next);
        }
    }
}

/// A structure, as the kit takes it.
struct Planes {
    /// Each slice that is not blank, with its offset from the middle one.
    elements: Vec<(isize, Element)>,
    /// Along each axis, how far its voxels lie before the centre and after it.
    reach: [[usize; 2]; 3],
}

impl Planes {
    fn new(structure: &BitVolume) -> Self {
        let centre = structure.sides().map(|side| side / 2);
        let mut planes = Self { elements: Vec::new(), reach: [[0; 2]; 3] };
        for (index, slice) in structure.slices.iter().enumerate() {
            let mut is_blank = true;
            for run in slice.runs() {
                let ends = [[index; 2], [run.row; 2], [run.cols.start, run.cols.end - 1]];
                for ([before, after], [first, last], centre) in
                    izip!(&mut planes.reach, ends, centre)
                {
                    *before = centre.saturating_sub(first).max(*before);
                    *after = last.saturating_sub(centre).max(*after);
                }
                is_blank = false;
            }
            if !is_blank {
                let offset = index.cast_signed() - centre[0].cast_signed();
                planes.elements.push((offset, Element::from_mask(slice)));
            }
        }
        planes
    }
}

/// Gives `value` to every cell that is not in both `rows` and `cols`.
fn fill_around(mask: &mut BitGrid, rows: &Range<usize>, cols: &Range<usize>, value: bool) {
    let (stride, all) = (mask.words_per_row().max(1), u64::from(value).wrapping_neg());
    mask.edit_words(|words| {
        let end = words.len().min(rows.end * stride);
        let (words, below) = words.split_at_mut(end);
        let (above, words) = words.split_at_mut(end.min(rows.start * stride));
        above.fill(all);
        below.fill(all);
        for index in 0..stride {
            let under = |col: usize| {
                let bits = u32::try_from(col.saturating_sub(64 * index)).unwrap_or(u32::MAX);
                !u64::MAX.unbounded_shl(bits)
            };
            let outer = under(cols.start) | !under(cols.end);
            if outer != 0 {
                for word in words.iter_mut().skip(index).step_by(stride) {
                    *word = *word & !outer | all & outer;
                }
            }
        }
    });
}
