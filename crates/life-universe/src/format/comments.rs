//! Comments, held without their markers so that they can move between formats.
//!
//! RLE's `#N` and `#O` are plaintext's `!Name:` and `!Author:`; the second form is the one kept.

use std::io::{self, Write};

use super::Out;
use super::lines::Line;
use crate::Error;

pub(super) const MAX_LINES: usize = 1 << 20;
pub(super) const TOO_MANY: &str = "a file has at most 2^20 lines of comment";

const LABELS: [(&str, &str); 2] = [("#N ", "Name: "), ("#O ", "Author: ")];

#[derive(Default)]
pub(super) struct Comments(Vec<String>);

impl Comments {
    /// Keeps a line that starts with `#` or `!`, or any line of free text.
    pub(super) fn add(&mut self, line: &Line) -> Result<(), Error> {
        if self.0.len() == MAX_LINES {
            return Err(line.error(TOO_MANY));
        }
        let text = line.text;
        let labelled = |(tag, label)| Some(format!("{label}{}", text.strip_prefix(tag)?));
        let unmarked = || {
            let markers = ["#C", "#c", "#D", "#", "!"];
            let rest = markers.iter().find_map(|marker| text.strip_prefix(marker)).unwrap_or(text);
            // Plaintext's marker is not usually followed by a space, so one there is the writer's.
            let spaced = !text.starts_with('!');
            rest.strip_prefix(' ').filter(|_| spaced).unwrap_or(rest).to_owned()
        };
        self.0.push(LABELS.into_iter().find_map(labelled).unwrap_or_else(unmarked));
        Ok(())
    }

    pub(super) fn into_lines(self) -> Vec<String> {
        self.0
    }
}

/// Writes comments as RLE and macrocell have them.
pub(super) fn write(comments: &[String], out: &mut Out) -> io::Result<()> {
    comments.iter().try_for_each(|comment| {
        let labelled = |(tag, label)| Some((tag, comment.strip_prefix(label)?));
        let plain = if comment.is_empty() { "#C" } else { "#C " };
        let (tag, text) = LABELS.into_iter().find_map(labelled).unwrap_or((plain, comment));
        writeln!(out, "{tag}{text}")
    })
}
