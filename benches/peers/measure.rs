//! Timing one call. The least of several runs is taken, since noise only ever adds time.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::Options;

/// Each side runs until it has had this long, set-up included. `peer.py` is told the same.
pub(crate) const BUDGET: Duration = Duration::from_secs(2);

/// And at least this often, or noise would count against the slower side alone.
pub(crate) const LEAST_RUNS: u32 = 3;

/// One input, on both sides.
pub(crate) struct Case {
    pub(crate) input: String,
    pub(crate) peer: String,
    pub(crate) ours: Duration,
    pub(crate) theirs: Duration,
    /// Our peak and the peer's, in MiB, where both are whole processes.
    pub(crate) memory: Option<(u64, u64)>,
}

impl Case {
    pub(crate) fn new<A: PartialEq>(
        input: &str,
        peer: &str,
        ours: Timed<A>,
        theirs: Timed<A>,
    ) -> Result<Self> {
        let (Timed { answer: our_answer, time: ours }, Timed { answer, time: theirs }) =
            (ours, theirs);
        ensure!(our_answer == answer, "on {input}, our answer differs from that of {peer}");
        Ok(Self { input: input.to_owned(), peer: peer.to_owned(), ours, theirs, memory: None })
    }

    pub(crate) fn ratio(&self) -> f64 {
        self.theirs.div_duration_f64(self.ours)
    }

    /// The case against whichever peer was faster.
    pub(crate) fn harder(self, other: Self) -> Self {
        if self.theirs < other.theirs { self } else { other }
    }
}

#[derive(Clone)]
pub(crate) struct Timed<A> {
    pub(crate) answer: A,
    pub(crate) time: Duration,
}

impl<A> Timed<A> {
    /// Puts the answer in the form in which it is compared. That is not timed.
    pub(crate) fn map<B>(self, convert: impl FnOnce(A) -> B) -> Timed<B> {
        Timed { answer: convert(self.answer), time: self.time }
    }
}

impl Options {
    pub(crate) fn time<A>(&self, mut call: impl FnMut() -> A) -> Timed<A> {
        self.time_in_place(&(), |()| call()).map(|((), answer)| answer)
    }

    /// Times `call` on fresh copies of `input`. The answer is the copy as it was left, and the result.
    pub(crate) fn time_in_place<I: Clone, A>(
        &self,
        input: &I,
        call: impl FnMut(&mut I) -> A,
    ) -> Timed<(I, A)> {
        self.time_prepared(|| input.clone(), call)
    }

    /// Times `call`, each time on an input fresh from `prepare`.
    pub(crate) fn time_prepared<I, A>(
        &self,
        prepare: impl Fn() -> I,
        mut call: impl FnMut(&mut I) -> A,
    ) -> Timed<(I, A)> {
        let (began, mut least, mut runs) = (Instant::now(), Duration::MAX, 0);
        loop {
            let mut input = prepare();
            let started = Instant::now();
            let result = black_box(call(black_box(&mut input)));
            least = least.min(started.elapsed());
            runs += 1;
            if self.once || began.elapsed() > BUDGET && runs >= LEAST_RUNS {
                return Timed { answer: (input, result), time: least };
            }
        }
    }
}

/// A peer that is missing, with the command that installs it. Its row is skipped.
#[derive(Debug)]
pub(crate) struct NotInstalled(pub(crate) String);

impl fmt::Display for NotInstalled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "install it with `{}`", self.0)
    }
}

impl std::error::Error for NotInstalled {}
