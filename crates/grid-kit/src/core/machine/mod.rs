//! What safe, portable Rust cannot ask of the machine.
//!
//! Each item is safe to call and changes speed only. Where the processor or the `std` feature is
//! lacking, plain code runs instead. `docs/performance.md` in the repository has the gains.
#![allow(unsafe_code, reason = "see above")]

mod cpu;
mod gather;
mod memory;
mod slots;
mod stream;
mod strips;
#[cfg(feature = "pool")]
pub mod threads;

pub(crate) use self::cpu::Cpu;
pub use self::cpu::dispatch;
pub(crate) use self::gather::{flags, gather_bits};
pub use self::memory::prefer_huge_pages;
pub(crate) use self::slots::Slots;
pub(crate) use self::stream::{Writer, write_table};
pub(crate) use self::strips::{Strips, in_parallel};
