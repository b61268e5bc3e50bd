//! The images in a TIFF. A directory may hold a thumbnail, one image, or a stack of them.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use super::description::{Array, Description};
use super::{ome, tag};
use crate::decode::directory::Directory;
use crate::decode::request::Request;
use crate::decode::samples;
use crate::decode::stack::{self, Axis, Place, Stack};
use crate::error::Result;
use crate::limits;

/// One image of a TIFF.
#[derive(Clone, Copy)]
pub(super) struct Page<'a> {
    pub(super) tags: Directory<'a>,
    /// Which of the file's directories that is.
    pub(super) directory: usize,
    /// How many images lie between the directory's own pixels and this one's.
    pub(super) shift: usize,
    /// Which slice of the directory's volume.
    pub(super) slice: usize,
    /// Which sample, where each is an image of its own.
    pub(super) sample: Option<usize>,
}

/// A directory of full images.
#[derive(Clone, Copy)]
pub(super) struct Holder<'a> {
    pub(super) tags: Directory<'a>,
    /// Its place among all the file's directories.
    index: usize,
    /// ImageJ and tifffile may write one directory for this many images, which lie one after another.
    run: usize,
    /// What the samples of a pixel are, unless they make one grey or colour.
    samples: Option<Axis>,
}

impl<'a> Holder<'a> {
    fn new((index, tags): (usize, Directory<'a>), request: Request<'_>) -> Self {
        let is_grey = tags.size(tag::PHOTOMETRIC, tag::BLACK_IS_ZERO) <= tag::BLACK_IS_ZERO;
        let is_plain =
            tags.size(tag::SAMPLE_FORMAT, 1) == 1 && tags.size(tag::BITS_PER_SAMPLE, 1) <= 16;
        // Such as the infrared that follows the colours of an aerial photograph.
        let has_more_bands = is_rgb(tags) && tags.size(tag::SAMPLES_PER_PIXEL, 1) > 3;
        let is_bands = is_grey || (has_more_bands && request.wants_channels());
        let is_one_picture = is_plain && (has_alpha(tags) || !is_bands);
        Self { tags, index, run: 1, samples: (!is_one_picture).then_some(Axis::Channel) }
    }

    fn slices(&self) -> usize {
        self.tags.size(tag::IMAGE_DEPTH, 1).max(1)
    }

    fn images(&self) -> usize {
        self.run.saturating_mul(self.slices())
    }

    fn sample_axis(&self) -> (Axis, usize) {
        let len = self.tags.size(tag::SAMPLES_PER_PIXEL, 1).max(1);
        self.samples.map_or((Axis::Channel, 1), |axis| (axis, len))
    }

    fn pages(&self) -> impl Iterator<Item = Page<'a>> {
        let (tags, directory, is_split) = (self.tags, self.index, self.samples.is_some());
        iproduct!(0..self.run, 0..self.slices(), 0..self.sample_axis().1).map(
            move |(shift, slice, sample)| Page {
                tags,
                directory,
                shift,
                slice,
                sample: is_split.then_some(sample),
            },
        )
    }

    /// Takes the directory to stand for `count` images, unless they cannot follow its own. A program that saves
    /// one slice of a stack may copy the description of it all.
    fn claim_run(&mut self, count: usize) {
        let tags = self.tags;
        let start = tags.size(tag::STRIP_OFFSETS, usize::MAX);
        let row =
            [tag::WIDTH, tag::SAMPLES_PER_PIXEL, tag::BITS_PER_SAMPLE].map(|tag| tags.size(tag, 1));
        let row_len = row.into_iter().fold(1, usize::saturating_mul).div_ceil(8);
        let len = row_len.saturating_mul(tags.size(tag::HEIGHT, 1));
        let span = |count: usize| start..start.saturating_add(len.saturating_mul(count));
        let description = tags.bytes(tag::DESCRIPTION).as_ptr().addr() - tags.file.as_ptr().addr();
        // A stack that is only cut short still has its second image.
        if tags.size(tag::COMPRESSION, tag::PLAIN) == tag::PLAIN
            && span(2).end <= tags.file.len()
            && ![tags.offset(), description].iter().any(|offset| span(count).contains(offset))
        {
            self.run = count;
        }
    }
}

pub(super) fn has_alpha(tags: Directory<'_>) -> bool {
    matches!(tags.number(tag::EXTRA_SAMPLES), Some(1 | 2))
}

fn is_rgb(tags: Directory<'_>) -> bool {
    tags.size(tag::PHOTOMETRIC, 0) == tag::RGB
}

/// Every page of a file, and where each belongs.
pub(super) struct Pages<'a> {
    pub(super) all: Vec<Page<'a>>,
    pub(super) stack: Stack,
}

impl<'a> Pages<'a> {
    /// `description` is that of the first holder, and `images` are any that it lists as OME.
    pub(super) fn new(
        mut holders: Vec<Holder<'a>>,
        description: &Description,
        images: &[ome::Image<'_>],
        request: Request<'_>,
    ) -> Result<Self> {
        let mut pages = Self { all: Vec::new(), stack: Stack::default() };
        if !images.is_empty() {
            pages.add_ome(&holders, images)?;
        } else if description.is_imagej() {
            if let [only] = &mut holders[..] {
                only.claim_run(description.imagej_count("images"));
            }
            pages.add_imagej(&holders, description, request)?;
        } else {
            pages.add_arrays(&mut holders, request)?;
        }
        Ok(pages)
    }

    fn add(&mut self, holders: &[Holder<'a>]) -> Result<()> {
        for holder in holders {
            let count = holder.images().saturating_mul(holder.sample_axis().1);
            limits::check_pages(holder.tags.file, self.all.len().saturating_add(count))?;
            if self.all.is_empty() {
                let photometric = holder.tags.size(tag::PHOTOMETRIC, 0);
                self.stack.is_colour =
                    holder.samples.is_none() && [tag::RGB, tag::YCBCR].contains(&photometric);
            }
            self.all.extend(holder.pages());
        }
        Ok(())
    }

    /// Adds one image, whose `axes` span the images of `holders`. These have equal samples.
    fn add_image(
        &mut self,
        holders: &[Holder<'a>],
        axes: &[(Axis, usize)],
        request: Request<'_>,
    ) -> Result<()> {
        self.add(holders)?;
        self.stack.push(&[axes, &[holders[0].sample_axis()]].concat(), request);
        Ok(())
    }

    /// Adds directories of which nothing is said. Those that are alike are one stack.
    fn add_plain(&mut self, holders: &[Holder<'a>], request: Request<'_>) -> Result<()> {
        let layout = |holder: &Holder<'_>| (holder.run, holder.slices(), holder.sample_axis());
        holders.chunk_by(|a, b| layout(a) == layout(b)).try_for_each(|alike| {
            let count = alike.len().saturating_mul(alike[0].run);
            self.add_image(
                alike,
                &[(Axis::Unnamed, count), (Axis::Slice, alike[0].slices())],
                request,
            )
        })
    }

    fn add_imagej(
        &mut self,
        holders: &[Holder<'a>],
        description: &Description,
        request: Request<'_>,
    ) -> Result<()> {
        let axes = description.imagej_axes();
        if is_spanned(holders, &axes) {
            return self.add_image(holders, &axes, request);
        } else if axes.iter().any(|&(axis, len)| axis != Axis::Slice && len > 1) {
            self.stack.doubt = Some("channels or time points that its pages do not match".into());
        }
        self.add_plain(holders, request)
    }

    fn add_ome(&mut self, holders: &[Holder<'a>], images: &[ome::Image<'_>]) -> Result<()> {
        self.add(holders)?;
        let directories = holders.last().map_or(0, |last| last.index + 1);
        let samples = holders[0].tags.size(tag::SAMPLES_PER_PIXEL, 1);
        let (places, is_whole) = ome::places(images, directories, samples);
        self.stack.doubt = (!is_whole).then(|| "only a part of a volume".into());
        for holder in holders {
            let unclaimed = Place { image: images.len() + holder.index, ..Place::default() };
            let place = places[holder.index].unwrap_or(unclaimed);
            self.stack.places.extend(holder.pages().map(|page| Place {
                channel: place.channel.saturating_mul(holder.sample_axis().1)
                    + page.sample.unwrap_or(0),
                ..place
            }));
        }
        Ok(())
    }

    /// tifffile describes each array in its first directory.
    fn add_arrays(&mut self, holders: &mut [Holder<'a>], request: Request<'_>) -> Result<()> {
        // Directories can share a description, so no more of them is read than the file could hold apart.
        let mut unread = holders[0].tags.file.len();
        let (mut added, mut next) = (0, 0);
        while let Some(first) = holders.get_mut(next) {
            let left = unread.checked_sub(first.tags.bytes(tag::DESCRIPTION).len());
            let Some(left) = left else { break };
            let description = Description::of(first.tags);
            let (start, array) = (next, description.array(first.tags));
            (unread, next) = (left, next + 1);
            let Some(Array { axes, samples }) = array else { continue };
            if description.is_truncated() {
                first.claim_run(stack::count(&axes));
            }
            let samples = match samples {
                'Q' if is_rgb(first.tags) => Some(Axis::ColourOrSlice),
                'S' | 'Q' => first.samples,
                letter => Some(Axis::of(letter)),
            };
            // Single images that were saved one by one are a plain stack.
            let is_single = axes.is_empty() && samples == first.samples;
            let end = start.saturating_add(stack::count(&axes).div_ceil(first.images()));
            let Some(own) = holders.get_mut(start..end).filter(|_| !is_single) else { continue };
            next = end;
            if is_spanned(own, &axes) {
                for holder in own {
                    holder.samples = samples;
                }
                self.add_plain(&holders[added..start], request)?;
                self.add_image(&holders[start..end], &axes, request)?;
                added = end;
            }
        }
        self.add_plain(&holders[added..], request)
    }
}

/// Whether the holders are alike, with as many images as the axes span.
fn is_spanned(holders: &[Holder<'_>], axes: &[(Axis, usize)]) -> bool {
    let samples =
        |holder: &Holder<'_>| (holder.samples, holder.tags.size(tag::SAMPLES_PER_PIXEL, 1));
    holders.iter().map(Holder::images).fold(0, usize::saturating_add) == stack::count(axes)
        && holders.iter().map(samples).all_equal()
}

/// The directories of full images, of which there is at least one, and whether the file has no others.
pub(super) fn holders<'a>(file: &'a [u8], request: Request<'_>) -> Result<(Vec<Holder<'a>>, bool)> {
    let damaged = || samples::damaged("TIFF", "a directory runs past its end");
    let first = Directory::first(file).ok_or_else(damaged)?;
    // Directories that overlap could make a small file slow to read.
    let mut room = file.len();
    let mut has_room =
        |tags: &Directory<'_>| room.checked_sub(tags.len()).map(|left| room = left).is_some();
    let (mut all, mut last) = (vec![first], first);
    let mut seen = HashSet::from([first.offset() as u64]);
    while last.next != 0 && seen.insert(last.next) {
        last = last.at(last.next).filter(&mut has_room).ok_or_else(damaged)?;
        all.push(last);
    }
    let is_full = |(_, tags): &(usize, Directory<'_>)| {
        let (is_thumbnail, is_mask) = (1, 4);
        tags.size(tag::NEW_SUBFILE_TYPE, 0) & (is_thumbnail | is_mask) == 0
            && tags.size(tag::SUBFILE_TYPE, 1) != 2
            && tags.size(tag::PHOTOMETRIC, 0) != tag::TRANSPARENCY_MASK
    };
    let count = all.len();
    let mut full = all.into_iter().enumerate().filter(is_full).collect_vec();
    let is_all = full.len() == count;
    if full.is_empty() {
        // Cameras put a thumbnail first, and the image under it.
        let under = first.numbers(tag::SUB_DIRECTORIES).filter_map(|at| first.at(at));
        full.extend(under.take_while(has_room).enumerate().filter(is_full));
    }
    if full.is_empty() {
        full.push((0, first));
    }
    Ok((full.into_iter().map(|directory| Holder::new(directory, request)).collect(), is_all))
}
