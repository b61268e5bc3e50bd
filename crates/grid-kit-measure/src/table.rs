//! Objects as the rows of a table.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use itertools::{Itertools, iproduct};

use crate::object::{Intensity, Object};

/// One cell of the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// A label, or a count of cells.
    Whole(i64),
    /// A measurement.
    Real(f64),
    /// Yes or no.
    Flag(bool),
}

/// The objects of one file.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// What the `file` column says.
    pub file: String,
    /// What the `unit` column says: that of the lengths.
    pub unit: String,
    /// A row for each.
    pub objects: Vec<Object>,
}

type Figure = (&'static str, fn(&Object) -> Option<Value>);

fn whole(count: usize) -> Option<Value> {
    count.try_into().ok().map(Value::Whole)
}

fn in_volume(object: &Object) -> Option<&Object> {
    object.planar.is_none().then_some(object)
}

static FIGURES: [Figure; 19] = [
    ("label", |object| Some(Value::Whole(object.label))),
    ("value", |object| object.value.map(Value::Whole)),
    ("area", |object| Some(Value::Real(object.area))),
    ("centroid_slice", |object| Some(Value::Real(in_volume(object)?.centroid[0]))),
    ("centroid_row", |object| Some(Value::Real(object.centroid[1]))),
    ("centroid_col", |object| Some(Value::Real(object.centroid[2]))),
    ("front", |object| whole(in_volume(object)?.bounds[0].start)),
    ("top", |object| whole(object.bounds[1].start)),
    ("left", |object| whole(object.bounds[2].start)),
    ("slices", |object| whole(in_volume(object)?.bounds[0].len())),
    ("rows", |object| whole(object.bounds[1].len())),
    ("cols", |object| whole(object.bounds[2].len())),
    ("major_axis", |object| Some(Value::Real(object.major_axis))),
    ("minor_axis", |object| Some(Value::Real(object.minor_axis))),
    ("eccentricity", |object| Some(Value::Real(object.planar?.eccentricity))),
    ("orientation", |object| Some(Value::Real(object.planar?.orientation))),
    ("perimeter", |object| Some(Value::Real(object.planar?.perimeter))),
    ("circularity", |object| Some(Value::Real(object.planar?.circularity))),
    ("touches_border", |object| Some(Value::Flag(object.touches_border))),
];

static HULL_FIGURES: [Figure; 2] = [
    ("solidity", |object| Some(Value::Real(object.planar?.solidity))),
    ("feret_max", |object| Some(Value::Real(object.planar?.feret_max))),
];

type Statistic = (&'static str, fn(&Intensity) -> f64);

static STATISTICS: [Statistic; 3] =
    [("mean", |values| values.mean), ("min", |values| values.min), ("max", |values| values.max)];

static TOTALS: [Statistic; 2] = [("sum", |values| values.sum), ("std", |values| values.std)];

/// The columns that come before `unit` in a CSV, and those after it. Programs read tables by position too, so a
/// column never moves, and a new one goes at the end.
static PARTS: [(&[Figure], &[Statistic]); 2] = [(&FIGURES, &STATISTICS), (&HULL_FIGURES, &TOTALS)];

#[derive(Clone, Copy)]
enum Column {
    Shape(&'static Figure),
    /// With the channel, if there are several.
    Intensity(&'static Statistic, Option<usize>),
}

impl Column {
    /// Every column of a part that an object can have, in order, if it has at most so many `channels`.
    fn all(
        (figures, statistics): (&'static [Figure], &'static [Statistic]),
        channels: usize,
    ) -> impl Iterator<Item = Self> {
        let channels = [None].into_iter().chain((0..channels).map(Some));
        let statistics = iproduct!(statistics, channels);
        let statistics = statistics.map(|(statistic, channel)| Self::Intensity(statistic, channel));
        figures.iter().map(Self::Shape).chain(statistics)
    }

    fn name(self) -> Cow<'static, str> {
        match self {
            Self::Shape(&(name, _)) | Self::Intensity(&(name, _), None) => name.into(),
            Self::Intensity((name, _), Some(channel)) => format!("{name}_{channel}").into(),
        }
    }

    fn of(self, object: &Object) -> Option<Value> {
        match self {
            Self::Shape((_, figure)) => figure(object),
            Self::Intensity((_, statistic), channel) => {
                let values =
                    channel.map_or(object.intensity.as_ref(), |at| object.channels.get(at));
                values.map(statistic).map(Value::Real)
            }
        }
    }
}

/// The columns that an object has, by name and in the table's order.
pub fn columns(object: &Object) -> impl Iterator<Item = (Cow<'static, str>, Value)> {
    (PARTS.into_iter().flat_map(|part| Column::all(part, object.channels.len())))
        .filter_map(|column| column.of(object).map(|value| (column.name(), value)))
}

/// Writes one table of all the samples' objects, as a spreadsheet and pandas read it. It has the columns that
/// any object has, or with no objects all of them.
///
/// # Errors
/// If writing fails.
pub fn write_csv(mut out: impl Write, samples: &[Sample]) -> io::Result<()> {
    // The objects of one sample have the same columns.
    let firsts = samples.iter().filter_map(|sample| sample.objects.first()).collect_vec();
    let channels = firsts.iter().map(|object| object.channels.len()).max().unwrap_or(0);
    let is_used = |column: &Column| {
        firsts.is_empty() || firsts.iter().any(|object| column.of(object).is_some())
    };
    let used = PARTS.map(|part| Column::all(part, channels).filter(is_used).collect_vec());
    // Without a byte-order mark Excel reads a file in its own code page.
    let is_ascii = samples.iter().all(|sample| sample.file.is_ascii() && sample.unit.is_ascii());
    let mark = if is_ascii { "" } else { "\u{feff}" };
    let [before, after] = used.each_ref().map(|part| {
        part.iter().format_with("", |column, write| write(&format_args!(",{}", column.name())))
    });
    writeln!(out, "{mark}file{before},unit{after}")?;
    for Sample { file, unit, objects } in samples {
        let (file, unit) = (csv_text(file, "./"), csv_text(unit, "'"));
        for object in objects {
            let [before, after] = used.each_ref().map(|part| {
                part.iter().format_with("", |column, write| match column.of(object) {
                    // An empty cell is how a spreadsheet and pandas have a missing number.
                    Some(Value::Real(real)) if real.is_nan() => write(&','),
                    Some(value) => write(&format_args!(",{value}")),
                    None => write(&','),
                })
            });
            writeln!(out, "{file}{before},{unit}{after}")?;
        }
    }
    Ok(())
}

/// A CSV field that stays text. What a spreadsheet would take for a formula, a number or a date gets a `guard`
/// in front, which for a file is `./` and leaves it the same path.
#[must_use]
pub fn csv_text(text: &str, guard: &str) -> String {
    let has_word = text
        .rsplit(['.', '/', '\\'])
        .next()
        .is_some_and(|last| last.starts_with(char::is_alphabetic));
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = !has_word && text.starts_with(|c: char| c.is_ascii_digit());
    let text = format!("{}{text}", if is_formula || is_number { guard } else { "" });
    if text.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(real) => real.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
        }
    }
}
