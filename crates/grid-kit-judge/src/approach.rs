//! An approach, as it is shown.

use grid_kit_cases::Exercise;

use crate::error::Error;

/// One way to solve a [`Problem`](crate::Problem).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Approach {
    /// Its name, such as `union-find`.
    pub name: &'static str,
    /// Its time, in big-O notation.
    pub time: &'static str,
    /// Its extra memory, in big-O notation.
    pub space: &'static str,
    /// Whether it is the one to give in an interview.
    pub suits_interview: bool,
    /// The idea and why it is right, in Markdown: the comment that opens its source file.
    pub essay: String,
    /// The rest of that file.
    pub code: &'static str,
}

impl Approach {
    pub(crate) fn all(exercise: &Exercise) -> Vec<Self> {
        let explained = |[name, time, space, mut code]: [&'static str; 4]| {
            let mut essay = String::new();
            while let Some((line, rest)) =
                code.strip_prefix("//!").and_then(|rest| rest.split_once('\n'))
            {
                essay.extend([line.strip_prefix(' ').unwrap_or(line).trim_end(), "\n"]);
                code = rest;
            }
            let suits_interview = name == exercise.interview;
            Self { name, time, space, suits_interview, essay, code: code.trim_start() }
        };
        exercise.solver.approaches().into_iter().map(explained).collect()
    }

    /// That of the one with this name, in any letter case.
    pub(crate) fn index(exercise: &Exercise, name: &str) -> Result<usize, Error> {
        let known: Vec<_> = exercise.solver.approaches().iter().map(|[name, ..]| *name).collect();
        let index = known.iter().position(|known| known.eq_ignore_ascii_case(name));
        index.ok_or_else(|| Error::UnknownApproach {
            problem: exercise.name,
            name: name.into(),
            known,
        })
    }
}
