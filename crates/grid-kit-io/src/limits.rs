//! The most that is read. A size that a header claims is checked before memory is taken for it.

use std::fmt::Display;
use std::io::Read;

use grid_kit::Shape;

use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::wording::counted;

/// The largest file that is read: 1536 MiB. A 16384 x 16384 table of `1.0,` with CRLF fits.
pub const MAX_FILE_BYTES: u64 = 1536 << 20;

/// The most that pixels may take unpacked: 16384 x 16384 in 16-bit colour with alpha.
const MAX_PIXEL_BYTES: u64 = 2 << 30;

/// Rows are padded to whole words, so a thin grid costs more than its cells.
pub(crate) const MAX_SIDE: usize = 1 << 24;

/// Each channel takes a copy of what the file says about itself.
const MAX_CHANNELS: usize = 1024;

/// The most bytes of pixels for a byte of a file, where the format itself sets no bound, as with sparse tiles.
/// Zstandard packs a blank image to half of this.
#[allow(dead_code, reason = "the formats that are compressed are features")]
pub(crate) const ANY_RATIO: usize = 1 << 16;

fn too_large(cause: impl Display) -> Error {
    Error::new(ErrorKind::TooLarge, cause)
}

/// Stops one byte past the limit, for [`check_file`] to find.
pub(crate) fn read_all(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn check_file(bytes: &[u8]) -> Result<()> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(too_large(format!("larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(())
}

/// The shape, if it is within the limits.
pub(crate) fn shape(rows: impl TryInto<usize>, cols: impl TryInto<usize>) -> Result<Shape> {
    let (rows, cols) =
        (rows.try_into().unwrap_or(usize::MAX), cols.try_into().unwrap_or(usize::MAX));
    let shape = Shape::new(rows, cols).map_err(too_large)?;
    if rows.max(cols) > MAX_SIDE {
        return Err(too_large(format!("a grid of {shape} is past the limit of {MAX_SIDE} a side")));
    }
    Ok(shape)
}

pub(crate) fn check_pixels(shape: Shape, bytes_a_pixel: usize) -> Result<()> {
    let (size, limit) =
        ((shape.area() as u64).saturating_mul(bytes_a_pixel as u64), MAX_PIXEL_BYTES);
    if size > limit {
        return Err(too_large(format!(
            "{shape} pixels take {size} bytes, past the limit of {limit}"
        )));
    }
    Ok(())
}

/// The shape of a volume's slices one below another, if it is within the limits.
#[allow(dead_code, reason = "the formats that have volumes are features")]
pub(crate) fn stacked(slice: Shape, slices: usize) -> Result<Shape> {
    shape(slice.rows().saturating_mul(slices), slice.cols()).map_err(|_| {
        too_large(format!(
            "{slices} slices of {slice} are past the limit of 2^30 voxels, or of 2^24 rows in all"
        ))
    })
}

/// Refuses more pages than a file of this size would have.
#[allow(dead_code, reason = "the formats that have volumes are features")]
pub(crate) fn check_pages(file: &[u8], count: usize) -> Result<()> {
    let most = file.len().clamp(4096, MAX_SIDE);
    if count > most {
        let len = file.len();
        return Err(too_large(format!(
            "the file claims {count} pages, past the limit of {most} for its {len} bytes"
        )));
    }
    Ok(())
}

/// Refuses to read too many channels at once.
#[allow(dead_code, reason = "the formats that have channels are features")]
pub(crate) fn check_channels(count: usize) -> Result<()> {
    if count > MAX_CHANNELS {
        let cause = format!("{count} channels are past the limit of {MAX_CHANNELS}; expected one");
        return Err(too_large(cause).with(Remedy::Channel));
    }
    Ok(())
}

/// How many bytes may still be unpacked from a file. It keeps a small file from taking much memory or time.
pub(crate) struct Allowance {
    left: u64,
    file_len: usize,
}

#[allow(dead_code, reason = "the formats that are compressed are features")]
impl Allowance {
    /// For a format that packs at most `ratio` bytes into one.
    pub(crate) fn new(file: &[u8], ratio: usize) -> Self {
        let earned = (file.len() as u64).saturating_mul(ratio as u64);
        Self { left: earned.clamp(16 << 20, 4 * MAX_PIXEL_BYTES), file_len: file.len() }
    }

    pub(crate) fn spend(&mut self, bytes: usize) -> Result<()> {
        self.left = self.left.checked_sub(bytes as u64).ok_or_else(|| {
            too_large(format!(
                "the file claims more pixels than its {} bytes can hold",
                self.file_len
            ))
        })?;
        Ok(())
    }
}

/// Refuses a file that is too small for the `bytes` that it claims, in a format that packs at most `ratio` into one.
#[allow(dead_code, reason = "the formats that are compressed are features")]
pub(crate) fn check_claim(file: &[u8], bytes: usize, ratio: usize) -> Result<()> {
    Allowance::new(file, ratio).spend(bytes)
}

/// Which of a file's `count` images to read.
pub(crate) fn page(wanted: Option<usize>, count: usize) -> Result<usize> {
    match wanted {
        None if count == 1 => Ok(0),
        Some(page) if page < count => Ok(page),
        _ if count == 0 => Err(Error::malformed("the file holds no image")),
        None => Err(Error::ambiguous(format!("this is a stack of {count} pages; expected one"))
            .with(Remedy::Page)),
        Some(page) => Err(Error::malformed(format!(
            "there is no page {page}; the file has {}, counted from 0",
            counted(count, "page")
        ))),
    }
}

/// Refuses a channel that is not among a file's `count`.
pub(crate) fn channel(wanted: usize, count: usize) -> Result<()> {
    if wanted >= count {
        return Err(Error::malformed(format!(
            "there is no channel {wanted}; the file has {}, counted from 0",
            counted(count, "channel")
        )));
    }
    Ok(())
}
