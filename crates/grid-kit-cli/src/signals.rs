//! Ending well when the system, not the input, stops a run. Only Unix has these signals.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The half-written file to delete if the run is interrupted.
static UNFINISHED: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Makes running out of memory, or past `ulimit -f`, a failure with its cause and exit 1.
pub(crate) fn fail_cleanly_at_limits() {
    #[cfg(unix)]
    {
        use std::sync::Arc;

        use signal_hook::consts::{SIGABRT, SIGXFSZ};
        use signal_hook::flag;

        // When an allocation fails, the runtime prints its size and aborts. Without these
        // handlers the run still stops, only more rudely, so failing to set them is no error.
        let _ = flag::register_conditional_shutdown(SIGABRT, 1, Arc::new(true.into()));
        // Once this signal is caught, the write returns an error of its own.
        let _ = flag::register(SIGXFSZ, Arc::default());
    }
}

/// The path that Ctrl-C or `kill` deletes before the process ends. They wait while it is held.
pub(crate) fn unfinished_file() -> MutexGuard<'static, Option<PathBuf>> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM};

        static WATCH: std::sync::Once = std::sync::Once::new();
        WATCH.call_once(|| {
            let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else {
                return;
            };
            let _ = std::thread::Builder::new().spawn(move || {
                for signal in &mut signals {
                    let unfinished = lock();
                    let _ = unfinished.as_ref().map(std::fs::remove_file);
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
            });
        });
    }
    lock()
}

fn lock() -> MutexGuard<'static, Option<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}
