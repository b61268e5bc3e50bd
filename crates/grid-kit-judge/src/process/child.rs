//! A child process that cannot outlive us, fill our memory or make us wait for ever.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::usage;
use crate::check::{MEMORY_LIMIT, Tick};
use crate::error::Error;

/// How often a wait asks whether it should go on.
const TICK: Duration = Duration::from_millis(20);
/// Far longer than any right answer.
const LONGEST_LINE: u64 = 1 << 22;
/// Of long output, this much is kept from the start and as much from the end.
const KEPT: usize = 1 << 15;

static SPAWNING: Mutex<()> = Mutex::new(());

/// Where a process gives its answers, one to a line.
pub(super) enum Channel {
    None,
    /// It appends to this file. Its stdin is empty, and its stdout is its own.
    File(File),
    /// It reads this text from stdin, and answers on stdout.
    Streams(String),
}

pub(super) enum Waited {
    Answer(String),
    Ended(ExitStatus),
    TimedOut,
    OutOfMemory,
}

/// Dropping it kills the child, and all that the child has started.
pub(super) struct Process {
    /// It leads a process group, or on Windows a job.
    child: Box<dyn ChildWrapper>,
    /// Its senders are the threads that read the answers and the prints. It closes once both have ended.
    answers: Receiver<Vec<u8>>,
    prints: Arc<Mutex<Vec<u8>>>,
    is_killed: Arc<AtomicBool>,
    peak_memory: Option<u64>,
    measured_at: Instant,
}

impl Process {
    pub(super) fn start(command: Command, channel: Channel) -> Result<Self, Error> {
        let program = command.get_program().display().to_string();
        Self::spawn(command, channel).map_err(|source| Error::CannotRun { program, source })
    }

    fn spawn(mut command: Command, channel: Channel) -> io::Result<Self> {
        // On macOS a new pipe is inheritable for a moment, and another thread's child would hold it open.
        let spawning = SPAWNING.lock().unwrap_or_else(PoisonError::into_inner);
        // One pipe for both streams keeps the prints in order.
        let (printed, output) = io::pipe()?;
        match channel {
            Channel::Streams(_) => command.stdin(Stdio::piped()).stdout(Stdio::piped()),
            _ => command.stdin(Stdio::null()).stdout(output.try_clone()?),
        };
        command.stderr(output);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject).wrap(process_wrap::std::KillOnDrop);
        let child = command.spawn()?;
        #[cfg(windows)]
        super::job::end_on_crash(&*child);
        drop(spawning);
        let (sender, answers) = sync_channel(16);
        let mut process = Self {
            child,
            answers,
            prints: Arc::default(),
            is_killed: Arc::default(),
            peak_memory: None,
            measured_at: Instant::now(),
        };
        let answered: Box<dyn Read + Send> = match channel {
            Channel::None => Box::new(io::empty()),
            Channel::File(file) => {
                Box::new(Growing { file, is_complete: process.is_killed.clone() })
            }
            Channel::Streams(input) => {
                let streams = process.child.stdin().take().zip(process.child.stdout().take());
                let (mut stdin, stdout) = streams.ok_or(io::ErrorKind::BrokenPipe)?;
                thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes()))?;
                Box::new(stdout)
            }
        };
        let (prints, still_reading) = (process.prints.clone(), sender.clone());
        thread::Builder::new().spawn(move || {
            lines(answered)
                .filter(|line| !line.trim_ascii().is_empty())
                .try_for_each(|line| sender.send(line))
        })?;
        thread::Builder::new().spawn(move || {
            lines(printed).for_each(|line| keep(&prints, &line));
            drop(still_reading);
        })?;
        Ok(process)
    }

    /// Waits for `limit`. A busy machine is not the child's fault, so time in the queue for a processor
    /// does not count, up to four times the limit.
    pub(super) fn next(&mut self, limit: Duration, tick: &mut Tick<'_>) -> Result<Waited, Error> {
        let (start, mut status, mut unfinished) = (Instant::now(), None, None);
        let mut queued_before = None;
        let answer = |line: &[u8]| Waited::Answer(String::from_utf8_lossy(line).trim().into());
        loop {
            tick()?;
            if self.measured_at.elapsed() >= TICK && self.peak_memory() > Some(MEMORY_LIMIT) {
                self.kill();
            }
            match self.answers.recv_timeout(TICK) {
                Ok(line) if line.ends_with(b"\n") || line.len() as u64 == LONGEST_LINE => {
                    return Ok(answer(&line));
                }
                Ok(line) => unfinished = Some(line),
                Err(RecvTimeoutError::Disconnected) if status.is_some() => break,
                Err(RecvTimeoutError::Disconnected) => thread::sleep(TICK / 10),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let was_running = status.is_none();
            // The wrapper would wait for all that the child has started.
            status = self.child.inner_mut().try_wait()?;
            if status.is_some() && was_running {
                // What it left running would hold the pipes open.
                self.kill();
                continue;
            }
            let queued = usage::time_queued(self.child.id()).unwrap_or_default();
            let excused = queued.saturating_sub(*queued_before.get_or_insert(queued));
            if start.elapsed().saturating_sub(excused.min(limit.saturating_mul(4))) > limit {
                break;
            }
        }
        Ok(match (status, unfinished) {
            _ if self.peak_memory > Some(MEMORY_LIMIT) => Waited::OutOfMemory,
            // After a crash, a line with no end is only what fitted in a buffer.
            (Some(status), Some(line)) if status.success() => answer(&line),
            (Some(status), _) => Waited::Ended(status),
            (None, _) => Waited::TimedOut,
        })
    }

    /// The most bytes that it has had in memory, as last seen.
    pub(super) fn peak_memory(&mut self) -> Option<u64> {
        if !self.is_killed.load(Ordering::SeqCst) {
            #[cfg(windows)]
            let peak = super::job::peak_memory(&*self.child);
            #[cfg(not(windows))]
            let peak = usage::peak_memory(self.child.id());
            self.peak_memory = self.peak_memory.max(peak);
        }
        self.measured_at = Instant::now();
        self.peak_memory
    }

    /// Ends it, and gives what it has printed, with each line ended by `\n` alone.
    pub(super) fn into_prints(mut self) -> String {
        self.kill();
        let deadline = Instant::now() + 25 * TICK;
        while Instant::now() < deadline
            && self.answers.recv_timeout(TICK) != Err(RecvTimeoutError::Disconnected)
        {}
        String::from_utf8_lossy(&self.prints.lock().unwrap_or_else(PoisonError::into_inner))
            .replace("\r\n", "\n")
    }

    fn kill(&mut self) {
        if self.is_killed.swap(true, Ordering::SeqCst) {
            return;
        }
        // These fail only if there is nothing left to kill.
        let _ = self.child.start_kill();
        // The child may have left its group.
        let _ = self.child.inner_mut().start_kill();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        // On Windows this waits for the whole job, whose folder could not be removed before.
        let _ = self.child.wait();
    }
}

/// A file that is still being written. Unlike an extra pipe, every language on every system can open one.
struct Growing {
    file: File,
    is_complete: Arc<AtomicBool>,
}

impl Read for Growing {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let was_complete = self.is_complete.load(Ordering::SeqCst);
            match self.file.read(buffer)? {
                0 if !was_complete => thread::sleep(TICK / 10),
                length => return Ok(length),
            }
        }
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
        kept.splice(KEPT..end, *b"\n...\n");
    }
}
