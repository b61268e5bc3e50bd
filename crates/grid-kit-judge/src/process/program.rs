//! From a solution to a process that answers cases.

use std::ffi::OsString;
use std::fs::File;
use std::path::{self, MAIN_SEPARATOR};
use std::process::Command;
use std::time::{Duration, Instant};

use super::build::{Build, Launch, Stop};
use super::child::{Channel, Process, Waited};
use super::folder::Folder;
use super::toolchains;
use crate::check::{Built, Code, Event, Remains, Runner, Tick};
use crate::error::Error;

pub(super) struct Program<'a> {
    /// It comes first, so that it is killed before its folder is removed.
    running: Option<Process>,
    kind: Kind<'a>,
    made_at: Instant,
}

enum Kind<'a> {
    /// The user's own, which speaks on its standard streams.
    Command(&'a [OsString]),
    /// A solution in its harness. That reads the file `cases`, with a JSON array of arguments on each
    /// line. For each it appends a line to `answers`: the nanoseconds taken, a space, and the JSON.
    Harnessed { code: Box<Code>, folder: Folder, launch: Option<Launch> },
}

impl<'a> Program<'a> {
    pub(super) fn of_command(words: &'a [OsString]) -> Self {
        Self { running: None, kind: Kind::Command(words), made_at: Instant::now() }
    }

    pub(super) fn of_code(code: Code) -> Result<Self, Error> {
        let kind = Kind::Harnessed { code: code.into(), folder: Folder::new()?, launch: None };
        Ok(Self { running: None, kind, made_at: Instant::now() })
    }
}

impl Runner for Program<'_> {
    fn code(&self) -> Option<&Code> {
        match &self.kind {
            Kind::Command(_) => None,
            Kind::Harnessed { code, .. } => Some(code),
        }
    }

    async fn build(&mut self, tick: &mut Tick<'_>) -> Result<Built, Error> {
        let mut built = Built::default();
        let Kind::Harnessed { code, folder, launch } = &mut self.kind else { return Ok(built) };
        let mut workshop = Build {
            folder,
            signature: code.signature,
            origin: &path::absolute(&code.name).unwrap_or_else(|_| folder.path().join("solution")),
            notes: &mut built.notes,
            tick: &mut || tick(),
        };
        let toolchain = toolchains::of(code.language);
        let mut made = toolchain(&mut workshop, &code.source);
        if let Err(Stop::Rejected(_)) = made
            && let Some(leaner) = code.source.without_test_helpers()
        {
            made = toolchain(&mut workshop, &leaner);
        }
        match made {
            Ok(made) => *launch = Some(made),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::Rejected(output)) => {
                let prefix = format!("{}{MAIN_SEPARATOR}", folder.path().display());
                built.errors = Some(output.replace(&prefix, ""));
            }
        }
        Ok(built)
    }

    async fn start(&mut self, cases: String) -> Result<(), Error> {
        self.running = Some(match &self.kind {
            Kind::Command(words) => {
                let name = words.first().cloned().unwrap_or_default();
                // `Command` finds only an `.exe`, and tools such as `npx` are scripts.
                #[cfg(windows)]
                let name = which::which(&name).map_or(name, OsString::from);
                let mut command = Command::new(name);
                command.args(words.iter().skip(1));
                Process::start(command, Channel::Streams(cases))?
            }
            Kind::Harnessed { folder, launch, .. } => {
                folder.write("cases", &cases)?;
                folder.write("answers", "")?;
                let answers = File::open(folder.path().join("answers"))?;
                let launch = launch.as_ref().expect("the judge builds first");
                Process::start(launch.in_folder(folder), Channel::File(answers))?
            }
        });
        Ok(())
    }

    async fn next(&mut self, limit: Duration, tick: &mut Tick<'_>) -> Result<Event, Error> {
        let process = self.running.as_mut().expect("the judge starts it first");
        Ok(match process.next(limit, tick)? {
            Waited::Answer(line) => Event::Answer(line),
            Waited::Ended(status) => Event::Ended(status.to_string()),
            Waited::TimedOut => Event::TimedOut,
            Waited::OutOfMemory => Event::OutOfMemory,
        })
    }

    async fn stop(&mut self) -> Remains {
        let Some(mut process) = self.running.take() else { return Remains::default() };
        Remains { memory: process.peak_memory(), output: process.into_prints() }
    }

    fn now(&self) -> Duration {
        self.made_at.elapsed()
    }
}
