//! `grid-kit list` and `grid-kit explain`: the problems and their approaches.

use std::io::Write;

use anyhow::Result;
use grid_kit_io::notation::excerpt;
use grid_kit_judge::{Approach, Problem};
use itertools::Itertools;

use crate::failure::Usage;
use crate::terminal::{self, Stdout};

/// Explain a problem, or print one approach's essay and code
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  grid-kit explain 1568\n  grid-kit explain 1568 tarjan")]
pub(crate) struct Args {
    /// A number or a crate name from `grid-kit list`
    problem: String,
    /// The name of one of its approaches
    approach: Option<String>,
}

pub(crate) fn list(out: &mut Stdout) -> Result<()> {
    for problem in Problem::all().iter().sorted_by_key(|problem| problem.number()) {
        writeln!(
            out,
            "{} {} ({})",
            problem.number(),
            problem.name(),
            problem.parameters().join(", ")
        )?;
        for (index, Approach { name, time, space, .. }) in
            problem.approaches().into_iter().enumerate()
        {
            let name = if index == 0 { format!("{name} (default)") } else { name.into() };
            writeln!(out, "    {name:25} time {time:16} space {space}")?;
        }
    }
    Ok(())
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let problem = find_problem(&args.problem)?;
    let (number, title) = (problem.number(), problem.title());
    if let Some(name) = &args.approach {
        let Approach { name, time, space, essay, code, .. } = find_approach(problem, name)?;
        // Fences, and the lines that only make an example run as a test, are for rustdoc.
        let essay =
            essay.lines().filter(|line| !line.starts_with("```") && !line.starts_with("# Ok::"));
        let (heading, essay) = (format!("{number}. {title}: {name}"), essay.format("\n"));
        return Ok(write!(out, "{heading}\ntime {time}, space {space}\n\n{essay}\n\n{code}")?);
    }
    writeln!(out, "{number}. {title}\n{}\n\n{}", problem.link(), wrapped("", problem.statement()))?;
    writeln!(out, "\nConstraints")?;
    problem.constraints().iter().try_for_each(|line| writeln!(out, "{}", wrapped("  - ", line)))?;

    write!(out, "\nExample\n  Input:  {}\n  Output: ", problem.example())?;
    let approaches = problem.approaches();
    for input in problem.read(problem.example())?.inputs {
        let picture = input.picture();
        input.solve(None, &mut *out)?;
        picture
            .iter()
            .try_for_each(|picture| writeln!(out, "\n  {}", picture.replace('\n', "\n  ")))?;
    }
    writeln!(out, "\nTraps")?;
    problem.traps().iter().try_for_each(|line| writeln!(out, "{}", wrapped("  - ", line)))?;

    writeln!(out, "\nApproaches")?;
    for (index, Approach { name, time, space, suits_interview, essay, .. }) in
        approaches.iter().enumerate()
    {
        let roles = [
            (index == 0, " (the default)"),
            (*suits_interview, " (give this one in an interview)"),
        ];
        let roles = roles.iter().filter(|(has, _)| *has).map(|(_, role)| role).join("");
        let idea = essay.split("\n\n").next().unwrap_or_default();
        writeln!(out, "  {name}: time {time}, space {space}{roles}\n{}", wrapped("    ", idea))?;
    }
    writeln!(out, "\n`grid-kit explain {number} APPROACH` prints its essay and code.")?;
    Ok(writeln!(out, "`grid-kit check {number} FILE` judges your own solution.")?)
}

fn wrapped(opening: &str, text: &str) -> String {
    let indent = " ".repeat(opening.len());
    let options = textwrap::Options::new(terminal::size().1.min(100))
        .initial_indent(opening)
        .subsequent_indent(&indent);
    textwrap::fill(&text.split_whitespace().join(" "), options)
}

pub(crate) fn find_problem(wanted: &str) -> Result<&'static Problem, Usage> {
    Problem::find(wanted).ok_or_else(|| {
        let all =
            Problem::all().iter().map(|it| format!("{} {}", it.number(), it.name())).join(", ");
        Usage(format!("there is no problem {}; expected one of {all}", excerpt(wanted)))
    })
}

pub(crate) fn find_approach(problem: &Problem, wanted: &str) -> Result<Approach, Usage> {
    problem.approach(wanted).map_err(|error| Usage(error.to_string()))
}
