//! What `measure` prints.

use std::io::Write;

use anyhow::Result;
use grid_kit_io::notation::counted;
use grid_kit_measure::{Object, Sample, Value, columns};
use itertools::Itertools;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::one_file::Remarks;
use crate::failure::tell;
use crate::json::{self, List};
use crate::terminal::{Stdout, escape};

/// How many objects or files a summary lists.
const LISTED: usize = 10;

/// The columns that a terminal has room for.
const SHOWN: [&str; 8] = [
    "label",
    "value",
    "area",
    "centroid_slice",
    "centroid_row",
    "centroid_col",
    "major_axis",
    "circularity",
];

#[derive(Serialize)]
struct Report<L> {
    count: usize,
    objects: L,
}

struct Row<'a>(&'a Sample, &'a Object);

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_map(None)?;
        row.serialize_entry("file", &self.0.file)?;
        for (name, value) in columns(self.1) {
            match value {
                Value::Whole(whole) => row.serialize_entry(&name, &whole),
                Value::Real(real) => row.serialize_entry(&name, &real),
                Value::Flag(flag) => row.serialize_entry(&name, &flag),
            }?;
        }
        row.serialize_entry("unit", &self.0.unit)?;
        row.end()
    }
}

fn count(samples: &[Sample]) -> usize {
    samples.iter().map(|sample| sample.objects.len()).sum()
}

pub(super) fn json(samples: &[Sample], remarks: &[Remarks], out: &mut Stdout) -> Result<()> {
    tell_notes(samples, remarks);
    let rows = samples
        .iter()
        .flat_map(|sample| sample.objects.iter().map(move |object| Row(sample, object)));
    Ok(json::print(&Report { count: count(samples), objects: List::of(rows) }, out)?)
}

pub(super) fn summary(samples: &[Sample], remarks: &[Remarks], out: &mut Stdout) -> Result<()> {
    tell_notes(samples, remarks);
    if let ([sample], [Remarks { intro, spacing, .. }]) = (samples, remarks) {
        writeln!(out, "{}: {}", escape(&sample.file), intro.size())?;
        writeln!(out, "on: {} ({})", escape(&intro.rule), counted(intro.on, "cell"))?;
        writeln!(out, "cell: {} {}", spacing, escape(&sample.unit))?;
        let shown = |object| {
            columns(object).filter(|(name, _)| SHOWN.contains(&&**name) || name.starts_with("mean"))
        };
        let header = sample
            .objects
            .first()
            .map(|first| shown(first).map(|(name, _)| name.into_owned()).collect());
        let rows = sample
            .objects
            .iter()
            .take(LISTED)
            .map(|object| shown(object).map(|(_, value)| short(value)).collect());
        table(&header.into_iter().chain(rows).collect_vec(), sample.objects.len(), out)?;
    } else {
        let header = ["objects", "unit", "file", "on"].map(String::from).to_vec();
        let row = |(sample, remarks): (&Sample, &Remarks)| {
            let on = remarks.intro.rule.split(", since").next().unwrap_or_default();
            vec![
                sample.objects.len().to_string(),
                escape(&sample.unit),
                escape(&sample.file),
                escape(on),
            ]
        };
        table(
            &[header]
                .into_iter()
                .chain(samples.iter().zip(remarks).take(LISTED).map(row))
                .collect_vec(),
            samples.len(),
            out,
        )?;
    }
    write!(out, "{}", counted(count(samples), "object"))?;
    if samples.len() > 1 {
        write!(out, " in {} files", samples.len())?;
    }
    let areas = samples
        .iter()
        .flat_map(|sample| &sample.objects)
        .map(|object| object.area)
        .sorted_by(f64::total_cmp)
        .collect_vec();
    if let [least, .., most] = areas[..]
        && samples.iter().map(|sample| &sample.unit).all_equal()
    {
        let median = f64::midpoint(areas[(areas.len() - 1) / 2], areas[areas.len() / 2]);
        let [least, most, median] = [least, most, median].map(|area| short(Value::Real(area)));
        write!(out, "; area from {least} to {most}, median {median}")?;
    }
    Ok(writeln!(out)?)
}

fn tell_notes(samples: &[Sample], remarks: &[Remarks]) {
    for (sample, remarks) in samples.iter().zip(remarks) {
        for note in &remarks.intro.notes {
            tell("note", &format!("{}: {note}", sample.file));
        }
    }
    let units = samples.iter().map(|sample| &sample.unit).unique().collect_vec();
    if units.len() > 1 {
        tell(
            "note",
            &format!(
                "the files are in different units ({}); see the unit column",
                units.iter().format(", ")
            ),
        );
    }
}

/// The header and the first rows of a list of `total`. Numbers are set to the right, and words to the left.
fn table(rows: &[Vec<String>], total: usize, out: &mut Stdout) -> Result<()> {
    let width = |col: usize| rows.iter().map(|row| row[col].chars().count()).max().unwrap_or(0);
    let is_numbers = |col: usize| rows[1..].iter().all(|row| row[col].parse::<f64>().is_ok());
    for row in rows {
        let cell = |(col, cell): (usize, &String)| {
            if is_numbers(col) {
                format!("  {cell:>0$}", width(col))
            } else {
                format!("  {cell:0$}", width(col))
            }
        };
        writeln!(out, "{}", row.iter().enumerate().map(cell).join("").trim_end())?;
    }
    if total > LISTED {
        writeln!(out, "  and {} more; -o FILE.csv or --json has them all", total - LISTED)?;
    }
    Ok(())
}

/// With two decimals, or for a small number three significant digits.
fn short(value: Value) -> String {
    match value {
        Value::Real(real) if real != 0.0 && real.abs() < 0.1 => format!("{real:.2e}"),
        Value::Real(real) => format!("{real:.2}"),
        other => other.to_string(),
    }
}
