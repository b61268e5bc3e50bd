//! The judge's notation, as people paste it: `arr = ["d", "b"], k = 2`, for one case or several.

use std::cell::RefCell;

use grid_kit::Grid;
use grid_kit_io::notation::{self, Cursor, error_at, excerpt, offset, strip_heading, unquoted};
use grid_kit_io::{Cell, Error};
use itertools::Itertools;

use crate::signature::Signature;

/// The error says where in the text.
pub type Parsed<T> = Result<T, Error>;

/// Text that holds one input or several.
#[derive(Clone, Copy, Debug)]
pub struct Paste<'a> {
    /// All of it.
    pub text: &'a str,
    /// That of the problem.
    pub signature: &'a Signature,
    /// Gathers what was skipped.
    pub notes: &'a RefCell<Vec<String>>,
}

#[expect(clippy::missing_errors_doc, reason = "each fails where the text is not what it asks for")]
impl<'a> Paste<'a> {
    /// The cases of a problem whose one parameter is a grid, in any form. `expected` names what `convert` takes.
    pub fn grids<T>(
        self,
        expected: &str,
        convert: impl Fn(Cell) -> Option<T>,
    ) -> Parsed<Vec<Grid<T>>> {
        let parts = self.inputs().into_iter();
        parts.map(|part| self.grids_in(part, false, expected, &convert)).flatten_ok().collect()
    }

    pub(crate) fn grids_in<T>(
        self,
        part: &'a str,
        spaces_are_cells: bool,
        expected: &str,
        convert: impl Fn(Cell) -> Option<T>,
    ) -> Parsed<Vec<Grid<T>>> {
        let reading = notation::grids([self.text, part], spaces_are_cells, expected, convert)?;
        self.notes.borrow_mut().extend(reading.notes.iter().map(ToString::to_string));
        Ok(reading.cells)
    }

    /// Builds each case by calling `read` with the index of each parameter, at its value. Values come by
    /// name in any order, or in order with no names. Each further case starts on a new line.
    pub fn cases<T: Default>(
        self,
        read: impl Fn(&mut T, usize, &mut Cursor<'a>) -> Parsed<()>,
    ) -> Parsed<Vec<T>> {
        let mut cases = Vec::new();
        for part in self.inputs() {
            let mut cursor = Cursor::new(self.text, unfenced(part));
            loop {
                let mut case = T::default();
                self.arguments(&mut cursor, |index, cursor| read(&mut case, index, cursor))?;
                cases.push(case);
                if cursor.is_finished() {
                    break;
                }
                let before = self.text[..offset(self.text, cursor.rest())]
                    .trim_end_matches([' ', '\t', '`']);
                if !before.ends_with('\n') && !before.ends_with("\\n") {
                    return Err(
                        cursor.expected("the end of the input, or another case on a new line")
                    );
                }
            }
        }
        Ok(cases)
    }

    fn arguments(
        self,
        cursor: &mut Cursor<'a>,
        mut read: impl FnMut(usize, &mut Cursor<'a>) -> Parsed<()>,
    ) -> Parsed<()> {
        let (text, names) = (self.text, self.signature.typed().map(|(name, _)| name).collect_vec());
        let mut given = vec![false; names.len()];
        while let Some(mut index) = given.iter().position(|given| !given) {
            if let Some(name) = cursor.name() {
                let plain = name.replace('_', "");
                let known = names
                    .iter()
                    .position(|known| known.replace('_', "").eq_ignore_ascii_case(&plain));
                index = known.filter(|&index| !given[index]).ok_or_else(|| {
                    let missing = names.iter().zip(&given).filter(|(_, given)| !**given);
                    let missing = missing.map(|(name, _)| name).join(" or ");
                    error_at(text, name, format!("expected {missing}, found {}", excerpt(name)))
                })?;
            }
            if cursor.rest().is_empty() {
                let end = &text[text[..offset(text, cursor.rest())].trim_end().len()..];
                let (name, all) = (names[index], names.join(", "));
                return Err(error_at(
                    text,
                    end,
                    format!("the argument {name} is missing; expected {all}"),
                ));
            }
            read(index, cursor)?;
            given[index] = true;
            let _ = cursor.eat(b',') || cursor.eat(b';');
        }
        Ok(())
    }

    /// A bare word, or a string with JSON's escapes undone.
    pub fn string(self, cursor: &mut Cursor<'a>) -> Parsed<String> {
        let token = cursor.token("a string")?;
        let Some(inside) = unquoted(token) else { return Ok(token.into()) };
        if !inside.contains('\\') {
            return Ok(inside.into());
        }
        // Put it as JSON would: in double quotes, with those escaped and single ones not.
        let mut json = String::from('"');
        let mut chars = inside.chars();
        while let Some(c) = chars.next() {
            match (c, (c == '\\').then(|| chars.next()).flatten()) {
                (_, Some('\'')) => json.push('\''),
                (_, Some(escaped)) => json.extend([c, escaped]),
                ('"', None) => json.push_str("\\\""),
                (_, None) => json.push(c),
            }
        }
        serde_json::from_str(&(json + "\""))
            .map_err(|_| error_at(self.text, token, r"a bad escape; write a backslash as \\"))
    }

    /// What stands under each `Input` heading, or all the text if it has none.
    pub(crate) fn inputs(self) -> Vec<&'a str> {
        // DOS programs end a file with Ctrl-Z.
        let text = self.text.trim_end_matches('\x1a');
        let (mut inputs, mut start) = (Vec::new(), None);
        for line in text.split_inclusive('\n') {
            let after_example = strip_heading(line, "example");
            let value = strip_heading(after_example.unwrap_or(line), "input");
            let is_heading = |name| strip_heading(line, name).is_some();
            if value.is_some()
                || after_example.is_some()
                || is_heading("output")
                || is_heading("explanation")
            {
                inputs.extend(start.take().map(|start| unfenced(&text[start..offset(text, line)])));
            }
            if let Some(value) = value {
                if inputs.is_empty() {
                    self.notes.borrow_mut().extend(note_on_preamble(&text[..offset(text, line)]));
                }
                start = Some(offset(text, value));
            }
        }
        inputs.extend(start.map(|start| unfenced(&text[start..])));
        if inputs.is_empty() { vec![text] } else { inputs }
    }
}

fn note_on_preamble(text: &str) -> Option<String> {
    let is_text = |line: &&str| {
        !line.is_empty() && !line.starts_with("```") && strip_heading(line, "example").is_none()
    };
    let line = text.lines().map(str::trim).find(is_text)?;
    Some(format!("skipped the text before the first input: {}", excerpt(line)))
}

/// `text` without the lines of a Markdown fence at its ends. A heading may have come between the two.
fn unfenced(text: &str) -> &str {
    let inside = text.trim_start().strip_prefix("```").and_then(|rest| rest.split_once('\n'));
    let text = inside.map_or(text, |(_, inside)| inside);
    let closed = text.trim_end().strip_suffix("\n```");
    closed.unwrap_or(text)
}
