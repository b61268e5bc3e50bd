//! Why a case failed.

use std::time::Duration;

use grid_kit_cases::Case;
use itertools::Itertools;

use super::report::Verdict;
use super::runner::MEMORY_LIMIT;
use crate::languages::source::regex;

// How the languages' runtimes put it.
const OUT_OF_MEMORY: &str = "(?i)out.?of.?memory|memory ?(error|limit|allocation)|rss limit";
const STACK_OVERFLOW: &str =
    "(?i)stack.?overflow|overflowed its stack|RecursionError|call stack size";

pub(super) struct Failure {
    pub(super) case: Case,
    pub(super) cause: Cause,
}

pub(super) enum Cause {
    /// The answer, which from a command may not be JSON.
    WrongAnswer(String),
    TimedOut(Duration),
    OverMemoryLimit,
    Crashed(Crash),
    /// With no answer and no report. The runner says how.
    Ended(String),
}

/// What a language's runtime said as the solution died.
#[derive(Debug, PartialEq)]
pub(super) struct Crash {
    /// In the runtime's own words.
    pub(super) said: String,
    /// The user's lines that led to it, from the innermost.
    pub(super) frames: Vec<String>,
    pub(super) exhausted: Option<Resource>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Resource {
    Memory,
    Stack,
}

impl Crash {
    pub(super) fn new(said: String, frames: Vec<String>) -> Self {
        let kinds = [(STACK_OVERFLOW, Resource::Stack), (OUT_OF_MEMORY, Resource::Memory)];
        let exhausted = kinds.into_iter().find(|(words, _)| regex(words).is_match(&said));
        Self { said, frames, exhausted: exhausted.map(|(_, resource)| resource) }
    }
}

impl Cause {
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Self::WrongAnswer(_) => Verdict::WrongAnswer,
            Self::TimedOut(_) => Verdict::TimeLimit,
            Self::OverMemoryLimit | Self::Crashed(_) | Self::Ended(_) => Verdict::RuntimeError,
        }
    }

    pub(super) fn got(&self) -> Option<&str> {
        if let Self::WrongAnswer(got) = self { Some(got) } else { None }
    }

    pub(super) fn exhausted(&self) -> Option<Resource> {
        match self {
            Self::OverMemoryLimit => Some(Resource::Memory),
            Self::Crashed(crash) => crash.exhausted,
            _ => None,
        }
    }

    /// For the user alone: nothing is decided by it.
    pub(super) fn message(&self) -> Option<String> {
        Some(match self {
            Self::WrongAnswer(_) => return None,
            Self::TimedOut(limit) => format!("no answer in {limit:.1?}"),
            Self::OverMemoryLimit => {
                format!("out of memory: it took over {} GiB", MEMORY_LIMIT >> 30)
            }
            Self::Crashed(crash) => [&crash.said].into_iter().chain(&crash.frames).join("\n"),
            Self::Ended(how) => format!("it ended with no answer ({how})"),
        })
    }
}
