//! What a file says about itself: read as its own programs read it, and carried into what is made of it.
#![expect(clippy::float_cmp, reason = "the numbers are exact")]

use std::convert::identity;

use grid_kit::{Grid, Pos};
use grid_kit_io::Format::{self, Bmp, Npy, Pbm, Pgm, Png, Tiff};
use grid_kit_io::{GridFile, Number, Options};
use itertools::Itertools;
use rstest::rstest;

use crate::open;
use crate::tiff_file::{Page, tag, tiff};

fn mask() -> Page {
    Page::new(3, 2, [0, 9, 0, 0, 0, 0])
}

fn imagej(lines: &str) -> Page {
    mask().described(format!("ImageJ=1.54f\n{lines}\n"))
}

fn ome(attributes: &str) -> String {
    format!("<Image><Pixels {attributes}></Pixels></Image>")
}

fn calibration(file: &GridFile) -> String {
    let size = file.calibration().map(|size| format!("{} x {} {}", size.row, size.col, size.unit));
    size.unwrap_or_default()
}

fn numbers(file: impl AsRef<[u8]>) -> String {
    let numbers = open(file, identity).and_then(|file| file.numbers());
    numbers.map_or_else(|error| error.to_string(), |numbers| numbers.cells.iter().join(" "))
}

fn with_mask(file: &GridFile, mask: &str) -> Vec<u8> {
    let mut written = Vec::new();
    file.write_mask(&mut written, Tiff, &mask.parse().unwrap()).unwrap();
    written
}

fn with_numbers<T: Number>(file: &GridFile, grid: &Grid<T>) -> Vec<u8> {
    let mut written = Vec::new();
    file.write_numbers(&mut written, Tiff, grid).unwrap();
    written
}

const ROTATED: [f64; 16] = [6., 16., 0., 5., 8., -12., 0., 7., 0., 0., 0., 0., 0., 0., 0., 1.];

#[rstest]
#[case::micrometres_a_centimetre(imagej("unit=um").resolution([20000, 1], 3), "0.5 x 0.5 um")]
#[case::micron(imagej("unit=micron").resolution([40, 13], 1), "0.325 x 0.325 um")]
#[case::latin_1(mask().described(b"ImageJ=1\nunit=\xb5m").resolution([2, 1], 1), "0.5 x 0.5 um")]
#[case::angstrom(imagej("unit=\\u00C5").resolution([2, 1], 1), "0.5 x 0.5 Å")]
#[case::two_units(imagej("unit=\\u212B\nyunit=nm").resolution([2, 1], 1), "5 x 0.5 Å")]
#[case::large(imagej("unit=nm").resolution([2, 12987], 1), "6493.5 x 6493.5 nm")]
#[case::ome(mask().described(ome(r#"PhysicalSizeX="2" PhysicalSizeY="3" PhysicalSizeYUnit="&#181;m""#)), "3 x 2 um")]
#[case::printing(mask().resolution([300, 1], 2), "")]
#[case::utm(mask().on_earth(), "20 x 10 m")]
#[case::feet(mask().on_earth().keys(&[[1024, 1], [3072, 2263], [3076, 9003]]), "20 x 10 us-ft")]
#[case::unit_unsaid(mask().on_earth().keys(&[[1024, 1], [3072, 2263]]), "20 x 10 map unit")]
#[case::web_mercator(mask().on_earth().keys(&[[1024, 1], [3072, 3857], [3076, 9001]]), "20 x 10 map unit")]
#[case::degrees(mask().on_earth().keys(&[[1024, 2], [2048, 4326]]), "")]
#[case::rotated(mask().keys(&[[1024, 1], [3076, 9001]]).floats(34264, &ROTATED), "20 x 10 m")]
#[case::sheared(mask().keys(&[[1024, 1]]).floats(34264, &ROTATED.map(f64::abs)), "")]
fn a_calibration_is_read_and_carried(#[case] page: Page, #[case] expected: &str) {
    let file = open(page.file(), identity).unwrap();
    assert_eq!(calibration(&file), expected);
    let (grid, mut edited, mut new) = (Grid::from([[0, 1, 2], [0, 0, 3]]), Vec::new(), Vec::new());
    file.write_labels(&mut edited, Tiff, &grid).unwrap();
    file.write_new_labels(&mut new, Tiff, &grid).unwrap();
    for written in [with_mask(&file, "##.\n..."), with_numbers(&file, &grid), edited, new] {
        assert_eq!(calibration(&open(written, identity).unwrap()), expected);
    }
}

#[rstest]
#[case::no_unit(mask(), 1)]
#[case::in_the_description(imagej("unit=inch"), 2)]
fn a_resolution_that_is_no_calibration_is_carried(#[case] page: Page, #[case] unit: u16) {
    let file = open(page.resolution([7, 3], 1).file(), identity).unwrap();
    let written = with_mask(&file, "##.\n...");
    assert_eq!(tag(&written, 282).unwrap(), [7, 3].map(u32::to_ne_bytes).concat());
    assert_eq!(tag(&written, 296).unwrap(), unit.to_ne_bytes());
}

#[test]
fn each_ome_image_has_its_own_calibration() {
    let sizes = [1, 4].map(|size| ome(&format!(r#"PhysicalSizeX="{size}" PhysicalSizeY="2""#)));
    let file = tiff([mask().described(sizes.concat()), mask()]);
    let pages = [0, 1].map(|page| open(&file, |options| options.with_page(page)).unwrap());
    assert_eq!(pages.each_ref().map(calibration), ["2 x 1 um", "2 x 4 um"]);
}

fn floats(file: &[u8], number: u16) -> Option<Vec<f64>> {
    Some(tag(file, number)?.as_chunks().0.iter().copied().map(f64::from_ne_bytes).collect())
}

#[rstest]
fn a_pixel_keeps_its_place_on_the_earth(#[values(false, true)] is_by_centres: bool) {
    for (orientation, skipped) in (1..=8).cartesian_product(0..2) {
        let pixels = (0..20).map(|at| u8::from(at == 6)).collect_vec();
        let keys = [[1024, 1], [1025, 1 + u16::from(is_by_centres)], [3072, 32633]];
        let source = Page::new(5, 4, pixels).on_earth().keys(&keys).shorts(274, &[orientation]);
        let options = |options: Options| options.with_skip_rows(skipped).with_skip_cols(skipped);
        let file = open(source.file(), options).unwrap();
        let cells = file.numbers().unwrap().cells;
        let written = with_numbers(&file, &cells);
        let Pos { row, col } = cells.position(|&cell| cell == 1.0).unwrap();
        let centre = if is_by_centres { 0.0 } else { 0.5 };
        let [row, col] = [row, col].map(|at| f64::from(u8::try_from(at).unwrap()) + centre);
        let place = if let Some(matrix) = floats(&written, 34264) {
            [0, 4].map(|at| matrix[at] * col + matrix[at + 1] * row + matrix[at + 3])
        } else {
            let [scale, tie] = [33550, 33922].map(|tag| floats(&written, tag).unwrap());
            [tie[3] + (col - tie[0]) * scale[0], tie[4] - (row - tie[1]) * scale[1]]
        };
        assert_eq!(place, [5010.0 + 10.0 * centre, 8980.0 - 20.0 * centre], "{orientation}");
        assert_eq!(tag(&written, 34735).unwrap().len(), 32);
    }
}

#[test]
fn control_points_follow_their_pixels() {
    let points = [1.0, 0.0, 0.0, 7.0, 8.0, 0.0, 3.0, 2.0, 0.0, 9.0, 6.0, 0.0];
    let file = open(mask().floats(33922, &points).shorts(274, &[6]).file(), identity).unwrap();
    let moved = [2.0, 1.0, 0.0, 7.0, 8.0, 0.0, 0.0, 3.0, 0.0, 9.0, 6.0, 0.0];
    assert_eq!(floats(&with_mask(&file, "..\n.#\n.."), 33922).unwrap(), moved);
}

#[rstest]
#[case("inf", f32::INFINITY)]
#[case("-inf", f32::NEG_INFINITY)]
#[case("nan", f32::NAN)]
#[case("-3.402823e+38", f32::MIN)]
#[case("-3.402823e+38", -3.402_823e38)]
#[case("-3.40282e+38", f32::MIN)]
#[case("-1.79769313486232e+308", f32::MIN)]
#[case("-9999.1", -9999.1)]
fn no_data_is_read_and_carried(#[case] text: &str, #[case] stored: f32) {
    let source = Page::of_floats(&[0.0, 1.0, stored, stored]).no_data(text).file();
    assert_eq!(numbers(&source), "0 1 NaN NaN");
    let file = open(source, |options| options.with_on("light")).unwrap();
    assert_eq!(numbers(with_mask(&file, ".##.")), "0 255 255 NaN");
    assert_eq!(numbers(with_numbers(&file, &Grid::from([[0.0, 0.5, 0.0, 2.0]]))), "0 0.5 NaN 2");
    let huge = (1 << 60) + 1;
    let labels = with_numbers(&file, &Grid::from([[0_i64, huge, 0, 0]]));
    assert_eq!(open(labels, identity).unwrap().labels().unwrap().cells.as_slice(), [0, huge, 0, 0]);
}

#[rstest]
#[case::kept(7, ".#.", "0 255 NaN", "7")]
#[case::leaves_255_free(255, ".#.", "0 1 NaN", "255")]
#[case::all_that_is_off(0, ".#.", "NaN 255 NaN", "0")]
#[case::would_hide_a_cell(0, "...", "NaN 0 NaN", "255")]
fn no_data_never_hides_a_cell_of_a_mask(
    #[case] value: u8,
    #[case] mask: &str,
    #[case] cells: &str,
    #[case] written_value: &str,
) {
    let source = Page::new(3, 1, [0, 1, value]).no_data(&value.to_string()).file();
    let written = with_mask(&open(source, |options| options.with_on("light")).unwrap(), mask);
    assert_eq!(numbers(&written), cells);
    assert_eq!(tag(&written, 42113).unwrap(), [written_value, "\0"].concat().as_bytes());
    assert_eq!(open(written, identity).unwrap().mask().unwrap().cells.to_string(), mask);
}

#[test]
fn no_data_never_hides_a_label() {
    let file = open(Page::new(3, 1, [0, 1, 255]).no_data("255").file(), identity).unwrap();
    assert_eq!(numbers(with_numbers(&file, &Grid::from([[0_u8, 255, 0]]))), "0 255 NaN");
    assert_eq!(numbers(with_numbers(&file, &Grid::from([[65535_u16, 255, 0]]))), "65535 255 NaN");
}

/// The results are those of ImageJ 1.53's `getCValue`.
#[rstest]
#[case::signed("cf=0\nc0=-32768.0\nc1=1.0", -32759.0)]
#[case::quadratic("cf=1\nc0=1\nc1=2\nc2=3", 262.0)]
#[case::exponential("cf=4\nc0=2\nc1=0.1", 4.919_206)]
#[case::power("cf=5\nc0=2\nc1=0.5", 6.0)]
#[case::rodbard("cf=7\nc0=1\nc1=2\nc2=3\nc3=4", 3.7)]
#[case::exponential_with_offset("cf=11\nc0=2\nc1=0.1\nc2=3", 3.813_139)]
#[case::recovery("cf=13\nc0=2\nc1=0.1\nc2=3", 4.186_861)]
#[case::optical_density("cf=21", 1.452_298)]
#[case::clipped("cf=0\nc0=-10\nc1=1\nzeroclip=true", 0.0)]
#[case::none("cf=20\nc0=5\nc1=5", 9.0)]
fn a_value_calibration_is_applied(#[case] lines: &str, #[case] of_nine: f64) {
    let file = open(imagej(&format!("{lines}\nvunit=x")).file(), identity).unwrap();
    assert!((file.numbers().unwrap().cells[(0, 1)] - of_nine).abs() < 1e-6);
}

#[test]
fn a_rare_value_calibration_is_refused_by_name() {
    let file = imagej("cf=12\nc0=1\nc1=2\nc2=3\nc3=4\nvunit=x").file();
    assert!(numbers(&file).contains("a Gaussian") && open(file, identity).unwrap().mask().is_ok());
}

fn in_green(page: Page) -> Page {
    let map = (0..768).map(|at| if at / 256 == 1 { at % 256 * 257 } else { 0 });
    page.shorts(262, &[3]).shorts(320, &map.collect_vec())
}

#[rstest]
fn a_lookup_table_leaves_the_numbers_alone(
    #[values(imagej(""), mask().described(ome("")), mask().on_earth())] page: Page,
) {
    let file = in_green(page).file();
    assert_eq!(numbers(&file), "0 9 0 0 0 0");
    assert_eq!(GridFile::channels(file, &Options::default()).unwrap().len(), 1);
}

#[test]
fn a_stale_count_of_images_is_ignored() {
    assert_eq!(numbers(imagej("images=5\nslices=5").file()), "0 9 0 0 0 0");
}

#[test]
fn a_one_bit_tiff_is_not_compressed() {
    let written = with_mask(&open("P1 3 1 010", identity).unwrap(), "#.#");
    let [bits, compression] = [258, 259].map(|number| tag(&written, number).unwrap());
    assert_eq!([bits, compression], [1_u16.to_ne_bytes(); 2]);
}

fn png(keyword: &str) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 1);
    encoder.add_text_chunk(keyword.into(), "text".into()).unwrap();
    encoder.write_header().unwrap().write_image_data(&[0, 9, 0]).unwrap();
    file
}

#[rstest]
#[case::plain(mask().file(), Some(Tiff))]
#[case::calibrated(imagej("images=1\nunit=um\nmin=0.0").resolution([2, 1], 1).file(), Some(Tiff))]
#[case::geo(mask().on_earth().no_data("7").file(), Some(Tiff))]
#[case::tifffile(mask().described(r#"{"shape": [2, 3]}"#).file(), Some(Tiff))]
#[case::own_notes(mask().described(r#"{"shape": [2, 3], "well": "A1"}"#).file(), None)]
#[case::caption(mask().described("Plate 4").file(), None)]
#[case::ome(mask().described(ome("")).file(), None)]
#[case::origin(imagej("xorigin=4").file(), None)]
#[case::rois(imagej("").longs(50838, &[12, 64]).file(), None)]
#[case::gdal_metadata(mask().on_earth().text(42112, "<GDALMetadata/>").file(), None)]
#[case::legend(in_green(mask().on_earth()).file(), None)]
#[case::overview(tiff([mask(), mask().longs(254, &[1])]), None)]
#[case::png(png("Software"), Some(Png))]
#[case::png_with_text(png("Comment"), None)]
#[case::pgm_with_a_scale(b"P2 # 0.05 m/pix\n3 1 9 0 9 0".to_vec(), None)]
#[case::pgm(b"P2 3 1 9 0 9 0".to_vec(), Some(Pgm))]
fn a_file_is_kept_only_if_nothing_of_it_is_lost(
    #[case] file: Vec<u8>,
    #[case] kept_as: Option<Format>,
) {
    let file = open(file, identity).unwrap();
    for format in [Png, Pbm, Pgm, Bmp, Tiff, Npy] {
        let is_kept = [file.is_kept_as_mask(format), file.is_kept_as_labels(format)];
        assert_eq!(is_kept, [kept_as == Some(format); 2], "{format:?}");
    }
}

#[rstest]
fn labels_of_64_bits_come_back(#[values(Tiff, Npy)] format: Format) {
    let labels = Grid::from([[0, 1 << 60, (1 << 60) + 1, i64::MAX]]);
    let (mut unsigned, mut signed) = (Vec::new(), Vec::new());
    grid_kit_io::write_labels(
        &mut unsigned,
        format,
        &labels.map(|label| i64::cast_unsigned(*label)),
    )
    .unwrap();
    let file = open(unsigned, identity).unwrap();
    file.write_labels(&mut signed, format, &file.labels().unwrap().cells).unwrap();
    assert_eq!(open(signed, identity).unwrap().labels().unwrap().cells, labels);
}
