//! Which pixels are on, for each kind of image. All are made here, of two disks on a ground.

use std::convert::identity;

use grid_kit::{BitGrid, Grid, Pos};
use grid_kit_io::{
    Error, ErrorKind, Format, On, Options, Reading, Remedy, Side, threshold, write_numbers,
};
use rstest::rstest;

use crate::{open, picture};

/// 1 and 2 for two disks that touch, and 0 for the ground.
fn disk(Pos { row, col }: Pos) -> usize {
    let is_in = |centre: usize| row.abs_diff(30).pow(2) + col.abs_diff(centre).pow(2) <= 16 * 16;
    [30, 56].into_iter().position(is_in).map_or(0, |index| index + 1)
}

fn disks() -> BitGrid {
    BitGrid::from_fn(60, 90, |pos| disk(pos) > 0)
}

fn save(format: Format, value: impl FnMut(Pos) -> f64) -> Vec<u8> {
    let (grid, mut file) = (Grid::from_fn(60, 90, value), Vec::new());
    write_numbers(&mut file, format, &grid).unwrap();
    file
}

/// The ground and each disk at their `levels`, plus up to `noise`.
fn image_of(levels: [f64; 3], noise: u16) -> Grid<f64> {
    let mut rng = fastrand::Rng::with_seed(5);
    Grid::from_fn(60, 90, |pos| levels[disk(pos)] + f64::from(rng.u16(..=noise)))
}

fn image(format: Format, levels: [f64; 3], noise: u16) -> Vec<u8> {
    let grid = image_of(levels, noise);
    save(format, |pos| grid[pos])
}

fn speckled(mut grid: Grid<f64>, specks: &[((usize, usize), f64)]) -> Vec<u8> {
    for &(pos, value) in specks {
        grid[pos] = value;
    }
    save(Format::Tiff, |pos| grid[pos])
}

fn rgba(colour: impl Fn(Pos) -> [u8; 4]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 90, 60);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = Grid::from_fn(60, 90, colour);
    encoder.write_header().unwrap().write_image_data(pixels.as_slice().as_flattened()).unwrap();
    file
}

fn mask(file: &[u8], set: impl FnOnce(Options) -> Options) -> BitGrid {
    open(file, set).unwrap().mask().unwrap().cells
}

const CLEAR: [u8; 4] = [0; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const RED: [u8; 4] = [200, 0, 0, 255];
const YELLOW: [u8; 4] = [255, 240, 0, 255];

#[rstest]
#[case::mask(image(Format::Png, [0., 255., 255.], 0), false, "light pixels, as in a mask")]
#[case::zeros_and_ones(image(Format::Png, [0., 1., 1.], 0), false, "light pixels")]
#[case::scan(image(Format::Png, [255., 0., 0.], 0), false, "dark pixels, since light covers 100%")]
#[case::labels(image(Format::Png, [0., 1., 200.], 0), true, "each number but 0")]
#[case::deep_labels(image(Format::Tiff, [0., -4., 70_000.], 0), true, "each number but 0")]
#[case::array_of_labels(image(Format::Npy, [0., 3., 1.], 0), true, "each number but 0")]
#[case::colour_labels(rgba(|pos| [BLACK, RED, YELLOW][disk(pos)]), true, "each colour but black")]
#[case::labels_on_white(rgba(|pos| [WHITE, RED, YELLOW][disk(pos)]), true, "but the border's")]
#[case::labels_on_clear(rgba(|pos| [CLEAR, RED, YELLOW][disk(pos)]), true, "each colour")]
#[case::drawing(rgba(|pos| [WHITE, BLACK, YELLOW][disk(pos)]), false, "all but the paper")]
#[case::fluorescence(image(Format::Png, [10., 150., 170.], 40), false, "or more (Otsu's threshold), since")]
#[case::grey_scan(image(Format::Png, [210., 20., 40.], 40), false, "less than")]
#[case::dim_16_bits(image(Format::Png, [300., 420., 440.], 40), false, "values of")]
#[case::probabilities(save(Format::Tiff, |pos| [0.02, 0.9, 0.8][disk(pos)]), false, "Otsu")]
#[case::labels_on_a_colour(rgba(|pos| [[68, 1, 84, 255], RED, YELLOW][disk(pos)]), true, "but the border's")]
#[case::labels_on_minus_one(image(Format::Npy, [-1., 0., 1.], 0), true, "each number but -1")]
#[case::hot_pixel(speckled(image_of([100., 300., 320.], 40), &[((30, 30), 1e12)]), false, "are dark")]
#[case::stray_greys(speckled(image_of([0., 255., 255.], 0), &[((2, 2), 9.), ((30, 30), 230.)]), false, "as in a mask")]
#[case::stray_greys_on_paper(speckled(image_of([255., 0., 0.], 0), &[((2, 2), 250.)]), false, "as paper does")]
#[case::black_on_clear(rgba(|pos| [CLEAR, BLACK, BLACK][disk(pos)]), false, "the opaque pixels")]
#[case::faint_on_clear(rgba(|pos| [9, 99, 9, [0, 90, 90][disk(pos)]]), false, "the opaque pixels")]
#[case::not_a_number(image(Format::Npy, [f64::NAN, 1., 1.], 0), false, "light pixels")]
fn each_kind_gives_its_objects_and_says_why(
    #[case] file: Vec<u8>,
    #[case] is_labels: bool,
    #[case] why: &str,
) {
    let file = open(file, identity).unwrap();
    let reading = file.mask().unwrap();
    assert_eq!((reading.cells, reading.is_labels), (disks(), is_labels), "{}", reading.rule);
    assert!(reading.rule.contains(why), "{}", reading.rule);
    if is_labels {
        let labels = file.labels().unwrap().cells;
        assert_eq!(labels.regions_except(&0, grid_kit::Connectivity::Four).count(), 2);
    }
}

#[test]
fn soft_edges_are_no_labels_however_flat_the_rest() {
    let soft = |Pos { row, col }: Pos| {
        let distance =
            f64::from(u32::try_from(row.abs_diff(30).pow(2) + col.abs_diff(45).pow(2)).unwrap())
                .sqrt();
        ((9.5 - distance).clamp(0.0, 1.0) * 255.0).round()
    };
    for file in [save(Format::Png, soft), save(Format::Png, |pos| 255.0 - soft(pos))] {
        let reading = open(file, identity).unwrap().mask().unwrap();
        assert!(
            !reading.is_labels && reading.cells.regions(grid_kit::Connectivity::Four).count() == 1
        );
        assert!((240..270).contains(&reading.cells.count_ones()));
    }
}

#[test]
fn the_threshold_that_is_named_gives_the_same_mask() {
    let mut rng = fastrand::Rng::with_seed(6);
    for (format, scale) in [(Format::Png, 200.0), (Format::Png, 9000.0), (Format::Tiff, 0.003)] {
        let value = |pos| (rng.f64() + [0.0, 0.7, 0.7][disk(pos)]) * scale / 2.0;
        let mut value = value;
        let file = save(format, |pos| if scale > 1.0 { value(pos).round() } else { value(pos) });
        let reading = open(&file, |options| options.with_on("light")).unwrap().mask().unwrap();
        let named = reading.rule.split(' ').find_map(|word| word.parse::<f64>().ok()).unwrap();
        assert_eq!(mask(&file, |options| options.with_threshold(named)), reading.cells);
    }
}

#[test]
fn a_doubtful_border_is_refused_in_a_photograph_and_named_in_a_mask() {
    let mut rng = fastrand::Rng::with_seed(7);
    let level = |pos: Pos| if pos.col < 55 { 200.0 } else { 0.0 };
    let photograph = save(Format::Png, |pos| level(pos) + f64::from(rng.u8(..50)));
    let error = open(&photograph, identity).unwrap().mask().unwrap_err();
    assert_eq!((error.kind(), error.remedy()), (ErrorKind::Ambiguous, Some(Remedy::LightOrDark)));
    assert!(error.to_string().contains("brightness 125 or more"), "{error}");
    assert_eq!(mask(&photograph, |options| options.with_on("dark")).count_ones(), 60 * 35);

    let reading = open(save(Format::Png, level), identity).unwrap().mask().unwrap();
    assert_eq!(
        (reading.cells.count_ones(), reading.notes[0].remedy()),
        (60 * 55, Some(Remedy::Dark))
    );
}

#[rstest]
fn flags_name_a_side_and_a_floor_is_light(
    #[values(0, 30)] noise: u16,
    #[values(true, false)] is_scan: bool,
) {
    let file = image(Format::Png, if is_scan { [220., 0., 0.] } else { [0., 220., 220.] }, noise);
    let light = if is_scan { !disks() } else { disks() };
    assert_eq!(mask(&file, |options| options.with_on("light")), light);
    assert_eq!(mask(&file, |options| options.with_threshold(128.0)), light);
    assert_eq!(mask(&file, |options| options.with_floor(true)), light);
    assert_eq!(mask(&file, |options| options.with_on("dark")), !&light);
    assert_eq!(mask(&file, |options| options.with_invert(true)), !&light);
    assert_eq!(mask(&file, |options| options.with_on("dark").with_threshold(128.0)), !&light);
}

/// With noise from 0 to 20 added.
fn noisy(value: impl Fn(Pos) -> f64) -> Grid<f64> {
    let mut rng = fastrand::Rng::with_seed(8);
    Grid::from_fn(60, 90, |pos| value(pos) + f64::from(rng.u8(..=10) + rng.u8(..=10)))
}

fn is_within(pos: Pos, margin: usize) -> bool {
    (margin..60 - margin).contains(&pos.row) && (margin..90 - margin).contains(&pos.col)
}

#[rstest]
#[case::dish(|pos: Pos| if pos.row.abs_diff(30).pow(2) * 9 + pos.col.abs_diff(45).pow(2) * 4 < 7900 { 90. } else { 220. }, "neither side")]
#[case::black_frame(|pos| if is_within(pos, 3) { 200. } else { 0. }, "84% of the pixels are light, and light covers 0%")]
#[case::half_and_half(|pos: Pos| if pos.row < 27 { 200. } else { 0. }, "55% of the pixels are dark")]
#[case::grains(|pos: Pos| if pos.row % 12 == 5 || pos.col % 12 == 5 { 0. } else { 200. }, "one mesh")]
fn signs_that_disagree_are_refused(#[case] value: fn(Pos) -> f64, #[case] cause: &str) {
    let error = threshold(&noisy(value), &On::Auto).unwrap_err();
    assert_eq!((error.kind(), error.remedy()), (ErrorKind::Ambiguous, Some(Remedy::LightOrDark)));
    assert!(error.to_string().contains(cause) && error.to_string().contains("Otsu"), "{error}");
}

#[test]
fn a_thin_frame_does_not_turn_an_image_over() {
    let is_light = |pos: Pos| {
        !is_within(pos, 1) || (pos.row.abs_diff(30) < 9 && pos.col % 30 > 15 && pos.col < 60)
    };
    let reading = threshold(&noisy(|pos| 200. * f64::from(is_light(pos))), &On::Auto).unwrap();
    assert_eq!(
        (reading.cells, reading.polarity),
        (BitGrid::from_fn(60, 90, is_light), Some(Side::Light))
    );
}

#[rstest]
fn a_blank_well_has_no_objects(
    #[values(On::Auto, On::Side(Side::Light), On::Side(Side::Dark))] on: On,
) {
    let reading = threshold(&noisy(|_| 200.), &on).unwrap();
    assert_eq!((reading.cells.count_ones(), reading.polarity), (0, None));
    assert!(reading.notes[0].to_string().contains("blank"));
}

#[test]
fn a_dim_blank_well_has_no_light_objects() {
    let counts = noisy(|_| 0.).map(|noise| (noise / 5.).floor());
    assert_eq!(threshold(&counts, &On::Side(Side::Light)).unwrap().cells.count_ones(), 0);
}

#[test]
fn lone_bright_pixels_are_no_blank() {
    let is_spot = |pos: Pos| pos.row % 9 == 4 && pos.col % 9 == 4;
    let spots = threshold(&noisy(|pos| 90. * f64::from(is_spot(pos))), &On::Auto).unwrap();
    assert_eq!(spots.cells, BitGrid::from_fn(60, 90, is_spot));
}

fn number(count: usize) -> f64 {
    u32::try_from(count).unwrap().into()
}

#[rstest]
#[case::small_and_touching(|pos: Pos| number(pos.row / 2 * 30 + pos.col / 3), Some(false))]
#[case::points(|pos: Pos| number((pos.row * 90 + pos.col) * (pos.row % 2) * (pos.col % 2)), Some(false))]
#[case::classes(|pos: Pos| number(pos.row / 6 % 2 * (pos.col / 6 % 4)), Some(true))]
#[case::enlarged(|pos: Pos| number((pos.row / 3 * 7 + pos.col / 3 * 13) % 47 + 150 * usize::from(pos.row < 9)), None)]
#[case::soft_sides(|pos: Pos| [0., 0., 90., 255., 255., 255., 255., 160.][pos.col % 8], None)]
#[case::specks(|pos: Pos| number(pos.row * 90 + pos.col), None)]
fn labels_are_told_by_their_pieces(
    #[case] value: fn(Pos) -> f64,
    #[case] may_be_classes: Option<bool>,
) {
    let reading = threshold(&Grid::from_fn(60, 90, value), &On::Auto).ok();
    assert_eq!(
        reading.filter(|read| read.is_labels).map(|read| read.may_be_classes),
        may_be_classes
    );
}

#[rstest]
fn the_largest_labels_stay_apart(#[values(Format::Npy, Format::Tiff, Format::Csv)] format: Format) {
    let (labels, mut file) =
        (Grid::from_fn(60, 90, |pos| [0, (1 << 60) + 1, (1_i64 << 60) + 2][disk(pos)]), Vec::new());
    write_numbers(&mut file, format, &labels).unwrap();
    let file = open(file, identity).unwrap();
    assert!(file.mask().unwrap().is_labels);
    assert_eq!(file.labels().unwrap().cells, labels);
}

#[rstest]
fn the_same_numbers_give_the_same_answer_in_any_format(
    #[values([0., 1., 1.], [1., 0., 0.], [7., 0., 0.], [255., 0., 0.], [0.1, 0.9, 0.9], [2., 1., 1.], [0., 3., 1.], [-1., 0., 4.], [255., 30., 90.], [900., 300., 400.])]
    levels: [f64; 3],
    #[values(0, 20)] noise: u16,
) {
    for (on, words) in [(On::Auto, None), (On::Side(Side::Dark), Some("dark"))] {
        let answer = |read: Result<Reading<BitGrid>, Error>| {
            read.map(|read| (read.cells, read.is_labels, read.ground)).map_err(|error| error.kind())
        };
        let wanted = answer(threshold(&image_of(levels, noise), &on));
        let fits_png = levels.iter().all(|level| *level >= 0. && level.fract() == 0.);
        for format in [Format::Csv, Format::Npy, Format::Tiff]
            .into_iter()
            .chain(fits_png.then_some(Format::Png))
        {
            let file = open(image(format, levels, noise), |options| options.with_on(words));
            assert_eq!(answer(file.unwrap().mask()), wanted, "{format:?}");
        }
    }
}

#[test]
fn what_is_unknown_is_never_on() {
    let second = BitGrid::from_fn(60, 90, |pos| disk(pos) == 2);
    let array = image(Format::Npy, [f64::NAN, 5., 0.], 0);
    assert_eq!(mask(&array, |options| options.with_invert(true)), second);
    assert_eq!(mask(&array, |options| options.with_invert(true).with_threshold(1.0)), second);
    assert_eq!(
        mask(&image(Format::Pgm, [205., 0., 254.], 0), |options| options.with_floor(true)),
        second
    );
    assert_eq!(picture("P2 2 1 255 205 0", |options| options.with_floor(true)), "..");
}

#[test]
fn values_are_named_as_they_are_stored() {
    let file = image(Format::Png, [31., 10., 450.], 0);
    assert_eq!(mask(&file, |options| options.with_on("10,450")), disks());
    assert_eq!(mask(&file, |options| options.with_on("31").with_invert(true)), disks());
}
