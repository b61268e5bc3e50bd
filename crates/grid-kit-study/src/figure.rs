//! An input or an answer on a page: a board as tiles, and anything else as text.

use askama::Template;
use askama::filters::HtmlSafe;
use grid_kit_judge::Problem;
use grid_kit_judge::grid_kit_cases::Case;
use itertools::Itertools;
use serde_json::Value;

/// A larger board is shown as text.
const MAX_SIDE: usize = 32;
const MAX_TEXT: usize = 600;

#[derive(Template)]
#[template(path = "figure.html")]
pub(crate) struct Figure {
    caption: String,
    /// Empty unless it is a board.
    rows: Vec<Vec<Tile>>,
    /// The text before the first difference, and the rest.
    text: (String, String),
}

impl HtmlSafe for Figure {}

struct Tile {
    text: String,
    is_marked: bool,
}

impl Tile {
    fn tone(&self) -> &'static str {
        match self.text.as_str() {
            "X" => "wall",
            "0" | "." | " " | "-" => "blank",
            "/" => "blank rising",
            "\\" => "blank falling",
            "b" | "+" => "tone1",
            "c" | "*" => "tone2",
            "d" => "tone3",
            _ => "tone0",
        }
    }
}

impl Figure {
    fn is_large(&self) -> bool {
        self.rows.len() > 7 || self.rows.iter().any(|row| row.len() > 9)
    }

    pub(crate) fn of_text(caption: &str, text: &str) -> Self {
        Self { caption: caption.into(), rows: Vec::new(), text: (shortened(text), String::new()) }
    }

    /// A case's grid as a board, if it has one, and its other arguments as text. Also gives the board's shape.
    pub(crate) fn of_input(problem: &Problem, case: &Case) -> (Vec<Self>, Option<[usize; 2]>) {
        let signature = &problem.exercise().signature;
        let mut arguments =
            problem.parameters().into_iter().zip(signature.values(case)).collect_vec();
        let grid = signature.grid().map(|index| arguments.remove(index));
        let board = grid.as_ref().and_then(|(_, grid)| Some(shape(&cells(grid)?)));
        let others = arguments.iter().map(|(name, value)| format!("{name} = {value}")).join(", ");
        let figures = [
            grid.map(|(_, grid)| Self::of_json("Input", &grid.to_string(), board)),
            (!others.is_empty()).then(|| Self::of_text("Input", &others)),
        ];
        (figures.into_iter().flatten().collect(), board)
    }

    /// `json` is drawn as a board only if it has the shape of `board`, since a list of cells is a list of
    /// lists too.
    pub(crate) fn of_json(caption: &str, json: &str, board: Option<[usize; 2]>) -> Self {
        let rows = serde_json::from_str(json).ok().and_then(|value| cells(&value));
        let fits = |rows: &Vec<Vec<String>>| {
            Some(shape(rows)) == board && shape(rows).iter().all(|&side| side <= MAX_SIDE)
        };
        let tiles =
            |row: Vec<_>| row.into_iter().map(|text| Tile { text, is_marked: false }).collect();
        let rows = rows.filter(fits).into_iter().flatten().map(tiles).collect();
        Self { rows, ..Self::of_text(caption, json) }
    }

    /// From a problem's picture: lines of cells with spaces between, and then a caption. A cell in brackets is marked.
    pub(crate) fn of_picture(picture: &str) -> Self {
        let (cells, caption) = picture.rsplit_once('\n').unwrap_or_default();
        let tile = |text: &str| Tile { text: text.into(), is_marked: text.starts_with('[') };
        let rows = cells.lines().map(|line| line.split_whitespace().map(tile).collect()).collect();
        Self { rows, ..Self::of_text(caption, "") }
    }

    /// Marks the cells that are not as in `other`, or the text from its first such word on.
    pub(crate) fn mark_differences(&mut self, other: &Self) {
        for (row, others) in self.rows.iter_mut().zip(&other.rows) {
            row.iter_mut()
                .zip(others)
                .for_each(|(tile, other)| tile.is_marked = tile.text != other.text);
        }
        let (own, others) = (&self.text.0, format!("{}{}", other.text.0, other.text.1));
        let same = own.chars().zip(others.chars()).take_while(|(a, b)| a == b);
        let same: usize = same.map(|(it, _)| it.len_utf8()).sum();
        let start = own[..same].trim_end_matches(char::is_alphanumeric).len();
        self.text.1 = self.text.0.split_off(start);
    }
}

/// The cells of a list of lists or of strings.
fn cells(value: &Value) -> Option<Vec<Vec<String>>> {
    let text = |cell: &Value| cell.as_str().map_or_else(|| cell.to_string(), String::from);
    let row = |row: &Value| match row {
        Value::String(row) => Some(row.chars().map(String::from).collect()),
        _ => Some(row.as_array()?.iter().map(text).collect()),
    };
    value.as_array()?.iter().map(row).collect()
}

fn shape(rows: &[Vec<String>]) -> [usize; 2] {
    [rows.len(), rows.iter().map(Vec::len).max().unwrap_or(0)]
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(MAX_TEXT).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
