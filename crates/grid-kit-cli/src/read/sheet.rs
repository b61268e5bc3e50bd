//! A text that holds a grid: which form it has, and each of its cells as a slice of the text.

use anyhow::{Error, Result, bail, ensure};
use grid_kit::Shape;

use super::notation::unwrapped;
use super::{art, checked_shape, counted, excerpt, fault, line_of, literal, map, offset, table};

/// What the user says of a text's layout.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layout {
    /// Rows to drop from the top. When it is given, no title or header is guessed at.
    pub(crate) skip_rows: Option<usize>,
    pub(crate) skip_cols: Option<usize>,
    /// Spaces are cells for certain, and never padding or separators.
    pub(crate) spaces_are_cells: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// Lists in brackets.
    Literal,
    /// A Moving AI map, with the shape that its header gives.
    Map(Shape),
    /// Lines of cells with this byte between them. A space stands for any run of blanks.
    Table(u8),
    /// Lines with a character for each cell.
    Art { spaces_are_cells: bool },
}

pub(crate) struct Sheet<'a> {
    pub(crate) text: &'a str,
    pub(crate) form: Form,
    /// What was left out, for the summary.
    pub(crate) notes: Vec<String>,
    /// The part of the text that holds the rows.
    pub(super) body: &'a str,
    pub(super) layout: Layout,
}

impl<'a> Sheet<'a> {
    /// Works out the form, looking at no more than it must.
    pub(crate) fn new(text: &'a str, layout: Layout) -> Result<Self> {
        let body = unwrapped(text);
        let mut sheet = Self { text, form: Form::Literal, notes: Vec::new(), body, layout };
        sheet.skip_comments();
        let body = sheet.body;
        if let Some(start) = literal::start(body) {
            sheet.body = start;
        } else if let Some((shape, rows)) = map::header(text, body)? {
            (sheet.form, sheet.body) = (Form::Map(shape), rows);
        } else {
            sheet.body = literal::without_name(body);
            sheet.skip_lines();
            table::recognise(&mut sheet).unwrap_or_else(|| art::recognise(&mut sheet))?;
            ensure!(!sheet.body.is_empty(), "the grid is missing; expected rows of cells");
        }
        let skipped = [(layout.skip_rows, "row"), (layout.skip_cols, "column")];
        for (count, noun) in skipped.into_iter().filter_map(|(count, noun)| Some((count?, noun))) {
            sheet.notes.extend((count > 0).then(|| format!("skipped {}", counted(count, noun))));
        }
        Ok(sheet)
    }

    /// Shows each cell to `visit`, in raster order. Its error is a cause, which gets a place here.
    pub(crate) fn scan(&self, visit: impl FnMut(&'a str) -> Result<(), String>) -> Result<Shape> {
        let Layout { skip_rows, skip_cols, .. } = self.layout;
        let mut rows = Rows {
            text: self.text,
            visit,
            // Lines were skipped before the form was chosen, since they may be anything.
            first_row: skip_rows
                .filter(|_| matches!(self.form, Form::Literal | Form::Map(_)))
                .unwrap_or(0),
            first_col: skip_cols.unwrap_or(0),
            row: 0,
            col: 0,
            width: None,
        };
        match self.form {
            Form::Literal => literal::scan(self, &mut rows)?,
            Form::Map(shape) => map::scan(self, shape, &mut rows)?,
            Form::Table(separator) => table::scan(self, separator, &mut rows)?,
            Form::Art { spaces_are_cells } => art::scan(self, spaces_are_cells, &mut rows)?,
        }
        rows.shape()
    }

    /// The rows of a form that has one a line.
    pub(super) fn lines(&self) -> impl DoubleEndedIterator<Item = &'a str> + Clone + use<'a> {
        self.body.split('\n').map(|line| line.trim_end_matches('\r'))
    }

    /// Drops the lines at both ends that are `blank`.
    pub(super) fn trim(&mut self, blank: impl Fn(&str) -> bool) {
        let mut lines = self.lines().filter(|line| !blank(line));
        self.body = match (lines.next(), lines.next_back()) {
            (Some(first), Some(last)) => {
                &self.text[offset(self.text, first)..offset(self.text, last) + last.len()]
            }
            (only, _) => only.unwrap_or(&self.body[..0]),
        };
    }

    /// Drops the first line, which the summary will own up to.
    pub(super) fn skip_title(&mut self) {
        let (title, rest) = self.body.split_once('\n').unwrap_or((self.body, &self.body[..0]));
        let (line, title) = (line_of(self.text, title), excerpt(title.trim()));
        self.notes.push(format!("skipped line {line} as a title or header: {title}"));
        self.body = rest;
    }

    /// Drops lines of words above a literal or a map, which would otherwise pass for a picture.
    fn skip_comments(&mut self) {
        let opens = |line: &str| {
            let line = literal::without_name(line).trim();
            line == "["
                || ["[[", "{{", "[\"", "['", "type octile"]
                    .iter()
                    .any(|start| line.starts_with(start))
        };
        let lines = self.lines().filter(|line| !line.trim().is_empty()).take(MAX_TITLES);
        let is_comment = |line: &&str| {
            !opens(line) && literal::start(line).is_none() && line.contains(char::is_alphabetic)
        };
        let comments = lines.clone().take_while(is_comment).count();
        if lines.clone().nth(comments).is_some_and(opens) && literal::start(self.body).is_none() {
            for _ in 0..comments {
                self.body = self.body.trim_start();
                self.skip_title();
            }
        }
    }

    /// Counts from the first line that is not empty, so blank lines above a file change nothing.
    fn skip_lines(&mut self) {
        if let Some(count @ 1..) = self.layout.skip_rows {
            self.trim(str::is_empty);
            let rest = self.lines().nth(count).map(|line| &self.body[offset(self.body, line)..]);
            self.body = rest.unwrap_or(&self.body[..0]);
        }
    }
}

/// The most lines that are taken for titles. Past that the file is something else.
pub(super) const MAX_TITLES: usize = 20;

/// Takes cells from any form, drops those to skip, and sees that the rows are of one length.
pub(super) struct Rows<'a, F> {
    text: &'a str,
    visit: F,
    first_row: usize,
    first_col: usize,
    row: usize,
    col: usize,
    width: Option<usize>,
}

impl<'a, F: FnMut(&'a str) -> Result<(), String>> Rows<'a, F> {
    #[inline]
    pub(super) fn cell(&mut self, cell: &'a str) -> Result<()> {
        self.col += 1;
        if self.col > self.first_col && self.row >= self.first_row {
            (self.visit)(cell).map_err(|cause| fault(self.text, cell, cause))?;
        }
        Ok(())
    }

    /// Each character of `line` as a cell.
    #[inline]
    pub(super) fn characters(&mut self, line: &'a str) -> Result<()> {
        if line.is_ascii() {
            (0..line.len()).try_for_each(|at| self.cell(&line[at..=at]))
        } else {
            line.split_inclusive(|_| true).try_for_each(|character| self.cell(character))
        }
    }

    /// Ends the row that started at `start`.
    pub(super) fn end(&mut self, start: &'a str) -> Result<()> {
        if self.row >= self.first_row {
            let width = *self.width.get_or_insert(self.col);
            if self.col != width {
                return Err(self.ragged(start, width));
            }
        }
        (self.row, self.col) = (self.row + 1, 0);
        checked_shape(self.row, self.width.unwrap_or(0)).map(drop)
    }

    #[cold]
    fn ragged(&self, start: &str, width: usize) -> Error {
        let (row, cells) = (self.row - self.first_row, counted(self.col, "cell"));
        let cause = match self.col {
            0 => format!("row {row} is blank; expected one grid, with {width} in every row"),
            _ => format!("row {row} has {cells}; expected {width}, as in row 0 (ragged rows)"),
        };
        fault(self.text, start, cause)
    }

    fn shape(&self) -> Result<Shape> {
        let rows = self.row.saturating_sub(self.first_row);
        let cols = self.width.unwrap_or(0).saturating_sub(self.first_col);
        if (rows == 0 && self.first_row > 0) || (cols == 0 && self.first_col > 0) {
            bail!("no cells are left after skipping; expected fewer rows or columns to skip");
        }
        checked_shape(rows, cols)
    }
}
