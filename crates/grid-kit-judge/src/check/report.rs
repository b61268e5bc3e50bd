//! What a check is given, and what it finds.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

/// How to check.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) seed: u64,
    pub(crate) time_limit: Option<Duration>,
    pub(super) input: Option<String>,
    pub(super) measures_growth: bool,
}

impl Options {
    /// Chooses the random cases. The default is 0.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The time for each case. By default, or with `None`, it is from 2 s to 5 s by the language,
    /// rising with the size of the case to four times that.
    #[must_use]
    pub fn with_time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: limit.into(), ..self }
    }

    /// Runs only the cases in `text`, which is as [`Problem::read`](crate::Problem::read) takes it, and
    /// shrinks none. The report then has an input, its answers and its prints even if it is accepted.
    #[must_use]
    pub fn with_input(self, text: impl Into<String>) -> Self {
        Self { input: Some(text.into()), ..self }
    }

    /// Whether to measure [`Report::growth`], which takes about a second more. The default is not to.
    #[must_use]
    pub fn with_growth(self, measures_growth: bool) -> Self {
        Self { measures_growth, ..self }
    }
}

/// How a solution fared. It displays as `accepted`, `wrong-answer` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Every answer was right.
    Accepted,
    /// One was not.
    WrongAnswer,
    /// It ended with no answer.
    RuntimeError,
    /// It gave no answer in time.
    TimeLimit,
    /// It did not build.
    CompileError,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::CompileError => "compile-error",
        })
    }
}

/// What a check found. What comes from the solution may hold control characters.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How it fared.
    pub verdict: Verdict,
    /// The cases that were run, as far as the first that failed.
    pub cases: usize,
    /// A small input that fails, in the judge's notation.
    pub input: Option<String>,
    /// The right answer to that, as JSON.
    pub expected: Option<String>,
    /// The solution's answer, if it gave one. From a command, it may not be JSON.
    pub got: Option<String>,
    /// The compiler's errors, or how the solution ended and at which of its lines.
    pub message: Option<String>,
    /// The last lines that the solution printed on that input.
    pub prints: Option<String>,
    /// Whether [`input`](Self::input) fails by itself, and not only after other cases.
    pub fails_alone: bool,
    /// Where a wrong string, list or board first differs from the right one, in lines of text.
    pub difference: Option<String>,
    /// The likely causes of a failure, each in a line.
    pub hints: Vec<String>,
    /// What was skipped or chosen on the way.
    pub notes: Vec<String>,
    /// The time that an accepted solution spent on all the cases. A command's includes its start.
    pub time: Option<Duration>,
    /// The most bytes that its process had in memory, on Linux, macOS and Windows.
    pub memory: Option<u64>,
    /// How its time grows, if that was asked for and could be measured.
    pub growth: Option<Growth>,
}

/// How the time of an accepted solution grew, on inputs that are hard for slow approaches.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Growth {
    /// The time is about the size to this power: 1 is linear, and 2 quadratic.
    pub exponent: f64,
    /// The sizes that were timed.
    pub sizes: RangeInclusive<usize>,
    /// What a size counts, such as `cells`.
    pub unit: &'static str,
}

impl Report {
    pub(super) fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            cases: 0,
            input: None,
            expected: None,
            got: None,
            message: None,
            prints: None,
            fails_alone: false,
            difference: None,
            hints: Vec::new(),
            notes: Vec::new(),
            time: None,
            memory: None,
            growth: None,
        }
    }
}
