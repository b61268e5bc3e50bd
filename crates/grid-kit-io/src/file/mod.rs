//! [`GridFile`]: a text or an image, and the kinds of grid that can be had from it.

mod channels;
mod chars;
mod derived;
mod objects;
mod write_back;

pub use self::chars::write_chars;

use std::fmt;
use std::io::Read;

use grid_kit::{Grid, Pos};

use crate::error::{Error, Remedy, Result};
use crate::metadata::Calibration;
use crate::options::{Form, Options};
use crate::raster::Raster;
use crate::reading::{Note, Reading};
use crate::text::Text;
use crate::text::cell::Cell;
use crate::volume::Volume;
use crate::wording::{counted, excerpt};
use crate::{decode, encoding, limits};

/// A file that holds a grid, in memory. Its format is told from its contents.
///
/// Ask it for a [`mask`](Self::mask), [`labels`](Self::labels), [`numbers`](Self::numbers) or
/// [`chars`](Self::chars). Each takes time in proportion to the file.
pub struct GridFile {
    content: Content,
    options: Options,
    notes: Vec<Note>,
    /// The bytes behind each U+FFFD of a text that is not all UTF-8, such as a header in Windows-1252.
    foreign_bytes: Vec<Vec<u8>>,
}

#[allow(clippy::large_enum_variant, reason = "there is one for each file")]
enum Content {
    Text(Text),
    Raster(Raster),
}

/// # Reading
impl GridFile {
    /// Reads to the end of `reader`, which needs no buffer.
    ///
    /// # Errors
    /// If reading fails, or as [`from_bytes`](Self::from_bytes) does.
    pub fn read(reader: impl Read, options: &Options) -> Result<Self> {
        Self::from_bytes(limits::read_all(reader)?, options)
    }

    /// Takes a whole file.
    ///
    /// # Errors
    /// If it is of an unknown format, damaged or past a limit, or if a text could be of two forms.
    /// The cells of a text are checked only when they are asked for.
    pub fn from_bytes(bytes: impl AsRef<[u8]>, options: &Options) -> Result<Self> {
        let bytes = bytes.as_ref();
        limits::check_file(bytes)?;
        let (mut notes, mut foreign_bytes) = (Vec::new(), Vec::new());
        let content = if let Some(raster) = decode::decode(bytes, options)? {
            Content::Raster(raster)
        } else {
            let text = encoding::decode(bytes)?;
            if text.contains(char::REPLACEMENT_CHARACTER) {
                foreign_bytes = encoding::foreign_bytes(bytes);
            }
            // A plain PBM or PGM is text too, and an editor may have saved it again.
            if let Some(raster) = decode::decode(text.trim_start().as_bytes(), options)? {
                Content::Raster(raster)
            } else if options.needs_pixels {
                let start = excerpt(text.trim_start().lines().next().unwrap_or_default());
                return Err(Error::malformed(format!(
                    "this is no image or array, but text that starts {start}"
                )));
            } else {
                limits::page(options.page, 1)?;
                limits::channel(options.channel.unwrap_or(0), 1)?;
                Content::Text(Text::new(text, options, &mut notes)?)
            }
        };
        Ok(Self::new(content, options, notes, foreign_bytes))
    }

    fn new(
        content: Content,
        options: &Options,
        mut notes: Vec<Note>,
        foreign_bytes: Vec<Vec<u8>>,
    ) -> Self {
        for (count, noun) in [(options.skip_rows, "row"), (options.skip_cols, "column")] {
            if let Some(count @ 1..) = count {
                notes.push(Note::new(format!("skipped {}", counted(count, noun)), None));
            }
        }
        Self { content, options: options.clone(), notes, foreign_bytes }
    }

    /// The form of a text, or `None` for an image or an array.
    #[must_use]
    pub fn form(&self) -> Option<Form> {
        self.text().ok().map(Text::form)
    }

    /// How many slices there are: 1, unless it was read [as a
    /// volume](Options::with_volume).
    #[must_use]
    pub fn slices(&self) -> usize {
        if let Content::Raster(raster) = &self.content { raster.slices } else { 1 }
    }

    /// The size of a pixel in a TIFF from ImageJ, an OME-TIFF or a projected GeoTIFF. A resolution for printing is
    /// none, and nor are degrees.
    #[must_use]
    pub fn calibration(&self) -> Option<Calibration> {
        let Content::Raster(raster) = &self.content else { return None };
        raster.metadata.calibration()
    }

    /// The number in each cell. A grey pixel's is as it is stored, under any lookup table, with ImageJ's value
    /// calibration applied. A colour's is its brightness, and where the file has no data it is NaN.
    ///
    /// # Errors
    /// If a cell is not a number, or the value calibration is of a rare kind.
    pub fn numbers(&self) -> Result<Reading<Grid<f64>>> {
        one_image(self.number_volume()?)
    }

    /// The same of each slice, in a file that was read [as a volume](Options::with_volume).
    ///
    /// # Errors
    /// As [`numbers`](Self::numbers) does.
    pub fn number_volume(&self) -> Result<Reading<Volume<Grid<f64>>>> {
        Ok(self.stacked_numbers()?.map(|all| Volume::of_grid(all, self.slices())))
    }

    fn stacked_numbers(&self) -> Result<Reading<Grid<f64>>> {
        Ok(self.noted(match &self.content {
            Content::Text(text) => text.numbers()?,
            Content::Raster(raster) => Reading::new(raster.measurements()?, "numbers"),
        }))
    }

    /// The character in each cell of a text.
    ///
    /// # Errors
    /// If a cell is not one visible character, or the file is not a text.
    pub fn chars(&self) -> Result<Reading<Grid<char>>> {
        self.cells("one character", Cell::symbol)
    }

    /// What `convert` makes of each cell of a text.
    ///
    /// ```
    /// use grid_kit_io::{GridFile, Options};
    ///
    /// let file = GridFile::read("1,2\n9,x".as_bytes(), &Options::default())?;
    /// let error = file.cells("a digit", |cell| cell.symbol()?.to_digit(10)).unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, column 3: found the cell `x`; expected a digit");
    /// # Ok::<(), grid_kit_io::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it gives `None`, with a message that ends in `expected`, or if the file is not a text.
    pub fn cells<T>(
        &self,
        expected: &str,
        convert: impl Fn(Cell) -> Option<T>,
    ) -> Result<Reading<Grid<T>>> {
        Ok(self.noted(Reading::new(self.text()?.cells(expected, convert)?, expected)))
    }

    /// The cell that holds `mark`, such as the `S` of a maze. Images and Moving AI maps have no marks.
    ///
    /// # Errors
    /// If two cells hold it.
    pub fn find(&self, mark: char) -> Result<Option<Pos>> {
        self.text().map_or(Ok(None), |text| text.find(mark))
    }

    fn text(&self) -> Result<&Text> {
        match &self.content {
            Content::Text(text) => Ok(text),
            Content::Raster(_) => {
                Err(Error::unsupported("this file holds no characters").with(Remedy::Threshold))
            }
        }
    }

    fn noted<T>(&self, mut reading: Reading<T>) -> Reading<T> {
        reading.notes.splice(..0, self.notes.iter().cloned());
        reading
    }
}

fn one_image<S>(reading: Reading<Volume<S>>) -> Result<Reading<S>> {
    let (reading, slices) = reading.parts();
    slices.into_image().map(|image| reading.map(|()| image))
}

impl fmt::Debug for GridFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GridFile").field("form", &self.form()).finish_non_exhaustive()
    }
}
