//! The shared store under loom, which tries every order of the threads' steps and finds any data race.
//!
//! The store's own source is compiled here, over memory made of loom's types.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]
#![allow(dead_code, unsafe_code)]

#[path = "../src/bits.rs"]
mod bits;

mod error {
    #[derive(Debug)]
    pub(crate) struct Full;
}

mod arena {
    use std::ops::{Deref, DerefMut};

    use crate::error::Full;

    pub(crate) struct Arena<T>(Vec<T>);

    #[expect(clippy::unnecessary_wraps)]
    impl<T: Default> Arena<T> {
        pub(crate) fn zeroed(len: usize) -> Result<Self, Full> {
            Ok(Self((0..len).map(|_| T::default()).collect()))
        }

        pub(crate) fn grow(&mut self, len: usize) -> Result<(), Full> {
            self.0.resize_with(self.0.len().max(len), T::default);
            Ok(())
        }

        pub(crate) fn truncate(&mut self, len: usize) {
            self.0.truncate(len);
        }
    }

    impl<T> Deref for Arena<T> {
        type Target = [T];

        fn deref(&self) -> &[T] {
            &self.0
        }
    }

    impl<T> DerefMut for Arena<T> {
        fn deref_mut(&mut self) -> &mut [T] {
            &mut self.0
        }
    }

    pub(crate) fn prefetch<T>(_: &[T], _: usize) {}
}

#[path = "../src/tree"]
mod tree {
    pub(crate) mod key;
    pub(crate) mod leaf;
    pub(crate) mod store;
    pub(crate) mod table;
    pub(crate) mod writer;

    mod cell {
        pub(super) use std::default::Default as Note;

        use loom::cell::UnsafeCell;
        pub(super) use loom::sync::atomic::{AtomicU32, AtomicU64};

        pub(super) const ROOM: u32 = 1;

        pub(crate) struct Entry<T, N> {
            item: UnsafeCell<T>,
            pub(super) note: N,
        }

        // SAFETY: loom fails the test at the first access that would be a race.
        unsafe impl<T, N> Sync for Entry<T, N> {}

        impl<T: bytemuck::Zeroable, N: Default> Default for Entry<T, N> {
            fn default() -> Self {
                Self { item: UnsafeCell::new(T::zeroed()), note: N::default() }
            }
        }

        impl<T, N> Entry<T, N> {
            pub(super) fn get(&self) -> &T {
                // SAFETY: as above.
                self.item.with(|item| unsafe { &*item })
            }

            pub(super) unsafe fn set(&self, new: T) {
                // SAFETY: as above.
                self.item.with_mut(|item| unsafe { item.write(new) });
            }
        }
    }
}

use tree::key::Key;
use tree::store::{Quad, Store};
use tree::table::Item;
use tree::writer::{Shared, Writer};

/// Runs two jobs at once on a new store, and then `check` on what they return.
fn race<R: Send + 'static>(jobs: [fn(&mut Writer) -> R; 2], check: fn(&mut Writer, [R; 2])) {
    let mut model = loom::model::Builder::new();
    model.max_branches = 100_000;
    model.check(move || {
        let store = Box::leak(Box::new(Store::new().unwrap()));
        let shared = &*Box::leak(Box::new(Shared::new(store, 2000, 2).unwrap()));
        // Writers are made and dropped on this thread, since loom does not see the lock on their spare numbers.
        let threads = jobs
            .map(|job| (job, shared.writer()))
            .map(|(job, mut writer)| loom::thread::spawn(move || (job(&mut writer), writer)));
        let results = threads.map(|thread| thread.join().unwrap()).map(|(result, _)| result);
        check(&mut shared.writer(), results);
    });
}

const QUAD: Quad = [1, 2, 3, 4];

/// Another node with the same home slot.
fn rival() -> Quad {
    static RIVAL: std::sync::LazyLock<Quad> = std::sync::LazyLock::new(|| {
        let mut quads = (5..u32::MAX).map(|last| [1, 2, 3, last]);
        quads.find(|quad| (quad.hash() ^ QUAD.hash()).trailing_zeros() >= 16).unwrap()
    });
    *RIVAL
}

fn add_in_a_batch(store: &mut Writer, quad: Quad) -> u32 {
    let (mut batch, mut ids) = Default::default();
    store.queue_node(&mut batch, quad);
    store.add_nodes(&mut batch, &mut ids).unwrap();
    ids[0]
}

#[test]
fn a_node_added_by_two_threads_has_one_id() {
    race([|store| store.join(QUAD).unwrap(), |store| add_in_a_batch(store, QUAD)], |store, ids| {
        assert_eq!(ids[0], ids[1]);
        // The loser's copy is gone, or it would get an id of its own when the index is next filled.
        let copies = (1..3).filter(|&id| store.children(id) == QUAD);
        assert_eq!(copies.collect::<Vec<_>>(), [ids[0]]);
    });
}

#[test]
fn two_nodes_that_want_one_slot_are_both_found() {
    race(
        [|store| store.join(QUAD).unwrap(), |store| add_in_a_batch(store, rival())],
        |store, ids| {
            assert_eq!(ids.map(|id| store.children(id)), [QUAD, rival()]);
            assert_eq!([QUAD, rival()].map(|quad| store.join(quad).unwrap()), ids);
        },
    );
}

#[test]
fn a_remembered_result_can_be_read_by_another_thread() {
    let solve = |store: &mut Writer| {
        let (id, result) = (store.join(QUAD).unwrap(), store.add_leaf(&[7; 32]).unwrap());
        store.remember(id, Key::FLATTENED, result);
        None
    };
    let recall = |store: &mut Writer| {
        let id = store.join(QUAD).unwrap();
        let memo = store.memo(id);
        (memo.key == Key::FLATTENED).then(|| *store.leaf(memo.result))
    };
    race([solve, recall], |_, [_, seen]| assert!(seen.is_none_or(|leaf| leaf == [7; 32])));
}
