//! What the command drew, as another program would read it.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use grid_kit::Grid;

/// The red, green and blue of each pixel of a PNG.
pub(crate) fn png(path: &Path) -> Grid<[u8; 3]> {
    let mut decoder = png::Decoder::new(Cursor::new(fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let colour = |pixel: &[u8]| pixel.first_chunk().copied().unwrap_or([pixel[0]; 3]);
    let pixels = bytes.chunks(frame.color_type.samples()).map(colour).collect();
    Grid::from_vec(frame.height as usize, frame.width as usize, pixels).unwrap()
}

/// The greys of a PNG, a BMP, a raw PBM or a raw PGM, which must be of this size.
pub(crate) fn greys(path: &Path, rows: usize, cols: usize) -> Vec<u8> {
    let file = fs::read(path).unwrap();
    let after = |header: String| file.strip_prefix(header.as_bytes()).unwrap();
    let (size, greys) = match &file[..2] {
        b"P5" => return after(format!("P5\n{cols} {rows}\n255\n")).to_vec(),
        b"P4" => {
            let grey =
                |row: &[u8], col: usize| if row[col / 8] << (col % 8) < 128 { 255 } else { 0 };
            let packed = after(format!("P4\n{cols} {rows}\n")).chunks(cols.div_ceil(8));
            return packed.flat_map(|row| (0..cols).map(move |col| grey(row, col))).collect();
        }
        b"BM" => {
            let image = oxideav_bmp::decode_rgb8(&file).unwrap();
            let size = (image.height as usize, image.width as usize);
            (size, image.into_raw().into_iter().step_by(3).collect())
        }
        _ => {
            let image = png(path);
            ((image.rows(), image.cols()), image.iter().map(|colour| colour[0]).collect())
        }
    };
    assert_eq!(size, (rows, cols));
    greys
}
