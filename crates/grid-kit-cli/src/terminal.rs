//! What the terminal can show, and how to keep a file's text from commanding it.

use std::env;
use std::io::{self, BufWriter, IsTerminal, StdoutLock};

/// Where results go. Writing with `?` lets a closed pipe end the run quietly.
pub(crate) type Stdout = BufWriter<StdoutLock<'static>>;

/// Whether stdout is a terminal that takes colour, and `NO_COLOR` allows it.
pub(crate) fn has_colour() -> bool {
    // Asking a Windows console whether it obeys escape codes also turns them on.
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// The terminal's rows and columns. A pipe or a file counts as a page of 50 by 100.
pub(crate) fn size() -> (usize, usize) {
    match io::stdout().is_terminal().then(crossterm::terminal::size) {
        Some(Ok((cols @ 1.., rows @ 1..))) => (rows.into(), cols.into()),
        _ => (50, 100),
    }
}

/// Whether a terminal would obey `c` and not show it: controls, and marks that reorder a line.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with each control character written out, as `\n` or `\u{1b}`.
pub(crate) fn escape(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}
