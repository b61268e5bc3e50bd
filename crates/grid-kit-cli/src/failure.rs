//! From a verb's result to a message and an exit code: 1 for bad input, 2 for bad usage.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use grid_kit_io::{ErrorKind, Note, Remedy};
use grid_kit_measure::Error as Unmeasured;

use crate::terminal::escape;

/// Bad usage that the argument parser could not see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub(crate) String);

/// A failure that stdout has described already.
#[derive(Debug, thiserror::Error)]
#[error("it failed")]
pub(crate) struct Reported;

/// `has_reading_flags` says whether the verb has those that a file's error may call for.
pub(crate) fn report(result: Result<()>, has_reading_flags: bool) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.is::<Reported>() {
        return ExitCode::FAILURE;
    }
    let of_file = error.downcast_ref::<grid_kit_io::Error>();
    let of_system = error.chain().find_map(|cause| cause.downcast_ref::<io::Error>());
    let kind = of_system
        .map(|cause| ErrorKind::Io(cause.kind()))
        .or(of_file.map(grid_kit_io::Error::kind));
    if kind == Some(ErrorKind::Io(io::ErrorKind::BrokenPipe)) {
        // The reader has all it wants, as with `| head`.
        return ExitCode::SUCCESS;
    }
    tell_error(&error, has_reading_flags);
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

pub(crate) fn tell_error(error: &anyhow::Error, has_reading_flags: bool) {
    let advice = match error.downcast_ref() {
        _ if !has_reading_flags => "",
        Some(Unmeasured::File(error)) => advice(error.remedy()),
        Some(Unmeasured::LabelsOrClasses { .. }) => {
            "; give --labels to take each value as one object, or --classes to take each piece as one"
        }
        Some(Unmeasured::NoSliceSpacing) => "; give --spacing SLICE,ROW,COL",
        Some(Unmeasured::StepOnStack) => "; for the others, choose one slice with --page N",
        Some(Unmeasured::Calibration) => "; give --spacing",
        _ => advice(error.downcast_ref().and_then(grid_kit_io::Error::remedy)),
    };
    tell("error", &format!("{error:#}{advice}"));
}

/// Writes a line to stderr, with control characters escaped. It cannot panic as `eprintln!` can.
pub(crate) fn tell(kind: &str, message: &str) {
    // With stderr gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{kind}: {}", escape(message));
}

pub(crate) fn with_advice(note: &Note) -> String {
    format!("{note}{}", advice(note.remedy()))
}

/// The end of a message: the flags that would help.
fn advice(remedy: Option<Remedy>) -> &'static str {
    match remedy {
        Some(Remedy::On) => "; say which are on with --on CHARS",
        Some(Remedy::Threshold) => "; use --threshold N",
        Some(Remedy::LightOrDark) => {
            "; say which is on with --on light or --on dark, and where they part with --threshold N"
        }
        Some(Remedy::Dark) => "; if it is the background, give --on dark",
        Some(Remedy::Page) => "; choose it with --page N, counted from 0",
        Some(Remedy::Channel) => "; choose it with --channel N or --page N, counted from 0",
        Some(Remedy::LastRow) => "; delete it, or give --skip-rows 0 to keep it",
        Some(Remedy::Form) => "; --form table or --form picture says which is meant",
        Some(Remedy::FirstRow) => "; give --skip-rows 1 to drop it, or --skip-rows 0 to keep it",
        Some(Remedy::FirstColumn) => "; give --skip-cols 1 to drop it, or --skip-cols 0 to keep it",
        Some(Remedy::Skip) => " (--skip-rows and --skip-cols drop headers and labels)",
        _ => "",
    }
}
