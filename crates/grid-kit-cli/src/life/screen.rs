//! Taking over the terminal, and giving it back on every way out: return, error, panic or signal.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

/// Whether the terminal is ours. It is held while drawing, so that no frame follows a restore.
static TAKEN: Mutex<bool> = Mutex::new(false);

pub(super) struct Screen(());

impl Screen {
    pub(super) fn enter() -> io::Result<Self> {
        #[cfg(unix)]
        restore_on_signals()?;
        let screen = Self(());
        let mut taken = taken();
        terminal::enable_raw_mode()?;
        *taken = true;
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }

    #[expect(clippy::unused_self, reason = "proves that the screen has been entered")]
    pub(super) fn show(&self, frame: &[u8], out: &mut impl Write) -> io::Result<()> {
        let _taken = taken();
        out.write_all(frame).and_then(|()| out.flush())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore(&mut taken(), io::stdout());
    }
}

fn taken() -> MutexGuard<'static, bool> {
    TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn restore(taken: &mut bool, mut terminal: impl Write) {
    if std::mem::take(taken) {
        // A terminal that has gone away needs no restoring.
        let _ = execute!(terminal, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use std::os::fd::AsFd;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // The main thread keeps stdout locked, so this one needs its own handle.
    let terminal = std::fs::File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let endings = [SIGHUP, SIGINT, SIGQUIT, SIGTERM]
        .into_iter()
        .filter(|&signal| !crate::signals::is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(endings)?;
    let watch = move || {
        for signal in &mut signals {
            let mut taken = taken();
            restore(&mut taken, &terminal);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
