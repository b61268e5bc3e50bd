//! `grid-kit list` and `grid-kit solve`: the problems' tables of approaches, on pasted input.

mod notation;
mod problem;
mod problems;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use grid_kit_io::notation::{decode, excerpt};
use itertools::Itertools;

use self::problem::{About, Solver};
use self::problems::PROBLEMS;
use crate::arguments::not_a_flag;
use crate::failure::{Usage, tell};
use crate::source;
use crate::terminal::Stdout;

/// Solve a problem on your input, and print the answer as the judge does
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  grid-kit solve 2053 'arr = ["d","b","c","b","c","a"], k = 2'
  grid-kit solve surrounded-regions --file board.txt --compare"#)]
pub(crate) struct Args {
    /// A number or a crate name from `grid-kit list`
    problem: String,
    /// The arguments in the judge's notation, or a grid as a picture or a table [default: stdin]
    #[arg(allow_hyphen_values = true, value_parser = not_a_flag)]
    input: Option<String>,
    /// Read the input from a file
    #[arg(short, long, value_name = "F", allow_hyphen_values = true, conflicts_with = "input")]
    file: Option<PathBuf>,
    /// Use this approach instead of the default
    #[arg(short, long, value_name = "NAME")]
    approach: Option<String>,
    /// Run and time every approach, and fail if they disagree
    #[arg(long, conflicts_with = "approach")]
    compare: bool,
}

pub(crate) fn list(out: &mut Stdout) -> Result<()> {
    for About { number, name, parameters, approaches } in PROBLEMS.iter().map(|each| each.about()) {
        writeln!(out, "{number} {name} ({})", parameters.join(", "))?;
        for (index, [name, time, space]) in approaches.into_iter().enumerate() {
            let name = if index == 0 { format!("{name} (default)") } else { name.into() };
            writeln!(out, "    {name:25} time {time:16} space {space}")?;
        }
    }
    Ok(())
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let problem = find_problem(&args.problem)?;
    let about = problem.about();
    let approach = match &args.approach {
        Some(name) => find_approach(&about, name)?,
        None => 0,
    };
    let (origin, bytes) = match (&args.input, &args.file) {
        (Some(text), _) if text != "-" => ("input".into(), text.clone().into_bytes()),
        (_, file) => {
            let path = file.as_deref().unwrap_or(Path::new("-"));
            if path == "-" && io::stdin().is_terminal() {
                tell("note", &format!("type {}, then Ctrl-D", about.parameters.join(", ")));
            }
            (source::name(path), source::read(path)?)
        }
    };
    let jobs = decode(bytes).map_err(Into::into).and_then(|text| problem.read(&text));
    for job in jobs.context(origin.into_owned())? {
        if args.compare { job.compare(out) } else { job.solve(approach, out) }?;
    }
    Ok(())
}

fn find_problem(wanted: &str) -> Result<&'static dyn Solver, Usage> {
    let name = wanted.to_lowercase().replace('_', "-");
    let is_wanted = |about: About| about.name == name || name.parse() == Ok(about.number);
    PROBLEMS.iter().copied().find(|problem| is_wanted(problem.about())).ok_or_else(|| {
        let all = PROBLEMS.iter().map(|problem| problem.about());
        let all = all.map(|about| format!("{} {}", about.number, about.name)).join(", ");
        Usage(format!("there is no problem {}; expected one of {all}", excerpt(wanted)))
    })
}

fn find_approach(about: &About, wanted: &str) -> Result<usize, Usage> {
    let mut names = about.approaches.iter().map(|[name, ..]| name);
    names.clone().position(|name| name.eq_ignore_ascii_case(wanted)).ok_or_else(|| {
        let (problem, wanted, all) = (about.name, excerpt(wanted), names.join(", "));
        Usage(format!("{problem} has no approach {wanted}; expected one of {all}"))
    })
}
