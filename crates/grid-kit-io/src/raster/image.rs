//! [`Raster`]: stored pixels, with what the file says about how they look.

use grid_kit::{BitGrid, Grid, Pos, Shape};

use super::pixels::{Level, Pixel, Pixels};
use crate::error::{Error, Result};
use crate::limits;
use crate::metadata::Metadata;

/// Red, green, blue and alpha for each index.
pub(crate) type Palette = Vec<[u8; 4]>;

#[expect(clippy::struct_excessive_bools, reason = "they are independent facts about a file")]
pub(crate) struct Raster {
    pub(super) pixels: Box<dyn Pixels>,
    /// The brightness of white. Signed, wide and floating-point numbers have none.
    pub(crate) white: Option<u16>,
    pub(crate) palette: Option<Palette>,
    /// The numbers are measurements, which the palette only displays, as ImageJ's lookup tables do.
    pub(crate) is_palette_for_show: bool,
    pub(crate) is_colour: bool,
    pub(crate) is_lossy: bool,
    /// A TIFF whose kind says that 0 is the background: WhiteIsZero, or with a palette.
    pub(crate) is_zero_background: bool,
    /// How many slices of a volume lie one below another.
    pub(crate) slices: usize,
    /// The file holds more than these pixels.
    pub(crate) is_part: bool,
    pub(crate) no_data: Option<f64>,
    pub(crate) metadata: Metadata,
}

impl Raster {
    pub(crate) fn new<P: Pixel>(pixels: Grid<P>, white: Option<u16>) -> Self {
        Self::boxed(Box::new(pixels), white)
    }

    pub(crate) fn of_bits(bits: BitGrid) -> Self {
        let mut raster = Self::boxed(Box::new(bits), Some(1));
        raster.metadata.is_one_bit = true;
        raster
    }

    fn boxed(pixels: Box<dyn Pixels>, white: Option<u16>) -> Self {
        Self {
            pixels,
            white,
            palette: None,
            is_palette_for_show: false,
            is_colour: false,
            is_lossy: false,
            is_zero_background: false,
            slices: 1,
            is_part: false,
            no_data: None,
            metadata: Metadata::default(),
        }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.pixels.shape()
    }

    /// Turns the image upright, by the orientation tag of TIFF and EXIF.
    #[allow(dead_code, reason = "the formats that have one are features")]
    pub(crate) fn orient(&mut self, orientation: u64) -> Result<()> {
        if !(2..=8).contains(&orientation) {
            return Ok(());
        }
        let (rows, cols) = (self.shape().rows() / self.slices, self.shape().cols());
        let is_transposed = orientation >= 5;
        let (from_bottom, from_right) =
            (matches!(orientation, 3 | 4 | 6 | 7), matches!(orientation, 2 | 3 | 7 | 8));
        let (height, width) = if is_transposed { (cols, rows) } else { (rows, cols) };
        self.rearrange(height, width, |Pos { row, col }| {
            let (row, col) = if is_transposed { (col, row) } else { (row, col) };
            let row = if from_bottom { rows - 1 - row } else { row };
            Pos::new(row, if from_right { cols - 1 - col } else { col })
        })?;
        if let Some(resolution) = self.metadata.resolution.as_mut().filter(|_| is_transposed) {
            resolution.pixels.reverse();
        }
        Ok(())
    }

    pub(crate) fn skip(&mut self, rows: usize, cols: usize) -> Result<()> {
        let (height, width) = (self.shape().rows() / self.slices, self.shape().cols());
        if rows == 0 && cols == 0 {
            return Ok(());
        } else if rows >= height || cols >= width {
            return Err(Error::malformed(format!(
                "no cells are left after skipping, of {height} x {width}"
            )));
        }
        self.is_part = true;
        self.rearrange(height - rows, width - cols, |pos| Pos::new(pos.row + rows, pos.col + cols))
    }

    /// Makes each slice `rows` by `cols`, with each pixel taken from its `source` in that slice.
    fn rearrange(&mut self, rows: usize, cols: usize, source: impl Fn(Pos) -> Pos) -> Result<()> {
        let old_rows = self.shape().rows() / self.slices;
        self.pixels = self.pixels.rearranged(limits::shape(rows * self.slices, cols)?, &|pos| {
            let Pos { row, col } = source(Pos::new(pos.row % rows, pos.col));
            Pos::new(pos.row / rows * old_rows + row, col)
        });
        Ok(())
    }

    /// The greatest brightness, if the image has at most 8 bits a sample.
    pub(super) fn shallow_white(&self) -> Option<f64> {
        self.white.filter(|&white| white <= 255).map(f64::from)
    }

    /// Above 8 bits a pixel's brightness is always its stored number, even where higher numbers are darker.
    pub(super) fn is_high_dark(&self) -> bool {
        self.metadata.is_white_zero && self.shallow_white().is_none()
    }

    /// A stored pixel as it looks. One with no data is transparent.
    fn look(&self, stored: Level) -> Level {
        let Level { value, brightness, .. } = stored;
        if value.is_nan() || Some(value) == self.no_data {
            return Level { value: f64::NAN, brightness: f64::NAN, opacity: 0.0 };
        }
        match (&self.palette, self.shallow_white()) {
            (Some(palette), _) if !self.is_palette_for_show => {
                #[expect(
                    clippy::cast_possible_truncation,
                    clippy::cast_sign_loss,
                    reason = "an index"
                )]
                let colour = palette.get(value as usize).unwrap_or(&[0, 0, 0, 255]);
                Level { value, ..colour.level() }
            }
            (_, Some(white)) if self.metadata.is_white_zero => {
                Level { brightness: white * stored.opacity - brightness, ..stored }
            }
            _ => stored,
        }
    }

    pub(super) fn at(&self, pos: Pos) -> Level {
        self.look(self.pixels.at(pos))
    }

    /// Shows each level with a count of its pixels. A level may come several times.
    pub(super) fn tally(&self, mut visit: impl FnMut(Level, usize)) {
        let looks_as_stored = self.looks_as_stored();
        self.pixels.tally(&mut |levels| {
            for &(stored, count) in levels {
                let is_plain = looks_as_stored && !stored.value.is_nan();
                visit(if is_plain { stored } else { self.look(stored) }, count);
            }
        });
    }

    fn looks_as_stored(&self) -> bool {
        self.palette.is_none() && self.no_data.is_none() && !self.metadata.is_white_zero
    }

    pub(super) fn mask(&self, is_on: impl Fn(Level) -> bool) -> BitGrid {
        self.pixels.mask(&|stored| is_on(self.look(stored)))
    }

    /// The pixels of this brightness or more.
    pub(super) fn at_least(&self, least: f64) -> BitGrid {
        if self.looks_as_stored() {
            self.pixels.at_least(least)
        } else {
            self.mask(|level| level.brightness >= least)
        }
    }

    /// Each pixel's value, with 0 for those that are transparent or have the value `ground`. If that is not 0, an
    /// object that is stored as 0 takes the ground's value in exchange.
    pub(crate) fn labels(&self, ground: f64) -> Result<Grid<i64>> {
        let is_background = |level: Level| level.opacity == 0.0 || level.value == ground;
        let mut labels =
            self.pixels.labels(&|stored| is_background(self.look(stored))).map_err(|pos| {
                Error::malformed("expected a whole number under 2^63, as a label").at_cell(pos)
            })?;
        if ground != 0.0 {
            #[expect(clippy::cast_possible_truncation, reason = "it is a label")]
            self.mask(|level| level.opacity > 0.0 && level.value == 0.0)
                .paint(&mut labels, ground as i64);
        }
        Ok(labels)
    }

    pub(crate) fn numbers(&self) -> Grid<f64> {
        let is_stored = self.metadata.is_white_zero && self.white != Some(1);
        let number = |level: Level| if is_stored { level.value } else { level.brightness };
        Grid::from_fn(self.shape().rows(), self.shape().cols(), |pos| number(self.at(pos)))
    }

    /// What names an object in a label image, in words.
    pub(crate) fn label_rule(&self, ground: f64) -> &'static str {
        match (self.is_colour, self.palette.is_some()) {
            _ if ground < 0.0 => "each number but -1, as a label",
            _ if ground != 0.0 => "each colour but the border's, as a label",
            (true, _) => "each colour but black, as a label",
            (_, true) => "each palette index but 0, as a label",
            _ => "each number but 0, as a label",
        }
    }
}
