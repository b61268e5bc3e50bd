//! `grid-kit trace`: a page that shows a Python solution running.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use grid_kit_io::notation::counted;
use grid_kit_study::{Error, Lesson, Trace};

use crate::arguments::not_a_flag;
use crate::explain::{blame, find_problem};
use crate::failure::{Usage, tell};
use crate::output::{self, extension};
use crate::progress::Bar;
use crate::signals::Deferred;
use crate::source;
use crate::terminal::{Stdout, escape};

/// Record a Python solution as it runs, and write a page that plays it. It runs with your rights, in no sandbox
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit trace 130 --approach border-bfs -o bfs.html
  grid-kit trace 130 mine.py -o trace.html")]
pub(crate) struct Args {
    /// A number or a crate name from `grid-kit list`
    problem: String,
    /// Your solution, as it is typed into LeetCode [default: our answer]
    #[arg(value_name = "FILE.py")]
    code: Option<PathBuf>,
    /// Trace our answer by this approach [default: the one to give in an interview]
    #[arg(short, long, value_name = "NAME", conflicts_with = "code")]
    approach: Option<String>,
    /// One case, as `solve` takes it, or - for stdin [default: the smallest that your file fails, or else the example]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = not_a_flag)]
    input: Option<String>,
    /// Read that case from a file, or from stdin for -
    #[arg(short, long, value_name = "F", allow_hyphen_values = true, conflicts_with = "input")]
    file: Option<PathBuf>,
    /// Write the page here
    #[arg(short, long, value_name = "PAGE.html", required_unless_present = "json")]
    output: Option<PathBuf>,
    /// Print the steps as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let lesson = Lesson::of(find_problem(&args.problem)?);
    if let Some(path) = &args.output {
        // `-o mine.py`, with the page's name forgotten, would replace the solution.
        let name = path.display();
        ensure!(
            matches!(extension(path).as_str(), "html" | "htm" | ""),
            Usage(format!("cannot write a page as {name}; expected a name that ends in .html"))
        );
        output::check(path)?;
    }
    let trace = args.record(&lesson)?;
    if let Some(notice) = trace.notice() {
        tell("note", &notice);
    }
    if let Some(path) = &args.output {
        let page = trace.page()?;
        output::replace(path, |file| Ok(file.write_all(page.as_bytes())?))?;
        if !args.json {
            let (name, steps) = (path.to_string_lossy(), counted(trace.steps(), "step"));
            writeln!(out, "{}: {steps}, {}", escape(&name), trace.verdict())?;
        }
    }
    if args.json {
        writeln!(out, "{}", trace.json()?)?;
    }
    Ok(())
}

impl Args {
    fn record(&self, lesson: &Lesson) -> Result<Trace> {
        let mut file = None;
        if let Some(path) = &self.code {
            let name = path.display();
            ensure!(
                extension(path) == "py",
                Usage(format!("cannot trace {name}; expected a .py file, or --approach NAME"))
            );
            // A page gets shared, and the folders would tell of the user's account and work.
            let name = path.file_name().unwrap_or_default().display().to_string();
            file = Some((source::read_text(path)?, name));
        }
        let (input, origin) = source::given(self.input.as_deref(), self.file.as_deref())?;
        let (signals, bar) = (Deferred::new(), Bar::new("tracing"));
        let observer =
            |share| if signals.has_come() { ControlFlow::Break(()) } else { bar.show(share) };
        let input = input.as_deref();
        match file {
            Some((code, name)) => Trace::of_file(lesson.problem(), &name, &code, input, observer),
            None => Trace::of_answer(lesson, self.approach.as_deref(), input, observer),
        }
        .map_err(|error| match error {
            Error::Judge(grid_kit_judge::Error::Input(_)) => anyhow!(error).context(origin),
            other => blame(other),
        })
    }
}
