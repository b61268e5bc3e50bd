//! Moving AI maps: whatever follows the first line, a map that was read comes back when written.

#![no_main]

use grid_kit_fuzz::{read_mask, spell};

libfuzzer_sys::fuzz_target!(|rest: &str| {
    // The longer opening saves the fuzzer from having to find a header that fits its rows.
    for opening in ["type octile\n", "type octile\nheight 2\nwidth 3\nmap\n"] {
        let Some(mask) = read_mask([opening, rest].concat().as_bytes(), 0) else { continue };
        // The text may turn out to be of another form, which can hold rows of no cells. A map cannot.
        if mask.shape().is_empty() {
            continue;
        }
        let (height, width, rows) = (mask.rows(), mask.cols(), spell(&mask, ["@", "."], "", "\n"));
        let map = format!("type octile\nheight {height}\nwidth {width}\nmap\n{rows}\n");
        assert_eq!(read_mask(map.as_bytes(), 0), Some(mask));
    }
});
