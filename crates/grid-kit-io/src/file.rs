//! [`GridFile`]: a text or an image, and the kinds of grid that can be had from it.

use std::fmt;
use std::io::{Read, Write};

use grid_kit::{BitGrid, Grid, Pos};

use crate::error::{Error, Remedy, Result};
use crate::limits;
use crate::options::{Form, Options};
use crate::raster::{self, Raster};
use crate::reading::{Note, Reading};
use crate::text::cell::Cell;
use crate::text::{Text, encoding};
use crate::wording::counted;
use crate::write::{self, Format};

/// A file that holds a grid, in memory. Its format is told from its contents.
///
/// Ask it for a [`mask`](Self::mask), [`labels`](Self::labels), [`numbers`](Self::numbers) or
/// [`chars`](Self::chars). Each takes time in proportion to the file.
pub struct GridFile {
    content: Content,
    options: Options,
    notes: Vec<Note>,
}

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
    pub fn from_bytes(mut bytes: Vec<u8>, options: &Options) -> Result<Self> {
        limits::check_file(&bytes)?;
        let mut notes = Vec::new();
        let content = if let Some(raster) = raster::decode(&mut bytes, options, &mut notes)? {
            Content::Raster(raster)
        } else {
            let text = encoding::decode(bytes)?;
            // A plain PBM or PGM is text too, and an editor may have saved it again.
            match raster::decode_netpbm(text.trim_start().as_bytes(), options)? {
                Some(raster) => Content::Raster(raster),
                None => Content::Text(Text::new(text, options, &mut notes)?),
            }
        };
        for (count, noun) in [(options.skip_rows, "row"), (options.skip_cols, "column")] {
            if let Some(count @ 1..) = count {
                notes.push(Note::new(format!("skipped {}", counted(count, noun)), None));
            }
        }
        Ok(Self { content, options: options.clone(), notes })
    }

    /// The form of a text, or `None` for an image or an array.
    #[must_use]
    pub fn form(&self) -> Option<Form> {
        self.text().ok().map(Text::form)
    }

    /// The cells that are on. Unless the [`Options`] say otherwise, those are:
    ///
    /// | In | On |
    /// |---|---|
    /// | Numbers | All but 0 |
    /// | `X` and `O` | `X` |
    /// | Characters that include `#` | `#` |
    /// | A Moving AI map | `.`, `G` and `S` |
    /// | An image of two levels, neither black | The brighter |
    /// | Any other image | All but black or transparent pixels |
    ///
    /// # Errors
    /// If a cell is wrong or missing. For other characters the kind is
    /// [`NotAMask`](crate::ErrorKind::NotAMask).
    pub fn mask(&self) -> Result<Reading<BitGrid>> {
        let mut reading = self.noted(match &self.content {
            Content::Text(text) => text.mask(&self.options)?,
            Content::Raster(raster) => raster.mask(&self.options)?,
        });
        if let Some(threshold) = self.options.threshold
            && reading.cells.ones().next().is_none()
        {
            let text = format!("no cell reaches the threshold of {threshold}");
            reading.notes.push(Note::new(text, None));
        }
        if self.options.invert {
            reading.cells = !reading.cells;
            reading.rule = format!("all but {}", reading.rule).replace("all but all but ", "");
        }
        Ok(reading)
    }

    /// The name of the object in each cell, with 0 for the background: a whole number, a palette
    /// index, or a colour as `0xRRGGBB`. Black and transparent pixels are 0.
    ///
    /// # Errors
    /// If a cell is not a whole number.
    #[doc(alias = "segmentation", alias = "instances")]
    pub fn labels(&self) -> Result<Reading<Grid<i64>>> {
        Ok(self.noted(match &self.content {
            Content::Text(text) => text.labels()?,
            Content::Raster(raster) => raster.labels()?,
        }))
    }

    /// The number in each cell. A pixel's is its brightness on the file's own scale.
    ///
    /// # Errors
    /// If a cell is not a number.
    pub fn numbers(&self) -> Result<Reading<Grid<f64>>> {
        Ok(self.noted(match &self.content {
            Content::Text(text) => text.numbers()?,
            Content::Raster(raster) => Reading::new(raster.numbers(), "numbers"),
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

/// # Writing back
///
/// These keep what they can of the file. If it is a text that suits `format`, it is copied in UTF-8,
/// and each changed cell takes the spelling of the first cell that had the new value. So titles, quotes,
/// separators and line ends stay. Where no cell had that value, or the shape differs, plain numbers are
/// written.
impl GridFile {
    /// Writes an edited [`mask`](Self::mask).
    ///
    /// # Errors
    /// As [`write_mask`](crate::write_mask) does.
    pub fn write_mask(&self, mut out: impl Write, format: Format, mask: &BitGrid) -> Result<()> {
        if let Some(text) = self.text_in(format) {
            let old = self.mask()?.cells;
            let values = |pos| [old[pos], mask[pos]].map(i64::from);
            if old.shape() == mask.shape() && text.write_edited(&mut out, values)? {
                return Ok(());
            }
        }
        write::write_mask(out, format, mask)
    }

    /// Writes edited [`labels`](Self::labels). A PNG keeps the file's palette or colours.
    ///
    /// # Errors
    /// As [`write_numbers`](crate::write_numbers) does.
    pub fn write_labels(
        &self,
        mut out: impl Write,
        format: Format,
        labels: &Grid<i64>,
    ) -> Result<()> {
        if let Some(text) = self.text_in(format) {
            let old = text.labels()?.cells;
            let values = |pos| [old[pos], labels[pos]];
            if old.shape() == labels.shape() && text.write_edited(&mut out, values)? {
                return Ok(());
            }
        }
        let naming = match &self.content {
            Content::Text(_) => raster::Naming::Number,
            Content::Raster(raster) => raster.naming(),
        };
        write::labels(&mut out, format, labels, naming)
    }

    /// Spreadsheets call a table split by semicolons CSV too.
    fn text_in(&self, format: Format) -> Option<&Text> {
        self.text().ok().filter(|text| {
            matches!(
                (format, text.separator()),
                (Format::Text, _) | (Format::Csv, Some(b',' | b';')) | (Format::Tsv, Some(b'\t'))
            )
        })
    }
}

impl fmt::Debug for GridFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GridFile").field("form", &self.form()).finish_non_exhaustive()
    }
}
