//! Reading every channel of a file.

use super::{Content, GridFile};
use crate::error::Result;
use crate::options::Options;
use crate::{decode, encoding, limits};

impl GridFile {
    /// Takes a whole file, and gives each of its channels as [`Options::with_channel`] would. A grey image or a
    /// text has one, and so has any file if the options choose a channel.
    ///
    /// ```
    /// use grid_kit_io::{GridFile, Options};
    ///
    /// let channels = GridFile::channels("P3 2 1 255  10 20 30  40 50 60", &Options::default())?;
    /// assert_eq!(channels.len(), 3);
    /// assert_eq!(channels[2].numbers()?.cells.as_slice(), [30.0, 60.0]);
    /// # Ok::<(), grid_kit_io::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`from_bytes`](Self::from_bytes) does.
    pub fn channels(bytes: impl AsRef<[u8]>, options: &Options) -> Result<Vec<Self>> {
        let bytes = bytes.as_ref();
        limits::check_file(bytes)?;
        let Some(rasters) = decode::each_channel(bytes, options)? else {
            let file = Self::from_bytes(bytes, options)?;
            if file.form().is_some() {
                return Ok(vec![file]);
            }
            // A plain PPM that an editor has saved again.
            return Self::channels(encoding::decode(bytes)?.trim_start(), options);
        };
        let file = |raster| Self::new(Content::Raster(raster), options, Vec::new(), Vec::new());
        Ok(rasters.into_iter().map(file).collect())
    }
}
