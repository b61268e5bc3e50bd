//! Solving one input by any approach, or by all of them.

use std::fmt;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use grid_kit_cases::{Exercise, Instance};

use crate::approach::Approach;
use crate::error::Error;

/// An approach is run again and again until this long has passed.
const TIMING: Duration = Duration::from_millis(50);

/// One input of a problem, from [`Problem::read`](crate::Problem::read).
pub struct Input {
    pub(crate) exercise: &'static Exercise,
    pub(crate) instance: Box<dyn Instance>,
}

/// What [`Problem::read`](crate::Problem::read) found in a paste.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reading {
    /// One for each case, in order.
    pub inputs: Vec<Input>,
    /// What was skipped.
    pub notes: Vec<String>,
}

/// How long an approach takes, from [`Input::compare`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// Its name.
    pub approach: &'static str,
    /// The time of one run, or `None` if it declines the input.
    pub time: Option<Duration>,
}

impl Input {
    /// Writes the answer by the approach of this name, or else by the default, as one line of JSON.
    ///
    /// # Errors
    /// If there is no such approach, if it declines the input, or if writing fails.
    pub fn solve(self, approach: Option<&str>, mut out: impl Write) -> Result<(), Error> {
        let index = approach.map_or(Ok(0), |name| Approach::index(self.exercise, name))?;
        if !self.instance.suits(index) {
            return Err(self.declined(index));
        }
        self.instance.solve(index, &mut out)?;
        Ok(writeln!(out)?)
    }

    /// Writes the answer as [`solve`](Self::solve) does, once every approach has agreed on it. Each is
    /// timed by the least of as many runs as fit in a twentieth of a second.
    ///
    /// # Errors
    /// If they disagree, or if writing fails.
    pub fn compare(&self, mut out: impl Write) -> Result<Vec<Timing>, Error> {
        let (mut first, mut timings) = (None, Vec::new());
        for (index, [approach, ..]) in self.exercise.solver.approaches().into_iter().enumerate() {
            let mut answer = Vec::new();
            let time = self.instance.suits(index).then(|| self.least_time(index, &mut answer));
            timings.push(Timing { approach, time: time.transpose()? });
            match &first {
                _ if timings[index].time.is_none() => {}
                None => first = Some((approach, answer)),
                Some((other, agreed)) if *agreed != answer => {
                    return Err(Error::Disagreement { approach, other });
                }
                Some(_) => {}
            }
        }
        out.write_all(&first.ok_or_else(|| self.declined(0))?.1)?;
        writeln!(out)?;
        Ok(timings)
    }

    /// A picture in text of why the answer is what it is, with a caption. `None` if the problem has no
    /// grid, or if the grid has no cells or over 200 a side.
    #[must_use]
    pub fn picture(&self) -> Option<String> {
        self.instance.picture()
    }

    fn declined(&self, index: usize) -> Error {
        let [approach, time, ..] = self.exercise.solver.approaches()[index];
        Error::Declined { approach, time }
    }

    /// Runs are timed in batches that double, because one may take less time than reading the clock does.
    fn least_time(&self, index: usize, answer: &mut Vec<u8>) -> io::Result<Duration> {
        let start = Instant::now();
        let (mut least, mut batch) = (self.instance.time(index, 1, answer)?, 1_u32);
        while start.elapsed() < TIMING {
            let time = self.instance.time(index, batch as usize, &mut io::sink())?;
            least = least.min(time / batch);
            batch *= if time < Duration::from_micros(20) { 2 } else { 1 };
        }
        Ok(least)
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("problem", &self.exercise.name).finish_non_exhaustive()
    }
}
