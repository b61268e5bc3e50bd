//! The runner that starts processes: a compiler, and then the solution. Nothing else in the crate touches the
//! system.

mod build;
mod child;
mod folder;
#[cfg(windows)]
mod job;
mod program;
mod script;
mod toolchains;
mod usage;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use self::program::Program;
pub use self::script::{Ending, Run};
use crate::check::{Code, Options, Report};
use crate::error::Error;
use crate::languages::Language;
use crate::problem::Problem;

/// What [`Problem::check`] runs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Solution<'a> {
    /// Code as it is typed into the site.
    Code {
        /// Its language.
        language: Language,
        /// The path of its file, for messages. `node_modules` is looked for from there.
        name: &'a str,
        /// The text.
        code: &'a str,
    },
    /// A program and its arguments. For each line of its stdin, which is a JSON array of the arguments, it
    /// writes the answer to stdout as one line of JSON, and flushes it.
    Command(&'a [OsString]),
}

impl Problem {
    /// Judges a solution, in processes of its own. **It runs with your rights, in no sandbox.**
    ///
    /// `observer` is told often what share of the cases is done, and may cancel. However the check ends,
    /// its processes are killed and its files removed.
    ///
    /// # Errors
    /// If a compiler, a library of the site's or the command is missing, if the options hold a bad input,
    /// or if the check is cancelled. A solution that does not build is no error, but a verdict.
    pub fn check(
        &self,
        solution: Solution<'_>,
        options: &Options,
        observer: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Report, Error> {
        let mut program = match solution {
            Solution::Command(words) => Program::of_command(words),
            Solution::Code { language, name, code } => {
                Program::of_code(Code::new(self, language, name, code))?
            }
        };
        let judging = pin!(self.judge(&mut program, options, observer));
        match judging.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(report) => report,
            Poll::Pending => unreachable!("a program blocks while it waits"),
        }
    }
}
