//! What a check is given, and what it finds.

use std::ffi::OsString;
use std::fmt;
use std::time::Duration;

use super::Language;

/// What [`Problem::check`](crate::Problem::check) runs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Solution<'a> {
    /// Code as it is typed into the site.
    Code {
        /// Its language.
        language: Language,
        /// What messages call its file.
        name: &'a str,
        /// The text.
        code: &'a str,
    },
    /// A program and its arguments. For each line of its stdin, which is a JSON array of the arguments, it
    /// writes the answer to stdout as one line of JSON, and flushes it.
    Command(&'a [OsString]),
}

/// How to check.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) seed: u64,
    pub(super) time_limit: Option<Duration>,
}

impl Options {
    /// Chooses the random cases. The default is 0.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The time for each case. By default, or with `None`, it is 2 s for C++ and Rust and otherwise 5 s,
    /// rising with the size of the case to four times that.
    #[must_use]
    pub fn with_time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: limit.into(), ..self }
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
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// The compiler's errors, how the solution ended, or else what is odd about the failure.
    pub message: Option<String>,
    /// The last lines that the solution printed on that input.
    pub prints: Option<String>,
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
        }
    }
}
