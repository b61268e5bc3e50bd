//! A growable array in its own memory mapping, and the crate's only unsafe code.
//!
//! HashLife spends its time waiting for scattered reads, so what a `Vec` lacks matters here:
//!
//! - huge pages, which spare most reads a page-table walk and most writes a page fault;
//! - growth that moves pages instead of copying them, so that memory never briefly doubles;
//! - prefetching, so that several reads wait at the same time.
//!
//! Running out of memory is an error and never an abort.

#![allow(unsafe_code, reason = "remapping and prefetching have no safe form")]

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::error::Full;

const SMALLEST: usize = 256 << 10;
const HUGE_PAGE: usize = 2 << 20;

pub(crate) struct Arena<T> {
    /// Always at least `len` items long.
    map: MmapMut,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Pod> Arena<T> {
    /// An arena of `len` items with all their bytes zero.
    pub(crate) fn zeroed(len: usize) -> Result<Self, Full> {
        const { assert!(align_of::<T>() <= 4096, "a mapping is only aligned to a page") };
        let map = new_map(Self::bytes_for(len)?).map_err(|_| Full)?;
        Ok(Self { map, len, items: PhantomData })
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) -> Result<(), Full> {
        let len = self.len;
        if (len + 1) * size_of::<T>() > self.map.len() {
            self.set_capacity(len + 1 + len / 4)?;
        }
        self.len += 1;
        self[len] = item;
        Ok(())
    }

    /// Keeps the first `len` items, and gives the rest of the memory back.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
        // A mapping that could not shrink still serves.
        let _ = self.set_capacity(self.len);
    }

    /// Starts to bring in the cache lines at an item's two ends. Any index is harmless.
    #[inline]
    pub(crate) fn prefetch(&self, index: usize) {
        let start = self.map.as_ptr().wrapping_add(index.wrapping_mul(size_of::<T>()));
        prefetch(start);
        if size_of::<T>() > align_of::<T>() {
            prefetch(start.wrapping_add(size_of::<T>() - 1));
        }
    }

    #[cold]
    fn set_capacity(&mut self, capacity: usize) -> Result<(), Full> {
        resize(&mut self.map, Self::bytes_for(capacity)?).map_err(|_| Full)
    }

    fn bytes_for(capacity: usize) -> Result<usize, Full> {
        match capacity.checked_mul(size_of::<T>()).ok_or(Full)? {
            ..=SMALLEST => Ok(SMALLEST),
            bytes => bytes.checked_next_multiple_of(HUGE_PAGE).ok_or(Full),
        }
    }
}

impl<T: Pod> Deref for Arena<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is page-aligned and holds `len` items, and any bytes are a valid `Pod`.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.len) }
    }
}

impl<T: Pod> DerefMut for Arena<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and the mapping is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.len) }
    }
}

fn new_map(bytes: usize) -> io::Result<MmapMut> {
    let map = MmapMut::map_anon(bytes)?;
    // Only a hint, which a kernel without huge pages refuses. It stays through `remap`.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

#[cfg(target_os = "linux")]
fn resize(map: &mut MmapMut, bytes: usize) -> io::Result<()> {
    // SAFETY: the mapping is anonymous, so there is no file whose end it could pass.
    unsafe { map.remap(bytes, memmap2::RemapOptions::new().may_move(true)) }
}

#[cfg(not(target_os = "linux"))]
fn resize(map: &mut MmapMut, bytes: usize) -> io::Result<()> {
    let (mut new, kept) = (new_map(bytes)?, bytes.min(map.len()));
    new[..kept].copy_from_slice(&map[..kept]);
    *map = new;
    Ok(())
}

#[inline]
fn prefetch(address: *const u8) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address cannot fault.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
