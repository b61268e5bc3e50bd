//! GIF.

use gif::{ColorOutput, DecodeOptions, DisposalMethod, MemoryLimit};
use grid_kit::Pos;

use super::animation::{Canvas, Disposal, Frame};
use super::samples;
use crate::error::Result;
use crate::limits;
use crate::raster::Raster;

pub(super) fn decode(file: &[u8], page: Option<usize>) -> Result<Raster> {
    let damaged = |error| samples::damaged("GIF", error);
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    options.set_memory_limit(MemoryLimit::Unlimited);
    let mut decoder = options.read_info(file).map_err(damaged)?;
    let mut canvas = Canvas::new(limits::shape(decoder.height(), decoder.width())?, file)?;
    let mut count = 0;
    while let Some(frame) = decoder.next_frame_info().map_err(damaged)? {
        if count <= page.unwrap_or(0) {
            let shape = limits::shape(frame.height, frame.width)?;
            limits::check_pixels(shape, 4)?;
            limits::check_claim(file, shape.area() * 4, limits::ANY_RATIO)?;
            let corner = Pos::new(frame.top.into(), frame.left.into());
            let disposal = match frame.dispose {
                DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
                DisposalMethod::Background => Disposal::Clear,
                DisposalMethod::Previous => Disposal::Restore,
            };
            let mut pixels = vec![[0; 4]; shape.area()];
            decoder.read_into_buffer(pixels.as_flattened_mut()).map_err(damaged)?;
            let (cols, pixels) = (shape.cols(), &pixels);
            canvas.paint(&Frame { corner, cols, pixels, is_blended: true, disposal });
        }
        count += 1;
    }
    limits::page(page, count)?;
    canvas.into_raster(count)
}
