//! What `process-wrap` does not offer of a Windows job object, which holds a child and all that it starts.
#![allow(unsafe_code, reason = "the standard library has no job objects")]

use std::any::Any;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::ptr;

use process_wrap::std::{ChildWrapper, JobObjectChild};
use windows_sys::Win32::System::JobObjects::{
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION};

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; 256],
}

fn job_of(child: &dyn ChildWrapper) -> Option<BorrowedHandle<'_>> {
    Some((child as &dyn Any).downcast_ref::<JobObjectChild>()?.job_handle().as_handle())
}

/// Otherwise a crash would wait for someone to close a dialog, and be taken for an endless loop.
pub(super) fn end_on_crash(child: &dyn ChildWrapper) {
    let Some(job) = job_of(child) else { return };
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // These replace the job's flags, so the one that `KillOnDrop` set is given again.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the handle is open, and the pointer and the size are those of the structure that this class names.
    unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            bytes(&limits),
        );
    }
}

/// The most bytes that one process of the job has had in memory. The child itself may be a launcher, as `py` is.
pub(super) fn peak_memory(child: &dyn ChildWrapper) -> Option<u64> {
    let peak = |process: OwnedHandle| {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = bytes(&counters);
        // SAFETY: the handle is open, and the pointer and the size are those of `counters`.
        let done =
            unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &raw mut counters, size) };
        (done != 0).then_some(counters.PeakWorkingSetSize as u64)
    };
    processes(job_of(child)?).into_iter().filter_map(peak).max()
}

fn processes(job: BorrowedHandle<'_>) -> Vec<OwnedHandle> {
    let mut members = Members { assigned: 0, listed: 0, ids: [0; _] };
    let size = bytes(&members);
    // SAFETY: the pointer and the size are those of a structure laid out as this class says.
    unsafe {
        QueryInformationJobObject(
            job.as_raw_handle(),
            JobObjectBasicProcessIdList,
            (&raw mut members).cast(),
            size,
            ptr::null_mut(),
        );
    }
    let open = |&id: &usize| {
        let (rights, id) = (PROCESS_QUERY_LIMITED_INFORMATION, id.try_into().ok()?);
        // SAFETY: the result is null or a new handle.
        unsafe { HandleOrNull::from_raw_handle(OpenProcess(rights, 0, id)) }.try_into().ok()
    };
    members.ids.iter().take(members.listed as usize).filter_map(open).collect()
}

#[expect(clippy::cast_possible_truncation, reason = "the structures are small")]
fn bytes<T>(_: &T) -> u32 {
    size_of::<T>() as u32
}
