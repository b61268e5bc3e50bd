//! Writing a large table once: strip by strip, with no clearing first, and with streaming stores.
//!
//! An ordinary store first fetches the cache line that it is about to replace. A streaming store does not,
//! but nothing may touch that memory again until a fence. So the vector's length stays 0 until then, and
//! no reference to a written value can be made.

use alloc::vec::Vec;
use core::mem::{MaybeUninit, take};
use core::ops::Range;

use super::memory::prefer_huge_pages;
use super::strips::{Strips, in_parallel};

/// Values in 4 MiB. A smaller table is better off in the cache.
const LARGE: usize = 1 << 20;

/// A table of `row_len` values a row. `write` gets the rows of each strip, and panics unless it fills them.
pub(crate) fn write_table<T: Copy + Send>(
    strips: Strips,
    row_len: usize,
    write: impl Fn(Range<usize>, &mut Writer<'_, T>) + Sync,
) -> Vec<T> {
    let len = strips.iter().map(|rows| rows.len() * row_len).sum();
    let mut table = Vec::with_capacity(len);
    prefer_huge_pages(&mut table);
    let mut rest = Writer { slots: table.spare_capacity_mut(), is_large: len >= LARGE };
    let parts = strips.iter().map(|rows| {
        (Writer { slots: rest.next_slots(rows.len() * row_len), is_large: rest.is_large }, rows)
    });
    in_parallel(parts, |(mut writer, rows)| {
        write(rows, &mut writer);
        assert!(writer.slots.is_empty(), "a strip was left unfinished");
    });
    drop(rest);
    // SAFETY: the parts cover `len` slots. Each was filled, and fenced by the thread that filled it.
    unsafe { table.set_len(len) };
    table
}

/// Fills one strip of a table in order. Its methods panic if there is no room.
pub(crate) struct Writer<'a, T> {
    /// Those that are still to be written.
    slots: &'a mut [MaybeUninit<T>],
    is_large: bool,
}

impl<'a, T: Copy> Writer<'a, T> {
    #[inline(always)]
    pub(crate) fn extend(&mut self, values: impl ExactSizeIterator<Item = T>) {
        let mut written = 0;
        for (slot, value) in self.slots[..values.len()].iter_mut().zip(values) {
            slot.write(value);
            written += 1;
        }
        self.next_slots(written);
    }

    /// Writes the first `len` of `values`. Where there is room it writes them all, which takes no loop.
    #[inline(always)]
    pub(crate) fn extend_from_start<const N: usize>(&mut self, values: &[T; N], len: usize) {
        assert!(len <= N);
        let Some(slots) = self.slots.first_chunk_mut::<N>() else {
            return self.extend(values[..len].iter().copied());
        };
        slots.write_copy_of_slice(values);
        self.next_slots(len);
    }

    /// Writes `len` copies of `value`, and returns them to be changed.
    pub(crate) fn fill(&mut self, len: usize, value: T) -> &mut [T] {
        let slots = self.next_slots(len);
        slots.fill(MaybeUninit::new(value));
        // SAFETY: they have just been written.
        unsafe { slots.assume_init_mut() }
    }

    #[inline(always)]
    fn next_slots(&mut self, len: usize) -> &'a mut [MaybeUninit<T>] {
        let (next, rest) = take(&mut self.slots).split_at_mut(len);
        self.slots = rest;
        next
    }
}

impl Writer<'_, u32> {
    /// Copies `values`, past the cache if the table is large.
    #[inline(always)]
    pub(crate) fn stream(&mut self, values: &[u32]) {
        let slots = self.next_slots(values.len());
        if self.is_large {
            // SAFETY: the writer has let go of these slots, and fences when it is dropped.
            unsafe { stream(slots, values) };
        } else {
            slots.write_copy_of_slice(values);
        }
    }
}

impl<T> Drop for Writer<'_, T> {
    fn drop(&mut self) {
        #[cfg(all(feature = "std", target_arch = "x86_64", not(miri)))]
        if self.is_large {
            // SAFETY: every x86-64 processor has SSE.
            unsafe { core::arch::x86_64::_mm_sfence() };
        }
    }
}

/// Streams the whole cache lines, and copies the values before and after them.
///
/// # Safety
/// The slots must not be used again before a fence.
#[inline(always)]
unsafe fn stream(slots: &mut [MaybeUninit<u32>], values: &[u32]) {
    #[cfg(all(feature = "std", target_arch = "x86_64", not(miri)))]
    let (slots, values) = {
        use core::arch::x86_64::{_mm_loadu_si128, _mm_stream_si128};
        const LINE: usize = 16;
        let start = slots.as_ptr().align_offset(LINE * size_of::<u32>()).min(values.len());
        let len = (values.len() - start) / LINE * LINE;
        let (head, rest) = slots.split_at_mut(start);
        let (lines, tail) = rest.split_at_mut(len);
        head.write_copy_of_slice(&values[..start]);
        for (line, values) in
            lines.as_chunks_mut::<LINE>().0.iter_mut().zip(values[start..].as_chunks::<LINE>().0)
        {
            for (slot, four) in
                line.as_chunks_mut::<4>().0.iter_mut().zip(values.as_chunks::<4>().0)
            {
                // SAFETY: both are 16 bytes, and `lines` starts on a cache line.
                unsafe {
                    _mm_stream_si128(
                        slot.as_mut_ptr().cast(),
                        _mm_loadu_si128(four.as_ptr().cast()),
                    );
                }
            }
        }
        (tail, &values[start + len..])
    };
    slots.write_copy_of_slice(values);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;

    fn strips(rows: usize) -> Strips {
        Strips::new(Shape::new(rows, 1).unwrap(), 10)
    }

    #[test]
    fn a_table_holds_what_was_written() {
        for (len, piece) in [(100, 7), (LARGE + 5, 3), (LARGE + 5, 16), (LARGE + 5, 1001)] {
            let values: Vec<u32> = (0..).take(len).collect();
            let table = write_table(strips(len), 1, |rows, table| {
                values[rows].chunks(piece).for_each(|piece| table.stream(piece));
            });
            assert!(table == values, "{len} in pieces of {piece}");
        }
    }

    #[test]
    #[should_panic = "left unfinished"]
    fn a_table_with_a_gap_is_never_returned() {
        write_table(strips(100), 1, |rows, table| table.extend(rows.skip(1)));
    }
}
