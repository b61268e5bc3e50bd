//! `grid-kit solve`: any approach, on pasted input.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use grid_kit_io::notation::decode;

use crate::arguments::not_a_flag;
use crate::explain::{find_approach, find_problem};
use crate::failure::tell;
use crate::source;
use crate::terminal::Stdout;

/// Solve a problem on your input, and print the answer as the judge does
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  grid-kit solve 2053 'arr = ["d","b","c","b","c","a"], k = 2'
  grid-kit solve surrounded-regions --file board.txt --compare --show"#)]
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
    /// Draw why the answer is so, for a problem on a grid
    #[arg(long)]
    show: bool,
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let problem = find_problem(&args.problem)?;
    // A wrong name is refused before any input is waited for.
    let approach = args.approach.as_deref();
    approach.map(|name| find_approach(problem, name)).transpose()?;
    let (origin, bytes) = match (&args.input, &args.file) {
        (Some(text), _) if text != "-" => ("input".into(), text.clone().into_bytes()),
        (_, file) => {
            let path = file.as_deref().unwrap_or(Path::new("-"));
            if path == "-" && io::stdin().is_terminal() {
                tell("note", &format!("type {}, then Ctrl-D", problem.parameters().join(", ")));
            }
            (source::name(path), source::read(path)?)
        }
    };
    let read = decode(bytes).map_err(Into::into).and_then(|text| problem.read(&text));
    let grid_kit_judge::Reading { inputs, notes, .. } = read.context(origin.into_owned())?;
    for note in notes {
        tell("note", &note);
    }
    for input in inputs {
        let picture = args.show.then(|| input.picture());
        if args.compare {
            for timing in input.compare(&mut *out)? {
                let time = timing.time.map_or("declined".into(), |time| format!("{time:.1?}"));
                writeln!(out, "{:18}{time:>10}", timing.approach)?;
            }
        } else {
            input.solve(approach, &mut *out)?;
        }
        match picture {
            Some(Some(picture)) => writeln!(out, "\n{picture}")?,
            Some(None) => tell("note", "--show draws only a grid, of 1 to 200 cells a side"),
            None => {}
        }
    }
    Ok(())
}
