//! What ImageJ, OME-TIFF and tifffile write in a TIFF's description.

use super::tag;
use crate::decode::directory::Directory;
use crate::decode::stack::Axis;
use crate::values::Values;

pub(super) struct Description(String);

/// The array that tifffile wrote, starting at one directory.
pub(super) struct Array {
    /// Those that are not within a page.
    pub(super) axes: Vec<(Axis, usize)>,
    /// tifffile's letter for the samples of a pixel, which is `Q` if it was told nothing.
    pub(super) samples: char,
}

impl Description {
    /// One that is not UTF-8 is Latin-1, as ImageJ reads it.
    pub(super) fn of(tags: Directory<'_>) -> Self {
        let bytes = tags.bytes(tag::DESCRIPTION);
        let latin = |_| bytes.iter().copied().map(char::from).collect();
        Self(String::from_utf8(bytes.to_vec()).unwrap_or_else(latin))
    }

    pub(super) fn text(&self) -> &str {
        self.0.trim_end_matches(['\0', ' ', '\n'])
    }

    pub(super) fn is_imagej(&self) -> bool {
        self.0.starts_with("ImageJ=")
    }

    /// Each line `key=value`.
    fn imagej_lines(&self) -> impl Iterator<Item = (&str, &str)> {
        let lines = self.0.strip_prefix("ImageJ=").unwrap_or_default().split(['\n', '\0']);
        lines.filter_map(|line| line.split_once('='))
    }

    pub(super) fn imagej(&self, key: &str) -> Option<&str> {
        self.imagej_lines().find(|line| line.0 == key).map(|line| line.1.trim())
    }

    pub(super) fn imagej_count(&self, key: &str) -> usize {
        self.imagej(key).and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
    }

    /// The axes of a hyperstack, slowest first.
    pub(super) fn imagej_axes(&self) -> Vec<(Axis, usize)> {
        let is_order = |order: &&str| order.len() == 3 && "czt".chars().all(|c| order.contains(c));
        let order = self.imagej("order").filter(is_order).unwrap_or("czt");
        let axis = |axis| match axis {
            Axis::Channel => (axis, self.imagej_count("channels")),
            Axis::Time => (axis, self.imagej_count("frames")),
            _ => (axis, self.imagej_count("slices")),
        };
        order.chars().rev().map(Axis::of).map(axis).collect()
    }

    /// ImageJ's value calibration. It heeds one only if it has a unit, in a grey image of up to 16 bits.
    pub(super) fn values(&self, tags: Directory<'_>) -> Option<Values> {
        let (depth, function) = (tags.size(tag::BITS_PER_SAMPLE, 1), self.imagej("cf"));
        let function = function.map_or(Some(0), |number| number.parse().ok())?;
        let coefficient = |index| self.imagej(&format!("c{index}"))?.parse().ok();
        let coefficients: Vec<f64> = (0..5).map_while(coefficient).collect();
        let is_heeded = match function {
            Values::NONE => false,
            Values::OPTICAL_DENSITY => depth == 8,
            _ => coefficients.len() >= 2 && depth <= 16,
        };
        let is_grey = tags.size(tag::SAMPLES_PER_PIXEL, 1) == 1;
        let is_signed = depth == 16 && tags.size(tag::SAMPLE_FORMAT, 1) == 2;
        (is_heeded && is_grey && self.imagej("vunit").is_some()).then(|| Values {
            function,
            coefficients,
            shift: if is_signed { 32768.0 } else { 0.0 },
            is_clipped: self.imagej("zeroclip") == Some("true"),
        })
    }

    /// What is between the brackets or the quotes of a value in tifffile's JSON.
    fn json(&self, key: &str) -> Option<&str> {
        self.0.split_once(&format!("\"{key}\":"))?.1.split(['[', ']', '"']).nth(1)
    }

    /// Whether the images of tifffile's array follow one another, with a directory for only the first.
    pub(super) fn is_truncated(&self) -> bool {
        self.0.contains("\"truncated\": true")
    }

    /// `None` unless tifffile's shape suits the directory.
    pub(super) fn array(&self, tags: Directory<'_>) -> Option<Array> {
        let before_json = || self.0.strip_prefix("shape=(")?.split(')').next();
        let lens = self.json("shape").or_else(before_json)?.split(',').take(64);
        let lens: Vec<usize> = lens.map(|len| len.trim().parse().ok()).collect::<Option<_>>()?;
        let letters = self.json("axes").filter(|letters| letters.len() == lens.len());
        let letters = letters.unwrap_or_default().chars().chain(std::iter::repeat('Q'));
        let mut axes: Vec<(char, usize)> = letters.zip(lens).filter(|axis| axis.1 != 1).collect();
        let mut take = |tag| match tags.size(tag, 1) {
            1 => Some('S'),
            len => axes.pop().filter(|axis| axis.1 == len).map(|axis| axis.0),
        };
        let is_planar = tags.size(tag::PLANAR_CONFIGURATION, 1) == 2;
        let within_pixel =
            if is_planar { 'S' } else { take(tag::SAMPLES_PER_PIXEL).and(Some('S'))? };
        take(tag::WIDTH).and_then(|_| take(tag::HEIGHT))?;
        let samples = if is_planar { take(tag::SAMPLES_PER_PIXEL)? } else { within_pixel };
        let axes: Vec<_> = axes.into_iter().map(|(letter, len)| (Axis::of(letter), len)).collect();
        axes.iter().all(|axis| axis.1 > 0).then_some(Array { axes, samples })
    }

    /// Whether it says nothing that a TIFF of ours would not say again.
    pub(super) fn is_carried(&self) -> bool {
        let layout = ["images", "channels", "slices", "frames", "hyperstack", "order"];
        let display = ["mode", "loop", "min", "max"];
        let carried = ["unit", "yunit", "zunit", "spacing"];
        if self.is_imagej() {
            let known = [&layout[..], &display, &carried].concat();
            return self.imagej_lines().all(|(key, _)| known.contains(&key));
        }
        let keys = self.0.matches("\":").count();
        self.text().is_empty()
            || (self.json("shape").is_some()
                && keys == 1 + usize::from(self.json("axes").is_some()))
    }
}
