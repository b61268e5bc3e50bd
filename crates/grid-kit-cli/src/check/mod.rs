//! `grid-kit check`: judging the user's own solution.

mod folder;
mod marks;
mod watch;

use std::ffi::OsString;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use grid_kit_judge::{Error, Language, Options, Problem, Report, Solution, Verdict};
use itertools::Itertools;

use crate::arguments::not_a_flag;
use crate::explain::find_problem;
use crate::failure::{Reported, Usage, tell};
use crate::output::extension;
use crate::progress::Bar;
use crate::signals::Deferred;
use crate::terminal::Stdout;
use crate::{source, verdict};

/// A longer input is not put in a command for the user to paste.
const LONGEST_PASTE: usize = 2000;

/// Judge your own solution. It runs with your rights, in no sandbox
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit check 1568 --stub python > mine.py
  grid-kit check 1568 mine.py
  grid-kit check 1568 mine.py --input '[[1,1],[1,0]]'
  grid-kit check 1568 mine.py --watch
  grid-kit check 1568 homework/ -o marks.csv
  grid-kit check 1568 -- ruby mine.rb")]
// Clap would put the group before the problem.
#[command(override_usage = "grid-kit check [OPTIONS] <PROBLEM> <FILE|FOLDER>
       grid-kit check [OPTIONS] <PROBLEM> -- <COMMAND>...
       grid-kit check <PROBLEM> --stub <LANGUAGE>")]
#[command(group = clap::ArgGroup::new("solution").required(true).args(["code", "command", "stub"]))]
pub(crate) struct Args {
    /// A number or a crate name from `grid-kit list`
    problem: String,
    /// A .c, .cpp, .go, .java, .js, .py, .rs or .ts file, as it is typed into LeetCode, or a folder of them
    #[arg(value_name = "FILE|FOLDER")]
    code: Option<PathBuf>,
    /// A program that reads a JSON array of the arguments from each line of stdin, and writes each answer as a line of JSON
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Print a file to start from
    #[arg(long, value_name = "LANGUAGE", value_parser = language_parser(), ignore_case = true)]
    stub: Option<Language>,
    /// Run only this case, written as for `solve`, and show the solution's prints
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true, value_parser = not_a_flag, conflicts_with = "stub")]
    input: Option<String>,
    /// Read that case from a file
    #[arg(short, long, value_name = "PATH", conflicts_with_all = ["input", "stub"])]
    file: Option<PathBuf>,
    /// Choose other random cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The time for each case [default: 2 to 5 by the language, and up to four times that for large cases]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Judge the file again each time that it is saved, until Ctrl-C
    #[arg(short, long, conflicts_with_all = ["command", "stub", "output"])]
    watch: bool,
    /// Write a table of a folder's verdicts
    #[arg(short, long, value_name = "MARKS.csv", conflicts_with_all = ["command", "stub"])]
    output: Option<PathBuf>,
    /// Print the verdict as JSON
    #[arg(long, conflicts_with = "stub")]
    json: bool,
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let problem = find_problem(&args.problem)?;
    if let Some(language) = args.stub {
        return Ok(write!(out, "{}", problem.stub(language))?);
    }
    let options = args.options(problem)?;
    let Some(path) = &args.code else {
        let report = check_one(problem, Solution::Command(&args.command), &options, || false)?;
        return args.print(problem, &report, out);
    };
    if path.is_dir() {
        ensure!(!args.watch, Usage("--watch takes a file, and not a folder".into()));
        return folder::run(problem, path, &options, args.output.as_deref(), args.json, out);
    }
    let name = path.display().to_string();
    ensure!(
        args.output.is_none(),
        Usage(format!("-o writes the marks of a folder, and {name} is none"))
    );
    let language = Language::from_extension(&extension(path)).ok_or_else(|| {
        let known = Language::ALL.iter().map(|language| language.extensions()[0]).join(", .");
        Usage(format!(
            "cannot tell the language of {name}; expected one of .{known}, or -- and a command"
        ))
    })?;
    let judge = |options: &Options, is_stale: &mut dyn FnMut() -> bool, out: &mut Stdout| {
        let solution = Solution::Code { language, name: &name, code: &source::read_text(path)? };
        args.print(problem, &check_one(problem, solution, options, is_stale)?, out)
    };
    if !args.watch {
        return judge(&options, &mut || false, out);
    }
    // Stdin can be read only once.
    let cases = args.file.as_deref().filter(|file| *file != "-" && file.is_file());
    watch::run(path, cases, out, |is_stale, out| {
        let fresh = cases.map(|_| args.options(problem)).transpose()?;
        judge(fresh.as_ref().unwrap_or(&options), is_stale, out)
    })
}

/// Judges with a progress bar, and gives up once `is_stale`.
fn check_one(
    problem: &Problem,
    solution: Solution<'_>,
    options: &Options,
    mut is_stale: impl FnMut() -> bool,
) -> Result<Report, Error> {
    // The solution has a process group of its own, which Ctrl-C does not reach. The judge must kill it.
    let (signals, bar) = (Deferred::new(), Bar::new("checking"));
    problem.check(solution, &options.clone().with_growth(true), |share| {
        if signals.has_come() || is_stale() { ControlFlow::Break(()) } else { bar.show(share) }
    })
}

impl Args {
    fn options(&self, problem: &Problem) -> Result<Options> {
        let options = Options::default().with_seed(self.seed).with_time_limit(self.time_limit);
        let (Some(text), name) = source::given(self.input.as_deref(), self.file.as_deref())? else {
            return Ok(options);
        };
        match problem.read_cases(&text) {
            Ok(_) => Ok(options.with_input(text)),
            Err(error @ Error::Input(_)) => Err(error).context(name),
            Err(error) => Err(error.into()),
        }
    }

    /// A verdict other than `accepted` is then an error.
    fn print(&self, problem: &'static Problem, report: &Report, out: &mut Stdout) -> Result<()> {
        report.notes.iter().for_each(|note| tell("note", note));
        let has_failed = report.verdict != Verdict::Accepted;
        let repeat = has_failed.then(|| self.repeat_command(problem, report));
        let printed = if self.json {
            verdict::print_json(report, repeat.as_deref(), out)
        } else {
            let trace = self.trace_command(problem, report);
            verdict::print(problem, report, repeat.as_deref(), trace.as_deref(), out)
        };
        // A closed pipe must not turn a failure into a success.
        if has_failed {
            bail!(Reported);
        }
        printed
    }

    /// The command that shows this failure again: on its one input, where that is enough and fits.
    fn repeat_command(&self, problem: &Problem, report: &Report) -> String {
        let mut words = vec!["grid-kit".into(), "check".into(), problem.number().to_string()];
        words.extend(self.code.iter().map(|path| path.display().to_string()));
        let short = report
            .input
            .as_ref()
            .filter(|input| report.fails_alone && input.len() <= LONGEST_PASTE);
        match (short.or(self.input.as_ref()), &self.file) {
            (Some(input), _) => words.extend(["--input".into(), input.clone()]),
            (None, Some(file)) => words.extend(["--file".into(), file.display().to_string()]),
            (None, None) if self.seed != 0 => {
                words.extend(["--seed".into(), self.seed.to_string()]);
            }
            (None, None) => {}
        }
        if let Some(limit) = self.time_limit {
            words.extend(["--time-limit".into(), limit.as_secs_f64().to_string()]);
        }
        words.extend((!self.command.is_empty()).then(|| "--".into()));
        words.extend(self.command.iter().map(|word| word.display().to_string()));
        words.iter().map(|word| quoted(word)).join(" ")
    }

    /// The command that shows a failing Python file running. Given no input, it finds one for itself.
    fn trace_command(&self, problem: &Problem, report: &Report) -> Option<String> {
        let path = self.code.as_ref().filter(|path| extension(path) == "py")?;
        let input = report.input.as_ref().filter(|_| report.fails_alone)?;
        let input = (input.len() <= LONGEST_PASTE).then(|| format!(" --input {}", quoted(input)));
        let (number, file) = (problem.number(), quoted(&path.to_string_lossy()));
        Some(format!("grid-kit trace {number} {file}{} -o trace.html", input.unwrap_or_default()))
    }
}

/// `word` as a POSIX shell takes it back, or on Windows as PowerShell does. Single quotes leave the judge's
/// notation readable.
fn quoted(word: &str) -> String {
    let marks = if cfg!(windows) { r"+-./:\_" } else { "+,-./:@_" };
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || marks.contains(c)) {
        word.into()
    } else if cfg!(windows) {
        // PowerShell takes the curly ones for quotes too.
        let doubled = |c| {
            std::iter::repeat_n(c, 1 + usize::from(matches!(c, '\'' | '\u{2018}'..='\u{201b}')))
        };
        format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// Takes a language by its name, or by any of its extensions.
fn language_parser() -> impl TypedValueParser<Value = Language> {
    let names = Language::ALL
        .iter()
        .map(|language| PossibleValue::new(language.name()).aliases(language.extensions()));
    PossibleValuesParser::new(names).try_map(|word| {
        let found = Language::ALL
            .iter()
            .copied()
            .find(|language| word.eq_ignore_ascii_case(language.name()));
        found.or(Language::from_extension(&word)).ok_or("expected a language")
    })
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}
