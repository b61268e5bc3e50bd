//! The part of a compiler's or a crashed program's output that its author needs.

use itertools::Itertools;

const MOST_LINES: usize = 30;
const LONGEST_LINE: usize = 300;

/// The Python wrapper puts this control character before a traceback.
const TRACEBACK: char = '\x1f';

pub(super) fn of_compiler(output: &str) -> String {
    let is_noise = |line: &&str| {
        line.starts_with("In file included from") || line.starts_with("For more information")
    };
    clipped(
        output
            .trim_start_matches(TRACEBACK)
            .lines()
            .filter(|line| !is_noise(line))
            .take(MOST_LINES),
    )
}

/// Splits what went to stderr into the solution's own prints and the report of its crash.
pub(super) fn of_crash(stderr: &str) -> (&str, String) {
    if let Some((prints, traceback)) = stderr.rsplit_once(TRACEBACK) {
        return (prints, last_lines(traceback));
    }
    if let Some((prints, report)) = stderr.split_once("ERROR: AddressSanitizer: ") {
        let kind = report.split_whitespace().next().unwrap_or_default();
        let stack = report
            .lines()
            .map(str::trim)
            .skip_while(|line| !line.starts_with('#'))
            .take_while(|line| line.starts_with('#'));
        let places = stack
            .filter_map(|frame| frame.rsplit(' ').next())
            .filter(|place| place.contains("solution.cpp"));
        let places = places.dedup().take(3).map(|place| format!("\n  at {place}")).join("");
        let prints = prints.split("AddressSanitizer:DEADLYSIGNAL").next().unwrap_or_default();
        return (
            prints.split("=====").next().unwrap_or_default(),
            format!("AddressSanitizer: {kind}{places}"),
        );
    }
    ("", last_lines(&stderr.lines().filter(|line| !line.contains("RUST_BACKTRACE")).join("\n")))
}

pub(super) fn last_lines(text: &str) -> String {
    clipped(text.trim_matches('\n').lines().tail(MOST_LINES))
}

fn clipped<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(|line| line.chars().take(LONGEST_LINE).collect::<String>()).join("\n")
}
