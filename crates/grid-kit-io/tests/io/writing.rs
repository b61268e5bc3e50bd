use std::convert::identity;

use grid_kit::{BitGrid, Grid};
use grid_kit_io::Format::{self, Bmp, Csv, Npy, Pbm, Pgm, Png, Text, Tiff, Tsv};
use grid_kit_io::{write_chars, write_mask, write_numbers};
use rstest::rstest;

use crate::open;

#[rstest]
fn masks_come_back(#[values(Png, Pbm, Pgm, Bmp, Tiff, Npy, Csv, Tsv, Text)] format: Format) {
    let mut rng = fastrand::Rng::with_seed(2);
    for cols in [1, 2, 7, 63, 64, 65, 128] {
        let (mask, mut file) = (BitGrid::from_fn(3, cols, |_| rng.bool()), Vec::new());
        write_mask(&mut file, format, &mask).unwrap();
        assert_eq!(open(file, identity).unwrap().mask().unwrap().cells, mask);
    }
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
fn an_edited_text_keeps_its_form_where_it_can() {
    let edited = |text, mask: &str| {
        let mut file = Vec::new();
        open(text, identity).unwrap().write_mask(&mut file, Text, &mask.parse().unwrap()).unwrap();
        String::from_utf8(file).unwrap()
    };
    assert_eq!(edited("Maze one\r\nS#.\r\n# end", "..#"), "Maze one\r\nS.#\r\n# end");
    assert_eq!(edited("7;7", ".#"), "01\n");
}

#[test]
fn edited_labels_keep_their_colours() {
    let source = open("P3 2 1 255 0 0 0 1 2 3", identity).unwrap();
    let (labels, mut file) = (Grid::from([[0x01_0203, 0]]), Vec::new());
    assert_eq!(source.labels().unwrap().cells, labels.flipped_left_right());
    source.write_labels(&mut file, Png, &labels).unwrap();
    assert_eq!(open(file, identity).unwrap().labels().unwrap().cells, labels);
}
