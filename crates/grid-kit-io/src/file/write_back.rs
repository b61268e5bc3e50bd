//! Writing an edited grid in the manner of the file that it came from.

use std::collections::HashSet;
use std::io::Write;

use grid_kit::{BitGrid, Grid};
use itertools::Itertools;

use super::{Content, GridFile};
use crate::error::{Error, Result};
use crate::metadata::{Mark, Metadata};
use crate::options::{Form, Side};
use crate::raster::{self, Kind};
use crate::reading::Reading;
use crate::text::{Rule, Text};
use crate::write::{self, Format, Naming};

/// # Writing back
///
/// What these write reads back as the same cells, under the same options. If the file is a text that suits
/// `format`, it is copied with only the changed cells spelt anew, so titles, quotes, separators and line ends
/// stay. An image keeps its polarity, its resolution and, if it has only one, its one bit a pixel.
impl GridFile {
    /// Writes an edited [`mask`](Self::mask).
    ///
    /// # Errors
    /// As [`write_mask`](crate::write_mask) does, or if the edited text would be read as another grid.
    pub fn write_mask(&self, out: impl Write, format: Format, mask: &BitGrid) -> Result<()> {
        let (options, is_inverted) = (&self.options, self.options.is_inverted());
        let (mut rule, mut side, mut metadata) =
            (Rule::of(options), options.side(), Metadata::default());
        match &self.content {
            Content::Text(text) => {
                let (own_rule, Reading { cells: old, .. }) = text.mask(options)?;
                // Changed measurements would have another threshold.
                let is_editable = !matches!(own_rule, Rule::Otsu(_)) && old.shape() == mask.shape();
                if is_editable && self.text_in(format).is_some() {
                    let values = |pos| [old[pos], mask[pos]].map(i64::from);
                    let edited =
                        text.edited(values, |new| own_rule.example((new == 1) != is_inverted))?;
                    return self.write_text(out, &edited, |file| Ok(file.mask()?.cells == *mask));
                }
                rule = if options.named().is_some() { own_rule } else { rule };
            }
            Content::Raster(raster) => {
                if format.is_image() {
                    side = Some(raster::choose(raster, options)?.side);
                }
                let Metadata { is_white_zero, is_one_bit, .. } = raster.metadata;
                let carried = self.carried(format, mask.shape(), None);
                metadata = Metadata { is_white_zero, is_one_bit, ..carried };
            }
        }
        if format.separator().is_some() {
            let cells = [false, true].map(|is_on| rule.example(is_on != is_inverted));
            return write::mask_as_text(out, format, mask, &cells);
        }
        let side = side.unwrap_or(Side::Light);
        metadata.mark = (rule != Rule::NotZero).then_some(Mark::Mask(side));
        write::mask_as_pixels(out, format, mask, side, metadata)
    }

    /// Writes edited [`labels`](Self::labels). A PNG keeps the file's palette or colours.
    ///
    /// # Errors
    /// As [`write_numbers`](crate::write_numbers) does, or if the edited text would be read as another grid.
    pub fn write_labels(&self, out: impl Write, format: Format, labels: &Grid<i64>) -> Result<()> {
        // A picture has room for only one digit a cell.
        let fits = |text: &&Text| {
            text.form() != Form::Picture || labels.iter().all(|label| (0..=9).contains(label))
        };
        if let Some(text) = self.text_in(format).filter(fits)
            && let Ok(Reading { cells: old, .. }) = text.labels()
            && old.shape() == labels.shape()
        {
            let edited = text.edited(|pos| [old[pos], labels[pos]], |new| new.to_string())?;
            return self.write_text(out, &edited, |file| Ok(file.labels()?.cells == *labels));
        }
        let naming = match &self.content {
            Content::Text(_) => Naming::Number,
            Content::Raster(raster) => {
                // A palette and colours suit only the labels that the file had.
                let own: HashSet<i64> = self
                    .labels()
                    .map(|own| own.cells.iter().copied().dedup().collect())
                    .unwrap_or_default();
                let is_own = labels.iter().dedup().all(|label| *label == 0 || own.contains(label));
                if is_own { Naming::of(raster) } else { Naming::Number }
            }
        };
        let metadata = self.carried(format, labels.shape(), Some(Mark::Labels));
        write::narrowest_labels(out, format, labels, naming, &metadata)
    }

    /// Whether [`write_mask`](Self::write_mask) in this format gives a file of the same kind, which may then
    /// take this one's place. It does not for a photograph, measurements, labels, or one page of a stack, nor
    /// in another format, nor if the file says things that would not be written again, such as ImageJ's ROIs.
    #[must_use]
    pub fn is_kept_as_mask(&self, format: Format) -> bool {
        self.is_kept(format, false)
            && match &self.content {
                Content::Text(text) => !matches!(text.mask(&self.options), Ok((Rule::Otsu(_), _))),
                Content::Raster(raster) => raster::choose(raster, &self.options)
                    .is_ok_and(|choice| choice.kind == Kind::Mask),
            }
    }

    /// The same for [`write_labels`](Self::write_labels).
    #[must_use]
    pub fn is_kept_as_labels(&self, format: Format) -> bool {
        self.is_kept(format, true)
    }

    fn write_text(
        &self,
        mut out: impl Write,
        text: &str,
        is_same: impl Fn(Self) -> Result<bool>,
    ) -> Result<()> {
        // An edit can leave a text that looks like another form, as when the last wall of a maze goes.
        if Self::from_bytes(text, &self.options).and_then(is_same) != Ok(true) {
            let cause = "in the input's form, the result would be read as another grid; write an image or an array";
            return Err(Error::ambiguous(cause));
        }
        let mut pieces = text.split(char::REPLACEMENT_CHARACTER);
        let mut foreign_bytes = self.foreign_bytes.iter();
        out.write_all(pieces.next().unwrap_or_default().as_bytes())?;
        for piece in pieces {
            out.write_all(foreign_bytes.next().map_or("\u{fffd}".as_bytes(), Vec::as_slice))?;
            out.write_all(piece.as_bytes())?;
        }
        Ok(())
    }

    /// Spreadsheets call a table split by semicolons CSV too.
    pub(super) fn text_in(&self, format: Format) -> Option<&Text> {
        self.text().ok().filter(|text| {
            matches!(
                (format, text.separator()),
                (Format::Text, _) | (Format::Csv, Some(b',' | b';')) | (Format::Tsv, Some(b'\t'))
            )
        })
    }
}
