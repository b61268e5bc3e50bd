//! The one place where an instruction set and a rule's circuit are chosen.

use std::fmt;

#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

use crate::Rule;
use crate::adders::{Conway, Decide, Table};
use crate::lanes::{Lanes, Portable};

/// An instruction set that this processor has. The default is the fastest.
///
/// Every back end gives the same cells, so choose one only to test or to measure it.
#[derive(Clone, Copy)]
pub struct Backend(Kind);

#[derive(Clone, Copy)]
enum Kind {
    #[cfg(target_arch = "x86_64")]
    Avx512(V4),
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    Portable,
}

/// Work that is written once and compiled for every back end and circuit.
pub(crate) trait Job {
    type Output;

    fn run<L: Lanes>(self, simd: L, rule: &impl Decide<L>) -> Self::Output;
}

impl Backend {
    /// Plain 64-bit words, which every processor has.
    pub const PORTABLE: Self = Self(Kind::Portable);

    /// Every back end that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let kinds = [
            #[cfg(target_arch = "x86_64")]
            V4::try_new().map(Kind::Avx512),
            #[cfg(target_arch = "x86_64")]
            V3::try_new().map(Kind::Avx2),
            Some(Kind::Portable),
        ];
        kinds.into_iter().flatten().map(Self)
    }

    /// `"avx512"`, `"avx2"` or `"portable"`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(_) => "avx2",
            Kind::Portable => "portable",
        }
    }

    #[inline]
    pub(crate) fn run<J: Job>(self, rule: Rule, job: J) -> J::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(simd) => simd.vectorize(
                #[inline(always)]
                || with_circuit(simd, rule, job),
            ),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(simd) => simd.vectorize(
                #[inline(always)]
                || with_circuit(simd, rule, job),
            ),
            Kind::Portable => portable(rule, job),
        }
    }
}

/// Out of line like the vector back ends, to keep the caller's stack frame small.
#[inline(never)]
fn portable<J: Job>(rule: Rule, job: J) -> J::Output {
    with_circuit(Portable, rule, job)
}

#[inline(always)]
fn with_circuit<J: Job>(simd: impl Lanes, rule: Rule, job: J) -> J::Output {
    if rule == Rule::LIFE { job.run(simd, &Conway) } else { job.run(simd, &Table::new(simd, rule)) }
}

impl Default for Backend {
    fn default() -> Self {
        Self::available().next().unwrap_or(Self::PORTABLE)
    }
}

impl PartialEq for Backend {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Backend {}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
