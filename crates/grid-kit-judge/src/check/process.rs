//! A child process that cannot outlive us, fill our memory or make us wait for ever.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::Error;

/// How often a wait asks whether it should go on.
const TICK: Duration = Duration::from_millis(20);
/// Far longer than any right answer.
const LONGEST_LINE: u64 = 1 << 22;
/// Of long output, this much is kept from the start and as much from the end.
const KEPT: usize = 1 << 15;

/// It fails to end a wait.
pub(super) type Tick<'a> = dyn FnMut() -> Result<(), Error> + 'a;

pub(super) enum Event {
    Answer(String),
    Ended(ExitStatus),
    TimedOut,
}

/// Dropping it kills the child, and on Unix all that the child has started.
pub(super) struct Process {
    child: Child,
    /// Its senders are the threads that read stdout and stderr. It closes once both have ended.
    answers: Receiver<String>,
    prints: Arc<Mutex<Vec<u8>>>,
    errors: Arc<Mutex<Vec<u8>>>,
}

impl Process {
    /// Feeds it `input` and then closes its stdin. A line of its stdout is an answer if it starts with
    /// `marker` and is not blank.
    pub(super) fn start(
        mut command: Command,
        input: String,
        marker: &'static str,
    ) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (sender, answers) = sync_channel(16);
        let mut process = Self { child, answers, prints: Arc::default(), errors: Arc::default() };
        let Child { stdin, stdout, stderr, .. } = &mut process.child;
        let ((mut stdin, stdout), stderr) =
            stdin.take().zip(stdout.take()).zip(stderr.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let (prints, errors, still_reading) =
            (process.prints.clone(), process.errors.clone(), sender.clone());

        thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes()))?;
        thread::Builder::new().spawn(move || {
            for line in lines(stdout).filter(|line| !line.trim_ascii().is_empty()) {
                match line.strip_prefix(marker.as_bytes()) {
                    Some(answer) => {
                        sender.send(String::from_utf8_lossy(answer).trim().into()).ok()?;
                    }
                    None => keep(&prints, &line),
                }
            }
            Some(())
        })?;
        thread::Builder::new().spawn(move || {
            lines(stderr).for_each(|line| keep(&errors, &line));
            drop(still_reading);
        })?;
        Ok(process)
    }

    /// Keeps a runaway solution from taking all of the machine's memory, where the system can.
    pub(super) fn limit_memory(&self, bytes: u64) {
        #[cfg(target_os = "linux")]
        {
            use rustix::process::{Pid, Resource, Rlimit, prlimit};
            let limit = Rlimit { current: Some(bytes), maximum: Some(bytes) };
            // It fails if the child has ended, or has a lower limit already.
            let _ = prlimit(Some(Pid::from_child(&self.child)), Resource::Data, limit);
        }
        let _ = (self, bytes);
    }

    pub(super) fn next(&mut self, limit: Duration, tick: &mut Tick<'_>) -> Result<Event, Error> {
        let (start, mut status) = (Instant::now(), None);
        loop {
            tick()?;
            match (self.answers.recv_timeout(TICK), status) {
                (Ok(answer), _) => return Ok(Event::Answer(answer)),
                (Err(RecvTimeoutError::Disconnected), Some(status)) => {
                    return Ok(Event::Ended(status));
                }
                (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(TICK / 10),
                (Err(RecvTimeoutError::Timeout), _) if start.elapsed() <= limit => {}
                (Err(RecvTimeoutError::Timeout), _) => {
                    return Ok(status.map_or(Event::TimedOut, Event::Ended));
                }
            }
            status = self.child.try_wait()?;
            if status.is_some() {
                // What it left running would hold the pipes open.
                self.kill();
            } else if start.elapsed() > limit {
                return Ok(Event::TimedOut);
            }
        }
    }

    /// What it has printed to stdout, less its answers, and to stderr.
    pub(super) fn output(&self) -> [String; 2] {
        [&self.prints, &self.errors].map(|kept| {
            String::from_utf8_lossy(&kept.lock().unwrap_or_else(PoisonError::into_inner))
                .into_owned()
        })
    }

    fn kill(&mut self) {
        // These fail only if there is nothing left to kill.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        let _ = self.child.kill();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}

/// With their line ends. One that is too long comes in pieces.
fn lines(pipe: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut pipe = BufReader::with_capacity(1 << 16, pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
        (length > 0).then_some(line)
    })
}

fn keep(kept: &Mutex<Vec<u8>>, line: &[u8]) {
    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
    kept.extend(line);
    if kept.len() > 4 * KEPT {
        let end = kept.len() - KEPT;
        kept.drain(KEPT..end);
    }
}
