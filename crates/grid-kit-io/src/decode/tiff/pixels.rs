//! From a TIFF's pages to their pixels: which samples make a picture, and of what type they are.

use grid_kit::Shape;
use itertools::Itertools;

use super::blocks::{Blocks, Take, Unpacker};
use super::pages::{self, Page};
use super::tag;
use crate::decode::directory::Directory;
use crate::decode::request::Request;
use crate::decode::samples;
use crate::error::{Error, Result};
use crate::limits;
use crate::raster::{Raster, Sample};

/// The pages, one below another. They are all of one size and type.
pub(super) fn read(
    pages: &[Page<'_>],
    no_data: Option<f64>,
    request: Request<'_>,
    unpacker: &mut Unpacker,
) -> Result<Raster> {
    let tags = pages[0].tags;
    let compression = tags.size(tag::COMPRESSION, tag::PLAIN);
    let is_fax = (tag::HUFFMAN..=tag::GROUP_4).contains(&compression);
    let photometric =
        tags.size(tag::PHOTOMETRIC, if is_fax { tag::WHITE_IS_ZERO } else { tag::BLACK_IS_ZERO });
    let count = samples_in_picture(&pages[0], photometric, request)?;
    let mut raster = stacked(pages, count, no_data, unpacker)?;
    // A colour has no data where each of its samples has none.
    let ones = if raster.white > Some(255) { 65536.0 } else { 256.0 };
    let in_each_sample = if raster.is_colour { (ones + 1.0) * ones + 1.0 } else { 1.0 };
    (raster.no_data, raster.metadata.no_data) =
        (no_data.map(|value| value * in_each_sample), no_data);
    raster.is_lossy = compression == tag::JPEG;
    raster.is_zero_background = matches!(photometric, tag::WHITE_IS_ZERO | tag::PALETTE);
    raster.metadata.is_white_zero = photometric == tag::WHITE_IS_ZERO;
    Ok(raster)
}

/// `count` samples of each pixel are read.
fn stacked(
    pages: &[Page<'_>],
    count: usize,
    no_data: Option<f64>,
    unpacker: &mut Unpacker,
) -> Result<Raster> {
    let tags = pages[0].tags;
    let shape = limits::shape(tags.size(tag::HEIGHT, 0), tags.size(tag::WIDTH, 0))?;
    let (depth, samples) =
        (tags.size(tag::BITS_PER_SAMPLE, 1), tags.size(tag::SAMPLES_PER_PIXEL, 1));
    let kind = match tags.size(tag::SAMPLE_FORMAT, 1) {
        1 | 4 => b'u',
        2 => b'i',
        3 => b'f',
        _ => return Err(Error::unsupported("the TIFF holds complex numbers; expected real ones")),
    };
    let is_packed = kind == b'u' && (1..16).contains(&depth) && depth != 8;
    if !(is_packed || [8, 16, 32, 64].contains(&depth))
        || !tags.numbers(tag::BITS_PER_SAMPLE).all_equal()
    {
        let depths = tags.numbers(tag::BITS_PER_SAMPLE).take(8).join(", ");
        return Err(Error::unsupported(format!(
            "the TIFF's samples are of {depths} bits; expected 1 to 16, 32 or 64"
        )));
    }
    if shape.is_empty() || count > samples {
        return Err(samples::damaged("TIFF", "it has no size, or too few samples a pixel"));
    }
    let size = depth.div_ceil(8);
    let (slice, shape) = (shape, limits::stacked(shape, pages.len())?);
    limits::check_pixels(slice, samples.saturating_mul(size))?;
    limits::check_pixels(shape, count * size)?;

    let blank = no_data
        .filter(|_| !is_packed)
        .map_or(vec![0], |value| sample_bytes(tags, value, kind, size));
    let (mut bytes, is_bits) = (Vec::new(), (depth, samples) == (1, 1));
    for &page in pages {
        let is_planar = page.tags.size(tag::PLANAR_CONFIGURATION, 1) == 2;
        let in_plane = if is_planar { 1 } else { samples };
        let blocks = Blocks { page, shape: slice, depth, samples: in_plane, blank: &blank };
        let read = page_samples(&blocks, count, is_packed && !is_bits, unpacker)?;
        if bytes.is_empty() {
            bytes = read;
        } else {
            bytes.extend(read);
        }
    }
    if is_bits {
        return Ok(Raster::of_bits(samples::bits(shape, &bytes)));
    }
    let is_big_endian = is_packed || tags.is_big_endian();
    if let Some(value) = no_data.filter(|value| kind == b'f' && size >= 4 && value.abs() > 3.4e38) {
        unify_extremes(&mut bytes, value, &blank, is_big_endian);
    }
    match (kind, size) {
        (b'u', 1) => colours(tags, shape, bytes, count),
        (b'u', 2) => colours(tags, shape, samples::typed::<u16>(&bytes, is_big_endian), count),
        number => samples::numbers(shape, &bytes, number, is_big_endian),
    }
}

/// The page's `count` samples of each pixel in turn. With `unpack`, each sample takes whole bytes.
fn page_samples(
    blocks: &Blocks<'_>,
    count: usize,
    unpack: bool,
    unpacker: &mut Unpacker,
) -> Result<Vec<u8>> {
    let Blocks { page, shape, depth, samples, .. } = *blocks;
    let (first, size) = (page.sample.unwrap_or(0), depth.div_ceil(8));
    let take = |rows: &[u8]| {
        let whole_bytes = unpack.then(|| samples::unpacked(rows, shape.cols() * samples, depth));
        let wanted = first % samples * size..(first % samples + count.min(samples)) * size;
        let pixels = whole_bytes.as_deref().unwrap_or(rows).chunks(samples * size);
        pixels.flat_map(|pixel| &pixel[wanted.clone()]).copied().collect()
    };
    let take = (unpack || count < samples).then_some(&take as Take<'_>);
    if samples > 1 || count == 1 {
        return unpacker.plane(blocks, first / samples, take);
    }
    let planes: Vec<_> =
        (0..count).map(|plane| unpacker.plane(blocks, plane, take)).try_collect()?;
    let mut bytes = vec![0; shape.area() * count * size];
    for (index, plane) in planes.iter().enumerate() {
        let to = bytes.chunks_mut(size).skip(index).step_by(count);
        to.zip(plane.chunks(size)).for_each(|(to, from)| to.copy_from_slice(from));
    }
    Ok(bytes)
}

/// How many samples of a pixel are read: its grey or colour, and then any alpha.
fn samples_in_picture(page: &Page<'_>, photometric: usize, request: Request<'_>) -> Result<usize> {
    let (tags, alpha) = (page.tags, usize::from(pages::has_alpha(page.tags)));
    let is_subsampled = tags.size(tag::COMPRESSION, tag::PLAIN) != tag::JPEG
        && !tags.numbers(tag::SUBSAMPLING).eq([1, 1]);
    let count = match photometric {
        tag::WHITE_IS_ZERO | tag::BLACK_IS_ZERO => 1 + alpha,
        tag::RGB => 3 + alpha,
        tag::YCBCR if !is_subsampled && request.wants_channels() => 3,
        // Luma comes first.
        tag::YCBCR if !is_subsampled => 1,
        tag::PALETTE => 1,
        other => {
            let name = match other {
                5 => "CMYK",
                tag::YCBCR => "subsampled YCbCr",
                8..=10 => "Lab",
                _ => "of a rare kind",
            };
            return Err(Error::unsupported(format!(
                "the TIFF's colours are {name}; expected grey, RGB or a palette"
            )));
        }
    };
    Ok(if page.sample.is_some() { 1 } else { count })
}

/// Unsigned samples, of which the last of a pixel is alpha if `channels` is even.
fn colours<T: Sample>(
    tags: Directory<'_>,
    shape: Shape,
    mut all: Vec<T>,
    channels: usize,
) -> Result<Raster> {
    let depth = tags.size(tag::BITS_PER_SAMPLE, 1);
    let is_premultiplied = tags.number(tag::EXTRA_SAMPLES) == Some(1) && channels.is_multiple_of(2);
    let white = u16::MAX >> (16 - depth);
    if channels.is_multiple_of(2) && depth != 8 * size_of::<T>() {
        return Err(Error::unsupported(format!(
            "the TIFF has alpha of {depth} bits; expected 8 or 16"
        )));
    }
    for pixel in all.chunks_mut(channels).take_while(|_| is_premultiplied) {
        let alpha = u32::from(pixel[channels - 1].into()).max(1);
        for sample in &mut pixel[..channels - 1] {
            let straight = (u32::from((*sample).into()) * u32::from(white) + alpha / 2) / alpha;
            *sample = T::try_from(straight.min(white.into())).unwrap_or(*sample);
        }
    }
    if channels == 3 && tags.size(tag::PHOTOMETRIC, 0) == tag::YCBCR {
        all.as_chunks_mut().0.iter_mut().for_each(|pixel| to_rgb(pixel, white));
    }
    samples::interleaved(shape, all, channels, white)
}

/// From YCbCr over the full range, as JPEG has it.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is clamped")]
fn to_rgb<T: Sample>(pixel: &mut [T; 3], white: u16) {
    let [luma, blue, red] = pixel.map(|sample| f32::from(sample.into()));
    let [blue, red] = [blue, red].map(|chroma| chroma - f32::from(white / 2 + 1));
    let offsets = [1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue];
    for (sample, offset) in pixel.iter_mut().zip(offsets) {
        let level = (luma + offset).round().clamp(0.0, white.into());
        *sample = T::try_from(level as u32).unwrap_or(*sample);
    }
}

/// Programs print the greatest float to as few as six digits, and fill pixels with it or with what they printed.
/// So each float that is so close to such a no-data `value` becomes that value, which is stored as `blank`.
fn unify_extremes(floats: &mut [u8], value: f64, blank: &[u8], is_big_endian: bool) {
    for float in floats.chunks_mut(blank.len()) {
        let bits = samples::unsigned(float, is_big_endian);
        let number = match u32::try_from(bits) {
            Ok(bits) if blank.len() == 4 => f32::from_bits(bits).into(),
            _ => f64::from_bits(bits),
        };
        if (number / value - 1.0).abs() < 1e-5 {
            float.copy_from_slice(blank);
        }
    }
}

/// `value` as the file would store it.
#[expect(clippy::cast_possible_truncation, reason = "it is a value of the file's own type")]
fn sample_bytes(tags: Directory<'_>, value: f64, kind: u8, size: usize) -> Vec<u8> {
    let bits = match (kind, size) {
        (b'f', 2) => float16::f16::from_f64(value).to_bits().into(),
        (b'f', 4) => (value as f32).to_bits().into(),
        (b'f', _) => value.to_bits().into(),
        _ => value as i128,
    };
    if tags.is_big_endian() {
        bits.to_be_bytes()[16 - size..].to_vec()
    } else {
        bits.to_le_bytes()[..size].to_vec()
    }
}
