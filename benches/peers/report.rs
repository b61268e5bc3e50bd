//! The measurements as a Markdown table, or as JSON.

use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::measure::{Case, NotInstalled};

pub(crate) const HEADER: &str =
    "| Work | Input | Peer | Peer's time | Ours | Ratio | Aim |\n|---|---|---|--:|--:|--:|---|\n";

pub(crate) struct Row {
    pub(crate) work: &'static str,
    pub(crate) aim: f64,
    pub(crate) cases: Result<Vec<Case>, NotInstalled>,
}

impl Row {
    /// The geometric mean over the cases.
    pub(crate) fn ratio(&self) -> Option<f64> {
        let logs = self.cases.as_ref().ok()?.iter().map(|case| case.ratio().ln());
        let (sum, count) = logs.fold((0.0, 0.0), |(sum, count), log| (sum + log, count + 1.0));
        Some((sum / count).exp())
    }

    /// How the row falls short, if it does.
    pub(crate) fn shortfall(&self) -> Option<&'static str> {
        let cases = self.cases.as_ref().ok()?;
        // `everyday-worst` holds the single inputs of `everyday` to an aim of their own.
        let least = if self.work == "everyday" { 0.0 } else { self.aim.min(1.0) };
        let shortfalls = [
            (self.ratio()? < self.aim, "short"),
            (cases.iter().any(|case| case.ratio() < least), "slower on one input"),
            (
                cases.iter().any(|case| case.memory.is_some_and(|(ours, theirs)| ours > theirs)),
                "more memory",
            ),
        ];
        shortfalls.into_iter().find_map(|(found, how)| found.then_some(how))
    }

    pub(crate) fn json(&self) -> Value {
        match &self.cases {
            Ok(_) => json!({ "work": self.work, "ratio": self.ratio() }),
            Err(missing) => {
                json!({ "work": self.work, "ratio": null, "skipped": missing.to_string() })
            }
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { work, aim, .. } = self;
        let cases = match &self.cases {
            Ok(cases) => cases,
            Err(missing) => return writeln!(f, "| `{work}` | skipped | {missing} | | | | {aim} |"),
        };
        let verdict = self.shortfall().map_or(String::new(), |how| format!(": **{how}**"));
        let result = format!("**{}** | {aim}{verdict} |", figure(self.ratio().unwrap_or_default()));
        let sides = |case: &Case| {
            let (ours, theirs) = case.memory.unzip();
            [&case.input, &case.peer, &cost(case.theirs, theirs), &cost(case.ours, ours)]
                .iter()
                .join(" | ")
        };
        if let [case] = cases.as_slice() {
            return writeln!(f, "| `{work}` | {} | {result}", sides(case));
        }
        writeln!(f, "| `{work}` | | | | | {result}")?;
        cases
            .iter()
            .try_for_each(|case| writeln!(f, "| | {} | {} | |", sides(case), figure(case.ratio())))
    }
}

fn cost(time: Duration, memory: Option<u64>) -> String {
    let seconds = time.as_secs_f64();
    let (scale, unit) = [(1.0, "s"), (1e3, "ms")]
        .into_iter()
        .find(|(scale, _)| seconds * scale >= 1.0)
        .unwrap_or((1e6, "µs"));
    let memory = memory.map_or(String::new(), |mebibytes| format!(", {mebibytes} MiB"));
    format!("{} {unit}{memory}", figure(seconds * scale))
}

/// About three digits.
pub(crate) fn figure(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

#[test]
fn a_row_shows_its_mean_and_any_loss() {
    let case = |input: &str, ours, theirs| Case {
        input: input.into(),
        peer: "peer".into(),
        ours: Duration::from_millis(ours),
        theirs: Duration::from_millis(theirs),
        memory: None,
    };
    let row =
        Row { work: "work", aim: 2.0, cases: Ok(vec![case("a", 100, 3200), case("b", 20, 10)]) };
    let expected = "\
| `work` | | | | | **4.00** | 2: **slower on one input** |
| | a | peer | 3.20 s | 100 ms | 32.0 | |
| | b | peer | 10.0 ms | 20.0 ms | 0.50 | |
";
    assert_eq!(row.to_string(), expected);
}
