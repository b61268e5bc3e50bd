//! The problems that `solve` knows. A new one is one more row of [`PROBLEMS`].

use anyhow::{Result, ensure};
use grid_kit::{Grid, Shape};
use integer_to_words::Number;
use regions_by_slashes::Stroke;
use spiral_matrix::Spiral;

use super::problem::{Problem, Solver};
use crate::json;
use crate::read::cells::collect;
use crate::read::notation::arguments;
use crate::read::sheet::{Layout, Sheet};
use crate::read::value::{QUOTES, Value, unquoted};
use crate::read::{excerpt, fault};

pub(super) const PROBLEMS: &[&dyn Solver] = &[
    &Problem {
        number: 130,
        name: "surrounded-regions",
        parameters: &["board"],
        approaches: surrounded_regions::APPROACHES,
        read: |text, _| {
            grid(text, "X or O", |cell| {
                cell.symbol().map(|c| c.to_ascii_uppercase()).filter(|c| matches!(c, 'X' | 'O'))
            })
        },
        write: |board, _, out| json::matrix(board, out, |&cell| [b'"', cell as u8, b'"']),
        stream: None,
    },
    &Problem {
        number: 273,
        name: "integer-to-words",
        parameters: &["num"],
        approaches: integer_to_words::APPROACHES,
        read: read_number,
        write: |_, words, out| json::string(words, out),
        stream: None,
    },
    &Problem {
        number: 289,
        name: "game-of-life",
        parameters: &["board"],
        approaches: game_of_life::APPROACHES,
        read: |text, _| grid(text, "0 or 1", bit),
        write: |board, (), out| json::matrix(board, out, |cell| [b'0' + cell]),
        stream: None,
    },
    &Problem {
        number: 840,
        name: "magic-squares",
        parameters: &["grid"],
        approaches: magic_squares::APPROACHES,
        read: |text, _| grid(text, "a whole number that fits in 32 bits", integer),
        write: |_, count, out| json::number(count, out),
        stream: None,
    },
    &Problem {
        number: 885,
        name: "spiral-matrix",
        parameters: &["rows", "cols", "rStart", "cStart"],
        approaches: spiral_matrix::APPROACHES,
        read: read_spiral,
        write: |_, cells, out| json::positions(cells.iter().copied(), out),
        stream: Some(|spiral, out| json::positions(spiral.cells(), out)),
    },
    &Problem {
        number: 959,
        name: "regions-by-slashes",
        parameters: &["grid"],
        approaches: regions_by_slashes::APPROACHES,
        read: |text, _| {
            let sheet = Sheet::new(text, Layout { spaces_are_cells: true, ..Layout::default() })?;
            collect(&sheet, r"/, \ or a space", |cell| Stroke::from_char(cell.symbol()?))
        },
        write: |_, count, out| json::number(count, out),
        stream: None,
    },
    &Problem {
        number: 1568,
        name: "disconnect-island",
        parameters: &["grid"],
        approaches: disconnect_island::APPROACHES,
        read: |text, _| grid(text, "0 or 1", bit),
        write: |_, days, out| json::number(days, out),
        stream: None,
    },
    &Problem {
        number: 2053,
        name: "kth-distinct-string",
        parameters: &["arr", "k"],
        approaches: kth_distinct_string::APPROACHES,
        read: read_strings,
        write: |_, found, out| json::string(&found.clone()?.unwrap_or_default(), out),
        stream: None,
    },
    &Problem {
        number: 3016,
        name: "minimum-pushes",
        parameters: &["word"],
        approaches: minimum_pushes::APPROACHES,
        read: read_word,
        write: |_, pushes, out| json::number(pushes.clone()?, out),
        stream: None,
    },
];

/// A grid in any form. `solve` has no summary, so what was skipped goes to stderr.
fn grid<T>(text: &str, expected: &str, convert: impl Fn(Value) -> Option<T>) -> Result<Grid<T>> {
    let sheet = Sheet::new(text, Layout::default())?;
    let grid = collect(&sheet, expected, convert)?;
    sheet.notes.iter().for_each(|note| crate::failure::tell("note", note));
    Ok(grid)
}

fn bit(cell: Value) -> Option<u8> {
    u8::try_from(cell.symbol()?).ok()?.checked_sub(b'0').filter(|&bit| bit < 2)
}

#[expect(clippy::cast_possible_truncation, clippy::float_cmp, reason = "a lossy cast is refused")]
fn integer(cell: Value) -> Option<i32> {
    cell.number().filter(|&number| f64::from(number as i32) == number).map(|number| number as i32)
}

fn read_number(text: &str, names: &[&str]) -> Result<Number> {
    let mut number = Number::default();
    arguments(text, names, |_, cursor| {
        // The whole line, since its commas separate thousands.
        let line = cursor.line();
        let digits = unquoted(line).unwrap_or(line);
        number = digits
            .parse()
            .map_err(|error| fault(text, digits, format!("in {}, {error}", excerpt(digits))))?;
        Ok(())
    })?;
    Ok(number)
}

fn read_spiral(text: &str, names: &[&str]) -> Result<Spiral> {
    let mut values = [(0, text); 4];
    arguments(text, names, |index, cursor| {
        values[index] = cursor.count(names[index])?;
        Ok(())
    })?;
    let [(rows, at_rows), (cols, _), (row, at_row), (col, at_col)] = values;
    Shape::new(rows, cols).map_err(|error| fault(text, at_rows, error))?;
    let culprit = if row >= rows { at_row } else { at_col };
    Spiral::new(rows, cols, (row, col)).map_err(|error| fault(text, culprit, error))
}

fn read_strings(text: &str, names: &[&str]) -> Result<(Vec<String>, usize)> {
    let (mut arr, mut k) = (Vec::new(), 0);
    arguments(text, names, |index, cursor| {
        if names[index] == "arr" {
            return cursor.list(|cursor| cursor.string().map(|string| arr.push(string)));
        }
        let at;
        (k, at) = cursor.count("k")?;
        ensure!(k > 0, fault(text, at, kth_distinct_string::Error::ZeroRank));
        Ok(())
    })?;
    Ok((arr, k))
}

fn read_word(text: &str, names: &[&str]) -> Result<String> {
    let mut word = String::new();
    arguments(text, names, |_, cursor| {
        let start = cursor.rest();
        word = cursor.string()?;
        minimum_pushes::minimum_pushes(&word).map(drop).map_err(|error| {
            let inside = start.strip_prefix(QUOTES).unwrap_or(start);
            fault(text, inside.trim_start_matches(|c: char| c.is_ascii_lowercase()), error)
        })
    })?;
    Ok(word)
}
