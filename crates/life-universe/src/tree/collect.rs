//! Garbage collection: mark what the roots reach, then slide it to the front.
//!
//! Sliding keeps the order of arrival and leaves no holes, so freed memory can go from nodes to
//! leaves or back to the system. A survivor's new number is the count of survivors before it, which
//! a bitmap with running totals gives at once.

use grid_kit::set_bits;

use super::key::Key;
use super::store::{EMPTY, Id, LEAF_BIT, Memo, NUMBER, Store};

/// What a collection does with the remembered futures of the squares that it keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Results {
    /// Keep them, their futures in turn, and so on.
    Follow,
    /// Keep only those that survive for another reason.
    Forget,
}

impl Store {
    /// Frees all that `roots` do not reach. Every id changes, and those in `roots` are updated.
    pub(crate) fn collect(&mut self, roots: &mut [Id], results: Results) {
        let (mut nodes, mut leaves) = (Marks::new(self.nodes.len()), Marks::new(self.leaves.len()));
        let mut pending = roots.to_vec();
        while let Some(id) = pending.pop() {
            if id & LEAF_BIT != 0 {
                leaves.insert(id & NUMBER);
            } else if nodes.insert(id & NUMBER) {
                pending.extend(self.children(id));
                pending.extend((results == Results::Follow).then_some(self.memo(id).result));
            }
        }

        let (nodes, leaves) = (nodes.totalled(), leaves.totalled());
        let moved = |id: Id| {
            let marks = if id & LEAF_BIT == 0 { &nodes } else { &leaves };
            marks.new_number(id & NUMBER).map(|number| number | id & !NUMBER)
        };
        let survivor = |id| moved(id).expect("it was marked");
        for root in roots {
            *root = survivor(*root);
        }
        for (new, old) in (0..).zip(nodes.members()) {
            let Memo { result, key } = self.memo(old);
            let (result, key) = moved(result).map_or((EMPTY, Key::NONE), |id| (id, key));
            *self.nodes.entries[new as usize].get_mut() = self.children(old).map(survivor);
            self.remember(new, key, result);
        }
        for (new, old) in leaves.members().enumerate() {
            *self.leaves.entries[new].get_mut() = *self.leaf(old);
        }
        self.nodes.truncate(nodes.members().count());
        self.leaves.truncate(leaves.members().count());
    }
}

/// A set of item numbers, which always holds 0.
struct Marks {
    words: Vec<u64>,
    /// How many members come before each word.
    totals: Vec<u32>,
}

impl Marks {
    fn new(len: usize) -> Self {
        let mut marks = Self { words: vec![0; len.div_ceil(64)], totals: Vec::new() };
        marks.insert(0);
        marks
    }

    /// Whether `number` is new to the set.
    fn insert(&mut self, number: u32) -> bool {
        let (word, bit) = (&mut self.words[number as usize / 64], 1 << (number % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    fn totalled(self) -> Self {
        let running = |total: &mut u32, word: &u64| {
            Some(std::mem::replace(total, *total + word.count_ones()))
        };
        Self { totals: self.words.iter().scan(0, running).collect(), ..self }
    }

    fn new_number(&self, number: u32) -> Option<u32> {
        let (index, bit) = (number as usize / 64, 1 << (number % 64));
        let word = self.words[index];
        (word & bit != 0).then(|| self.totals[index] + (word & (bit - 1)).count_ones())
    }

    #[expect(clippy::cast_possible_truncation, reason = "they were inserted as `u32`")]
    fn members(&self) -> impl Iterator<Item = u32> {
        let of_word =
            |(index, &word)| set_bits(word).map(move |bit| (64usize * index + bit) as u32);
        self.words.iter().enumerate().flat_map(of_word)
    }
}
