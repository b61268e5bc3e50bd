//! What a directory says beside its pixels: a place on the earth, a no-data value and a palette.

use itertools::Itertools;

use super::tag;
use crate::decode::directory::Directory;
use crate::decode::samples;
use crate::error::Result;
use crate::geo::Geo;
use crate::raster::Palette;

/// Whether a TIFF of ours would say all that these tags do. Those that pass tell how the pixels are stored or
/// shown, or when and by what the file was made, or are written again.
#[expect(clippy::match_same_arms, reason = "each group of tags has its comment")]
pub(super) fn is_carried(tags: Directory<'_>) -> bool {
    let (document_name, icc_profile) = (269, 34675);
    tags.tags().all(|number| match number {
        // The size and the storage, up to the planar configuration, but for a scanner's make and model.
        254..=266 | 273..=284 => true,
        // Fax options, the resolution's unit, the page number, the software and the date.
        292 | 293 | 296 | 297 | 305 | 306 => true,
        // The predictor, the primaries, the palette, tiles, fax errors, sample formats, and JPEG's tables.
        317..=328 | 338..=341 | 347 | 529..=532 => true,
        tag::DESCRIPTION | tag::GDAL_NO_DATA | tag::GEO_KEYS..=tag::GEO_TEXT => true,
        tag::PIXEL_SCALE | tag::TIEPOINTS | tag::TRANSFORMATION => true,
        _ => [document_name, icc_profile].contains(&number),
    })
}

/// The same for a later page of a stack, where we write no description and no place.
pub(super) fn is_carried_later(tags: Directory<'_>) -> bool {
    let of_first = [tag::DESCRIPTION, tag::PIXEL_SCALE, tag::TIEPOINTS, tag::TRANSFORMATION];
    is_carried(tags) && !tags.tags().any(|number| of_first.contains(&number))
}

pub(super) fn geo(tags: Directory<'_>) -> Option<Geo> {
    let floats = |tag| tags.floats(tag).collect();
    let geo = Geo {
        keys: tags.numbers(tag::GEO_KEYS).map(|key| key.try_into().unwrap_or(0)).collect(),
        key_numbers: floats(tag::GEO_NUMBERS),
        key_text: tags.bytes(tag::GEO_TEXT).to_vec(),
        scale: floats(tag::PIXEL_SCALE),
        tiepoints: floats(tag::TIEPOINTS),
        matrix: floats(tag::TRANSFORMATION),
    };
    (geo != Geo::default()).then_some(geo)
}

/// GDAL's value for a pixel with no data, rounded as the pixels are.
#[expect(clippy::cast_possible_truncation, reason = "the pixels were rounded so")]
pub(super) fn no_data(tags: Directory<'_>) -> Option<f64> {
    let text = std::str::from_utf8(tags.bytes(tag::GDAL_NO_DATA)).ok()?;
    let text = text.trim_matches(['\0', ' ']);
    let value: f64 = text.parse().ok()?;
    // The greatest float is often printed rounded up, past the end of its type.
    let is_number = text.contains(|c: char| c.is_ascii_digit());
    let within = |most: f64| if is_number { value.clamp(-most, most) } else { value };
    Some(match (tags.size(tag::SAMPLE_FORMAT, 1), tags.size(tag::BITS_PER_SAMPLE, 1)) {
        (3, 16) => float16::f16::from_f64(value).to_f64(),
        (3, 32) => (within(f32::MAX.into()) as f32).into(),
        _ => within(f64::MAX),
    })
}

/// The file has all the reds, then the greens, then the blues, in 16 bits each.
pub(super) fn palette(tags: Directory<'_>) -> Result<Palette> {
    let map = tags.numbers(tag::COLOUR_MAP).take(3 << 16).collect_vec();
    if map.len() < 3 {
        return Err(samples::damaged("TIFF", "no palette"));
    }
    // Some writers put 8-bit values there, and libtiff allows for them in this way.
    let byte = usize::from(map.iter().any(|&value| value > 255));
    let (len, channel) = (map.len() / 3, |index: usize| map[index].to_le_bytes()[byte]);
    Ok((0..len)
        .map(|index| [channel(index), channel(len + index), channel(2 * len + index), 255])
        .collect())
}
