//! Reading and writing. The command's tests save one mask in many more ways.

mod channels;
mod decoding;
mod images;
mod metadata;
mod pixels_on;
mod text;
mod tiff_file;
mod volumes;
mod writing;

use grid_kit_io::{Error, GridFile, Options};

fn open(file: impl AsRef<[u8]>, set: impl FnOnce(Options) -> Options) -> Result<GridFile, Error> {
    GridFile::read(file.as_ref(), &set(Options::default()))
}

/// The mask as a picture with `/` between its rows, or the error.
fn picture(file: impl AsRef<[u8]>, set: impl FnOnce(Options) -> Options) -> String {
    match open(file, set).and_then(|file| file.mask()) {
        Ok(mask) => mask.cells.to_string().replace('\n', "/"),
        Err(error) => error.to_string(),
    }
}
