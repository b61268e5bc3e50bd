//! From the bytes of an image or an array to a [`Raster`], with a module for each format.

#[cfg(any(feature = "gif", feature = "png"))]
mod animation;
#[cfg(feature = "bmp")]
mod bmp;
mod directory;
#[cfg(feature = "jpeg")]
mod jpeg;
mod netpbm;
#[cfg(feature = "npy")]
mod npy;
#[cfg(feature = "png")]
mod png;
mod samples;
#[cfg(feature = "tiff")]
mod tiff;

use crate::error::{Error, Result};
use crate::limits;
use crate::metadata::Mark;
use crate::options::Options;
use crate::raster::Raster;

/// `None` if the bytes do not start as an image or an array does.
pub(crate) fn decode(file: &[u8], options: &Options) -> Result<Option<Raster>> {
    let Some(raster) = whole(file, options)? else { return Ok(None) };
    let Some(channel) = options.channel else { return Ok(Some(raster)) };
    let is_colour = raster.metadata.is_saved_as_colour || raster.has_colours();
    limits::channel(channel, if is_colour { 3 } else { 1 })?;
    Ok(Some(raster.colour(channel).unwrap_or(raster)))
}

/// The same, with a raster for each channel.
pub(crate) fn each_channel(file: &[u8], options: &Options) -> Result<Option<Vec<Raster>>> {
    Ok(decode(file, options)?.map(|raster| {
        if raster.has_colours() {
            (0..3).filter_map(|at| raster.colour(at)).collect()
        } else {
            vec![raster]
        }
    }))
}

fn whole(file: &[u8], options: &Options) -> Result<Option<Raster>> {
    macro_rules! with_feature {
        ($feature:literal, $decode:expr) => {{
            #[cfg(feature = $feature)]
            let raster = $decode;
            #[cfg(not(feature = $feature))]
            let raster: Result<Raster> =
                Err(Error::unsupported(concat!("reading this needs the feature ", $feature)));
            raster
        }};
    }
    let page = options.page;
    let mut raster = match *file {
        [0x89, b'P', b'N', b'G', ..] => with_feature!("png", png::decode(file, page)),
        [b'B', b'M', ..] if file.get(16..18) == Some(&[0, 0]) => {
            limits::page(page, 1).and_then(|_| with_feature!("bmp", bmp::decode(file)))
        }
        [0xff, 0xd8, 0xff, ..] => {
            limits::page(page, 1).and_then(|_| with_feature!("jpeg", jpeg::decode(file)))
        }
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] if file.contains(&0) => {
            with_feature!("gif", animation::gif(file, page))
        }
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => {
            with_feature!("tiff", tiff::decode(file, options))
        }
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            with_feature!("npy", npy::decode(file, options))
        }
        _ if netpbm::opens(file) => netpbm::decode(file, page),
        _ => return Ok(None),
    }?;
    if options.form.is_some() {
        return Err(Error::unsupported("only a text has a form, and this is an image or an array"));
    }
    raster.metadata.mark = raster.metadata.mark.or_else(|| Mark::find(file));
    raster.skip(options.skip_rows.unwrap_or(0), options.skip_cols.unwrap_or(0))?;
    Ok(Some(raster))
}
