//! A progress bar that appears only on a terminal, and only once the work has proved long.

use std::cell::OnceCell;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);
const TICKS: u32 = 1000;

pub(crate) struct Bar {
    label: &'static str,
    /// `None` if there is no terminal to draw on.
    started: Option<Instant>,
    shown: OnceCell<ProgressBar>,
}

impl Bar {
    pub(crate) fn new(label: &'static str) -> Self {
        Self {
            label,
            started: io::stderr().is_terminal().then(Instant::now),
            shown: OnceCell::new(),
        }
    }

    /// Shows that this share of the work is done. As an observer of a run, it never cancels.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "from 0 to TICKS")]
    pub(crate) fn show(&self, fraction: f64) -> ControlFlow<()> {
        if let Some(bar) = self.bar("{msg} {wide_bar} {percent:>3}% {elapsed}") {
            bar.set_position((fraction * f64::from(TICKS)) as u64);
        }
        ControlFlow::Continue(())
    }

    /// The same, for work of which no share can be told.
    pub(crate) fn say(&self, state: impl FnOnce() -> String) -> ControlFlow<()> {
        if let Some(bar) = self.bar("{elapsed} {wide_msg}") {
            bar.set_message(format!("{}: {}", self.label, state()));
        }
        ControlFlow::Continue(())
    }

    fn bar(&self, template: &str) -> Option<&ProgressBar> {
        let elapsed = self.started.map(|at| at.elapsed()).filter(|&time| time > PATIENCE)?;
        Some(self.shown.get_or_init(|| {
            ProgressBar::new(TICKS.into())
                .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
                .with_message(self.label)
                .with_elapsed(elapsed)
                .with_finish(ProgressFinish::AndClear)
        }))
    }
}
