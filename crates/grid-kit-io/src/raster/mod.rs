//! Grids in images and arrays. Each format's module decodes to [`Pixels`], and `levels` makes a mask,
//! labels or numbers of those.

#[cfg(feature = "bmp")]
mod bmp;
#[cfg(feature = "jpeg")]
mod jpeg;
mod levels;
mod netpbm;
#[cfg(feature = "npy")]
mod npy;
mod pixels;
#[cfg(feature = "png")]
mod png;
mod samples;
#[cfg(feature = "tiff")]
mod tiff;

pub(crate) use self::levels::Raster;
pub(crate) use self::pixels::Naming;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::reading::Note;

/// `None` if the bytes do not start as an image or an array does.
#[allow(unused_variables, clippy::ptr_arg, reason = "only some formats have notes")]
pub(crate) fn decode(
    bytes: &mut [u8],
    options: &Options,
    notes: &mut Vec<Note>,
) -> Result<Option<Raster>> {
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
    let raster = match *bytes {
        [0x89, b'P', b'N', b'G', ..] => with_feature!("png", png::decode(bytes, notes)),
        [b'B', b'M', ..] if bytes.get(16..18) == Some(&[0, 0]) => {
            with_feature!("bmp", bmp::decode(bytes))
        }
        [0xff, 0xd8, 0xff, ..] => with_feature!("jpeg", jpeg::decode(bytes)),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => {
            with_feature!("tiff", tiff::decode(bytes, notes))
        }
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => with_feature!("npy", npy::decode(bytes)),
        _ => return decode_netpbm(bytes, options),
    };
    apply(raster?, options).map(Some)
}

pub(crate) fn decode_netpbm(bytes: &[u8], options: &Options) -> Result<Option<Raster>> {
    netpbm::opens(bytes).then(|| apply(netpbm::decode(bytes)?, options)).transpose()
}

fn apply(raster: Raster, options: &Options) -> Result<Raster> {
    if options.form.is_some() {
        return Err(Error::unsupported("only a text has a form, and this is an image or an array"));
    }
    raster.skipping(options.skip_rows.unwrap_or(0), options.skip_cols.unwrap_or(0))
}
