//! An image or an array in memory, and its pixels as a mask, labels or numbers.
#![expect(clippy::float_cmp, reason = "equal pixels have the very same value")]

mod channels;
mod image;
mod numbers;
mod on;
mod pieces;
mod pixels;
mod survey;

pub(crate) use self::image::{Palette, Raster};
pub(crate) use self::on::{choose, labels};
pub(crate) use self::pixels::Sample;
