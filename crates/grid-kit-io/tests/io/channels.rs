//! Channels, slices, time points and separate images. Most stacks here have one pixel a page, which holds the
//! page's number.

use std::convert::identity;

use grid_kit_io::{GridFile, Options, Remedy};
use itertools::Itertools;
use rstest::rstest;

use crate::open;
use crate::tiff_file::{Page, tiff};

fn numbers(file: &GridFile) -> String {
    file.number_volume().unwrap().cells.iter().flat_map(|slice| slice.iter()).join(" ")
}

/// The numbers under these options, or the error.
fn read(file: &[u8], set: impl FnOnce(Options) -> Options) -> String {
    open(file, set).map_or_else(|error| error.to_string(), |file| numbers(&file))
}

fn volume(file: &[u8], channel: impl Into<Option<usize>>) -> String {
    read(file, |options| options.with_volume(true).with_channel(channel))
}

fn each(file: &[u8]) -> Vec<String> {
    let options = Options::default().with_volume(true);
    GridFile::channels(file, &options).unwrap().iter().map(numbers).collect()
}

fn stack(pages: u8, description: &str) -> Vec<u8> {
    let first = Page::new(1, 1, [0]).described(description);
    tiff([first].into_iter().chain((1..pages).map(|page| Page::new(1, 1, [page]))))
}

fn ome(attributes: &str, content: &str) -> String {
    format!(r#"<OME UUID="here"><Image><Pixels {attributes}>{content}</Pixels></Image></OME>"#)
}

fn npy(shape: &str, is_fortran: bool, cells: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': '|u1', 'fortran_order': {order}, 'shape': ({shape}), }}");
    let head = [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes()].concat();
    head.into_iter().chain(cells).collect()
}

#[rstest]
#[case::imagej("ImageJ=1\nimages=6\nchannels=2\nslices=3", ["0 2 4", "1 3 5"])]
#[case::imagej_in_order("ImageJ=1\nchannels=2\nslices=3\norder=zct", ["0 1 2", "3 4 5"])]
#[case::tifffile(r#"{"shape": [2, 3, 1, 1], "axes": "CZYX"}"#, ["0 1 2", "3 4 5"])]
#[case::ome(&ome(r#"DimensionOrder="XYCZT" SizeC="2" SizeZ="3""#, ""), ["0 2 4", "1 3 5"])]
#[case::ome_by_slice(&ome(r#"DimensionOrder="XYZCT" SizeC="2" SizeZ="3""#, "<TiffData/>"), ["0 1 2", "3 4 5"])]
#[case::ome_in_its_own_order(
    &ome(
        r#"DimensionOrder="XYCZT" SizeC="2" SizeZ="3""#,
        r#"<TiffData IFD="0" FirstZ="2" PlaneCount="2"/><TiffData IFD="2" PlaneCount="4"/>"#
    ),
    ["2 4 0", "3 5 1"]
)]
fn a_channel_of_a_stack_is_a_volume(#[case] description: &str, #[case] channels: [&str; 2]) {
    let file = stack(6, description);
    assert_eq!([0, 1].map(|channel| volume(&file, channel)), channels);
    assert_eq!(each(&file), channels);
    assert_eq!(volume(&file, 2), "there is no channel 2; the file has 2 channels, counted from 0");
    assert_eq!(open(&file, identity).unwrap_err().remedy(), Some(Remedy::Channel));
    assert_eq!(volume(&file, None), "this file has 2 channels; expected one");
    assert_eq!(read(&file, |options| options.with_page(5)), "5");
}

#[test]
fn with_a_channel_a_page_counts_only_its_images() {
    let file = stack(6, "ImageJ=1\nchannels=2\nframes=3");
    assert_eq!(read(&file, |options| options.with_channel(1).with_page(1)), "3");
    assert!(read(&file, |options| options.with_channel(1).with_page(3)).contains("has 3 pages"));
    assert!(volume(&file, 1).contains("3 time points"));
}

#[rstest]
#[case::slices(3, "ImageJ=1\nslices=3", "0 1 2")]
#[case::few_unnamed(3, "", "0")]
#[case::many_unnamed(5, "", "this stack has 5 pages that it does not call channels")]
#[case::stale(4, "ImageJ=1\nchannels=3\nslices=2", "0")]
fn channel_0_of_a_stack_that_names_none(
    #[case] pages: u8,
    #[case] description: &str,
    #[case] read: &str,
) {
    assert_eq!(volume(&stack(pages, description), 0).split(',').next(), Some(read));
}

#[test]
fn an_ome_file_that_holds_one_channel_of_several_is_its_volume() {
    let run = |channel, id| {
        format!(
            r#"<TiffData IFD="0" FirstC="{channel}" PlaneCount="2"><UUID>{id}</UUID></TiffData>"#
        )
    };
    let runs = run(0, "elsewhere") + &run(1, "here");
    assert_eq!(volume(&stack(2, &ome(r#"SizeC="2" SizeZ="2""#, &runs)), None), "0 1");
    assert!(volume(&stack(2, &ome(r#"SizeZ="3""#, "")), None).contains("a part of a volume"));
}

#[test]
fn two_volumes_are_two_and_images_saved_one_by_one_are_a_stack() {
    let page =
        |shape: &str| Page::new(2, 1, [1, 2]).described(format!(r#"{{"shape": [{shape}]}}"#));
    let array = [page("2, 1, 2"), Page::new(2, 1, [3, 4])];
    assert_eq!(volume(&tiff(array.clone()), None), "1 2 3 4");
    assert!(volume(&tiff([array.clone(), array].concat()), None).contains("2 separate images"));
    assert_eq!(volume(&tiff([page("1, 2"), page("1, 2")]), None), "1 2 1 2");
}

fn planes(samples: &[u8], axes: &str) -> Vec<u8> {
    let page = Page::new(1, 1, samples).shorts(262, &[2]).shorts(284, &[2]);
    let page = page.shorts(277, &[samples.len().try_into().unwrap()]);
    let page = if samples.len() == 4 { page.shorts(338, &[2]) } else { page };
    page.described(format!(r#"{{"shape": [{}, 1, 1]{axes}}}"#, samples.len())).file()
}

#[rstest]
fn tifffile_stores_a_few_slices_as_colours(
    #[values(&[5, 6, 7][..], &[5, 6, 7, 0][..])] samples: &[u8],
) {
    assert_eq!(volume(&planes(samples, r#", "axes": "ZYX""#), None), samples.iter().join(" "));
    let open = planes(samples, "");
    assert!(volume(&open, None).contains("may be colours or slices"));
    assert!(read(&open, identity).contains("may be colours or slices"));
    assert_eq!(volume(&open, 1), "6");
    assert_eq!(read(&open, |options| options.with_page(2)), "7");
}

#[test]
fn planes_that_are_called_colours_or_are_equal_are_one_image() {
    assert_eq!(volume(&planes(&[0, 0, 250], r#", "axes": "SYX""#), None), "28.5");
    assert_eq!(read(&planes(&[9, 9, 9], ""), identity), "9");
}

#[rstest]
#[case::colour(b"P3 2 1 255 1 2 3 4 5 6".to_vec(), &["1 4", "2 5", "3 6"])]
#[case::edited("\u{feff}P3 1 1 255 1 2 3".into(), &["1", "2", "3"])]
#[case::deep_colour(b"P3 1 1 999 300 2 900".to_vec(), &["300", "2", "900"])]
#[case::alpha(Page::new(1, 1, [1, 2, 3, 128]).shorts(277, &[4]).shorts(262, &[2]).shorts(338, &[2]).file(), &["1", "2", "3"])]
#[case::infrared(Page::new(1, 1, [1, 2, 3, 4]).shorts(277, &[4]).shorts(262, &[2]).shorts(338, &[0]).file(), &["1", "2", "3", "4"])]
#[case::bands(Page::new(2, 1, [1, 2, 3, 4]).shorts(277, &[2]).file(), &["1 3", "2 4"])]
#[case::luma_and_chroma(Page::new(1, 1, [76, 85, 255]).shorts(277, &[3]).shorts(262, &[6]).shorts(530, &[1, 1]).file(), &["254", "0", "0"])]
#[case::palette(Page::new(1, 1, [1]).shorts(262, &[3]).shorts(320, &[0, 7, 0, 8, 0, 9]).file(), &["7", "8", "9"])]
#[case::no_data(Page::new(2, 1, [0, 0, 9, 9, 9, 9]).shorts(277, &[3]).shorts(262, &[2]).no_data("9").file(), &["0 NaN", "0 NaN", "NaN NaN"])]
#[case::grey(b"P2 2 1 255 1 2".to_vec(), &["1 2"])]
#[case::text(b"1.5,2".to_vec(), &["1.5 2"])]
fn the_channels_of_an_image(#[case] file: Vec<u8>, #[case] channels: &[&str]) {
    assert_eq!(each(&file), channels);
    assert_eq!((0..channels.len()).map(|channel| volume(&file, channel)).collect_vec(), channels);
    assert!(volume(&file, channels.len()).contains(&format!("has {} channel", channels.len())));
}

#[test]
fn a_grey_image_saved_as_colour_has_one_channel_and_answers_to_three() {
    let file = b"P3 1 1 255 7 7 7";
    assert_eq!((each(file), volume(file, 2)), (vec!["7".into()], "7".into()));
}

#[rstest]
fn the_last_axis_of_an_array_is_its_channels(#[values(false, true)] is_fortran: bool) {
    // Each cell holds ten times its channel, and its slice.
    let cell = |at: u16| if is_fortran { at / 180 * 10 + at % 2 } else { at % 3 * 10 + at / 270 };
    let file = npy("2, 9, 10, 3", is_fortran, (0..540).map(|at| cell(at).try_into().unwrap()));
    let runs = |numbers: &String| {
        numbers.split(' ').dedup_with_count().map(|(n, cell)| format!("{n}x{cell}")).join(" ")
    };
    assert_eq!(
        each(&file).iter().map(runs).collect_vec(),
        ["90x0 90x1", "90x10 90x11", "90x20 90x21"]
    );
    assert_eq!(runs(&read(&file, |options| options.with_channel(2).with_page(1))), "90x21");
    assert_eq!(open(&file, identity).unwrap_err().remedy(), Some(Remedy::Channel));
}

#[rstest]
#[case::first_axis("2, 1, 1, 5, 6", 30)]
#[case::last_axis_of_one("2, 5, 6, 1", 60)]
fn channel_0_of_other_arrays(#[case] shape: &str, #[case] cells: u8) {
    assert_eq!(volume(&npy(shape, false, 0..60), 0), (0..cells).join(" "));
}

#[test]
fn an_array_of_no_cells_is_refused_at_once() {
    let file = npy("1099511627776, 0, 5", true, []);
    assert_eq!(volume(&file, None), "an array of 1099511627776 x 0 x 5 has no cells");
}
