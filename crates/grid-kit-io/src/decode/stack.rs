//! What the pages of a TIFF or an array are, and which of them the options ask for.
#![cfg_attr(not(feature = "tiff"), allow(dead_code, reason = "an array names few axes"))]

use itertools::Itertools;

use super::request::Request;
use crate::error::{Error, Remedy, Result};
use crate::limits;

/// An axis of no more than this may be colours or channels, though the file does not say so.
pub(super) const FEW_CHANNELS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Slice,
    Time,
    Channel,
    /// Stored as red, green and blue, which tifffile does to any three or four slices.
    ColourOrSlice,
    Unnamed,
}

impl Axis {
    /// From the letters that OME and tifffile use.
    pub(super) fn of(letter: char) -> Self {
        match letter.to_ascii_uppercase() {
            'Z' => Self::Slice,
            'T' => Self::Time,
            'C' | 'S' => Self::Channel,
            _ => Self::Unnamed,
        }
    }
}

/// Where a page belongs.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// A file may hold several images, each with its own axes.
    pub(super) image: usize,
    pub(super) time: usize,
    pub(super) channel: usize,
    pub(super) slice: usize,
}

impl Place {
    /// That of the page at `index` along `axes`, of which the last varies fastest.
    pub(super) fn along(axes: &[(Axis, usize)], image: usize, index: usize) -> Self {
        let (mut place, mut stride) = (Self { image, ..Self::default() }, count(axes));
        for &(axis, len) in axes {
            stride /= len;
            let coordinate = match axis {
                Axis::Slice | Axis::Unnamed => &mut place.slice,
                Axis::Time => &mut place.time,
                Axis::Channel | Axis::ColourOrSlice => &mut place.channel,
            };
            *coordinate = *coordinate * len + index / stride.max(1) % len;
        }
        place
    }
}

/// How many pages the axes span.
pub(super) fn count(axes: &[(Axis, usize)]) -> usize {
    axes.iter().fold(1, |count, &(_, len)| count.saturating_mul(len))
}

#[derive(Default)]
pub(super) struct Stack {
    /// For each page, in the file's order.
    pub(super) places: Vec<Place>,
    /// What the pages have that keeps them from being a volume, beyond what their places show.
    pub(super) doubt: Option<String>,
    /// Each page has a red, a green and a blue, which count as three channels.
    pub(super) is_colour: bool,
    /// The channels are along [`Axis::ColourOrSlice`].
    pub(super) may_be_slices: bool,
}

/// The pages to read for each raster.
pub(super) struct Choice {
    pub(super) pages: Vec<Vec<usize>>,
    /// How many channels the stack has, not counting colours.
    pub(super) channels: usize,
}

impl Stack {
    /// Adds the pages of one more image. The caller has checked that they are not too many.
    pub(super) fn push(&mut self, axes: &[(Axis, usize)], request: Request<'_>) {
        let mut axes = axes.iter().copied().filter(|&(_, len)| len > 1).collect_vec();
        let among = |kinds: &[Axis]| axes.iter().filter(|axis| kinds.contains(&axis.0)).count();
        self.may_be_slices |= among(&[Axis::ColourOrSlice]) > 0;
        let lacks_channels = !self.is_colour && among(&[Axis::Channel, Axis::ColourOrSlice]) == 0;
        if among(&[Axis::Slice, Axis::Unnamed]) > 1 {
            self.doubt = Some(format!("{} axes", axes.len() + 2));
        } else if let Some((axis, len)) = axes.iter_mut().find(|axis| axis.0 == Axis::Unnamed)
            && lacks_channels
            && request.options.channel.is_some()
        {
            // The caller speaks of a channel, and only this axis could hold any.
            if *len <= FEW_CHANNELS {
                *axis = Axis::Channel;
            } else {
                self.doubt = Some(format!("{len} pages that it does not call channels"));
            }
        }
        let image = self.places.last().map_or(0, |place| place.image + 1);
        self.places.extend((0..count(&axes)).map(|index| Place::along(&axes, image, index)));
    }

    pub(super) fn choose(&self, request: Request<'_>) -> Result<Choice> {
        let options = request.options;
        let all = (0..self.places.len()).collect_vec();
        let channel_of = |page: &usize| self.places[*page].channel;
        let sorted = all.iter().copied().sorted_by_key(channel_of).collect_vec();
        let by_channel = sorted.chunk_by(|a, b| channel_of(a) == channel_of(b)).collect_vec();
        let (channels, colours) = (by_channel.len(), if self.is_colour { 3 } else { 1 });
        let groups = match options.channel {
            // Colours are picked later, from the pixels.
            _ if channels <= 1 && (self.is_colour || all.len() <= 1) => vec![&all[..]],
            Some(channel) => {
                limits::channel(channel, channels * colours)?;
                vec![by_channel[channel / colours]]
            }
            None if request.is_each_channel => {
                limits::check_channels(channels)?;
                by_channel
            }
            None if channels == 1 || options.page.is_some() => vec![&all[..]],
            None => {
                let cause = if self.may_be_slices {
                    format!(
                        "the {channels} planes may be colours or slices, since tifffile was given no axes; expected one"
                    )
                } else {
                    format!("this file has {} channels; expected one", channels * colours)
                };
                return Err(Error::ambiguous(cause).with(Remedy::Channel));
            }
        };
        let pages = groups.into_iter().map(|pages| match options.page {
            None if options.is_volume && pages.len() > 1 => self.volume(pages),
            page => Ok(vec![pages[limits::page(page, pages.len())?]]),
        });
        Ok(Choice { pages: pages.try_collect()?, channels })
    }

    /// The pages of one channel in the order of their slices, unless they are more than that.
    fn volume(&self, pages: &[usize]) -> Result<Vec<usize>> {
        let distinct = |coordinate: fn(&Place) -> usize, noun: &str| {
            let all = pages.iter().map(|&page| coordinate(&self.places[page]));
            let count = all.dedup().sorted_unstable().dedup().count();
            (count > 1).then(|| format!("{count} {noun}"))
        };
        let other = distinct(|place| place.image, "separate images")
            .or_else(|| distinct(|place| place.time, "time points"));
        match other.as_ref().or(self.doubt.as_ref()) {
            Some(what) => Err(not_slices(what)),
            None => {
                Ok(pages.iter().copied().sorted_by_key(|&page| self.places[page].slice).collect())
            }
        }
    }
}

/// For a stack whose pages are `what`.
pub(super) fn not_slices(what: &str) -> Error {
    Error::ambiguous(format!("this stack has {what}, and not just slices; expected one image"))
        .with(Remedy::Page)
}
