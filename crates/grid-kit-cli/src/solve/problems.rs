//! The problems that `solve` knows. A new one is one more row of [`PROBLEMS`].

use anyhow::{Result, ensure};
use grid_kit::{Grid, Pos, Shape};
use grid_kit_io::Cell;
use grid_kit_io::notation::{QUOTES, error_at, excerpt, unquoted};
use integer_to_words::Number;
use regions_by_slashes::Stroke;
use serde::Serialize;
use spiral_matrix::Spiral;

use super::notation::Paste;
use super::problem::{Problem, Solver};
use crate::json::{self, List};
use crate::terminal::Stdout;

pub(super) const PROBLEMS: &[&dyn Solver] = &[
    &Problem {
        number: 130,
        name: "surrounded-regions",
        parameters: &["board"],
        approaches: surrounded_regions::APPROACHES,
        read: |paste| {
            paste.grids(false, "X or O", |cell| {
                cell.symbol().map(|c| c.to_ascii_uppercase()).filter(|c| matches!(c, 'X' | 'O'))
            })
        },
        write: |board, _, out| matrix(board, out),
        stream: None,
    },
    &Problem {
        number: 273,
        name: "integer-to-words",
        parameters: &["num"],
        approaches: integer_to_words::APPROACHES,
        read: read_number,
        write: |_, words, out| value(words, out),
        stream: None,
    },
    &Problem {
        number: 289,
        name: "game-of-life",
        parameters: &["board"],
        approaches: game_of_life::APPROACHES,
        read: |paste| paste.grids(false, "0 or 1", bit),
        write: |board, (), out| matrix(board, out),
        stream: None,
    },
    &Problem {
        number: 840,
        name: "magic-squares",
        parameters: &["grid"],
        approaches: magic_squares::APPROACHES,
        read: |paste| {
            paste.grids(false, "a whole number that fits in 32 bits", |cell| {
                cell.whole_number()?.try_into().ok()
            })
        },
        write: |_, count, out| value(count, out),
        stream: None,
    },
    &Problem {
        number: 885,
        name: "spiral-matrix",
        parameters: &["rows", "cols", "rStart", "cStart"],
        approaches: spiral_matrix::APPROACHES,
        read: read_spiral,
        write: |_, cells, out| positions(cells.iter().copied(), out),
        stream: Some(|spiral, out| positions(spiral.cells(), out)),
    },
    &Problem {
        number: 959,
        name: "regions-by-slashes",
        parameters: &["grid"],
        approaches: regions_by_slashes::APPROACHES,
        read: |paste| {
            paste.grids(true, r"/, \ or a space", |cell| Stroke::from_char(cell.symbol()?))
        },
        write: |_, count, out| value(count, out),
        stream: None,
    },
    &Problem {
        number: 1568,
        name: "disconnect-island",
        parameters: &["grid"],
        approaches: disconnect_island::APPROACHES,
        read: |paste| paste.grids(false, "0 or 1", bit),
        write: |_, days, out| value(days, out),
        stream: None,
    },
    &Problem {
        number: 2053,
        name: "kth-distinct-string",
        parameters: &["arr", "k"],
        approaches: kth_distinct_string::APPROACHES,
        read: read_strings,
        write: |_, found, out| value(&found.clone()?.unwrap_or_default(), out),
        stream: None,
    },
    &Problem {
        number: 3016,
        name: "minimum-pushes",
        parameters: &["word"],
        approaches: minimum_pushes::APPROACHES,
        read: read_word,
        write: |_, pushes, out| value(&pushes.clone()?, out),
        stream: None,
    },
];

fn value(answer: &impl Serialize, out: &mut Stdout) -> Result<()> {
    Ok(json::print(answer, out)?)
}

fn matrix(grid: &Grid<impl Serialize>, out: &mut Stdout) -> Result<()> {
    value(&List::of((0..grid.rows()).map(|row| grid.row(row))), out)
}

fn positions(cells: impl Iterator<Item = Pos>, out: &mut Stdout) -> Result<()> {
    value(&json::positions(cells), out)
}

fn bit(cell: Cell) -> Option<u8> {
    u8::try_from(cell.symbol()?).ok()?.checked_sub(b'0').filter(|&bit| bit < 2)
}

fn read_number(paste: Paste<'_>) -> Result<Vec<Number>> {
    paste.cases(|number: &mut Number, _, cursor| {
        // The whole line, since its commas separate thousands.
        let line = cursor.line();
        let digits = unquoted(line).unwrap_or(line);
        let wrong =
            |error| error_at(paste.text, digits, format!("in {}, {error}", excerpt(digits)));
        *number = digits.parse().map_err(wrong)?;
        Ok(())
    })
}

fn read_spiral(paste: Paste<'_>) -> Result<Vec<Spiral>> {
    let cases = paste.cases(|values: &mut [_; 4], index, cursor| {
        values[index] = cursor.count(paste.parameters[index])?;
        Ok(())
    })?;
    let spiral = |[(rows, at_rows), (cols, _), (row, at_row), (col, at_col)]: [_; 4]| {
        Shape::new(rows, cols).map_err(|error| error_at(paste.text, at_rows, error))?;
        let culprit = if row >= rows { at_row } else { at_col };
        Ok(Spiral::new(rows, cols, (row, col))
            .map_err(|error| error_at(paste.text, culprit, error))?)
    };
    cases.into_iter().map(spiral).collect()
}

fn read_strings(paste: Paste<'_>) -> Result<Vec<(Vec<String>, usize)>> {
    paste.cases(|(arr, k): &mut (Vec<_>, _), index, cursor| {
        if paste.parameters[index] == "arr" {
            return Ok(cursor.list(|cursor| paste.string(cursor).map(|string| arr.push(string)))?);
        }
        let at;
        (*k, at) = cursor.count("k")?;
        ensure!(*k > 0, error_at(paste.text, at, kth_distinct_string::Error::ZeroRank));
        Ok(())
    })
}

fn read_word(paste: Paste<'_>) -> Result<Vec<String>> {
    paste.cases(|word: &mut String, _, cursor| {
        let start = cursor.rest();
        *word = paste.string(cursor)?;
        minimum_pushes::minimum_pushes(word).map(drop).map_err(|error| {
            let inside = start.strip_prefix(QUOTES).unwrap_or(start);
            error_at(paste.text, inside.trim_start_matches(|c: char| c.is_ascii_lowercase()), error)
                .into()
        })
    })
}
