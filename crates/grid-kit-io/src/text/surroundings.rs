//! Dropping what stands around a grid: a fence, titles, headers, comments, a size and footers.
//!
//! Lines at the top and the bottom are judged against a *typical row*, and never by the form, which is
//! chosen afterwards. Each dropped line gets a note. One that could be cells is kept, and if it is not,
//! is refused where it stands.

use super::cursor::strip_heading;
use super::form::Hints;
use super::lines::{above, below, filled_lines, is_blank, lines, trimmed};
use super::typical_row::{MAX_LINES, Row, has_word};
use super::{literal, map};
use crate::error::{Error, Remedy, Result};
use crate::options::Form;
use crate::reading::Note;
use crate::wording::{excerpt, offset};

/// What is left of `part`, a slice of `text`.
pub(super) fn strip<'a>(
    text: &'a str,
    part: &'a str,
    hints: Hints<'_>,
    notes: &mut Vec<Note>,
) -> Result<&'a str> {
    // DOS programs end a file with Ctrl-Z.
    let mut rest = Remainder { text, body: part.trim_end_matches('\x1a'), notes };
    rest.drop_fence();
    if let Some(value) = strip_heading(rest.body, "example")
        .or(Some(rest.body))
        .and_then(|body| strip_heading(body, "input"))
    {
        rest.body = value;
    }
    rest.body = rest.body.trim_matches(['\r', '\n']);
    let Hints { options, .. } = hints;
    let is_plain = matches!(options.form, Some(Form::Table | Form::Picture));
    let has_opening = !is_plain && rest.drop_down_to_opening();
    if !has_opening {
        rest.body = literal::without_name(rest.body);
        rest.drop_lines(options.skip_rows.unwrap_or(0));
    }
    if has_opening && literal::opens(rest.body) {
        // Below a literal there is no row to judge by, but what has no bracket or quote is not of it.
        let is_remark = |line: &str| {
            has_word(line)
                && !line.contains(['[', ']', '{', '}', '"', '='])
                && line.contains('(') == line.contains(')')
        };
        rest.drop_footers(is_blank, |line| is_remark(line) || is_caption(line));
    } else if has_opening {
        let (shape, rows) = map::header(text, rest.body)?;
        let end = lines(rows).nth(shape.rows()).map_or(text.len(), |line| offset(text, line));
        let is_terrain = |line: &str| line.trim().chars().all(|c| map::TERRAIN.contains(c));
        rest.drop_footers(is_blank, |line| {
            offset(text, line) >= end && has_word(line) && !is_terrain(line)
        });
    } else if let Some(row) = Row::typical(rest.body, hints) {
        rest.drop_footers(|line| row.is_margin(line), |line| row.is_footer(line));
        if options.skip_rows.is_none() {
            rest.drop_titles(&row, options.skip_cols.is_some())?;
            rest.drop_size();
        }
    }
    Ok(rest.body)
}

struct Remainder<'a, 'b> {
    text: &'a str,
    body: &'a str,
    notes: &'b mut Vec<Note>,
}

impl<'a> Remainder<'a, '_> {
    fn note(&mut self, line: &str, kind: &str) {
        let number = self.text[..offset(self.text, line)].matches('\n').count() + 1;
        let text = format!("skipped line {number} as {kind}: {}", excerpt(line.trim()));
        self.notes.push(Note::new(text, None));
    }

    fn drop_title(&mut self, line: &str) {
        self.note(line, "a title or header");
        self.body = below(self.body, line);
    }

    /// Keeps what is inside a Markdown fence, if there is just one.
    fn drop_fence(&mut self) {
        let is_fence =
            |line: &&str| line.starts_with("```") && line[3..].chars().all(char::is_alphanumeric);
        let mut outer = filled_lines(self.body);
        if let Some(open) = outer.by_ref().take(MAX_LINES).find(is_fence)
            && let Some(close) = outer.rev().take(MAX_LINES).find(is_fence)
            && let inside = below(above(self.body, close), open)
            && !inside.contains("```")
        {
            for line in [above(self.body, open), below(self.body, close)]
                .map(filled_lines)
                .into_iter()
                .flatten()
            {
                self.note(line, "outside the fence");
            }
            self.body = inside;
        }
    }

    /// Drops the lines of text above the start of a literal or a map, and says whether there is one.
    fn drop_down_to_opening(&mut self) -> bool {
        let body = self.body;
        let from = |line: &str| &body[offset(body, line)..];
        let opens = |line: &&str| {
            !is_caption(line) && (literal::opens(from(line)) || map::opens(from(line)))
        };
        let lines = filled_lines(body).take(MAX_LINES);
        let Some(opening) = lines.clone().find(opens) else { return false };
        let titles = lines.take_while(|line| !opens(line));
        if !titles.clone().all(|line| {
            line.contains(char::is_alphabetic) || line.trim_matches(['-', '=']).is_empty()
        }) {
            return false;
        }
        titles.for_each(|line| self.drop_title(line));
        self.body = from(opening);
        true
    }

    /// Counts from the first line that is not empty, so blank lines above a file change nothing.
    fn drop_lines(&mut self, count: usize) {
        if count > 0 {
            let body = trimmed(self.body, str::is_empty);
            self.body = lines(body).nth(count - 1).map_or(&body[..0], |line| below(body, line));
        }
    }

    fn drop_footers(&mut self, is_margin: impl Fn(&str) -> bool, is_footer: impl Fn(&str) -> bool) {
        let lines = lines(self.body).rev().filter(|line| !is_margin(line)).take(MAX_LINES);
        for line in lines.take_while(|line| is_footer(line)) {
            self.note(line, "a footer");
            self.body = above(self.body, line);
        }
    }

    fn drop_titles(&mut self, row: &Row<'a, '_>, skips_cols: bool) -> Result<()> {
        let (mut header, body) = (None, self.body);
        for line in lines(body).filter(|line| !row.is_margin(line)).take(MAX_LINES) {
            if row.is_title(line) || (header.is_some() && row.is_underline(line)) {
                self.drop_title(line);
                header = Some(line);
            } else if header.is_some_and(|header| row.has_labels_under(header)) && !skips_cols {
                let cause =
                    "the first column has no heading, so it may be row labels or it may be cells";
                return Err(Error::ambiguous(cause).with(Remedy::FirstColumn).at(self.text, line));
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Drops a first line such as `5 7` that gives the size of the rest, as contest inputs have.
    fn drop_size(&mut self) {
        let mut lines = filled_lines(self.body);
        // With two columns it could as well be a row.
        if let Some(size) = lines.next()
            && let Some((Ok(rows), Ok(cols @ 3..))) =
                size.split_once(' ').map(|(a, b)| (a.parse::<usize>(), b.parse()))
            && let Some(first) = lines.clone().next()
            && [first.chars().count(), first.split_whitespace().count()].contains(&cols)
            && first.split_whitespace().count() != 2
            && lines.count() == rows
        {
            self.drop_title(size);
        }
    }
}

/// Whether `line` is words in brackets, such as `[3 rows x 4 columns]`, and not a list.
fn is_caption(line: &str) -> bool {
    let inside = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inside.is_some_and(|inside| {
        has_word(inside) && inside.chars().all(|c| c.is_alphanumeric() || c == ' ')
    })
}
