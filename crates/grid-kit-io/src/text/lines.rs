//! A text as lines, each a slice of it.

use crate::wording::offset;

/// Unlike [`str::lines`], it gives an empty text one line, and drops any number of carriage returns.
pub(super) fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split('\n').map(|line| line.trim_end_matches('\r'))
}

pub(super) fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// The lines that are not blank, without their padding.
pub(super) fn filled_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    lines(text).map(str::trim).filter(|line| !line.is_empty())
}

/// `text` without the lines at both ends that are `blank`.
pub(super) fn trimmed(text: &str, blank: impl Fn(&str) -> bool) -> &str {
    let mut lines = lines(text).filter(|line| !blank(line));
    match (lines.next(), lines.next_back()) {
        (Some(first), Some(last)) => &text[offset(text, first)..offset(text, last) + last.len()],
        (only, _) => only.unwrap_or(&text[..0]),
    }
}

/// The lines of `text` below the one that holds its slice `part`.
pub(super) fn below<'a>(text: &'a str, part: &str) -> &'a str {
    let rest = &text[offset(text, part)..];
    rest.split_once('\n').map_or(&rest[rest.len()..], |(_, rest)| rest)
}

/// The lines of `text` above the one that holds its slice `part`.
pub(super) fn above<'a>(text: &'a str, part: &str) -> &'a str {
    text[..offset(text, part)].rsplit_once('\n').map_or(&text[..0], |(rest, _)| rest)
}
