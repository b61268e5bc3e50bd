//! The size of a TIFF's pixels: a microscope's calibration, or a resolution for printing.

use super::description::Description;
use super::ome::Element;
use super::tag;
use crate::decode::directory::Directory;
use crate::metadata::{Resolution, Unit};

/// Names that stand for no length.
const NO_UNIT: [&str; 5] = ["pixel", "pixels", "px", "reference frame", ""];

/// From the `Pixels` element of an OME image.
pub(super) fn of_ome(pixels: Element<'_>) -> Option<Resolution> {
    let size = |axis| {
        let unit = pixels.attribute(&format!("PhysicalSize{axis}Unit")).unwrap_or("um");
        let size = pixels.attribute(&format!("PhysicalSize{axis}"))?.parse().ok()?;
        (!NO_UNIT.contains(&unit)).then_some((size, unit))
    };
    calibration(size('X')?, size('Y')?, size('Z'))
}

/// From the resolution tags, in ImageJ's unit if it gives one.
#[expect(clippy::cast_precision_loss, reason = "the parts of a fraction have 32 bits")]
pub(super) fn of_tags(tags: Directory<'_>, description: &Description) -> Option<Resolution> {
    let pixels = |tag| {
        let mut parts = tags.numbers(tag);
        Some(parts.next()? as f64 / parts.next()? as f64)
    };
    let [across, down] = [pixels(tag::X_RESOLUTION)?, pixels(tag::Y_RESOLUTION)?];
    let tagged_unit = match (tags.size(tag::RESOLUTION_UNIT, 2), description.imagej("unit")) {
        (2, _) | (1, Some("inch" | "inches")) => Unit::Inch,
        (3, _) | (1, Some("cm")) => Unit::Centimetre,
        _ => Unit::Unsaid,
    };
    // ImageJ takes up the resolution of whatever it opens, and saves it as a calibration.
    let is_printers = |unit: &str| match unit {
        "cm" => [72.0, 96.0, 150.0, 200.0, 300.0, 600.0]
            .iter()
            .any(|dpi| (across * 2.54 - dpi).abs() < 0.1),
        _ => ["inch", "inches"].contains(&unit) || NO_UNIT.contains(&unit),
    };
    let Some(unit) = description.imagej("unit").filter(|unit| !is_printers(unit)) else {
        return Resolution::new([across, down], tagged_unit);
    };
    // For this one spelling, ImageJ takes the tags' centimetre at its word.
    let length = if unit == "um" && tagged_unit == Unit::Centimetre { 1e4 } else { 1.0 };
    let spacing = description.imagej("spacing").and_then(|spacing| spacing.parse().ok());
    let unit_of = |key| description.imagej(key).unwrap_or(unit);
    calibration(
        (length / across, unit),
        (length / down, unit_of("yunit")),
        Some((spacing.map_or(1.0, f64::abs), unit_of("zunit"))),
    )
}

/// From the size of a pixel along each axis, with its unit. All are put in the unit of the first.
fn calibration(
    across: (f64, &str),
    down: (f64, &str),
    slice: Option<(f64, &str)>,
) -> Option<Resolution> {
    let name = unit_name(across.1);
    let power = |unit: &str| {
        [("pm", -12), ("Å", -10), ("nm", -9), ("um", -6), ("mm", -3), ("cm", -2), ("m", 0)]
            .into_iter()
            .find(|known| known.0 == unit)
            .map(|known| known.1)
    };
    let size = |(size, unit): (f64, &str)| match unit_name(unit) {
        unit if unit == name => Some(size),
        unit => Some(size * 10_f64.powi(power(&unit)? - power(&name)?)),
    };
    let (pixels, slice) =
        ([1.0 / across.0, 1.0 / size(down)?], slice.and_then(size).filter(|size| size.is_normal()));
    Resolution::new(pixels, Unit::Calibrated { name, slice })
}

/// One spelling for the micrometre, and one for the ångström.
fn unit_name(unit: &str) -> String {
    let name = unescaped(unit.trim());
    match name.to_lowercase().as_str() {
        "µm" | "μm" | "\u{fffd}m" => "um".into(),
        micro if micro.starts_with("micron") || micro.starts_with("micromet") => "um".into(),
        "å" | "angstrom" | "angstroms" | "ångström" => "Å".into(),
        _ => name,
    }
}

/// The first 40 characters, of which Java may have written some as `\u00B5`, and XML as `&#181;` or `&#xB5;`.
fn unescaped(mut text: &str) -> String {
    let next = || {
        let escape = match text.as_bytes() {
            [b'\\', b'u', ..] => text[2..].split_at_checked(4).map(|parts| (parts, 16)),
            [b'&', b'#', b'x', ..] => text[3..].split_once(';').map(|parts| (parts, 16)),
            [b'&', b'#', ..] => text[2..].split_once(';').map(|parts| (parts, 10)),
            _ => None,
        };
        let escaped = escape.and_then(|((digits, rest), radix)| {
            Some((char::from_u32(u32::from_str_radix(digits, radix).ok()?)?, rest))
        });
        let mut plain = text.chars();
        let (first, rest) = escaped.or_else(|| Some((plain.next()?, plain.as_str())))?;
        text = rest;
        Some(first)
    };
    std::iter::from_fn(next).take(40).collect()
}
