//! Timing a routine beside its plain loop. The two take turns, and each keeps its least time.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

/// A sample is of enough calls to last about this long, since the clock's own cost would swamp one.
const SAMPLE: Duration = Duration::from_micros(100);
/// The two sides take turns for this long, and at least `LEAST_TURNS` times.
const BUDGET: Duration = Duration::from_millis(20);
const LEAST_TURNS: u32 = 3;

/// One routine on one input. The times are for one call, in seconds.
#[derive(Clone)]
pub(crate) struct Lap {
    pub(crate) routine: String,
    pub(crate) input: String,
    pub(crate) ours: f64,
    pub(crate) plain: f64,
}

/// Runs the routines on one input after another.
pub(crate) struct Race<'a> {
    /// A lap is run only if each of these is part of its name, which is `routine, input`.
    pub(crate) only: &'a [String],
    /// Whether only the answers matter.
    pub(crate) once: bool,
    pub(crate) input: String,
    pub(crate) laps: Vec<Lap>,
}

impl Race<'_> {
    /// Times both sides, if their answers `agree`.
    pub(crate) fn run<A, B>(
        &mut self,
        routine: &str,
        ours: impl Fn() -> A,
        plain: impl Fn() -> B,
        agree: impl FnOnce(A, B) -> bool,
    ) -> Result<()> {
        self.run_in_place(routine, &(), |()| ours(), |()| plain(), agree)
    }

    /// The same for a routine that changes its input. Each call gets a fresh copy, which is not timed,
    /// and both sides must leave it alike.
    pub(crate) fn run_in_place<I: Clone + PartialEq, A, B>(
        &mut self,
        routine: &str,
        input: &I,
        ours: impl Fn(&mut I) -> A,
        plain: impl Fn(&mut I) -> B,
        agree: impl FnOnce(A, B) -> bool,
    ) -> Result<()> {
        let name = format!("{routine}, {}", self.input);
        if !self.only.iter().all(|part| name.contains(part)) {
            return Ok(());
        }
        // Called through pointers, so that neither is compiled to suit the loop that times it.
        let ours: &dyn Fn(&mut I) -> A = black_box(&ours);
        let plain: &dyn Fn(&mut I) -> B = black_box(&plain);
        let (mut a, mut b) = (input.clone(), input.clone());
        ensure!(agree(ours(&mut a), plain(&mut b)) && a == b, "{name}: the answers differ");
        self.take_turns(
            routine,
            [&|calls| sample(input, calls, ours), &|calls| sample(input, calls, plain)],
        );
        Ok(())
    }

    fn take_turns(&mut self, routine: &str, sides: [&dyn Fn(u32) -> Duration; 2]) {
        let (began, mut turns) = (Instant::now(), 0);
        let (mut least, mut calls) = ([f64::MAX; 2], [1; 2]);
        while turns == 0 || !self.once && (turns < LEAST_TURNS || began.elapsed() < BUDGET) {
            for ((side, least), calls) in sides.iter().zip(&mut least).zip(&mut calls) {
                let time = side(*calls);
                *least =
                    least.min(time.max(Duration::from_nanos(1)).as_secs_f64() / f64::from(*calls));
                *calls *= if time < SAMPLE / 2 && *calls < MOST_CALLS { 4 } else { 1 };
            }
            turns += 1;
        }
        let [ours, plain] = least;
        self.laps.push(Lap { routine: routine.into(), input: self.input.clone(), ours, plain });
    }
}

/// The copies of an input for one sample should stay in the cache.
const MOST_CALLS: u32 = 64;

fn sample<I: Clone, A>(input: &I, calls: u32, call: &dyn Fn(&mut I) -> A) -> Duration {
    let mut copies = vec![input.clone(); calls as usize];
    let started = Instant::now();
    for copy in &mut copies {
        black_box(call(copy));
    }
    started.elapsed()
}

/// For answers of one type.
#[expect(clippy::needless_pass_by_value, reason = "as `Race::run` hands them over")]
pub(crate) fn equal<A: PartialEq>(ours: A, plain: A) -> bool {
    ours == plain
}
