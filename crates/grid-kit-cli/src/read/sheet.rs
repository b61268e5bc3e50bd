//! A text that holds a grid: which form it has, and each of its cells as a slice of the text.

use anyhow::{Result, ensure};
use grid_kit::{Pos, Shape};

use super::notation::unwrapped;
use super::rows::Rows;
use super::{art, counted, literal, map, offset, table};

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
        let body = unwrapped(text).trim_matches(['\r', '\n']);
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
            sheet.skip_size();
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
        // In the other forms the lines are gone already: they had to go before the form was chosen.
        let skip_rows = skip_rows.filter(|_| matches!(self.form, Form::Literal | Form::Map(_)));
        let first = Pos::new(skip_rows.unwrap_or(0), skip_cols.unwrap_or(0));
        let mut rows = Rows::new(self.text, first, visit);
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
}
