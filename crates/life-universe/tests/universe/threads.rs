//! Any number of threads gives the cells that one gives.
#![cfg(not(target_family = "wasm"))]

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use life_universe::{Engine, Error, Options, Universe};
use rstest::rstest;

use crate::{cells, from_cells, soup};

fn in_pool<R: Send>(threads: usize, job: impl FnOnce() -> R + Send) -> R {
    rayon_core::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(job)
}

fn wide_soup(side: i64, options: &Options) -> Universe {
    from_cells(&soup((0, 0), side, 3), options)
}

#[rstest]
#[case::tiles(Engine::Tiles, 1500, 25, 2 << 30)]
#[case::hashlife(Engine::HashLife, 512, 300, 2 << 30)]
#[case::hashlife_that_collects(Engine::HashLife, 512, 300, 2 << 20)]
fn threads_agree_within_the_memory(
    #[case] engine: Engine,
    #[case] side: i64,
    #[case] generations: u32,
    #[case] bytes: usize,
) {
    let mut alone = wide_soup(side, &Options::default().with_threads(NonZeroUsize::MIN));
    alone.advance(generations).unwrap();
    let (expected, start) = (
        cells(&alone),
        wide_soup(side, &Options::default().with_engine(engine).with_max_memory(bytes)),
    );
    for threads in [2, 16] {
        let (mut shared, mut peak) = (start.clone(), 0);
        let run = || {
            shared.advance_with(generations, |progress| {
                peak = progress.memory().max(peak);
                ControlFlow::Continue(())
            })
        };
        in_pool(threads, run).unwrap();
        assert!(cells(&shared) == expected, "{threads} threads");
        // The limit is checked between batches.
        assert!(peak < bytes + bytes / 8, "{peak}");
    }
}

#[rstest]
fn more_tiles_than_the_cache_holds(#[values(1, 3)] threads: usize) {
    let glider = cells(&crate::GLIDER.parse().unwrap());
    let fleet = |moved: i64| -> crate::Cells {
        let places = itertools::iproduct!(0..50, 0..50, &glider);
        places.map(|(col, row, (x, y))| (49 * col + x + moved, 49 * row + y + moved)).collect()
    };
    let mut universe = from_cells(&fleet(0), &Options::default().with_engine(Engine::Tiles));
    in_pool(threads, || universe.advance(24u32)).unwrap();
    assert!(cells(&universe) == fleet(6));
}

#[rstest]
fn a_cancelled_run_stops_at_a_true_generation(
    #[values(Engine::Tiles, Engine::HashLife)] engine: Engine,
) {
    let mut stopped = wide_soup(1500, &Options::default().with_engine(engine));
    let (mut fresh, mut reports) = (stopped.clone(), 0);
    let run = || {
        stopped.advance_with(100_000u32, |_| {
            reports += 1;
            if reports < 4 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    };
    assert!(matches!(in_pool(4, run), Err(Error::Cancelled)));
    in_pool(1, || fresh.advance(stopped.generation().clone())).unwrap();
    assert!(cells(&stopped) == cells(&fresh));
}
