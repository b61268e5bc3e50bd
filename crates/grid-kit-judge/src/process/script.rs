//! Running a script of the caller's, such as a tracer, on a Python solution.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::time::Duration;

use super::child::{Channel, Process, Waited};
use super::folder::Folder;
use super::toolchains::python;
use crate::check::messages::{self, MOST_LINES};
use crate::check::{Code, Options};
use crate::error::Error;
use crate::languages::Language;
use crate::problem::Problem;

const USUAL_LIMIT: Duration = Duration::from_secs(20);
const LONGEST_RESULT: u64 = 64 << 20;

/// What came of [`Problem::run_python`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// How the script ended.
    pub ending: Ending,
    /// What it wrote to the file `answers`, however it ended, up to 64 MiB.
    pub result: String,
    /// The last lines of its stdout and stderr.
    pub prints: String,
}

/// How a [`Run`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// With exit code 0.
    Finished,
    /// With another exit code, or by a signal.
    Failed,
    /// It was stopped at the time limit.
    TimedOut,
    /// It was stopped at the memory limit.
    OutOfMemory,
}

impl Problem {
    /// Runs the Python `script` beside the solution `code`, with the limits and the clean-up of
    /// [`check`](Self::check). The time limit is that of `options`, or else 20 s.
    ///
    /// The script's arguments are the method's name, and `in-place` or `returns`. Its folder holds:
    ///
    /// - `solution.py`, in which each line of `code` keeps its number;
    /// - `cases`, which has the arguments of the first case in `input`, as a JSON array;
    /// - `grid_kit_loader.py`, whose `load` and `run_deep` load and run the solution as `check` does.
    ///
    /// # Errors
    /// If `input` is bad, if Python is missing, or if `observer` cancels.
    pub fn run_python(
        &self,
        script: &str,
        code: &str,
        input: &str,
        options: &Options,
        mut observer: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Run, Error> {
        let (cases, _) = self.read_cases(input)?;
        let Code { signature, source, .. } = Code::new(self, Language::Python, "", code);
        let folder = Folder::new()?;
        folder.write(
            "cases",
            &cases.iter().take(1).map(|case| signature.line(case)).collect::<String>(),
        )?;
        folder.write("answers", "")?;
        let launch = python::install(&folder, script, &source, signature)?;

        let mut process = Process::start(launch.in_folder(&folder), Channel::None)?;
        let mut tick = || if observer(0.0).is_break() { Err(Error::Cancelled) } else { Ok(()) };
        let ending = match process.next(options.time_limit.unwrap_or(USUAL_LIMIT), &mut tick)? {
            Waited::Ended(status) if status.success() => Ending::Finished,
            Waited::TimedOut => Ending::TimedOut,
            Waited::OutOfMemory => Ending::OutOfMemory,
            _ => Ending::Failed,
        };
        let prints = messages::last_lines(&process.into_prints().replace('\x1f', ""), MOST_LINES);
        let mut result = Vec::new();
        File::open(folder.path().join("answers"))?.take(LONGEST_RESULT).read_to_end(&mut result)?;
        Ok(Run { ending, result: String::from_utf8_lossy(&result).into_owned(), prints })
    }
}
