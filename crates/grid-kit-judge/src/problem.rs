//! A problem, and all that is known of it.

use std::cell::RefCell;
use std::fmt;

use grid_kit_cases::{Case, Exercise, Paste};

use crate::approach::Approach;
use crate::error::Error;
use crate::input::{Input, Reading};

/// One of the problems.
pub struct Problem(pub(crate) &'static Exercise);

impl Problem {
    /// A problem that is not in [our list](Self::all).
    #[must_use]
    pub const fn new(exercise: &'static Exercise) -> Self {
        Self(exercise)
    }

    /// Its record, as its crate gives it.
    #[must_use]
    pub fn exercise(&self) -> &'static Exercise {
        self.0
    }

    /// Its number on the site.
    #[must_use]
    pub fn number(&self) -> u32 {
        self.0.number
    }

    /// The name of its crate.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// Its title on the site.
    #[must_use]
    pub fn title(&self) -> &'static str {
        self.0.title
    }

    /// Its page on the site.
    #[must_use]
    pub fn link(&self) -> String {
        format!("https://leetcode.com/problems/{}/", self.slug())
    }

    pub(crate) fn slug(&self) -> String {
        self.0.title.to_lowercase().replace(' ', "-")
    }

    /// What it asks, in our own words.
    #[must_use]
    pub fn statement(&self) -> &'static str {
        self.0.statement
    }

    /// The names of its parameters.
    #[must_use]
    pub fn parameters(&self) -> Vec<&'static str> {
        self.0.signature.parameters.iter().map(|&(name, _)| name).collect()
    }

    /// The site's limits on each parameter, in words. The judge keeps to them, while
    /// [`read`](Self::read) takes far larger inputs.
    #[must_use]
    pub fn constraints(&self) -> Vec<String> {
        self.0.signature.constraints()
    }

    /// An input, in the judge's notation.
    #[must_use]
    pub fn example(&self) -> &'static str {
        self.0.example
    }

    /// Every approach, the default first.
    #[must_use]
    pub fn approaches(&self) -> Vec<Approach> {
        Approach::all(self.0)
    }

    /// The approach with this name, in any letter case.
    ///
    /// # Errors
    /// [`Error::UnknownApproach`], which lists those that there are.
    pub fn approach(&self, name: &str) -> Result<Approach, Error> {
        Ok(self.approaches().swap_remove(Approach::index(self.0, name)?))
    }

    /// The inputs in a paste of one case or several, in the judge's notation or as grids in any text
    /// form.
    ///
    /// # Errors
    /// [`Error::Input`].
    pub fn read(&self, text: &str) -> Result<Reading, Error> {
        let notes = RefCell::default();
        let read =
            self.0.solver.read(Paste { text, signature: &self.0.signature, notes: &notes })?;
        let inputs =
            read.into_iter().map(|instance| Input { exercise: self.0, instance }).collect();
        Ok(Reading { inputs, notes: notes.into_inner() })
    }

    /// The same as cases for a solution, and notes on what was skipped.
    ///
    /// # Errors
    /// [`Error::Input`], or [`Error::OutsideConstraints`].
    pub fn read_cases(&self, text: &str) -> Result<(Vec<Case>, Vec<String>), Error> {
        let (signature, notes) = (&self.0.signature, RefCell::default());
        match self.0.solver.read_cases(Paste { text, signature, notes: &notes })? {
            Some(cases) if cases.iter().all(|case| signature.admits(case)) => {
                Ok((cases, notes.into_inner()))
            }
            _ => Err(Error::OutsideConstraints { constraints: self.constraints() }),
        }
    }

    /// Ours, as JSON.
    pub(crate) fn answer(&self, case: &Case) -> Result<String, Error> {
        let mut answer = Vec::new();
        self.0.solver.instance(case).solve(0, &mut answer)?;
        Ok(String::from_utf8_lossy(&answer).into_owned())
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Problem").field("name", &self.0.name).finish_non_exhaustive()
    }
}
