//! Running any table of approaches, whatever the types of its input and answer.

use std::io::Write;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use grid_kit::Approach;

use super::notation::Paste;
use crate::terminal::Stdout;

/// A problem crate, with the way from the judge's notation to it and back.
pub(super) struct Problem<I: 'static, O: 'static> {
    pub(super) number: u32,
    pub(super) name: &'static str,
    pub(super) parameters: &'static [&'static str],
    pub(super) approaches: &'static [Approach<I, O>],
    /// Gives each case of a paste.
    pub(super) read: fn(Paste<'_>) -> Result<Vec<I>>,
    /// Gets the input too, since some approaches answer in place.
    pub(super) write: fn(&I, &O, &mut Stdout) -> Result<()>,
    /// Writes the default's answer as it is found, where that is too large to hold.
    pub(super) stream: Option<fn(&I, &mut Stdout) -> Result<()>>,
}

pub(super) struct About {
    pub(super) number: u32,
    pub(super) name: &'static str,
    pub(super) parameters: &'static [&'static str],
    /// The name, time and space of each.
    pub(super) approaches: Vec<[&'static str; 3]>,
}

/// A [`Problem`] with its types hidden, so that all fit in one list.
pub(super) trait Solver {
    fn about(&self) -> About;
    fn read(&self, text: &str) -> Result<Vec<Box<dyn Job + '_>>>;
}

/// A problem with its input.
pub(super) trait Job {
    fn solve(self: Box<Self>, approach: usize, out: &mut Stdout) -> Result<()>;
    fn compare(&self, out: &mut Stdout) -> Result<()>;
}

impl<I: Clone + PartialEq, O: PartialEq> Solver for Problem<I, O> {
    fn about(&self) -> About {
        let approaches = self.approaches.iter().map(|a| [a.name, a.time, a.space]).collect();
        About { number: self.number, name: self.name, parameters: self.parameters, approaches }
    }

    fn read(&self, text: &str) -> Result<Vec<Box<dyn Job + '_>>> {
        let inputs = (self.read)(Paste { text, parameters: self.parameters })?;
        Ok(inputs.into_iter().map(|input| Box::new((self, input)) as _).collect())
    }
}

impl<I: Clone + PartialEq, O: PartialEq> Job for (&Problem<I, O>, I) {
    fn solve(self: Box<Self>, index: usize, out: &mut Stdout) -> Result<()> {
        let (problem, mut input) = *self;
        let Approach { name, time, solve, accepts, .. } = problem.approaches[index];
        ensure!(
            accepts(&input),
            "{name} takes {time} and declines an input this large; use the default"
        );
        if let (0, Some(stream)) = (index, problem.stream) {
            stream(&input, out)?;
        } else {
            let answer = solve(&mut input);
            (problem.write)(&input, &answer, out)?;
        }
        Ok(())
    }

    fn compare(&self, out: &mut Stdout) -> Result<()> {
        let (problem, input) = self;
        let (mut first, mut dissenter, mut report) = (None, None, Vec::new());
        for approach in problem.approaches {
            if !(approach.accepts)(input) {
                report.push((approach.name, "declined".into()));
                continue;
            }
            let mut own = input.clone();
            let start = Instant::now();
            let answer = (approach.solve)(&mut own);
            report.push((approach.name, format!("{:.1?}", start.elapsed())));
            match &first {
                None => first = Some((approach.name, (own, answer))),
                Some((_, agreed)) if *agreed != (own, answer) => dissenter = Some(approach.name),
                Some(_) => {}
            }
        }
        let Some((leader, (input, answer))) = first else {
            bail!("every approach declines this input")
        };
        if let Some(dissenter) = dissenter {
            bail!("{dissenter} disagrees with {leader}; this is a bug, so please report the input");
        }
        (problem.write)(&input, &answer, out)?;
        report.iter().try_for_each(|(name, time)| Ok(writeln!(out, "{name:18}{time:>10}")?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No real approach disagrees, so only a table made for the purpose can show that it is caught.
    #[test]
    fn compare_fails_on_a_different_answer_or_a_different_board() {
        const RIGHT: Approach<u8, u8> = Approach::new("right", "", "", |n| *n);
        const ANSWER: &[Approach<u8, u8>] = &[RIGHT, Approach::new("wrong", "", "", |n| *n + 1)];
        const BOARD: &[Approach<u8, u8>] = &[RIGHT, Approach::new("wrong", "", "", std::mem::take)];
        for approaches in [ANSWER, BOARD] {
            let (read, write) = (|_: Paste<'_>| Ok(vec![1]), |_: &_, _: &_, _: &mut _| Ok(()));
            let problem = Problem {
                number: 0,
                name: "",
                parameters: &[],
                approaches,
                read,
                write,
                stream: None,
            };
            let mut out = Stdout::new(std::io::stdout().lock());
            let error = problem.read("").unwrap()[0].compare(&mut out).unwrap_err();
            assert!(error.to_string().starts_with("wrong disagrees with right"));
        }
    }
}
