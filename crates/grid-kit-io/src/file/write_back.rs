//! Writing an edited grid in the manner of the file that it came from.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::Write;

use grid_kit::{BitGrid, Connectivity, Dsu, Grid, Regions};
use itertools::Itertools;

use super::{Content, GridFile};
use crate::error::{Error, ErrorKind, Result};
use crate::metadata::{Mark, Metadata};
use crate::options::{Form, Side};
use crate::reading::{Choice, Kind, Reading};
use crate::text::{Text, spellings};
use crate::write::{self, Format, Naming};

/// # Writing back
///
/// What these write reads back as the same cells, under the same options. If the file is a text that suits
/// `format`, it is copied with only the changed cells spelt anew, so titles, quotes, separators and line ends
/// stay. An image keeps its polarity, its resolution and, if it has only one, its one bit a pixel. A volume is
/// given as its slices one below another.
impl GridFile {
    /// Writes an edited [`mask`](Self::mask).
    ///
    /// # Errors
    /// As [`write_mask`](crate::write_mask) does, or if the edited text would be read as another grid.
    pub fn write_mask(&self, mut out: impl Write, format: Format, mask: &BitGrid) -> Result<()> {
        let options = &self.options;
        let (mut symbols, mut side, mut metadata) = (None, options.side(), Metadata::default());
        match &self.content {
            Content::Text(text) => {
                let (own, Choice { reading: Reading { cells: old, .. }, kind, side }) =
                    text.mask(options)?;
                // Of a text with more in it than a mask, only values that were named can be spelt anew.
                let is_editable = kind == Kind::Mask || options.named().is_some();
                if is_editable && old.shape() == mask.shape() && self.text_in(format).is_some() {
                    let side = if options.is_floor { options.named_side() } else { side };
                    let (cells, values) =
                        (spellings(own, options, side), |pos| [old[pos], mask[pos]].map(i64::from));
                    let edited = text.edited(values, |new| cells[usize::from(new == 1)].clone())?;
                    let is_same = |file: Self| Ok(file.mask()?.cells == *mask);
                    return match self.write_text(&mut out, &edited, is_same) {
                        // Numbers such as 255 may now pass for paper, or no longer do. 0 and 1 never will.
                        Err(error) if error.kind() == ErrorKind::Ambiguous && own.is_none() => {
                            let all_anew =
                                text.edited(|pos| [-1, mask[pos].into()], |new| new.to_string())?;
                            self.write_text(out, &all_anew, is_same)
                        }
                        written => written,
                    };
                }
                symbols = own.filter(|_| options.named().is_some());
            }
            Content::Raster(raster) => {
                if format.is_image() {
                    side = Some(self.choose(options)?.side);
                }
                let Metadata { is_white_zero, is_one_bit, .. } = raster.metadata;
                let carried = self.carried(format, mask.shape(), None)?;
                metadata = Metadata { is_white_zero, is_one_bit, ..carried };
            }
        }
        if format.separator().is_some() {
            let cells = spellings(symbols, options, options.named_side());
            return write::mask_as_text(out, format, mask, &cells);
        }
        let side = side.unwrap_or(Side::Light);
        let has_values = options.named().is_some() || options.threshold.is_some();
        metadata.mark = has_values.then_some(Mark::Mask(side));
        write::mask_as_pixels(out, format, mask, side, metadata)
    }

    /// Writes edited [`labels`](Self::labels). They keep the file's ground, and in a PNG its palette or colours.
    ///
    /// # Errors
    /// As [`write_numbers`](crate::write_numbers) does, or if the edited text would be read as another grid.
    pub fn write_labels(&self, out: impl Write, format: Format, labels: &Grid<i64>) -> Result<()> {
        let own = self.stacked_labels().ok().filter(|own| own.cells.shape() == labels.shape());
        // A palette, colours and a ground suit only the labels that the file had.
        let own = own.filter(|own| {
            let known: HashSet<i64> = own.cells.iter().copied().dedup().collect();
            labels.iter().dedup().all(|label| *label == 0 || known.contains(label))
        });
        let ground = own.as_ref().map_or(0, |own| own.ground);
        let stored = &self.as_stored(labels, ground);
        // A picture has room for only one digit a cell.
        let fits = |text: &&Text| {
            text.form() != Form::Picture || stored.iter().all(|label| (0..=9).contains(label))
        };
        if let Some(text) = self.text_in(format).filter(fits)
            && let Ok(Reading { cells: old, .. }) = text.labels()
            && old.shape() == labels.shape()
        {
            let edited = text.edited(|pos| [old[pos], stored[pos]], |new| new.to_string())?;
            return self.write_text(out, &edited, |file| Ok(file.labels()?.cells == *labels));
        }
        let (naming, was_marked) = match &self.content {
            Content::Raster(raster) if own.is_some() => {
                (Naming::of(raster), raster.metadata.mark.is_some())
            }
            _ => (Naming::Number, own.is_none()),
        };
        // The mark says that the ground is 0, and that each value is one object, which classes are not.
        let mut metadata = self.carried(format, labels.shape(), None)?;
        let slices = metadata.slices.unwrap_or(1);
        let is_marked = ground == 0 && (was_marked || is_each_in_one_piece(labels, slices));
        metadata.mark = is_marked.then_some(Mark::Labels);
        write::narrowest_labels(out, format, stored, naming, &metadata)
    }

    /// The labels with `ground` in place of 0, and the reverse. Cells with no data stay 0.
    fn as_stored<'a>(&self, labels: &'a Grid<i64>, ground: i64) -> Cow<'a, Grid<i64>> {
        if ground == 0 {
            return Cow::Borrowed(labels);
        }
        let mut stored = labels.map(|&label| {
            if label == 0 {
                ground
            } else if label == ground {
                0
            } else {
                label
            }
        });
        if let Content::Raster(raster) = &self.content
            && let Some(gaps) = raster.gaps()
        {
            (gaps & &labels.mask(|&label| label == 0)).paint(&mut stored, 0);
        }
        Cow::Owned(stored)
    }

    /// Whether [`write_mask`](Self::write_mask) in this format gives a file of the same kind, which may then
    /// take this one's place. It does not for a photograph, measurements, labels, or one page of a stack, nor
    /// in another format, nor if the file says things that would not be written again, such as ImageJ's ROIs.
    #[must_use]
    pub fn is_kept_as_mask(&self, format: Format) -> bool {
        self.is_kept(format, false)
            && self.choose(&self.options).is_ok_and(|choice| choice.kind == Kind::Mask)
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

/// The pieces of neighbouring slices are one where they overlap.
fn is_each_in_one_piece(labels: &Grid<i64>, slices: usize) -> bool {
    let values = labels.iter().dedup().filter(|&&label| label != 0).unique().count();
    if slices == 1 {
        return labels.regions_except(&0, Connectivity::Eight).count() == values;
    }
    let (rows, mut pieces) = (labels.rows() / slices, Dsu::new(0));
    let mut last: Option<(Regions, usize)> = None;
    for top in (0..labels.rows()).step_by(rows) {
        let slice = labels.cropped((top, 0), rows, labels.cols());
        let (regions, first) = (slice.regions_except(&0, Connectivity::Eight), pieces.len());
        (0..regions.count()).for_each(|_| _ = pieces.push());
        if let Some((before, first_before)) = last {
            for row in 0..rows {
                let pairs = slice.row(row).iter().zip(labels.row(top - rows + row)).enumerate();
                let starts = pairs.dedup_by(|a, b| a.1 == b.1);
                for (col, _) in starts.filter(|&(_, (here, there))| here == there && *here != 0) {
                    let [here, there] = [&regions, &before].map(|all| all.label((row, col)) - 1);
                    pieces.union(first + here as usize, first_before + there as usize);
                }
            }
        }
        last = Some((regions, first));
    }
    pieces.count() == values
}
