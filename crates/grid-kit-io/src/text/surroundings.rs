//! Dropping what stands around a grid: a fence, titles, headers, comments, a size and footers.
//!
//! Lines at the top and the bottom are judged against a *typical row*, and never by the form, which is
//! chosen afterwards. Each dropped line gets a note. One that could be cells is kept, and if it is not,
//! is refused where it stands.

use itertools::Itertools;

use super::cell::{is_number, unquoted};
use super::cursor::strip_heading;
use super::fields::{Tally, fields, is_empty};
use super::form::{Hints, has_cells, is_spelled_number, separator_of};
use super::lines::{above, below, filled_lines, is_blank, lines, trimmed};
use super::{literal, map};
use crate::error::{Error, Remedy, Result};
use crate::options::Form;
use crate::reading::Note;
use crate::wording::{excerpt, offset};

/// The most lines that are dropped at either end. Past that the file is something else.
const MAX_LINES: usize = 20;

/// How programs write a cell that has no value.
const MISSING: [&str; 10] =
    ["nan", "na", "n/a", "null", "none", "nil", "inf", "-inf", "+inf", "infinity"];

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
        rest.drop_footers(is_blank, is_remark);
    } else if let Some(row) = Row::typical(rest.body, hints) {
        rest.drop_footers(|line| row.is_margin(line), |line| row.is_footer(line));
        if !has_opening && options.skip_rows.is_none() {
            rest.drop_titles(&row)?;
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
        let opens = |line: &&str| literal::opens(from(line)) || map::opens(from(line));
        let lines = filled_lines(body).take(MAX_LINES);
        let Some(opening) = lines.clone().find(opens) else { return false };
        let titles = lines.take_while(|line| !opens(line));
        if !titles.clone().all(|line| line.contains(char::is_alphabetic)) {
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

    fn drop_titles(&mut self, row: &Row<'a, '_>) -> Result<()> {
        let (mut header, body) = (None, self.body);
        for line in lines(body).filter(|line| !row.is_margin(line)).take(MAX_LINES) {
            if row.is_title(line, below(body, line)) || (header.is_some() && row.is_underline(line))
            {
                self.drop_title(line);
                header = Some(line);
            } else if header.is_some_and(|header| row.has_labels_under(header))
                && row.hints.options.skip_cols.is_none()
            {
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

/// A line that is surely of the grid.
struct Row<'a, 'b> {
    text: &'a str,
    separator: Option<u8>,
    hints: Hints<'b>,
}

impl<'a, 'b> Row<'a, 'b> {
    /// The last line of the commonest width near the end, and if possible one with no word in it.
    fn typical(body: &'a str, hints: Hints<'b>) -> Option<Self> {
        let is_candidate =
            |line: &&str| has_cells(line) && (hints.spaces_are_cells || !is_comment(line));
        let rows = filled_lines(body).rev().take(2 * MAX_LINES).filter(is_candidate).map(|text| {
            let separator = separator_of(text).or(is_spelled_number(text).then_some(b','));
            let separator = separator.filter(|_| hints.options.form != Some(Form::Picture));
            let row = Self { text, separator, hints };
            ((separator, row.width_of(text)), row)
        });
        let rows = rows.collect_vec();
        let counts = rows.iter().counts_by(|(shape, _)| *shape);
        let best =
            rows.into_iter().rev().max_by_key(|(shape, row)| (counts[shape], !has_word(row.text)));
        best.filter(|(shape, row)| counts[shape] > 1 || !has_word(row.text)).map(|(_, row)| row)
    }

    fn width_of(&self, line: &str) -> usize {
        self.separator
            .map_or_else(|| line.trim().chars().count(), |mark| Tally::of(line, mark).width)
    }

    fn is_as_wide(&self, line: &str) -> bool {
        self.width_of(line) == self.width_of(self.text)
    }

    fn is_margin(&self, line: &str) -> bool {
        self.separator.map_or(is_blank(line), |mark| fields(line, mark).all(is_empty))
    }

    fn is_footer(&self, line: &str) -> bool {
        let is_remark = if self.is_as_wide(line) {
            is_comment(line)
        } else {
            has_word(line) || is_comment(line)
        };
        is_remark && self.is_title(line, "")
    }

    /// `rest` is the lines below it.
    fn is_title(&self, line: &str, rest: &str) -> bool {
        let is_as_wide = self.is_as_wide(line);
        if std::ptr::eq(line.trim(), self.text) || (is_as_wide && self.could_be_cells(line)) {
            return false;
        }
        // A spreadsheet's own A, B, C.
        let letters = line.split(|c: char| !c.is_alphanumeric()).filter(|name| !name.is_empty());
        let mut lettered = letters.clone().zip(b'a'..=b'z');
        if letters.take(3).count() == 3
            && lettered.all(|(name, letter)| name.as_bytes().eq_ignore_ascii_case(&[letter]))
            && !line.contains(['#', '.'])
            && !rest.contains(is_foreign)
        {
            return true;
        }
        match self.separator {
            Some(separator) => self.is_over_table(line, separator),
            None if !has_word(line) => {
                is_comment(line) && !is_as_wide && !line.contains(char::is_alphabetic)
            }
            // The same width makes it a row, unless the rest is plainly a mask.
            None if is_as_wide => {
                let mut rest =
                    filled_lines(rest).skip_while(|line| has_word(line)).flat_map(str::chars);
                let is_mask = |c: char| c.is_ascii_digit() || "XOxo ".contains(c);
                is_comment(line)
                    || (line.trim().chars().all(|c| c.is_alphanumeric() || " :_-".contains(c))
                        && !rest.clone().any(is_foreign)
                        && (self.text.chars().all(is_mask) || rest.contains(&'#')))
            }
            // Above letters, it must have a kind of character that they lack.
            None if self.text.contains(is_foreign) => {
                [char::is_lowercase, char::is_uppercase, char::is_whitespace]
                    .into_iter()
                    .any(|kind| line.trim().contains(kind) && !self.text.contains(kind))
            }
            None => line.trim().contains(' ') || !line.trim_start_matches('#').contains('#'),
        }
    }

    fn is_over_table(&self, line: &str, separator: u8) -> bool {
        let (row, own) = (Tally::of(self.text, separator), Tally::of(line, separator));
        let mut names = fields(line, separator).filter(|field| !is_empty(field));
        let is_prose = own.width != row.width && !names.clone().next().is_some_and(is_number);
        if !row.is_numeric() {
            return row.symbols > 0
                && (own.symbols + own.numbers == 0 || (is_prose && has_word(line)));
        }
        // pandas numbers the columns after an empty corner.
        let mut numbered = names.clone().zip(0..);
        let is_numbered =
            self.has_labels_under(line) && numbered.all(|(name, col)| name.parse() == Ok(col));
        // Names differ from each other, as cells need not.
        let is_named = own.numbers == 0
            && line.contains(char::is_alphabetic)
            && (own.symbols < 2 || !names.all_equal());
        is_numbered
            || is_named
            || is_comment(line)
            || (is_prose && own.numbers * 2 <= own.width)
            || (line.starts_with("# ") && own.width != row.width)
    }

    fn could_be_cells(&self, line: &str) -> bool {
        let on = self.hints.options.on.as_deref().unwrap_or_default();
        let Some(separator) = self.separator else {
            return line.contains(|c| is_foreign(c) && on.contains(c));
        };
        fields(line, separator).map(|field| unquoted(field).unwrap_or(field)).any(|field| {
            let is_error =
                field.starts_with('#') && (field.ends_with(['!', '?']) || field == "#N/A");
            let is_on =
                field.chars().exactly_one().is_ok_and(|c| c.is_alphabetic() && on.contains(c));
            is_error || is_on || MISSING.iter().any(|word| word.eq_ignore_ascii_case(field))
        })
    }

    /// As Markdown puts under a heading or a table's header.
    fn is_underline(&self, line: &str) -> bool {
        line.chars().all(|c| "-=:|+ ".contains(c))
            && (self.separator.is_some() || !self.is_as_wide(line))
    }

    /// Whether `header` has an empty corner, as pandas and R write one over a column of labels.
    fn has_labels_under(&self, header: &str) -> bool {
        self.separator.is_some_and(|separator| {
            let (header, row) = (Tally::of(header, separator), Tally::of(self.text, separator));
            header.margin == row.margin + 1 && header.width + 1 == row.width
        })
    }
}

/// Whether `c` is a letter that masks and mazes do not use.
fn is_foreign(c: char) -> bool {
    c.is_alphabetic() && !"XOSExo".contains(c)
}

/// Whether there are letters in a row that read as a word, and not as cells or as `TRUE`.
fn has_word(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|word| {
        word.len() >= 3
            && word.contains(is_foreign)
            && !word.chars().all_equal()
            && !is_number(word)
    })
}

/// Whether it is words or numbers after `# ` or `// `.
fn is_comment(line: &str) -> bool {
    let line = line.trim();
    let remark = line.strip_prefix("// ").or_else(|| line.strip_prefix("# "));
    remark.is_some_and(|remark| {
        !remark.contains('#')
            && (has_word(remark) || remark.split([' ', ',']).all(is_number) && remark.len() > 1)
    })
}
