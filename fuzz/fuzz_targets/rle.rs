//! RLE, which has no fixed opening; so also gzip, encodings and telling the formats apart.
#![no_main]

mod life;

libfuzzer_sys::fuzz_target!(|data: &[u8]| life::check("", data));
