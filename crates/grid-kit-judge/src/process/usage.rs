//! What the system tells of a running process. Where there is no `/proc` to read, the answer is `None`.

use std::fs;
use std::time::Duration;

/// The most bytes that it has had in memory.
#[cfg(target_os = "macos")]
#[allow(unsafe_code, reason = "macOS has no `/proc`, and the standard library lacks this call")]
pub(super) fn peak_memory(pid: u32) -> Option<u64> {
    // SAFETY: zeroes are valid in this structure, and it is the one that `RUSAGE_INFO_V4` fills.
    unsafe {
        let mut usage: libc::rusage_info_v4 = std::mem::zeroed();
        let status =
            libc::proc_pid_rusage(pid.cast_signed(), libc::RUSAGE_INFO_V4, (&raw mut usage).cast());
        (status == 0).then_some(usage.ri_lifetime_max_phys_footprint)
    }
}

/// The most bytes that it has had in memory.
#[cfg(not(any(windows, target_os = "macos")))]
pub(super) fn peak_memory(pid: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(field.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
}

/// The longest that one of its threads has spent, in all, ready to run while others had the processors.
pub(super) fn time_queued(pid: u32) -> Option<Duration> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten();
    let counters =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("schedstat")).ok());
    counters.filter_map(|line| line.split(' ').nth(1)?.parse().ok()).max().map(Duration::from_nanos)
}
