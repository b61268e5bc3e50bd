//! The red, green and blue of a colour image, each as a grey image.

use std::any::Any;

use grid_kit::Grid;

use super::{Raster, Sample};
use crate::metadata::Metadata;

impl Raster {
    /// Whether the pixels have a red, a green and a blue that differ. A lookup table gives none.
    pub(crate) fn has_colours(&self) -> bool {
        let Some((indices, palette)) = self.indices() else { return self.is_colour };
        palette.iter().any(|&colour| !is_grey(colour))
            && indices.iter().any(|&index| !is_grey(colour_of(palette, index)))
    }

    /// Whether the pixels are colours, or have a palette or a lookup table that is not all grey.
    pub(crate) fn shows_colours(&self) -> bool {
        self.is_colour || self.palette.iter().flatten().any(|&colour| !is_grey(colour))
    }

    /// Red, green or blue, for 0 to 2. `None` if the pixels are not stored as colours.
    pub(crate) fn colour(&self, channel: usize) -> Option<Self> {
        let grey = if let Some((indices, palette)) = self.indices() {
            let colours = indices.map(|&index| colour_of(palette, index));
            sample(&colours, channel, Some(255))
        } else {
            (self.sample_of::<u8, 3>(channel))
                .or_else(|| self.sample_of::<u8, 4>(channel))
                .or_else(|| self.sample_of::<u16, 3>(channel))
                .or_else(|| self.sample_of::<u16, 4>(channel))?
        };
        Some(Self {
            is_lossy: self.is_lossy,
            slices: self.slices,
            is_part: true,
            no_data: self.metadata.no_data.filter(|_| self.palette.is_none()),
            metadata: Metadata { is_one_bit: false, ..self.metadata.clone() },
            ..grey
        })
    }

    fn sample_of<T: Sample, const N: usize>(&self, channel: usize) -> Option<Self> {
        Some(sample(self.stored::<[T; N]>()?, channel, self.white))
    }

    /// The pixels and the palette, if that gives their true colours.
    fn indices(&self) -> Option<(&Grid<u8>, &[[u8; 4]])> {
        let is_lookup_table = self.is_palette_for_show || self.metadata.values.is_some();
        self.stored().zip(self.palette.as_deref()).filter(|_| !is_lookup_table)
    }

    /// The pixels, if they are of the type `P`.
    fn stored<P: 'static>(&self) -> Option<&Grid<P>> {
        (&*self.pixels as &dyn Any).downcast_ref()
    }
}

fn is_grey([red, green, blue, _]: [u8; 4]) -> bool {
    red == green && green == blue
}

fn colour_of(palette: &[[u8; 4]], index: u8) -> [u8; 4] {
    palette.get(usize::from(index)).copied().unwrap_or([0, 0, 0, 255])
}

/// One sample of each pixel, with its alpha if any pixel is less than opaque.
fn sample<T: Sample, const N: usize>(
    pixels: &Grid<[T; N]>,
    channel: usize,
    white: Option<u16>,
) -> Raster {
    if N == 4 && pixels.iter().any(|pixel| Some(pixel[N - 1].into()) != white) {
        Raster::new(pixels.map(|pixel| [pixel[channel], pixel[N - 1]]), white)
    } else {
        Raster::new(pixels.map(|pixel| pixel[channel]), white)
    }
}
