//! Checking a solution: build it, run the cases from the smallest up, and shrink the first that fails.

mod language;
mod messages;
mod process;
mod program;
mod report;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use fastrand::Rng;
use itertools::Itertools;
use serde_json::Value;

pub use self::language::Language;
use self::process::Event;
use self::program::Program;
pub use self::report::{Options, Report, Solution, Verdict};
use crate::cases::Case;
use crate::{Error, Problem};

/// No new round of shrinking starts after this long.
const SHRINKING: Duration = Duration::from_secs(6);
/// The first case gets this much more time, in which the program starts.
const START_UP: Duration = Duration::from_secs(2);

impl Problem {
    /// Judges a solution. **It runs with your rights, in no sandbox.**
    ///
    /// `observer` is told often what share of the cases is done, and may cancel. However the check ends,
    /// its processes are killed and its files removed.
    ///
    /// # Errors
    /// If the compiler or the command cannot be run, or if the check is cancelled. A solution that does not
    /// build is no error, but a verdict.
    pub fn check(
        &'static self,
        solution: Solution<'_>,
        options: &Options,
        mut observer: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Report, Error> {
        let mut tick =
            |share| if observer(share).is_break() { Err(Error::Cancelled) } else { Ok(()) };
        let program = match Program::build(solution, &self.signature, &mut || tick(0.0))? {
            Ok(program) => program,
            Err(message) => {
                return Ok(Report { message: Some(message), ..Report::new(Verdict::CompileError) });
            }
        };
        let cases = (self.cases)(&mut Rng::with_seed(options.seed)).into_iter().unique();
        let cases = cases.sorted_by_key(Case::size).collect_vec();
        let largest = cases.last().map_or(1, Case::size);
        let mut judge = Judge { problem: self, program, options, largest, tick: &mut tick };
        Ok(match judge.first_failure(&cases)? {
            None => Report { cases: cases.len(), ..Report::new(Verdict::Accepted) },
            Some((index, report)) => {
                Report { cases: index + 1, ..judge.shrink(&cases[index], report)? }
            }
        })
    }
}

struct Judge<'a> {
    problem: &'static Problem,
    program: Program,
    options: &'a Options,
    /// The size of the largest case.
    largest: usize,
    tick: &'a mut dyn FnMut(f64) -> Result<(), Error>,
}

impl Judge<'_> {
    /// Runs the cases in one process, as the site does.
    #[expect(clippy::cast_precision_loss, reason = "shares need not be exact")]
    fn first_failure(&mut self, cases: &[Case]) -> Result<Option<(usize, Report)>, Error> {
        let signature = &self.problem.signature;
        let lines = cases.iter().map(|case| Value::from(case.values(signature)).to_string() + "\n");
        let mut process = self.program.start(lines.collect())?;
        let is_compiled = matches!(self.program.language(), Some(Language::Cpp | Language::Rust));
        let usual = Duration::from_secs(if is_compiled { 2 } else { 5 });
        for (index, case) in cases.iter().enumerate() {
            let (input, share) = (case.notation(signature), index as f64 / cases.len() as f64);
            let expected = self.answer(&input)?;
            let limit = self.options.time_limit;
            let limit = limit
                .unwrap_or(usual.mul_f64(1.0 + 3.0 * case.size() as f64 / self.largest as f64));
            let patience = if index == 0 { limit.saturating_add(START_UP) } else { limit };
            let event = process.next(patience, &mut || (self.tick)(share))?;

            let (verdict, got, mut message) = match event {
                Event::Answer(text) => {
                    let got =
                        serde_json::from_str(&text).map_or(text, |value: Value| value.to_string());
                    if got == expected {
                        continue;
                    }
                    (Verdict::WrongAnswer, Some(got), None)
                }
                Event::TimedOut => {
                    (Verdict::TimeLimit, None, Some(format!("no answer in {limit:.1?}")))
                }
                Event::Ended(status) => (
                    Verdict::RuntimeError,
                    None,
                    Some(format!("it ended with no answer ({status})")),
                ),
            };
            let [stdout, mut stderr] = process.output();
            if verdict == Verdict::RuntimeError {
                let (prints, crash) = messages::of_crash(&stderr);
                message = Some(self.program.in_users_terms(&crash))
                    .filter(|crash| !crash.is_empty())
                    .or(message);
                stderr = prints.into();
            }
            // After other cases, the prints would be theirs too.
            let prints = Some(messages::last_lines(&(stdout + &stderr)))
                .filter(|prints| cases.len() == 1 && !prints.is_empty());
            let (input, expected) = (Some(input), Some(expected));
            return Ok(Some((
                index,
                Report { input, expected, got, message, prints, ..Report::new(verdict) },
            )));
        }
        Ok(None)
    }

    /// Ours, as JSON.
    fn answer(&self, input: &str) -> Result<String, Error> {
        let mut answer = Vec::new();
        for input in self.problem.read(input)?.inputs {
            input.job.solve(None, &mut answer)?;
        }
        Ok(String::from_utf8_lossy(&answer).into_owned())
    }

    fn shrink(&mut self, case: &Case, report: Report) -> Result<Report, Error> {
        // Each try would take the whole limit. The cases go from the smallest up, so this one is small already.
        if report.verdict == Verdict::TimeLimit {
            return Ok(report);
        }
        let Some(mut alone) = self.fails_alone(case, report.verdict)? else {
            let hint = "run alone, this input does not fail so. Look for a global or static variable that keeps \
                its value from one case to the next";
            return Ok(Report {
                message: Some(report.message.iter().map(String::as_str).chain([hint]).join("\n")),
                ..report
            });
        };
        let (start, mut candidates) = (Instant::now(), case.simpler(&self.problem.signature));
        while start.elapsed() < SHRINKING
            && let Some((index, _)) = self.first_failure(&candidates)?
        {
            if let Some(simpler) = self.fails_alone(&candidates[index], report.verdict)? {
                (alone, candidates) = (simpler, candidates[index].simpler(&self.problem.signature));
            } else {
                candidates.drain(..=index);
            }
        }
        Ok(alone)
    }

    fn fails_alone(&mut self, case: &Case, verdict: Verdict) -> Result<Option<Report>, Error> {
        let failure = self.first_failure(std::slice::from_ref(case))?;
        Ok(failure.map(|(_, report)| report).filter(|report| report.verdict == verdict))
    }
}
