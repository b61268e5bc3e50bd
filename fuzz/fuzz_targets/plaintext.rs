//! Plaintext patterns.
#![no_main]

mod life;

libfuzzer_sys::fuzz_target!(|data: &[u8]| life::check("!Name: fuzz\n", data));
