//! Writing what was made of a volume.

use grid_kit::{BitGrid, Grid};
use grid_kit_io::Format::{self, Csv, Npy, Png, Tiff};
use grid_kit_io::{GridFile, Remedy};
use itertools::{Itertools, iproduct};
use rstest::rstest;

use crate::open;
use crate::tiff_file::{Page, tag, tiff};

fn volume(file: impl AsRef<[u8]>) -> GridFile {
    open(file, |options| options.with_volume(true)).unwrap()
}

/// Three equal slices, of which the first has the description.
fn stack(slice: &Page, description: &str) -> GridFile {
    volume(tiff([slice.clone().described(description), slice.clone(), slice.clone()]))
}

fn slice() -> Page {
    Page::new(3, 2, [0, 255, 0, 0, 0, 0]).resolution([2, 1], 1)
}

fn with_mask(file: &GridFile, format: Format, mask: &BitGrid) -> Vec<u8> {
    let mut written = Vec::new();
    file.write_mask(&mut written, format, mask).unwrap();
    written
}

#[test]
fn any_mask_comes_back() {
    let mut rng = fastrand::Rng::with_seed(3);
    let slices = [slice(), Page::new(3, 2, [0x40, 0]).shorts(258, &[1])];
    for (slice, format, share) in iproduct!(&slices, [Tiff, Npy], [0.0, 0.5, 0.95, 1.0]) {
        let mask = BitGrid::from_fn(6, 3, |_| rng.f64() < share);
        let back = volume(with_mask(&stack(slice, ""), format, &mask)).mask_volume().unwrap().cells;
        assert_eq!((back.count(), back.iter().join("\n")), (3, mask.to_string()));
    }
}

#[test]
fn slices_of_several_strips_come_back() {
    let file = stack(&Page::new(16384, 3, vec![0; 3 * 16384]), "");
    let numbers = Grid::from_fn(9, 16384, |pos| i64::try_from(pos.row).unwrap());
    let mut written = Vec::new();
    file.write_numbers(&mut written, Tiff, &numbers).unwrap();
    assert_eq!(tag(&written, 273).unwrap().len(), 2 * 4);
    let back = volume(written).label_volume().unwrap().cells;
    assert!(back.iter().flat_map(|slice| slice.col(16383)).copied().eq(0..9));
}

#[rstest]
#[case::none("", "", None)]
#[case::imagej("ImageJ=1\nunit=um\nspacing=3", "unit=um\nspacing=3.0\n", Some(3.0))]
#[case::unknown_depth(
    r#"<Image><Pixels SizeZ="3" PhysicalSizeX="2" PhysicalSizeY="2"></Pixels></Image>"#,
    "unit=um\nzunit=pixel\n",
    None
)]
fn a_tiff_says_that_it_has_slices_and_how_far_apart(
    #[case] description: &str,
    #[case] lines: &str,
    #[case] apart: Option<f64>,
) {
    let file = stack(&slice(), description);
    let written = with_mask(&file, Tiff, &BitGrid::new(6, 3));
    let expected = format!("ImageJ=1.11a\nimages=3\nslices=3\n{lines}\0");
    assert_eq!(tag(&written, 270), Some(expected.as_bytes()));
    let back = volume(written);
    assert_eq!(back.calibration(), file.calibration());
    assert_eq!(back.calibration().and_then(|size| size.slice), apart);
    assert!(back.is_kept_as_mask(Tiff));
}

#[rstest]
#[case::through_the_slices([7, 0, 0, 7, 7, 9, 0, 7, 9], true)]
#[case::with_a_slice_between([7, 0, 9, 0, 0, 9, 7, 0, 9], false)]
fn labels_are_marked_if_each_is_one_piece(#[case] cells: [i64; 9], #[case] is_marked: bool) {
    let labels = Grid::from_vec(3, 3, cells.to_vec()).unwrap();
    let mut written = Vec::new();
    stack(&Page::new(3, 1, [7, 0, 9]), "").write_labels(&mut written, Tiff, &labels).unwrap();
    assert_eq!(tag(&written, 305).is_some(), is_marked);
    assert!(volume(written).label_volume().unwrap().cells.iter().flatten().eq(&cells));
}

#[test]
fn other_formats_hold_only_one_slice() {
    let file = stack(&slice(), "");
    for format in [Png, Csv] {
        let error = file.write_mask(Vec::new(), format, &BitGrid::new(6, 3)).unwrap_err();
        assert_eq!(error.remedy(), Some(Remedy::Page));
        assert_eq!(volume(with_mask(&file, format, &BitGrid::new(2, 3))).slices(), 1);
    }
}

#[test]
fn a_stack_whose_later_pages_say_more_is_not_kept() {
    for later in [slice().described("a caption"), slice().on_earth(), slice().text(315, "artist")] {
        assert!(!volume(tiff([slice(), later])).is_kept_as_mask(Tiff));
    }
}
