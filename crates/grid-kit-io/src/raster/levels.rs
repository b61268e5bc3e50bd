//! From an image's or an array's pixels to a mask, labels or numbers.

use grid_kit::{BitGrid, Grid, Pos};

use super::pixels::{Naming, Pixels};
use crate::error::{Error, Remedy, Result};
use crate::limits;
use crate::options::Options;
use crate::reading::{Note, Reading};

pub(crate) struct Raster {
    pub(super) pixels: Box<dyn Pixels>,
    pub(super) scale: Scale,
}

#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code, reason = "the formats that have plain numbers are features")]
pub(super) enum Scale {
    /// An image that runs from black at 0 to white at this.
    White(u16),
    /// An image whose samples are wider, signed or floats.
    Open,
    /// Numbers, and no image.
    Array,
}

impl Raster {
    pub(super) fn new(pixels: impl Pixels + 'static, scale: Scale) -> Self {
        Self { pixels: Box::new(pixels), scale }
    }

    pub(super) fn skipping(mut self, rows: usize, cols: usize) -> Result<Self> {
        let whole = self.pixels.shape();
        if rows > 0 || cols > 0 {
            if !whole.contains((rows, cols)) {
                return Err(Error::malformed(format!(
                    "no cells are left after skipping, of {whole}"
                )));
            }
            self.pixels.crop(
                Pos::new(rows, cols),
                limits::shape(whole.rows() - rows, whole.cols() - cols)?,
            );
        }
        Ok(self)
    }

    pub(crate) fn mask(&self, options: &Options) -> Result<Reading<BitGrid>> {
        if options.on.is_some() {
            let cause = "this file holds no characters to name as on";
            return Err(Error::unsupported(cause).with(Remedy::Threshold));
        }
        match options.threshold {
            Some(threshold) => self.at_least(threshold),
            None => Ok(self.default_mask()),
        }
    }

    fn at_least(&self, threshold: f64) -> Result<Reading<BitGrid>> {
        let Scale::White(white) = self.scale else {
            return Ok(Reading::new(
                self.pixels.mask(Some(threshold)),
                format!("values of {threshold} or more"),
            ));
        };
        let most = if white > 255 { u16::MAX } else { 255 };
        if threshold > most.into() {
            return Err(Error::unsupported(format!(
                "the threshold is {threshold}; expected at most {most} for this image"
            )));
        }
        let out_of = if threshold > 255.0 { white } else { 255 };
        let mask = self.pixels.mask(Some(threshold * f64::from(white) / f64::from(out_of)));
        Ok(Reading::new(mask, format!("pixels of brightness {threshold} or more, of {out_of}")))
    }

    #[expect(clippy::float_cmp, reason = "equal pixels have the very same value")]
    fn default_mask(&self) -> Reading<BitGrid> {
        let (levels, is_image) = (self.pixels.levels(), self.scale != Scale::Array);
        let note = |text| Some(Note::new(text, Remedy::LabelsOrThreshold));
        let rule = if is_image { "all but black or transparent pixels" } else { "all but 0" };
        let (least, rule, note) = match levels[..] {
            [a, b] if is_image && a != 0.0 && b != 0.0 && a != b => {
                let text =
                    "neither of the image's two levels is black, so the brighter was taken as on";
                (Some(a.max(b)), "the brighter of two levels", note(text))
            }
            _ if !matches!(self.scale, Scale::White(_)) => {
                let has_negative =
                    self.pixels.mask(Some(0.0)).count_ones() < self.pixels.shape().area();
                let has_several = levels.iter().filter(|&&level| level != 0.0).count() > 1;
                (None, rule, Note::on_values(has_several, has_negative))
            }
            [0.0, 0.0] | [0.0, 0.0, 0.0] => {
                let text = "the image has black on transparent, and both are off; save it on white";
                (None, rule, Some(Note::new(text, None)))
            }
            [a, b] if a == b => (
                None,
                rule,
                note("the image's two colours are equally bright, and both were taken as on"),
            ),
            [_, _, _] => (
                None,
                rule,
                note("the image has more than two levels, and all but black were taken as on"),
            ),
            _ => (None, rule, None),
        };
        Reading { notes: Vec::from_iter(note), ..Reading::new(self.pixels.mask(least), rule) }
    }

    pub(crate) fn naming(&self) -> Naming<'_> {
        self.pixels.naming()
    }

    pub(crate) fn labels(&self) -> Result<Reading<Grid<i64>>> {
        let wrong =
            |pos| Error::malformed("expected a whole number under 2^63, as a label").at_cell(pos);
        let rule = match self.naming() {
            Naming::Number => "each number but 0, as a label",
            Naming::Colour => "each colour but black, as a label",
            Naming::Index(_) => "each palette index but 0, as a label",
        };
        Ok(Reading::new(self.pixels.labels().map_err(wrong)?, rule))
    }

    pub(crate) fn numbers(&self) -> Grid<f64> {
        self.pixels.values()
    }
}
