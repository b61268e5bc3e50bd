//! Finding the generation at which a pattern first looks as it does now.
//!
//! Stepping one generation at a time is several times slower than a long run. So only the first
//! generations are looked at singly, and after that the pattern leaps by that many. If it has a period, then
//! after some leap it is as it was in one of those first generations: Shanks's baby steps and giant steps.
//!
//! Most pairs of generations are told apart by their box or their population. The rest are compared
//! cell for cell, with their boxes' corners together.

use std::fmt;
use std::ops::ControlFlow;

use num_bigint::{BigInt, BigUint};

use crate::bounds::Point;
use crate::{Error, Progress, Universe};

/// The generations that are looked at singly, and the length of a leap.
const LEAP: u64 = 64;

/// How a pattern repeats: after `generations` it is the same, `dx` to the right and `dy` down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// The period.
    pub generations: u64,
    /// The move to the right.
    pub dx: i64,
    /// The move downwards.
    pub dy: i64,
}

/// The kinds of pattern that repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PeriodKind {
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back somewhere else.
    Spaceship,
}

impl Period {
    /// What a pattern that repeats like this is called.
    #[must_use]
    pub const fn kind(&self) -> PeriodKind {
        match (self.generations, self.dx, self.dy) {
            (1, 0, 0) => PeriodKind::StillLife,
            (_, 0, 0) => PeriodKind::Oscillator,
            _ => PeriodKind::Spaceship,
        }
    }
}

impl fmt::Display for PeriodKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
        })
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { generations, dx, dy } = self;
        write!(f, "{}, period {generations}, displacement ({dx}, {dy})", self.kind())
    }
}

impl Universe {
    /// The pattern's period, if it repeats within `limit` generations from now.
    ///
    /// An empty universe has none. On a bounded grid only a return to the same place counts. Under a rule
    /// that makes empty space blink, a period is even.
    ///
    /// ```
    /// let glider: life_universe::Universe = "bo$2bo$3o!".parse()?;
    /// let period = glider.period(100)?.unwrap();
    /// assert_eq!((period.generations, period.dx, period.dy), (4, 1, 1));
    /// # Ok::<(), life_universe::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the pattern outgrows the memory allowed.
    pub fn period(&self, limit: u64) -> Result<Option<Period>, Error> {
        self.period_with(limit, |_| ControlFlow::Continue(()))
    }

    /// [`period`](Self::period), calling `observer` before each step or leap.
    ///
    /// # Errors
    /// As for `period`, and [`Error::Cancelled`] if `observer` breaks.
    pub fn period_with(
        &self,
        limit: u64,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Period>, Error> {
        let Some(first) = self.profile() else { return Ok(None) };
        let (mut profiles, mut probe, mut age) = (vec![first], self.try_clone()?, 0);
        let total = limit.into();
        while age < limit {
            let memory = probe.body.view().map_or(0, |tree| tree.store.bytes());
            if observer(Progress { done: &age.into(), total: &total, memory }).is_break() {
                return Err(Error::Cancelled);
            }
            let is_leap = age >= LEAP;
            let step = if is_leap { LEAP } else { 1 };
            probe.advance(step)?;
            age = age.saturating_add(step);
            let Some(profile) = probe.profile() else { break };
            let candidates = if is_leap { &profiles[..] } else { &profiles[..1] };
            if let Some(earlier) = self.latest_match(&probe, &profile, candidates)? {
                return self.confirm(age - earlier, limit);
            }
            profiles.extend((age < LEAP).then_some(profile));
        }
        Ok(None)
    }

    fn profile(&self) -> Option<Profile> {
        let bounds = self.bounds()?;
        let corner = self.ruleset.grid().map(|_| bounds.start());
        Some(Profile {
            population: self.population(),
            size: [bounds.width, bounds.height],
            corner,
            is_space_lit: self.is_space_lit(),
        })
    }

    /// `profiles` describes the next few generations of `self`. Finds the last of them that looks like `other`.
    fn latest_match(
        &self,
        other: &Self,
        profile: &Profile,
        profiles: &[Profile],
    ) -> Result<Option<u64>, Error> {
        let (mut replay, mut replayed, mut latest) = (None, 0, None);
        for (age, _) in (0..).zip(profiles).filter(|&(_, earlier)| earlier == profile) {
            let replay = match &mut replay {
                Some(replay) => replay,
                None => replay.insert(self.try_clone()?),
            };
            replay.advance(age - std::mem::replace(&mut replayed, age))?;
            latest = replay.displacement_to(other)?.map(|_| age).or(latest);
        }
        Ok(latest)
    }

    /// Checks that the pattern as it is now has this period. It may only be on its way to a cycle.
    fn confirm(&self, generations: u64, limit: u64) -> Result<Option<Period>, Error> {
        let mut later = self.try_clone()?;
        later.advance(generations)?;
        if generations > limit || later.profile() != self.profile() {
            return Ok(None);
        }
        let moved = |by: BigInt| i64::try_from(by).unwrap_or(i64::MAX);
        Ok(self.displacement_to(&later)?.map(|[dx, dy]| Period {
            generations,
            dx: moved(dx),
            dy: moved(dy),
        }))
    }

    /// How far the pattern must move to be `other`, if it can.
    fn displacement_to(&self, other: &Self) -> Result<Option<Point>, Error> {
        let Some((from, to)) = self.bounds().zip(other.bounds()) else { return Ok(None) };
        let own = self.tree()?.centred_on(&from.start(), self.options.max_memory)?;
        let is_same = own.matches(other.tree()?, &to.start())?;
        Ok(is_same.then(|| [to.left - from.left, to.top - from.top]))
    }
}

/// What two generations must share, to be the same pattern.
#[derive(PartialEq)]
struct Profile {
    population: BigUint,
    size: [BigUint; 2],
    /// On a bounded grid.
    corner: Option<Point>,
    is_space_lit: bool,
}
