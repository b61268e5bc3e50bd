use std::convert::identity;

use grid_kit::{BitGrid, Grid};
use grid_kit_io::Format::{self, Bmp, Csv, Npy, Pbm, Pgm, Png, Text, Tiff, Tsv};
use grid_kit_io::{GridFile, Options, write_chars, write_labels, write_mask, write_numbers};
use itertools::iproduct;
use rstest::rstest;

use crate::open;

const FORMATS: [Format; 9] = [Png, Pbm, Pgm, Bmp, Tiff, Npy, Csv, Tsv, Text];

/// Empty, sparse, even, nearly full and full.
fn masks(rows: usize, cols: usize) -> [BitGrid; 5] {
    let mut rng = fastrand::Rng::with_seed(cols as u64);
    [0.0, 0.03, 0.5, 0.97, 1.0].map(|share| BitGrid::from_fn(rows, cols, |_| rng.f64() < share))
}

#[test]
fn masks_come_back() {
    for (format, cols) in iproduct!(FORMATS, [1, 2, 7, 63, 64, 65, 128]) {
        for mask in masks(3, cols) {
            let mut file = Vec::new();
            write_mask(&mut file, format, &mask).unwrap();
            assert_eq!(open(file, identity).unwrap().mask().unwrap().cells, mask, "{format:?}");
        }
    }
}

#[test]
fn any_edit_of_any_file_comes_back_under_the_same_options() {
    let plain = Options::default;
    let options = [
        plain(),
        plain().with_invert(true),
        plain().with_on("dark"),
        plain().with_on("light"),
        plain().with_on("0"),
        plain().with_on("200,45"),
        plain().with_on("200,45").with_invert(true),
        plain().with_threshold(128.0),
        plain().with_threshold(-0.5),
        plain().with_threshold(0.5).with_invert(true),
    ];
    let sources =
        iproduct!([Png, Pgm, Bmp, Tiff, Npy, Csv, Text], [[0_u8, 200], [200, 0], [200, 200]]);
    for ((source, levels), options) in iproduct!(sources, &options) {
        let mut bytes = Vec::new();
        let grid = Grid::from_fn(5, 9, |pos| levels[usize::from(pos.row == 2 && pos.col == 4)]);
        write_numbers(&mut bytes, source, &grid).unwrap();
        let file = GridFile::from_bytes(bytes, options).unwrap();
        for (format, mask) in iproduct!(FORMATS, masks(5, 9)) {
            let (mut written, case) =
                (Vec::new(), format!("{source:?} {levels:?} to {format:?}, {options:?}"));
            file.write_mask(&mut written, format, &mask).expect(&case);
            let read = GridFile::from_bytes(written, options).and_then(|file| file.mask());
            assert_eq!(read.map(|read| read.cells), Ok(mask), "{case}");
        }
    }
}

#[rstest]
fn labels_come_back_as_labels_however_small(#[values(Png, Pgm, Bmp, Tiff)] format: Format) {
    let mut rng = fastrand::Rng::with_seed(3);
    let (labels, mut file) = (Grid::from_fn(40, 40, |_| rng.u8(..)), Vec::new());
    write_labels(&mut file, format, &labels).unwrap();
    let file = open(file, identity).unwrap();
    assert!(file.mask().unwrap().is_labels);
    assert_eq!(file.labels().unwrap().cells, labels.map(|&label| label.into()));
}

#[test]
fn a_scan_keeps_its_polarity_its_one_bit_and_its_resolution() {
    let mut scan = Vec::new();
    let mut encoder = png::Encoder::new(&mut scan, 8, 3);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: 11811,
        yppu: 7874,
        unit: png::Unit::Meter,
    }));
    encoder.write_header().unwrap().write_image_data(&[255, 0b1110_0111, 255]).unwrap();
    let mut bytes = scan.clone();
    for format in [Tiff, Bmp, Tiff, Png] {
        let file = open(std::mem::take(&mut bytes), identity).unwrap();
        file.write_mask(&mut bytes, format, &file.mask().unwrap().cells).unwrap();
        // A one-bit image's numbers are 0 and 1.
        assert!(
            format != Tiff
                || open(&bytes, identity).unwrap().numbers().unwrap().cells[(0, 0)] < 2.0
        );
    }
    let facts = |file: Vec<u8>| {
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        let mut pixels = [0; 3];
        reader.next_frame(&mut pixels).unwrap();
        (
            pixels,
            reader.info().bit_depth,
            reader.info().pixel_dims.map(|size| (size.xppu, size.yppu)),
        )
    };
    assert_eq!(facts(bytes), facts(scan));
}

#[rstest]
fn numbers_come_back_or_are_refused(
    #[values(Png, Pgm, Bmp, Tiff, Npy, Csv, Tsv, Text)] format: Format,
    #[values(200.0, 60_000.0, -0.25)] value: f64,
) {
    for grid in [Grid::from([[value, 0.0], [17.0, 3.0]]), Grid::from([[value], [120.0]])] {
        let mut file = Vec::new();
        let written = write_numbers(&mut file, format, &grid);
        if (matches!(format, Png | Pgm | Bmp) && value < 0.0) || (format == Bmp && value > 255.0) {
            assert!(
                written.unwrap_err().to_string().starts_with("cell 0,0: this format holds only")
            );
        } else {
            assert_eq!(open(file, identity).unwrap().numbers().unwrap().cells, grid);
        }
    }
}

#[rstest]
fn characters_come_back(#[values(Csv, Tsv, Text)] format: Format) {
    let (grid, mut file): (Grid<char>, _) = ("é\",;\n= ab".parse().unwrap(), Vec::new());
    write_chars(&mut file, format, &grid).unwrap();
    assert_eq!(open(file, identity).unwrap().chars().unwrap().cells, grid);
}

#[test]
fn characters_that_would_be_read_as_others_are_refused() {
    let (mut rng, mut counts) = (fastrand::Rng::with_seed(8), [0; 2]);
    for (format, _) in iproduct!([Csv, Tsv, Text], 0..300) {
        let alphabet = ["ab, ", "#. ", "01;|", "[]1,\"", "Pabc1"][rng.usize(..5)].as_bytes();
        let (rows, cols) = (rng.usize(1..4), rng.usize(1..6));
        let grid = Grid::from_fn(rows, cols, |_| char::from(*rng.choice(alphabet).unwrap()));
        let mut file = Vec::new();
        let is_written = write_chars(&mut file, format, &grid).is_ok();
        counts[usize::from(is_written)] += 1;
        let read = open(&file, identity).and_then(|file| file.chars());
        assert!(if is_written { read.unwrap().cells == grid } else { file.is_empty() });
    }
    assert!(counts[0] > 50 && counts[1] > 500, "{counts:?}");
}

#[rstest]
#[case(b"Maze one\r\nS#.\r\n# end", "..#", b"Maze one\r\nS.#\r\n# end")]
#[case(b"a;b\n7;7", ".#", b"a;b\n0;7")]
#[case(b"Gr\xf6\xdfe;\xe9t\xe9\n\"1\";\"1\"", ".#", b"Gr\xf6\xdfe;\xe9t\xe9\n\"0\";\"1\"")]
#[case(b"[[true, true]]", "#.", b"[[true, false]]")]
#[case(b"[['X','X']]", "#.", b"[['X','O']]")]
#[case(b"##\n##", "..\n..", b"..\n..")]
#[case(b"# # #\n# . #", "###\n###", b"# # #\n# # #")]
#[case(
    b"type octile\nheight 1\nwidth 2\nmap\n..",
    "#.",
    b"type octile\nheight 1\nwidth 2\nmap\n.@"
)]
fn an_edited_text_keeps_its_form(#[case] text: &[u8], #[case] mask: &str, #[case] edited: &[u8]) {
    let mut file = Vec::new();
    open(text, identity).unwrap().write_mask(&mut file, Text, &mask.parse().unwrap()).unwrap();
    assert_eq!(file.escape_ascii().to_string(), edited.escape_ascii().to_string());
}

#[test]
fn an_edit_that_would_be_read_as_another_grid_is_refused() {
    let (file, mut written) = (open("a#b", identity).unwrap(), Vec::new());
    let error = file.write_mask(&mut written, Text, &"...".parse().unwrap()).unwrap_err();
    assert!(error.to_string().contains("another grid") && written.is_empty());
}

#[test]
fn edited_labels_keep_their_colours() {
    let source = open("P3 2 1 255 0 0 0 1 2 3", identity).unwrap();
    let (labels, mut file) = (Grid::from([[0x01_0203, 0]]), Vec::new());
    assert_eq!(source.labels().unwrap().cells, labels.flipped_left_right());
    source.write_labels(&mut file, Png, &labels).unwrap();
    assert_eq!(open(file, identity).unwrap().labels().unwrap().cells, labels);
}

#[test]
fn a_mask_of_measurements_comes_back_and_is_another_kind_of_file() {
    let mut rng = fastrand::Rng::with_seed(1);
    let chances = Grid::from_fn(5, 9, |pos| rng.f64() / 4.0 + f64::from(pos.row == 2) / 2.0);
    for is_inverted in [false, true] {
        let options = |options: Options| options.with_invert(is_inverted);
        let [table, array] = [Csv, Npy].map(|format| {
            let mut bytes = Vec::new();
            write_numbers(&mut bytes, format, &chances).unwrap();
            open(bytes, options).unwrap()
        });
        assert_eq!(table.mask().unwrap().cells, array.mask().unwrap().cells);
        assert!(!table.is_kept_as_mask(Csv) && !table.is_kept_as_mask(Text));
        for (format, mask) in iproduct!(FORMATS, masks(5, 9)) {
            let mut bytes = Vec::new();
            table.write_mask(&mut bytes, format, &mask).unwrap();
            assert_eq!(open(bytes, options).unwrap().mask().unwrap().cells, mask, "{format:?}");
        }
    }
}
