//! The one place where work is shared among threads, for the kit and for the crates above it.
//!
//! The threads are the caller's own and those of rayon's current pool. If the system will not start any, the
//! caller does all the work. This module is no part of the stable API.

use std::error::Error;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex};

/// How many times to look whether the others have finished before sleeping, which takes about as long.
const SPINS: usize = 2000;

/// The size to give the global pool. 0 leaves it to rayon.
static POOL_SIZE: AtomicUsize = AtomicUsize::new(0);

/// Keeps the global pool, if it has not started yet, to this many threads and to one a core.
pub fn limit(most: NonZeroUsize) {
    POOL_SIZE.store(most.min(std::thread::available_parallelism().unwrap_or(most)).get(), Relaxed);
}

/// As many of `wanted` threads as there are, and at least 1. Wanting more than one starts the pool.
#[inline]
#[must_use]
pub fn available(wanted: usize) -> usize {
    if wanted > 1 { wanted.min(pool_size()) } else { 1 }
}

fn pool_size() -> usize {
    // Rayon panics if it cannot start its threads on first use, so start them here, where that is an error.
    // An error with no source means only that they are running already.
    static HAS_POOL: LazyLock<bool> = LazyLock::new(|| {
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(POOL_SIZE.load(Relaxed));
        pool.build_global().err().is_none_or(|error| error.source().is_none())
    });
    let has_pool = rayon_core::current_thread_index().is_some() || *HAS_POOL;
    if has_pool { rayon_core::current_num_threads() } else { 1 }
}

/// Does `job` on every piece, with a number of threads that is [`available`], and passes on any panic.
///
/// Each thread starts at its own place in the list, so from call to call it meets the pieces that are in its cache.
/// Then it takes whatever the others have left. The caller works too, and does not have to be woken afterwards.
pub fn share<P: Send>(threads: usize, pieces: impl Iterator<Item = P>, job: impl Fn(P) + Sync) {
    if threads == 1 {
        return pieces.for_each(job);
    }
    let pieces: Vec<_> = pieces.map(|piece| Mutex::new(Some(piece))).collect();
    let finished = AtomicUsize::new(0);
    let work = &|thread: usize| {
        let (others, own) = pieces.split_at(thread * pieces.len() / threads);
        let (own, later) = own.split_at((pieces.len() / threads).min(own.len()));
        // Another's pieces are taken from the back, since it works from the front.
        let order = own.iter().chain(others.iter().rev()).chain(later.iter().rev());
        order.filter_map(|piece| piece.lock().ok()?.take()).for_each(&job);
        finished.fetch_add(1, Relaxed);
    };
    rayon_core::in_place_scope(|scope| {
        (1..threads).for_each(|thread| scope.spawn(move |_| work(thread)));
        work(0);
        (0..SPINS)
            .take_while(|_| finished.load(Relaxed) < threads)
            .for_each(|_| std::hint::spin_loop());
    });
}

/// What `job` gives for each item, in their order, worked out on every thread that is available.
///
/// ```
/// assert!(grid_kit::threads::map(&[1, 2, 3, 4, 5], |n| n * n) == [1, 4, 9, 16, 25]);
/// ```
pub fn map<T: Sync, R: Send>(items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    share(available(items.len()), items.iter().zip(&mut results), |(item, result)| {
        *result = Some(job(item));
    });
    results.into_iter().flatten().collect()
}
