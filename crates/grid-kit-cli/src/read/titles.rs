//! Lines above the grid that can be told before its form is known. `table` and `art` find their own.

use super::sheet::Sheet;
use super::{excerpt, line_of, literal, offset};

/// The most lines that are taken for titles. Past that the file is something else.
pub(super) const MAX_TITLES: usize = 20;

impl Sheet<'_> {
    /// Drops the first line, which the summary will own up to.
    pub(super) fn skip_title(&mut self) {
        let (title, rest) = self.body.split_once('\n').unwrap_or((self.body, &self.body[..0]));
        let (line, title) = (line_of(self.text, title), excerpt(title.trim()));
        self.notes.push(format!("skipped line {line} as a title or header: {title}"));
        self.body = rest;
    }

    /// Drops lines of words above a literal or a map, which would otherwise pass for a picture.
    pub(super) fn skip_comments(&mut self) {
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

    /// Drops a first line such as `5 7` that gives the size of the rest, as contest inputs have.
    pub(super) fn skip_size(&mut self) {
        let mut lines = self.lines().map(str::trim).filter(|line| !line.is_empty());
        let size = lines.next().and_then(|line| line.split_once(' '));
        // With two columns it could as well be a row.
        if let Some((Ok(rows), Ok(cols @ 3..))) = size.map(|(a, b)| (a.parse::<usize>(), b.parse()))
            && let Some(first) = lines.clone().next()
            && [first.chars().count(), first.split_whitespace().count()].contains(&cols)
            && first.split_whitespace().count() != 2
            && lines.count() == rows
            && self.layout.skip_rows.is_none()
        {
            self.body = self.body.trim_start();
            self.skip_title();
        }
    }

    /// Counts from the first line that is not empty, so blank lines above a file change nothing.
    pub(super) fn skip_lines(&mut self) {
        if let Some(count @ 1..) = self.layout.skip_rows {
            self.trim(str::is_empty);
            let rest = self.lines().nth(count).map(|line| &self.body[offset(self.body, line)..]);
            self.body = rest.unwrap_or(&self.body[..0]);
        }
    }
}
