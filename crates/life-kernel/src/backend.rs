//! The one place where an instruction set and a rule's circuit are chosen.

use std::sync::LazyLock;
use std::{env, fmt};

#[cfg(target_arch = "aarch64")]
use pulp::aarch64::Neon;
#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

use crate::Rule;
use crate::adders::Conway;
use crate::circuit::Circuit;
use crate::lanes::{Lanes, Portable};
use crate::logic::Job;

/// The environment variable that caps the default back end.
const CAP: &str = "LIFE_KERNEL_MAX_BACKEND";
/// The back ends of all processors, widest first.
const NAMES: [&str; 4] = ["avx512", "avx2", "neon", "portable"];

/// An instruction set that this processor has. The default is the fastest.
///
/// Every back end gives the same cells, so choose one only to test or to measure it. To do that for a whole
/// program, set the environment variable `LIFE_KERNEL_MAX_BACKEND` to a [name](Self::name): the default is
/// then no wider than that one.
#[derive(Clone, Copy)]
pub struct Backend(Kind);

#[derive(Clone, Copy)]
enum Kind {
    #[cfg(target_arch = "x86_64")]
    Avx512(V4),
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    Portable,
}

/// Two rules that take turns, in the fastest form that can compute both. They differ only under `B0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a `Stepper` is `Copy`, so it cannot hold a box")]
pub(crate) enum Compiled {
    Conway,
    General([Circuit; 2]),
}

impl Compiled {
    pub(crate) fn new(rules: [Rule; 2]) -> Self {
        // Life can also be written as a `MAP`.
        if rules.iter().all(|rule| rule.table == Rule::LIFE.table) {
            return Self::Conway;
        }
        let first = Circuit::new(&rules[0]);
        Self::General([first, if rules[0] == rules[1] { first } else { Circuit::new(&rules[1]) }])
    }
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
            #[cfg(target_arch = "aarch64")]
            Neon::try_new().map(Kind::Neon),
            Some(Kind::Portable),
        ];
        kinds.into_iter().flatten().map(Self)
    }

    /// `"avx512"`, `"avx2"`, `"neon"` or `"portable"`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Kind::Neon(_) => "neon",
            Kind::Portable => "portable",
        }
    }

    /// The fastest that is no wider than the one named, or `None` if that is no name. An empty name is no cap.
    fn capped(name: &str) -> Option<Self> {
        let widest =
            NAMES.iter().position(|known| name.is_empty() || known.eq_ignore_ascii_case(name))?;
        Self::available().find(|backend| NAMES[widest..].contains(&backend.name()))
    }

    #[inline]
    pub(crate) fn run(self, rule: &Compiled, job: impl Job) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(simd) => with_logic(simd, rule, job),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(simd) => with_logic(simd, rule, job),
            #[cfg(target_arch = "aarch64")]
            Kind::Neon(simd) => with_logic(simd, rule, job),
            Kind::Portable => with_logic(Portable, rule, job),
        }
    }
}

/// Each kind of rule gets a function of its own, so that Conway's does not pay for the others' stack frames.
#[inline(always)]
fn with_logic(simd: impl Lanes, rule: &Compiled, job: impl Job) {
    match rule {
        Compiled::Conway => simd.enter(
            #[inline(always)]
            || job.run(simd, &[Conway, Conway]),
        ),
        Compiled::General(circuits) => simd.enter(
            #[inline(always)]
            || job.run(simd, circuits),
        ),
    }
}

impl Default for Backend {
    /// # Panics
    /// If `LIFE_KERNEL_MAX_BACKEND` names no back end: to ignore it would measure the wrong one.
    fn default() -> Self {
        static CHOSEN: LazyLock<Backend> = LazyLock::new(|| {
            let name = env::var_os(CAP).unwrap_or_default();
            let name = name.to_string_lossy();
            Backend::capped(name.trim()).unwrap_or_else(|| {
                panic!("{CAP} is {name:?}; expected one of {}", NAMES.join(", "))
            })
        });
        *CHOSEN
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

#[test]
fn a_cap_leaves_out_only_wider_back_ends() {
    for backend in Backend::available() {
        assert_eq!(Backend::capped(&backend.name().to_uppercase()), Some(backend));
    }
    assert_eq!(Backend::capped(""), Backend::available().next());
    assert_eq!(Backend::capped("avx512"), Backend::available().next());
    assert_eq!(Backend::capped("avx2"), Backend::available().find(|it| it.name() != "avx512"));
    assert_eq!(Backend::capped("avx"), None);
}

// Otherwise the tests would pass on Arm with the portable back end alone.
#[cfg(target_arch = "aarch64")]
#[test]
fn arm_has_neon() {
    assert_eq!(Backend::available().next().map(Backend::name), Some("neon"));
}
