//! The rarer kinds of BMP, animations, and small files that claim much.

use std::convert::identity;

use grid_kit_io::ErrorKind::{self, Malformed, TooLarge, Unsupported};
use rstest::rstest;

use crate::open;
use crate::tiff_file::Page;

fn labels(file: &[u8], page: usize) -> Vec<i64> {
    open(file, |options| options.with_page(page)).unwrap().labels().unwrap().cells.into_vec()
}

/// `table` is the masks or the palette, and anything else that lies before the pixels.
fn bmp(
    [cols, rows]: [u32; 2],
    depth: u32,
    compression: u32,
    table: &[u32],
    pixels: &[u8],
) -> Vec<u8> {
    let [start, len] = [54 + 4 * table.len(), pixels.len()].map(|len| u32::try_from(len).unwrap());
    let colours = if depth <= 8 { 2 } else { 0 };
    let header = [
        start + len,
        0,
        start,
        40,
        cols,
        rows,
        depth << 16 | 1,
        compression,
        len,
        0,
        0,
        colours,
        0,
    ];
    let head = header.iter().chain(table).flat_map(|field| field.to_le_bytes());
    b"BM".iter().copied().chain(head).chain(pixels.iter().copied()).collect()
}

#[rstest]
#[case::one_bit(1, 0, &[0, 0xff_0000], &[0x80, 0, 0, 0, 0x40, 0, 0, 0])]
#[case::gap_after_the_palette(4, 0, &[0, 0xff_0000, 7], &[0x10, 0, 0, 0, 0x01, 0, 0, 0])]
#[case::run_lengths(8, 1, &[0, 0xff_0000], &[1, 1, 1, 0, 0, 0, 1, 0, 1, 1, 0, 1])]
#[case::sixteen_bits(16, 3, &[0xf800, 0x7e0, 0x1f], &[0, 0xf8, 0, 0, 0, 0, 0, 0xf8])]
#[case::padding_is_no_alpha(32, 0, &[], &[0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 9, 0, 0, 255, 0])]
#[case::ten_bits(32, 3, &[0x3ff, 0xf_fc00, 0x3ff0_0000], &[0xfc, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xfc, 3, 0, 0])]
fn kinds_of_bmp(
    #[case] depth: u32,
    #[case] compression: u32,
    #[case] table: &[u32],
    #[case] pixels: &[u8],
) {
    let file = bmp([2, 2], depth, compression, table, pixels);
    assert_eq!(labels(&file, 0), [0, 0xff_0000, 0xff_0000, 0]);
    assert!(open(&file[..file.len() - 4], identity).is_err());
}

/// A canvas of 4 x 1. Frame 0 is `1 1 0 0`, frame 1 puts 2 in the second cell, and frame 2 puts `clear 3` in the
/// last two.
#[rstest]
#[case::kept(0, [1, 2, 0, 3])]
#[case::cleared(1, [1, 0, 0, 3])]
#[case::restored(2, [1, 1, 0, 3])]
fn a_frame_is_disposed_of(#[case] disposal: usize, #[case] last: [i64; 4]) {
    use gif::DisposalMethod::{Background, Keep, Previous};
    use png::DisposeOp;

    let frames: [(u16, &[u8], _); 3] =
        [(0, &[1, 1, 0, 0], 0), (1, &[2], disposal), (2, &[4, 3], 0)];
    let palette = [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 9, 9, 9];
    let (mut gif, mut png) = (Vec::new(), Vec::new());
    let mut gif_writer = gif::Encoder::new(&mut gif, 4, 1, &palette).unwrap();
    let mut encoder = png::Encoder::new(&mut png, 4, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&palette);
    encoder.set_trns(&[255, 255, 255, 255, 0]);
    encoder.set_animated(3, 0).unwrap();
    let mut png_writer = encoder.write_header().unwrap();
    for (left, pixels, disposal) in frames {
        let width = pixels.len().try_into().unwrap();
        let frame = gif::Frame::from_indexed_pixels(width, 1, pixels, Some(4));
        let dispose = [Keep, Background, Previous][disposal];
        gif_writer.write_frame(&gif::Frame { left, dispose, ..frame }).unwrap();
        png_writer.set_frame_dimension(width.into(), 1).unwrap();
        png_writer.set_frame_position(left.into(), 0).unwrap();
        png_writer.set_blend_op(png::BlendOp::Over).unwrap();
        let dispose = [DisposeOp::None, DisposeOp::Background, DisposeOp::Previous][disposal];
        png_writer.set_dispose_op(dispose).unwrap();
        png_writer.write_image_data(pixels).unwrap();
    }
    drop((gif_writer, png_writer));
    for file in [gif, png] {
        assert_eq!([labels(&file, 1), labels(&file, 2)], [[1, 2, 0, 0], last]);
    }
}

fn huge() -> Page {
    Page::new(1 << 15, 1 << 15, [1; 16])
}

fn huge_png() -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, 1 << 15, 1 << 15).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 1]).unwrap();
    drop(writer);
    file
}

#[rstest]
#[case::plain(huge().file(), Malformed)]
#[case::deflate(huge().shorts(259, &[8]).file(), Malformed)]
#[case::zstandard(huge().shorts(259, &[50000]).file(), TooLarge)]
#[case::sparse(huge().longs(273, &[0]).file(), TooLarge)]
#[case::missing_strips(huge().shorts(278, &[1]).file(), Malformed)]
#[case::wide_tile(Page::new(1, 1, [1]).longs(322, &[1 << 24]).longs(323, &[64]).file(), Malformed)]
#[case::slices(Page::new(1, 1, [1]).longs(32997, &[1 << 24]).file(), TooLarge)]
#[case::samples(Page::new(1, 1, [1]).longs(277, &[1 << 30]).file(), TooLarge)]
#[case::png(huge_png(), TooLarge)]
#[case::gif(b"GIF89a\0\x40\0\x40\0\0\0,\0\0\0\0\x01\0\x01\0\x80\0\0\0\0\0\0\x02\x02D\x01\0;".to_vec(), TooLarge)]
#[case::bmp(bmp([1 << 15; 2], 8, 1, &[0, 1], &[0, 1]), TooLarge)]
#[case::predictor(Page::new(1, 1, [1]).shorts(259, &[8]).shorts(317, &[34894]).file(), Unsupported)]
fn a_claim_is_refused_before_any_pixel_is_read(#[case] file: Vec<u8>, #[case] kind: ErrorKind) {
    assert_eq!(open(file, |options| options.with_volume(true)).unwrap_err().kind(), kind);
}

#[rstest]
fn a_table_of_only_a_header_is_refused(
    #[values("x,y\n", "A;B;C", ",0,1,2\r\n", "0\t1\t2\n\n")] text: &str,
) {
    assert!(open(text, identity).unwrap_err().to_string().contains("only one row"));
    assert!(open(text, |options| options.with_skip_rows(0)).is_ok());
}
