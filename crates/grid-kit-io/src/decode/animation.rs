//! The canvas of a GIF or an animated PNG, on which each frame is painted over those before it.

use grid_kit::{Grid, Pos, Shape};

use super::samples;
use crate::error::Result;
use crate::limits;
use crate::raster::Raster;

/// What becomes of a frame's area before the next frame.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Disposal {
    Keep,
    Clear,
    Restore,
}

pub(super) struct Frame<'a> {
    pub(super) corner: Pos,
    pub(super) cols: usize,
    pub(super) pixels: &'a [[u8; 4]],
    /// What lies under it shows through where it is not opaque.
    pub(super) is_blended: bool,
    pub(super) disposal: Disposal,
}

pub(super) struct Canvas {
    pixels: Grid<[u8; 4]>,
    /// The pixels that the last frame's disposal puts back.
    undo: Vec<(Pos, [u8; 4])>,
}

impl Canvas {
    /// A transparent one.
    pub(super) fn new(shape: Shape, file: &[u8]) -> Result<Self> {
        limits::check_pixels(shape, 4)?;
        limits::check_claim(file, shape.area() * 4, limits::ANY_RATIO)?;
        Ok(Self { pixels: samples::grid(shape, vec![[0; 4]; shape.area()])?, undo: Vec::new() })
    }

    pub(super) fn paint(&mut self, frame: &Frame<'_>) {
        for (pos, pixel) in self.undo.drain(..) {
            self.pixels[pos] = pixel;
        }
        for (row, pixels) in (frame.corner.row..).zip(frame.pixels.chunks(frame.cols.max(1))) {
            for (col, &above) in (frame.corner.col..).zip(pixels) {
                let pos = Pos::new(row, col);
                let Some(pixel) = self.pixels.get_mut(pos) else { break };
                let below = *pixel;
                *pixel = if frame.is_blended { over(above, below) } else { above };
                let after = if frame.disposal == Disposal::Clear { [0; 4] } else { below };
                if frame.disposal != Disposal::Keep && after != *pixel {
                    self.undo.push((pos, after));
                }
            }
        }
    }

    /// As it stands, in an animation of this many `frames`.
    pub(super) fn into_raster(self, frames: usize) -> Result<Raster> {
        let (shape, samples) = (self.pixels.shape(), self.pixels.into_vec().into_flattened());
        let mut raster = samples::interleaved(shape, samples, 4, 255)?;
        raster.is_part = frames > 1;
        Ok(raster)
    }
}

/// Porter and Duff's "over", for colours that are not premultiplied.
fn over(above: [u8; 4], below: [u8; 4]) -> [u8; 4] {
    match above[3] {
        0 => below,
        255 => above,
        alpha => {
            let (upper, lower) =
                (255 * u32::from(alpha), u32::from(255 - alpha) * u32::from(below[3]));
            let mix = |at: usize| {
                (u32::from(above[at]) * upper + u32::from(below[at]) * lower) / (upper + lower)
            };
            [mix(0), mix(1), mix(2), (upper + lower) / 255].map(|part| part.to_le_bytes()[0])
        }
    }
}
