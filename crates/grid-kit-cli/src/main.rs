//! The `grid-kit` command: a thin layer of files, terminals and exit codes over the libraries.
//!
//! Each verb is a module with its `Args` and a `run` that writes results to the given stdout.

mod arguments;
mod check;
mod explain;
mod failure;
mod json;
mod keypad;
mod life;
mod masks;
mod output;
mod progress;
mod signals;
mod solve;
mod source;
mod study;
mod terminal;
mod trace;
mod verdict;
mod words;

use std::env;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::terminal::Stdout;

/// Regions, holes, choke points and paths in grids; Life; and interview puzzles
#[derive(Parser)]
#[command(name = "grid-kit", version)]
enum Verb {
    /// List the problems, their parameters, and each approach with its cost
    #[command(after_help = "Example:\n  grid-kit list")]
    List,
    Explain(explain::Args),
    Solve(solve::Args),
    Check(check::Args),
    Trace(trace::Args),
    Study(study::Args),
    Words(words::Args),
    Keypad(keypad::Args),
    Regions(masks::regions::Args),
    Fill(masks::fill::Args),
    Morph(masks::morph::Args),
    Measure(masks::measure::Args),
    Distance(masks::distance::Args),
    Cuts(masks::cuts::Args),
    Path(masks::path::Args),
    Life(life::Args),
    /// Print a script that completes this command in a shell
    #[command(after_help = "Example:\n  grid-kit completions bash >> ~/.bash_completion")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let verb = Verb::parse_from(words::with_minus_signs(env::args_os().collect()));
    signals::fail_cleanly_at_limits();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let has_reading_flags = !matches!(verb, Verb::Solve(_) | Verb::Check(_));
    let result = run(verb, &mut out);
    // What was answered before a failure is printed before the message.
    let flushed = out.flush();
    failure::report(result.and_then(|()| Ok(flushed?)), has_reading_flags)
}

fn run(verb: Verb, out: &mut Stdout) -> Result<()> {
    match verb {
        Verb::List => explain::list(out),
        Verb::Explain(args) => explain::run(&args, out),
        Verb::Check(args) => check::run(&args, out),
        Verb::Trace(args) => trace::run(&args, out),
        Verb::Study(args) => study::run(&args, out),
        Verb::Solve(args) => solve::run(&args, out),
        Verb::Words(args) => words::run(&args, out),
        Verb::Keypad(args) => keypad::run(&args, out),
        Verb::Regions(args) => masks::regions::run(&args, out),
        Verb::Fill(args) => masks::fill::run(&args, out),
        Verb::Morph(args) => masks::morph::run(&args, out),
        Verb::Measure(args) => masks::measure::run(&args, out),
        Verb::Distance(args) => masks::distance::run(&args, out),
        Verb::Cuts(args) => masks::cuts::run(&args, out),
        Verb::Path(args) => masks::path::run(&args, out),
        Verb::Life(args) => life::run(&args, out),
        Verb::Completions { shell } => {
            // The generator panics when a write fails, so it never gets the real stdout.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Verb::command(), "grid-kit", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}
