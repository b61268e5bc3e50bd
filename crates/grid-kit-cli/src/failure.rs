//! From a verb's result to a message and an exit code: 1 for bad input, 2 for bad usage.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

use crate::terminal::escape;

/// Bad usage that the argument parser could not see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub(crate) String);

pub(crate) fn report(result: Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    let is_closed = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    if error.chain().filter_map(|cause| cause.downcast_ref()).any(is_closed) {
        // The reader has all it wants, as with `| head`.
        return ExitCode::SUCCESS;
    }
    tell("error", &format!("{error:#}"));
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

/// Writes a line to stderr, with control characters escaped. It cannot panic as `eprintln!` can.
pub(crate) fn tell(kind: &str, message: &str) {
    // With stderr gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{kind}: {}", escape(message));
}
