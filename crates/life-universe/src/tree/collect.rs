//! Garbage collection: mark what the roots reach, then slide it to the front.
//!
//! Sliding keeps the order of arrival and leaves no holes, so freed memory can go from nodes to
//! leaves or back to the system. A survivor's new number is the count of survivors before it, which
//! a bitmap with running totals gives at once.

use super::store::{EMPTY, Id, LEAF_BIT, Store};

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
        let mut nodes = Marks::new(self.nodes.items.len());
        let mut leaves = Marks::new(self.leaves.items.len());
        let mut pending = roots.to_vec();
        while let Some(id) = pending.pop() {
            if id & LEAF_BIT != 0 {
                leaves.insert(id & !LEAF_BIT);
            } else if nodes.insert(id) {
                let node = self.node(id);
                pending.extend(node.children);
                pending.extend((results == Results::Follow).then_some(node.result));
            }
        }

        let (nodes, leaves) = (nodes.totalled(), leaves.totalled());
        let moved = |id: Id| match id & LEAF_BIT {
            0 => nodes.new_number(id),
            _ => leaves.new_number(id & !LEAF_BIT).map(|number| number | LEAF_BIT),
        };
        let survivor = |id| moved(id).expect("it was marked");
        for root in roots {
            *root = survivor(*root);
        }
        let node_count = nodes.slide(&mut self.nodes.items, |node| {
            node.children = node.children.map(survivor);
            (node.result, node.step) = moved(node.result).map_or((EMPTY, 0), |id| (id, node.step));
        });
        let leaf_count = leaves.slide(&mut self.leaves.items, |_| {});
        self.nodes.truncate(node_count);
        self.leaves.truncate(leaf_count);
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

    /// Moves the marked items to the front, passing each through `update`, and counts them.
    fn slide<T: Copy>(&self, items: &mut [T], update: impl Fn(&mut T)) -> usize {
        let mut kept = 0;
        for old in (0..items.len()).filter(|old| self.words[old / 64] >> (old % 64) & 1 == 1) {
            items[kept] = items[old];
            update(&mut items[kept]);
            kept += 1;
        }
        kept
    }
}
