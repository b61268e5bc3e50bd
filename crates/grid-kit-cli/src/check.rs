//! `grid-kit check`: judging the user's own solution.

use std::ffi::OsString;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use grid_kit_io::notation::{counted, decode};
use grid_kit_judge::{Language, Options, Problem, Report, Solution, Verdict};
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use crate::explain::find_problem;
use crate::failure::{Reported, Usage};
use crate::output::extension;
use crate::progress::Bar;
use crate::signals::Deferred;
use crate::terminal::{Stdout, escape};
use crate::{json, source};

/// Judge your own solution. It runs with your rights, in no sandbox
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit check 1568 --stub python > mine.py
  grid-kit check 1568 mine.py
  grid-kit check 1568 -- node mine.js")]
#[command(group = clap::ArgGroup::new("solution").required(true).args(["file", "command", "stub"]))]
pub(crate) struct Args {
    /// A number or a crate name from `grid-kit list`
    problem: String,
    /// A .cpp, .py or .rs file, as it is typed into LeetCode
    file: Option<PathBuf>,
    /// A program that reads a JSON array of the arguments from each line of stdin, and writes each answer as a line of JSON
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Print a file to start from
    #[arg(long, value_enum, value_name = "LANGUAGE")]
    stub: Option<Stub>,
    /// Choose other random cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The time for each case [default: 2 for C++ and Rust and otherwise 5, and up to four times that for large cases]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Print the verdict as JSON
    #[arg(long, conflicts_with = "stub")]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Stub {
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "py")]
    Python,
    #[value(alias = "rs")]
    Rust,
}

#[derive(Serialize)]
struct Json {
    verdict: String,
    cases: usize,
    input: Option<String>,
    expected: Option<Value>,
    got: Option<Value>,
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let problem = find_problem(&args.problem)?;
    if let Some(stub) = args.stub {
        let language = match stub {
            Stub::Cpp => Language::Cpp,
            Stub::Python => Language::Python,
            Stub::Rust => Language::Rust,
        };
        return Ok(write!(out, "{}", problem.stub(language))?);
    }
    let report = if let Some(path) = &args.file {
        let name = path.display().to_string();
        let language = Language::from_extension(&extension(path)).ok_or_else(|| {
            Usage(format!("cannot tell the language of {name}; expected a .cpp, .py or .rs file, or -- and a command"))
        })?;
        let code = decode(source::read(path)?).context(name.clone())?;
        args.check(problem, Solution::Code { language, name: &name, code: &code })?
    } else {
        args.check(problem, Solution::Command(&args.command))?
    };
    let verdict = report.verdict;
    let printed = if args.json { print_json(report, out) } else { print(problem, &report, out) };
    // A closed pipe must not turn a failure into a success.
    if verdict != Verdict::Accepted {
        bail!(Reported);
    }
    printed
}

impl Args {
    fn check(&self, problem: &'static Problem, solution: Solution<'_>) -> Result<Report> {
        let options = Options::default().with_seed(self.seed).with_time_limit(self.time_limit);
        // The solution has a process group of its own, which Ctrl-C does not reach. The judge must kill it.
        let signals = Deferred::new();
        let bar = Bar::new("checking");
        let observer =
            |share| if signals.has_come() { ControlFlow::Break(()) } else { bar.show(share) };
        Ok(problem.check(solution, &options, observer)?)
    }
}

fn print_json(report: Report, out: &mut Stdout) -> Result<()> {
    let Report { verdict, cases, input, expected, got, message, .. } = report;
    if let Some(message) = &message {
        let _ = writeln!(std::io::stderr(), "{}", lines(message));
    }
    let value = |text: String| serde_json::from_str(&text).unwrap_or(Value::String(text));
    let (expected, got) = (expected.map(value), got.map(value).or(message.map(Value::String)));
    Ok(json::print(&Json { verdict: verdict.to_string(), cases, input, expected, got }, out)?)
}

fn print(problem: &'static Problem, report: &Report, out: &mut Stdout) -> Result<()> {
    match report.verdict {
        Verdict::Accepted => writeln!(out, "accepted: {}", counted(report.cases, "case"))?,
        Verdict::CompileError => writeln!(out, "compile-error")?,
        verdict => writeln!(out, "{verdict}, after {} passed", counted(report.cases - 1, "case"))?,
    }
    for (label, text) in
        [("input:   ", &report.input), ("expected:", &report.expected), ("got:     ", &report.got)]
    {
        if let Some(text) = text {
            let start: String = text.chars().take(2000).collect();
            let rest = if start.len() < text.len() { "... (--json has it all)" } else { "" };
            writeln!(out, "{label} {}{rest}", escape(&start))?;
        }
    }
    for input in
        report.input.iter().flat_map(|input| problem.read(input)).flat_map(|read| read.inputs)
    {
        let fits = |picture: &String| {
            picture.lines().all(|line| line.len() <= 100) && picture.lines().count() <= 50
        };
        input.picture().filter(fits).iter().try_for_each(|picture| writeln!(out, "\n{picture}"))?;
    }
    report
        .prints
        .iter()
        .try_for_each(|prints| writeln!(out, "\nIt printed:\n{}", lines(prints)))?;
    Ok(report.message.iter().try_for_each(|message| writeln!(out, "\n{}", lines(message)))?)
}

/// Text from the solution or its compiler, safe for a terminal.
fn lines(text: &str) -> String {
    text.lines().map(|line| escape(&line.replace('\t', "    "))).join("\n")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}
