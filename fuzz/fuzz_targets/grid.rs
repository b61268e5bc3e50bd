//! Grid files: no bytes and flags panic, and a mask that was read comes back from each text form.

#![no_main]

use grid_kit_fuzz::{read_mask, spell};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, file)) = data.split_last() else { return };
    let Some(mask) = read_mask(file, flags) else { return };
    if !(1..1000).contains(&mask.shape().area()) {
        return;
    }
    for text in [
        spell(&mask, ["0", "1"], "", "\n"),
        spell(&mask, ["0", "1"], ",", "\r\n"),
        spell(&mask, ["0.0", "1.0"], " ", "\n"),
        spell(&mask, ["FALSE", "TRUE"], ";", "\n"),
        spell(&mask, ["O", "X"], "", "\n"),
        format!("[[{}]]", spell(&mask, ["0", "7"], ",", "],[")),
    ] {
        assert_eq!(read_mask(text.as_bytes(), 0).as_ref(), Some(&mask), "{text}");
    }
});
