//! The one record of a problem.

use itertools::Itertools;

use crate::adapter::Solver;
use crate::case::Case;
use crate::rng::Rng;
use crate::scale::Scale;
use crate::signature::Signature;

/// All that the judge, the pages and the command know of a problem.
#[derive(Debug)]
pub struct Exercise {
    /// Its number on the site.
    pub number: u32,
    /// The name of its crate.
    pub name: &'static str,
    /// Its title on the site.
    pub title: &'static str,
    /// What it asks, in our own words.
    pub statement: &'static str,
    /// The method that the site asks for.
    pub signature: Signature,
    /// An input, in the judge's notation.
    pub example: &'static str,
    /// The name of the approach to give in an interview.
    pub interview: &'static str,
    /// Inputs inside the constraints, in any order.
    pub cases: fn(&mut Rng) -> Vec<Case>,
    /// `None` where the constraints leave no room to measure how time grows.
    pub scale: Option<Scale>,
    /// An [`Adapter`](crate::Adapter).
    pub solver: &'static dyn Solver,
    /// The name and the text of each file of the lesson, from [`lesson!`](crate::lesson).
    pub lesson: &'static [(&'static str, &'static str)],
}

impl Exercise {
    /// Its own cases and those of its scale, once each, from the smallest up.
    #[must_use]
    pub fn all_cases(&self, seed: u64) -> Vec<Case> {
        let timed = self.scale.iter().flat_map(Scale::cases).map(|(_, case)| case);
        let cases = (self.cases)(&mut Rng::with_seed(seed)).into_iter().chain(timed);
        cases.unique().sorted_by_cached_key(Case::size).collect()
    }
}

/// Compiles in the crate's folder `lesson/`: `lesson.md`, the answers in C++, Java and Rust, and the Python
/// files that are named, as in `lesson!["bfs.py", "union_find.py"]`.
#[macro_export]
macro_rules! lesson {
    (@files $($name:literal),*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/lesson/", $name)))),*]
    };
    ($($python:literal),+ $(,)?) => {
        $crate::lesson!(@files "lesson.md", "solution.cpp", "Solution.java", "solution.rs", $($python),+)
    };
}
