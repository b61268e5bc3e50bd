//! Writing tables that are far larger than the cache.

use alloc::vec::Vec;

/// Values in a table of 4 MiB. A smaller one is better off in the cache, and in ordinary pages.
const LARGE: usize = 1 << 20;

/// Asks Linux to back a large new table with 2 MiB pages, which spares it a fault for every 4 KiB.
pub(crate) fn prefer_huge_pages<T>(table: &mut Vec<T>) {
    #[cfg(all(feature = "std", target_os = "linux", target_arch = "x86_64", not(miri)))]
    if table.capacity() * size_of::<T>() >= LARGE * size_of::<u32>() {
        use core::ffi::{c_int, c_void};
        const PAGE: usize = 4096;
        const MADV_HUGEPAGE: c_int = 14;
        unsafe extern "C" {
            fn madvise(start: *mut c_void, bytes: usize, advice: c_int) -> c_int;
        }
        let start = table.as_mut_ptr().map_addr(|address| address.next_multiple_of(PAGE));
        let bytes = (table.capacity() * size_of::<T>() / PAGE - 1) * PAGE;
        // SAFETY: these whole pages lie within the allocation, and this advice changes no content.
        // If it is refused, the pages are ordinary ones.
        unsafe { madvise(start.cast(), bytes, MADV_HUGEPAGE) };
    }
    let _ = (table, LARGE);
}

/// A table that is written once, in order. A large one goes straight to memory, where an ordinary
/// store would first fetch the very cache line that it is about to replace.
pub(crate) struct Table(Vec<u32>);

impl Table {
    pub(crate) fn with_capacity(len: usize) -> Self {
        let mut values = Vec::with_capacity(len);
        prefer_huge_pages(&mut values);
        Self(values)
    }

    #[inline(always)]
    pub(crate) fn append(&mut self, values: &[u32]) {
        // Streamed values must not be moved before the fence, so the table may not grow.
        assert!(values.len() <= self.0.capacity() - self.0.len());
        #[cfg(all(feature = "std", target_arch = "x86_64", not(miri)))]
        let values = if self.0.capacity() >= LARGE { self.stream(values) } else { values };
        self.0.extend_from_slice(values);
    }

    /// Appends up to the end of the last whole cache line, and returns the values after it.
    #[cfg(all(feature = "std", target_arch = "x86_64", not(miri)))]
    #[inline(always)]
    fn stream<'a>(&mut self, values: &'a [u32]) -> &'a [u32] {
        use core::arch::x86_64::{_mm_loadu_si128, _mm_stream_si128};
        const LINE: usize = 16;
        let unaligned = self.0.as_ptr_range().end.align_offset(LINE * size_of::<u32>());
        let (head, values) = values.split_at(unaligned.min(values.len()));
        let (lines, tail) = values.split_at(values.len() / LINE * LINE);
        self.0.extend_from_slice(head);
        let slots = self.0.spare_capacity_mut()[..lines.len()].as_chunks_mut::<4>().0;
        for (slot, four) in slots.iter_mut().zip(lines.as_chunks::<4>().0) {
            // SAFETY: both are 16 bytes, and the slots start on a cache line. Nothing touches them
            // again before the fence in `drop`.
            unsafe {
                _mm_stream_si128(slot.as_mut_ptr().cast(), _mm_loadu_si128(four.as_ptr().cast()));
            };
        }
        // SAFETY: the loop has written that many slots.
        unsafe { self.0.set_len(self.0.len() + lines.len()) };
        tail
    }

    pub(crate) fn into_vec(mut self) -> Vec<u32> {
        core::mem::take(&mut self.0)
    }
}

#[cfg(all(feature = "std", target_arch = "x86_64", not(miri)))]
impl Drop for Table {
    fn drop(&mut self) {
        // SAFETY: every x86-64 processor has SSE.
        unsafe { core::arch::x86_64::_mm_sfence() };
    }
}

#[test]
fn a_large_table_holds_what_was_appended() {
    let values: Vec<u32> = (0..).take(LARGE + 5).collect();
    for piece in [3, 16, 1001] {
        let mut table = Table::with_capacity(values.len());
        values.chunks(piece).for_each(|piece| table.append(piece));
        assert!(table.into_vec() == values, "in pieces of {piece}");
    }
}
