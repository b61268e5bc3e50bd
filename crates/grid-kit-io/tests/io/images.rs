//! The files in `tests/inputs` hold [`labels`], as Pillow, tifffile and NumPy save it.

use std::convert::identity;
use std::fs;
use std::path::PathBuf;

use grid_kit::{Grid, Pos};
use grid_kit_io::{ErrorKind, Remedy};
use itertools::Itertools;
use rstest::rstest;

use crate::{open, picture};

fn labels() -> Grid<i64> {
    let label =
        |Pos { row, col }| if (col / 3 + row / 2) % 3 == 0 { 0 } else { (col / 9 + row / 5) % 5 };
    Grid::from_fn(21, 70, |pos| i64::try_from(label(pos)).unwrap())
}

fn input(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "inputs", name].iter().collect()
}

#[test]
fn files_of_other_programs_are_read_whole_or_refused() {
    let mut tried = 0;
    for entry in fs::read_dir(input("")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.starts_with("stack") {
            continue;
        }
        let bytes = fs::read(input(&name)).unwrap();
        // In so small a pattern, the objects cover much of the border.
        let on =
            (name.starts_with("lossy") || name.contains("jpeg") || name.contains("group4-white"))
                .then_some("light");
        let file = open(&bytes, |options| options.with_on(on)).unwrap();
        assert_eq!(file.mask().unwrap().cells, labels().mask(|&label| label > 0), "{name}");
        assert!(!name.starts_with("labels") || file.labels().unwrap().cells == labels(), "{name}");
        assert!(open(&bytes[..bytes.len() / 2], identity).is_err(), "half of {name}");
        tried += 1;
    }
    assert!(tried >= 34);
}

#[rstest]
fn a_stack_is_refused_until_a_page_is_chosen(
    #[values(
        "-pages.tif",
        "-imagej.tif",
        "-volume.tif",
        "-channels.tif",
        "-fortran.npy",
        ".gif",
        ".png"
    )]
    kind: &str,
) {
    let bytes = fs::read(input(&format!("stack{kind}"))).unwrap();
    let error = open(&bytes, identity).unwrap_err();
    let expected = if ["-imagej.tif", "-channels.tif"].contains(&kind) {
        ("this file has 3 channels; expected one", Some(Remedy::Channel))
    } else {
        ("this is a stack of 3 pages; expected one", Some(Remedy::Page))
    };
    assert_eq!((error.to_string().as_str(), error.remedy()), expected);
    let page = |page| open(&bytes, |options| options.with_page(page).with_on("light"));
    let mask = labels().mask(|&label| label > 0);
    for (index, wanted) in
        [!&mask, mask.clone(), grid_kit::BitGrid::new(21, 70)].into_iter().enumerate()
    {
        assert_eq!(page(index).unwrap().mask().unwrap().cells, wanted, "page {index}");
    }
    assert!(page(3).unwrap_err().to_string().starts_with("there is no page 3"));
}

#[test]
fn no_damage_to_a_file_panics() {
    let mut rng = fastrand::Rng::with_seed(4);
    let (mut read, mut refused) = (0, 0);
    let names = fs::read_dir(input("")).unwrap().map(|entry| entry.unwrap().path()).sorted();
    for bytes in names.map(|path| fs::read(path).unwrap()) {
        for _ in 0..60 {
            let mut bytes = bytes.clone();
            let at = rng.usize(..bytes.len().min(300));
            bytes[at] = rng.choice([0, 1, 2, 3, 8, 16]).unwrap();
            let file = open(bytes, |options| options.with_page(rng.usize(..2)));
            *if file.and_then(|file| file.mask()).is_ok() { &mut read } else { &mut refused } += 1;
        }
    }
    assert!(read > 100 && refused > 100);
}

#[rstest]
#[case::npy("mask-bool.npy", b"(21, 70), }        ", b"(210000, 700000), }")]
#[case::tiff(
    "mask-packbits.tif",
    b"\0\x01\x03\0\x01\0\0\0F\0\0\0",
    b"\0\x01\x04\0\x01\0\0\0F\0\0\x10"
)]
#[case::jpeg("lossy.jpg", b"\x08\0\x15\0F", b"\x08\xff\xff\xff\xff")]
fn a_huge_claim_is_refused(#[case] name: &str, #[case] size: &[u8], #[case] claim: &[u8]) {
    let mut bytes = fs::read(input(name)).unwrap();
    let at = bytes.windows(size.len()).position(|window| window == size).unwrap();
    bytes[at..at + size.len()].copy_from_slice(claim);
    assert_eq!(open(bytes, identity).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[rstest]
#[case::two_levels(b"P2 3 1 255 9 200 9", None, ".#.")]
#[case::two_colours(b"P3 2 1 255 68 1 84 253 231 37", None, ".#")]
#[case::out_of_255(b"P2 2 1 15 7 8", Some(128.0), ".#")]
#[case::stored_above_8_bits(b"P2 2 1 1023 127 128", Some(128.0), ".#")]
#[case::own_scale(b"P2 2 1 1023 511 512", Some(512.0), ".#")]
#[case::comments(b"P1 # a\n2 # b\n1 # c\n1# d\n0", None, ".#")]
#[case::windows_header(b"P5\r\n2 1\r\n255\r\n\0\x07", None, ".#")]
#[case::first_pixel_a_blank(b"P5\n2 1\n255\n\n\0", None, "#.")]
#[case::surplus(
    b"P4\n8 1\n\0\0",
    None,
    "there are more pixels than the header's 8 wide and 1 high"
)]
#[case::stack(b"P4\n8 1\n\0P4\n8 1\n\0", None, "this is a stack of 2 pages; expected one")]
#[case::too_bright(b"P2 2 1 9\n0 10", None, "line 2, column 3: expected a pixel, from 0 to 9")]
fn netpbm_and_levels(#[case] file: &[u8], #[case] threshold: Option<f64>, #[case] mask: &str) {
    assert_eq!(picture(file, |options| options.with_threshold(threshold)), mask);
}

#[rstest]
#[case::blue_background([0, 0, 255, 0, 0, 0], [0, 0, 1], [0, 0, 1])]
#[case::reordered([255, 0, 0, 0, 0, 0], [1, 1, 0], [0, 0, 0xff_0000])]
fn the_background_of_a_palette(
    #[case] palette: [u8; 6],
    #[case] indices: [u8; 3],
    #[case] labels: [i64; 3],
) {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&palette);
    encoder.write_header().unwrap().write_image_data(&indices).unwrap();
    assert_eq!(open(file, identity).unwrap().labels().unwrap().cells.as_slice(), labels);
}
