//! From a solution to a program that speaks the line protocol.

use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

use itertools::Itertools;
use tempfile::TempDir;

use super::process::{Event, Process, Tick};
use super::{Language, Solution, messages};
use crate::Error;
use crate::signature::Signature;

/// A wrapper starts each answer with this control character, which tells it from the solution's prints.
const MARKER: &str = "\x1e";
const BUILD_LIMIT: Duration = Duration::from_mins(2);
const RUST_MAIN: &str = "mod solution;\nmod wrapper;\n\
    mod prelude { pub use std::collections::*; pub(crate) use crate::wrapper::Solution; }\n\
    fn main() { wrapper::serve(solution::grid_kit_answer) }\n";

pub(super) struct Program {
    command: Vec<OsString>,
    /// `None` for the user's own command.
    wrapped: Option<Wrapped>,
}

struct Wrapped {
    language: Language,
    /// The solution's file, as we call it and as the user does.
    names: [String; 2],
    folder: TempDir,
}

impl Program {
    /// The inner error is the compiler's message.
    pub(super) fn build(
        solution: Solution<'_>,
        signature: &Signature,
        tick: &mut Tick<'_>,
    ) -> Result<Result<Self, String>, Error> {
        let (language, name, code) = match solution {
            Solution::Command(command) => {
                return Ok(Ok(Self { command: command.to_vec(), wrapped: None }));
            }
            Solution::Code { language, name, code } => (language, name, as_typed(code)),
        };
        let (own_name, others, code) = match language {
            Language::Cpp => {
                let wrapper = include_str!("../../wrappers/wrapper.hpp").into();
                (
                    "solution.cpp",
                    vec![("wrapper.hpp", wrapper), ("main.cpp", signature.cpp_main())],
                    code,
                )
            }
            Language::Python => (
                "solution.py",
                vec![("wrapper.py", include_str!("../../wrappers/wrapper.py").into())],
                code,
            ),
            Language::Rust => {
                let wrapper = include_str!("../../wrappers/wrapper.rs").into();
                (
                    "solution.rs",
                    vec![("wrapper.rs", wrapper), ("main.rs", RUST_MAIN.into())],
                    code + &signature.rust_call(),
                )
            }
        };
        let folder = tempfile::Builder::new().prefix("grid-kit-check-").tempdir()?;
        for (file, text) in others.into_iter().chain([(own_name, code)]) {
            fs::write(folder.path().join(file), text)?;
        }
        let executable = folder.path().join(format!("main{}", env::consts::EXE_SUFFIX));
        let wrapped = Wrapped { language, names: [own_name.into(), name.into()], folder };
        let mut program = Self { command: vec![executable.into()], wrapped: Some(wrapped) };
        Ok(program.compile(language, signature, tick)?.map(|()| program))
    }

    fn compile(
        &mut self,
        language: Language,
        signature: &Signature,
        tick: &mut Tick<'_>,
    ) -> Result<Result<(), String>, Error> {
        let python = format!("-B -X utf8 wrapper.py {}", signature.method);
        let (variable, tools, first_try): (_, &[&str], _) = match language {
            Language::Cpp => {
                ("CXX", &["c++", "g++", "clang++"], cpp_flags("-std=c++2b -fsanitize=address"))
            }
            Language::Python => ("PYTHON", &["python3", "python"], format!("{python} compile")),
            Language::Rust => ("RUSTC", &["rustc"], rust_flags(2024)),
        };
        let chosen = env::var_os(variable).filter(|tool| !tool.is_empty());
        let tools = chosen
            .map_or_else(|| tools.iter().map(OsString::from).collect_vec(), |tool| vec![tool]);
        let with = |tool: &OsString, flags: &str| {
            [tool.clone()].into_iter().chain(flags.split(' ').map(OsString::from)).collect_vec()
        };

        let mut tries =
            tools.iter().map(|tool| Ok((tool, self.finish(&with(tool, &first_try), tick)?)));
        let is_missing = |tried: &Result<_, Error>| matches!(tried, Err(Error::CannotRun { source, .. }) if source.kind() == io::ErrorKind::NotFound);
        let (tool, mut built) = tries.find(|tried| !is_missing(tried)).unwrap_or_else(|| {
            let cause = format!("not found; install it, or give its path in ${variable}");
            let program = tools.iter().map(|tool| tool.display()).join(" or ");
            Err(Error::CannotRun {
                program,
                source: io::Error::new(io::ErrorKind::NotFound, cause),
            })
        })?;
        let second_try = match language {
            Language::Python => {
                let mode = if signature.returns.is_some() { "returns" } else { "in-place" };
                self.command = with(tool, &format!("{python} {mode}"));
                return Ok(built);
            }
            // The sanitizer may be missing, or unable to start here. Given an argument, the program does nothing.
            Language::Cpp => {
                if built.is_ok() {
                    built = self.finish(&[self.command[0].clone(), "start".into()], tick)?;
                    if built.is_err() {
                        return self.finish(&with(tool, &cpp_flags("-std=c++2a")), tick);
                    }
                }
                cpp_flags("-std=c++2a")
            }
            // Older solutions may use a name that has since become a keyword, such as `gen`.
            Language::Rust => rust_flags(2021),
        };
        if built.is_err() && self.finish(&with(tool, &second_try), tick)?.is_ok() {
            return Ok(Ok(()));
        }
        Ok(built)
    }

    /// Runs a step of the build to its end.
    fn finish(
        &self,
        command: &[OsString],
        tick: &mut Tick<'_>,
    ) -> Result<Result<(), String>, Error> {
        let mut process = self.spawn(command, String::new())?;
        Ok(match process.next(BUILD_LIMIT, tick)? {
            Event::Ended(status) if status.success() => Ok(()),
            Event::TimedOut => Err(format!("the build took over {} s", BUILD_LIMIT.as_secs())),
            _ => Err(self.in_users_terms(&messages::of_compiler(&process.output().concat()))),
        })
    }

    pub(super) fn start(&self, input: String) -> Result<Process, Error> {
        let process = self.spawn(&self.command, input)?;
        // The sanitizer reserves terabytes, so it is given a limit of its own.
        if matches!(self.language(), Some(Language::Python | Language::Rust)) {
            process.limit_memory(2 << 30);
        }
        Ok(process)
    }

    fn spawn(&self, words: &[OsString], input: String) -> Result<Process, Error> {
        let program = words.first().cloned().unwrap_or_default();
        let mut command = Command::new(&program);
        command.args(words.iter().skip(1));
        if let Some(Wrapped { folder, .. }) = &self.wrapped {
            // Whatever a compiler or a solution leaves behind goes with the folder.
            command.current_dir(folder).env("TMPDIR", folder.path()).env("RUST_BACKTRACE", "0");
            command.env("ASAN_OPTIONS", "detect_leaks=0:hard_rss_limit_mb=2048:print_legend=0");
        }
        let marker = if self.wrapped.is_some() { MARKER } else { "" };
        Process::start(command, input, marker)
            .map_err(|source| Error::CannotRun { program: program.display().to_string(), source })
    }

    pub(super) fn language(&self) -> Option<Language> {
        self.wrapped.as_ref().map(|wrapped| wrapped.language)
    }

    /// `message` with the user's name for their file in place of ours.
    pub(super) fn in_users_terms(&self, message: &str) -> String {
        let Some(Wrapped { names: [ours, theirs], folder, .. }) = &self.wrapped else {
            return message.into();
        };
        message
            .replace(&format!("{}/", folder.path().display()), "")
            .replace(&format!("./{ours}"), ours)
            .replace(ours, theirs)
    }
}

fn cpp_flags(choices: &str) -> String {
    format!("{choices} -O1 -g1 -w -pthread -fmax-errors=5 main.cpp -o main")
}

/// Optimised, as on the site, so overflow wraps and does not panic.
fn rust_flags(edition: u16) -> String {
    format!("--edition {edition} -C opt-level=2 --cap-lints allow main.rs")
}

/// Undoes what copying from a web page does to code, and keeps each line's number.
fn as_typed(code: &str) -> String {
    code.lines()
        .map(|line| if line.starts_with("```") { "" } else { line })
        .join("\n")
        .replace('\u{a0}', " ")
        + "\n"
}
