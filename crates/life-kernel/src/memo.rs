//! The futures of the small objects that a thread has lately stepped under Conway's rule.
//!
//! In a sparse pattern most blocks hold one glider, and once it is centred, all gliders of one phase and heading
//! are alike.

use std::cell::RefCell;

/// As many as the top nine bits of a hash can tell apart.
const SLOTS: usize = 512;

/// 16 rows of 32 cells, in a back end's own order.
pub(crate) type Cells = [u64; 8];

/// All else that a future depends on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Setting {
    /// 0 in an entry that is unused.
    pub(crate) lanes: usize,
    pub(crate) ends: [bool; 2],
    pub(crate) generations: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub(crate) before: Cells,
    pub(crate) after: Cells,
    pub(crate) setting: Setting,
    /// The generations from `before` to `after`.
    pub(crate) done: u32,
}

pub(crate) struct Memo(Box<[Entry]>);

impl Memo {
    pub(crate) fn of_this_thread(work: impl FnOnce(&mut Self)) {
        thread_local!(static MEMO: RefCell<Memo> = RefCell::new(Memo(vec![Entry::default(); SLOTS].into())));
        MEMO.with_borrow_mut(work);
    }

    /// The one entry that could be for these cells.
    #[inline(always)]
    pub(crate) fn slot(&mut self, cells: &Cells) -> &mut Entry {
        let mixed =
            (0..).zip(cells).fold(0, |mixed, (place, word)| mixed ^ word.rotate_left(7 * place));
        &mut self.0[(mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 55) as usize]
    }
}
