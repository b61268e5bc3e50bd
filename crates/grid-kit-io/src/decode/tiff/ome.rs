//! The images that OME-TIFF's XML lists, and which directories hold their planes.
//!
//! Only a few attributes are needed, and microscopes write XML that a strict parser would refuse. So the text is
//! just split at each `<`, which no attribute may hold.

use crate::decode::stack::{self, Axis, Place};

/// What follows a `<`, up to the next.
#[derive(Clone, Copy)]
pub(super) struct Element<'a>(&'a str);

impl<'a> Element<'a> {
    /// Without any namespace.
    fn name(self) -> &'a str {
        let end = |c: char| c.is_whitespace() || "/>".contains(c);
        self.0.split(end).next().and_then(|name| name.rsplit(':').next()).unwrap_or_default()
    }

    pub(super) fn attribute(self, key: &str) -> Option<&'a str> {
        let is_whole_name = |&(at, _): &(usize, _)| self.0[..at].ends_with(char::is_whitespace);
        let (at, _) = self.0.match_indices(&format!("{key}=")).find(is_whole_name)?;
        self.0[at..].split(['"', '\'']).nth(1)
    }

    fn number(self, key: &str) -> Option<usize> {
        self.attribute(key)?.parse().ok()
    }

    fn text(self) -> &'a str {
        self.0.split_once('>').map_or("", |(_, text)| text.trim())
    }
}

pub(super) struct Image<'a> {
    pub(super) pixels: Element<'a>,
    /// Samples a pixel, each of which `SizeC` counts.
    samples: Option<usize>,
    /// Each `TiffData`, and whether it speaks of this file.
    runs: Vec<(Element<'a>, bool)>,
}

/// Empty unless the description is OME's.
pub(super) fn images(description: &str) -> Vec<Image<'_>> {
    let (mut images, mut own_id) = (Vec::<Image<'_>>::new(), None);
    for element in description.split('<').skip(1).map(Element) {
        match (element.name(), images.last_mut()) {
            ("OME", _) => own_id = element.attribute("UUID"),
            ("Pixels", _) => {
                images.push(Image { pixels: element, samples: None, runs: Vec::new() });
            }
            ("Channel", Some(image)) => {
                image.samples = image.samples.or(element.number("SamplesPerPixel"));
            }
            ("TiffData", Some(image)) => image.runs.push((element, true)),
            ("UUID", Some(image)) => {
                if let Some((_, is_here)) = image.runs.last_mut() {
                    *is_here = own_id.is_none_or(|id| id == element.text());
                }
            }
            _ => {}
        }
    }
    images
}

/// The place of each of the file's `directories` that the images claim, and whether they claim only whole volumes.
/// `samples` is the samples a pixel of an image that does not say.
pub(super) fn places(
    images: &[Image<'_>],
    directories: usize,
    samples: usize,
) -> (Vec<Option<Place>>, bool) {
    let (mut places, mut next, mut is_whole) = (vec![None; directories], 0, true);
    for (index, image) in images.iter().enumerate() {
        let (letters, samples) = (image.letters(), image.samples.unwrap_or(samples).max(1));
        let size = |letter: char| {
            let size = image.pixels.number(&format!("Size{letter}")).unwrap_or(1);
            (size / if letter == 'C' { samples } else { 1 }).clamp(1, 1 << 20)
        };
        let axes = letters.map(|letter| (Axis::of(letter), size(letter)));
        let total = stack::count(&axes);
        // Each is its first directory, its first plane, and how many there are.
        let listed = image.runs.iter().filter(|run| run.1).map(|&(run, _)| {
            let first = letters.iter().zip(axes).fold(0, |plane: usize, (letter, (_, len))| {
                let first = run.number(&format!("First{letter}")).unwrap_or(0);
                plane.saturating_mul(len).saturating_add(first)
            });
            let start = run.number("IFD");
            let count = run.number("PlaneCount").unwrap_or(start.map_or(total, |_| 1));
            (start.unwrap_or(0), first, count)
        });
        let mut claimed = 0;
        for (start, first, count) in listed.chain(image.runs.is_empty().then_some((next, 0, total)))
        {
            let free = places.iter_mut().skip(start).take_while(|place| place.is_none());
            for (place, plane) in free.zip(first..total).take(count) {
                *place = Some(Place::along(&axes, index, plane));
                claimed += 1;
            }
        }
        next += claimed;
        is_whole &= claimed % size('Z') == 0;
    }
    (places, is_whole)
}

impl Image<'_> {
    /// The axes, slowest first.
    fn letters(&self) -> [char; 3] {
        let order = self.pixels.attribute("DimensionOrder").unwrap_or("XYZCT");
        let mut letters = ['T', 'C', 'Z'];
        letters.sort_by_key(|&letter| std::cmp::Reverse(order.find(letter)));
        letters
    }
}
