//! From the bytes of an image or an array to a [`Raster`], with a module for each format.

#[cfg(any(feature = "gif", feature = "png"))]
mod animation;
#[cfg(feature = "bmp")]
mod bmp;
mod directory;
#[cfg(feature = "gif")]
mod gif;
#[cfg(feature = "jpeg")]
mod jpeg;
mod netpbm;
#[cfg(feature = "npy")]
mod npy;
#[cfg(feature = "png")]
mod png;
mod request;
mod samples;
#[cfg(any(feature = "npy", feature = "tiff"))]
mod stack;
#[cfg(feature = "tiff")]
mod tiff;

use self::request::{Decoded, Request};
pub(crate) use self::samples::numbers;
use crate::error::{Error, Result};
use crate::limits;
use crate::metadata::Mark;
use crate::options::Options;
use crate::raster::Raster;

/// `None` if the bytes do not start as an image or an array does.
pub(crate) fn decode(file: &[u8], options: &Options) -> Result<Option<Raster>> {
    let request = Request { options, is_each_channel: false };
    Ok(rasters(file, request)?.and_then(|mut rasters| rasters.pop()))
}

/// The same, with a raster for each channel.
pub(crate) fn each_channel(file: &[u8], options: &Options) -> Result<Option<Vec<Raster>>> {
    rasters(file, Request { options, is_each_channel: true })
}

fn rasters(file: &[u8], request: Request<'_>) -> Result<Option<Vec<Raster>>> {
    let options = request.options;
    let Some(decoded) = by_format(file, request) else { return Ok(None) };
    let Decoded { rasters, channels } = decoded?;
    if options.form.is_some() {
        return Err(Error::unsupported("only a text has a form, and this is an image or an array"));
    }
    let (rows, cols) = (options.skip_rows.unwrap_or(0), options.skip_cols.unwrap_or(0));
    let mut chosen = Vec::new();
    for mut raster in rasters {
        raster.metadata.mark = raster.metadata.mark.or_else(|| Mark::find(file));
        raster.skip(rows, cols)?;
        if let Some(geo) = &mut raster.metadata.geo {
            geo.skip(rows, cols);
        }
        if let Some(channel) = options.channel {
            let is_colour = raster.metadata.is_saved_as_colour || raster.has_colours();
            limits::channel(channel, if is_colour { 3 * channels } else { channels })?;
            chosen.push(raster.colour(channel % 3).unwrap_or(raster));
        } else if request.is_each_channel && raster.has_colours() {
            chosen.extend((0..3).filter_map(|colour| raster.colour(colour)));
        } else {
            chosen.push(raster);
        }
    }
    Ok(Some(chosen))
}

fn by_format(file: &[u8], request: Request<'_>) -> Option<Result<Decoded>> {
    macro_rules! with_feature {
        ($feature:literal, $decode:expr) => {{
            #[cfg(feature = $feature)]
            let decoded = $decode.map(Decoded::from);
            #[cfg(not(feature = $feature))]
            let decoded: Result<Decoded> =
                Err(Error::unsupported(concat!("reading this needs the feature ", $feature)));
            decoded
        }};
    }
    let page = request.options.page;
    Some(match *file {
        [0x89, b'P', b'N', b'G', ..] => with_feature!("png", png::decode(file, page)),
        [b'B', b'M', ..] if file.get(16..18) == Some(&[0, 0]) => {
            limits::page(page, 1).and_then(|_| with_feature!("bmp", bmp::decode(file)))
        }
        [0xff, 0xd8, 0xff, ..] => {
            limits::page(page, 1).and_then(|_| with_feature!("jpeg", jpeg::decode(file)))
        }
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] if file.contains(&0) => {
            with_feature!("gif", gif::decode(file, page))
        }
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => {
            with_feature!("tiff", tiff::decode(file, request))
        }
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            with_feature!("npy", npy::decode(file, request))
        }
        _ if netpbm::opens(file) => netpbm::decode(file, page).map(Decoded::from),
        _ => return None,
    })
}
