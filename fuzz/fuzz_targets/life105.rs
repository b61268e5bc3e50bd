//! Life 1.05 patterns.
#![no_main]

mod life;

libfuzzer_sys::fuzz_target!(|data: &[u8]| life::check("#Life 1.05\n", data));
