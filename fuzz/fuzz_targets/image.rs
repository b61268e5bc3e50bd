//! Images and arrays: no bytes panic, each channel can be chosen alone, and a mask that was read comes back
//! from each format, with its calibration from a TIFF. The file's last byte also chooses the options. Start it
//! from files of one format, such as those in `crates/grid-kit-io/tests/inputs`.

#![no_main]

use grid_kit_fuzz::read_mask;
use grid_kit_io::Format::{Bmp, Npy, Pbm, Pgm, Png, Tiff};
use grid_kit_io::{GridFile, Options, write_mask};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let flags = usize::from(file.last().copied().unwrap_or(0));
    let choice = |bits: usize| (bits & 3).checked_sub(1);
    let options = Options::default()
        .with_page(choice(flags))
        .with_channel(choice(flags >> 2))
        .with_volume(flags & 16 != 0)
        .with_skip_rows(usize::from(flags & 32 != 0));
    // Masks take far longer than decoding, so only one input in 32 gets that far.
    let is_sampled = file.iter().fold(0, |sum, byte| sum ^ byte) % 32 == 0;
    if flags & 64 != 0 {
        if let Some(all) = GridFile::channels(file, &options).ok().filter(|_| is_sampled) {
            second_alone(file, &options, &all);
        }
    } else if let Ok(read) = GridFile::from_bytes(file, &options.with_on("light"))
        && is_sampled
    {
        to_tiff(&read);
    }
    if is_sampled
        && let Some(mask) = read_mask(file, 0)
        && (1..1000).contains(&mask.shape().area())
    {
        let mut written = Vec::new();
        write_mask(&mut written, [Png, Pbm, Pgm, Bmp, Tiff, Npy][file.len() % 6], &mask).unwrap();
        assert_eq!(read_mask(&written, 0), Some(mask));
    }
});

fn is_small(file: &GridFile) -> bool {
    file.mask_of("1").is_ok_and(|mask| (1..1 << 14).contains(&mask.shape().area()))
}

fn second_alone(file: &[u8], options: &Options, channels: &[GridFile]) {
    if let [_, second, ..] = channels
        && is_small(second)
        && let Ok(alone) = GridFile::from_bytes(file, &options.clone().with_channel(1))
    {
        let bits = |file: &GridFile| file.numbers().map(|all| all.cells.map(|n| n.to_bits()));
        assert_eq!(bits(second), bits(&alone));
    }
}

fn to_tiff(file: &GridFile) {
    let mut written = Vec::new();
    if is_small(file)
        && let Ok(mask) = file.mask()
        && file.write_mask(&mut written, Tiff, &mask.cells).is_ok()
    {
        let back = GridFile::from_bytes(written, &Options::default().with_on("light")).unwrap();
        assert_eq!(back.mask().unwrap().cells, mask.cells);
        if let Some((old, new)) = file.calibration().zip(back.calibration()) {
            assert!((new.col / old.col - 1.0).abs() < 1e-6, "{old:?} {new:?}");
        }
    }
}
