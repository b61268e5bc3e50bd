//! A file's objects, as a mask or as labels.

use grid_kit::{BitGrid, Grid};

use super::{Content, GridFile, one_image};
use crate::error::{Error, Result};
use crate::options::Options;
use crate::raster::{self, Raster};
use crate::reading::{Choice, Note, Reading};
use crate::volume::Volume;

/// # Masks and labels
impl GridFile {
    /// The cells that are on. Unless the [`Options`] say otherwise, those are:
    ///
    /// | In | On |
    /// |---|---|
    /// | `X` and `O` | `X` |
    /// | Characters that include `#` | `#` |
    /// | A Moving AI map | `.`, `G` and `S` |
    /// | Two levels | Light, or dark where light is the paper |
    /// | Labels | All but the ground |
    /// | A photograph, or measurements | The side of Otsu's threshold that is not the ground |
    ///
    /// [`Reading::rule`] says what was chosen and why, and `docs/formats.md` has the whole rule.
    ///
    /// # Errors
    /// If a cell is wrong or missing, or the file is a stack. For other characters the kind is
    /// [`NotAMask`](crate::ErrorKind::NotAMask), and for a photograph whose objects may be either side it is
    /// [`Ambiguous`](crate::ErrorKind::Ambiguous).
    pub fn mask(&self) -> Result<Reading<BitGrid>> {
        one_image(self.mask_volume()?)
    }

    /// The same of each slice, in a file that was read [as a volume](Options::with_volume). One rule holds for all.
    ///
    /// # Errors
    /// As [`mask`](Self::mask) does for an image.
    pub fn mask_volume(&self) -> Result<Reading<Volume<BitGrid>>> {
        let mut reading = self.noted(self.choose(&self.options)?.reading);
        if let Some(threshold) = self.options.threshold
            && reading.cells.count_ones()
                == reading.cells.shape().area() * usize::from(self.options.is_inverted())
        {
            let text = format!("no cell reaches the threshold of {threshold}");
            reading.notes.push(Note::new(text, None));
        }
        Ok(reading.map(|all| Volume::of_mask(all, self.slices())))
    }

    /// A second mask of the same file, such as its walls: the cells that `on` names, as for
    /// [`Options::with_on`].
    ///
    /// # Errors
    /// As [`mask`](Self::mask) does.
    pub fn mask_of(&self, on: &str) -> Result<BitGrid> {
        let options = Options::default().with_form(self.options.form).with_on(on);
        Volume::of_mask(self.choose(&options)?.reading.cells, self.slices()).into_image()
    }

    /// The name of the object in each cell: a whole number, a palette index, or a colour as `0xRRGGBB`. The
    /// [ground](Reading::ground) and transparent pixels are 0.
    ///
    /// # Errors
    /// If a cell is not a whole number, or the file is a stack.
    #[doc(alias = "segmentation", alias = "instances")]
    pub fn labels(&self) -> Result<Reading<Grid<i64>>> {
        one_image(self.label_volume()?)
    }

    /// The same of each slice, in a file that was read [as a volume](Options::with_volume).
    ///
    /// # Errors
    /// If a cell is not a whole number.
    pub fn label_volume(&self) -> Result<Reading<Volume<Grid<i64>>>> {
        Ok(self.stacked_labels()?.map(|all| Volume::of_grid(all, self.slices())))
    }

    pub(super) fn stacked_labels(&self) -> Result<Reading<Grid<i64>>> {
        let reading = match &self.content {
            Content::Text(text) => {
                let Reading { cells, notes, .. } = text.labels()?;
                Reading { notes, ..raster::labels(&Raster::new(cells, None))? }
            }
            Content::Raster(raster) => raster::labels(raster)?,
        };
        Ok(self.noted(reading))
    }

    pub(super) fn choose(&self, options: &Options) -> Result<Choice> {
        let cause = "an image has no characters; expected light, dark or values such as 10,45";
        match &self.content {
            Content::Text(text) => Ok(text.mask(options)?.1),
            Content::Raster(raster) => {
                let on = options.on_numbers().ok_or_else(|| Error::unsupported(cause))?;
                raster::choose(raster, &on, options.is_floor)
            }
        }
    }
}
