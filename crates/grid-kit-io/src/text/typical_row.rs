//! Whether a line at the top or the bottom of a text is a title or a footer, by comparing it with a row.

use itertools::Itertools;

use super::cell::{is_number, unquoted};
use super::fields::{Tally, fields, is_empty};
use super::form::{Hints, has_cells, is_spelled_number, separator_of};
use super::lines::{below, filled_lines, is_blank};
use crate::options::Form;

/// The most lines that are dropped at either end. Past that the file is something else.
pub(super) const MAX_LINES: usize = 20;

/// How programs write a cell that has no value.
const MISSING: [&str; 10] =
    ["nan", "na", "n/a", "null", "none", "nil", "inf", "-inf", "+inf", "infinity"];

/// A line that is surely of the grid.
pub(super) struct Row<'a, 'b> {
    text: &'a str,
    /// The text that it is a line of.
    body: &'a str,
    separator: Option<u8>,
    hints: Hints<'b>,
}

impl<'a, 'b> Row<'a, 'b> {
    /// The last line of the commonest width near the end, and if possible one with no word in it.
    pub(super) fn typical(body: &'a str, hints: Hints<'b>) -> Option<Self> {
        let is_candidate =
            |line: &&str| has_cells(line) && (hints.spaces_are_cells || !is_comment(line));
        let rows = filled_lines(body).rev().take(2 * MAX_LINES).filter(is_candidate).map(|text| {
            let separator = separator_of(text).or(is_spelled_number(text).then_some(b','));
            let separator = separator.filter(|_| hints.options.form != Some(Form::Picture));
            let row = Self { text, body, separator, hints };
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

    pub(super) fn is_margin(&self, line: &str) -> bool {
        self.separator.map_or(is_blank(line), |mark| fields(line, mark).all(is_empty))
    }

    pub(super) fn is_footer(&self, line: &str) -> bool {
        (has_word(line) || is_comment(line)) && self.is_title(line)
    }

    pub(super) fn is_title(&self, line: &str) -> bool {
        if std::ptr::eq(line.trim(), self.text)
            || (self.is_as_wide(line) && self.could_be_cells(line))
        {
            return false;
        }
        // A spreadsheet's own A, B, C.
        let names = line.split([' ', '\t', ',', ';', '|', '"']).filter(|name| !name.is_empty());
        let is_lettered = names.clone().nth(2).is_some()
            && names
                .zip(b'a'..=b'z')
                .all(|(name, letter)| name.as_bytes().eq_ignore_ascii_case(&[letter]));
        (is_lettered && !below(self.body, line).contains(is_foreign))
            || self.separator.map_or_else(
                || self.is_over_picture(line.trim()),
                |mark| self.is_over_table(line, mark),
            )
    }

    fn is_over_picture(&self, line: &str) -> bool {
        if !has_word(line) {
            is_comment(line)
        } else if self.is_as_wide(line) {
            // The same width makes it a row, unless the others are plainly a mask and it is not.
            let mut others = filled_lines(self.body)
                .skip_while(|line| has_word(line))
                .take_while(|line| !has_word(line))
                .flat_map(str::chars);
            let unnumbered = line
                .trim_end_matches(|c: char| c == '.' || c.is_ascii_digit())
                .trim_end_matches(" #");
            let has_walls_or_floor = unnumbered.contains(['#', '.']);
            is_comment(line)
                || (!has_walls_or_floor
                    && filled_lines(self.body)
                        .map(has_word)
                        .dedup()
                        .filter(|has_word| !has_word)
                        .count()
                        == 1
                    && !others.clone().any(is_foreign)
                    && (self.is_mask() || others.contains(&'#')))
        } else if self.text.contains(is_foreign) {
            // Next to letters, it must have a kind of character that they lack.
            let kinds = [char::is_lowercase, char::is_uppercase, char::is_whitespace];
            kinds.into_iter().any(|kind| line.contains(kind) && !self.text.contains(kind))
        } else {
            line.contains(' ') || !line.trim_start_matches('#').contains('#')
        }
    }

    fn is_mask(&self) -> bool {
        self.text.chars().all(|c| c.is_ascii_digit() || "XOxo |".contains(c))
    }

    fn is_over_table(&self, line: &str, separator: u8) -> bool {
        let (row, own) = (Tally::of(self.text, separator), Tally::of(line, separator));
        let mut names = fields(line, separator).filter(|field| !is_empty(field));
        let is_prose = (separator == b' ' && has_word(line) && row.words == 0)
            || (own.width != row.width && !names.clone().next().is_some_and(is_number));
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
    pub(super) fn is_underline(&self, line: &str) -> bool {
        line.chars().all(|c| "-=:|+ ".contains(c))
            && (self.separator.is_some()
                || self.is_mask()
                || !self.is_as_wide(line)
                || line.contains('=') && !below(self.body, line).contains('='))
    }

    /// Whether `header` has an empty corner, as pandas and R write one over a column of labels.
    pub(super) fn has_labels_under(&self, header: &str) -> bool {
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
pub(super) fn has_word(line: &str) -> bool {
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
