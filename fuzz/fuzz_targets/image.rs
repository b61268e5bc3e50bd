//! Images and arrays: no bytes panic, and a mask that was read comes back from each format. Start it
//! from files of one format, such as those in `crates/grid-kit-io/tests/inputs`.

#![no_main]

use grid_kit_fuzz::read_mask;
use grid_kit_io::Format::{Bmp, Npy, Pbm, Pgm, Png, Tiff};
use grid_kit_io::write_mask;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Some(mask) = read_mask(file, 0) else { return };
    if (1..1000).contains(&mask.shape().area()) {
        let mut written = Vec::new();
        write_mask(&mut written, [Png, Pbm, Pgm, Bmp, Tiff, Npy][file.len() % 6], &mask).unwrap();
        assert_eq!(read_mask(&written, 0), Some(mask));
    }
});
