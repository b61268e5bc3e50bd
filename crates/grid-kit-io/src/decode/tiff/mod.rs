//! TIFF 6.0 and BigTIFF, with what ImageJ and GDAL add.
//!
//! ```text
//! pages (which image) -> blocks (strips or tiles) -> compression -> samples
//! ```
//!
//! The `tiff` crate, as of 0.11, lacks or misreads much that real files have: palettes, Group 3 fax, 12 bits,
//! extra samples, planar and sparse tiles, volumes. So only the decompression comes from other crates.

mod blocks;
mod compression;
mod description;
mod facts;
mod fax;
mod ome;
mod pages;
mod pixels;
mod resolution;
mod tag;

use itertools::Itertools;

use self::blocks::Unpacker;
use self::description::Description;
use self::pages::{Page, Pages};
use super::directory::{Directory, ORIENTATION};
use super::request::{Decoded, Request};
use super::stack::{self, Choice};
use crate::error::Result;
use crate::format::Format;
use crate::limits;
use crate::raster::Raster;
use crate::values::Values;

pub(super) fn decode(file: &[u8], request: Request<'_>) -> Result<Decoded> {
    let (holders, has_no_others) = pages::holders(file, request)?;
    // The description of the first image speaks for the whole file.
    let (first, description) = (holders[0].tags, Description::of(holders[0].tags));
    let is_carried = has_no_others
        && description.is_carried()
        && facts::is_carried(first)
        && holders[1..].iter().all(|holder| facts::is_carried_later(holder.tags));
    let images = ome::images(description.text());
    let mut pages = Pages::new(holders, &description, &images, request)?;
    if let Some(grey) = as_grey(&pages, request) {
        pages.all = vec![grey];
        pages.stack.places.truncate(1);
    }
    let Pages { all, stack } = pages;
    let Choice { pages: chosen, channels } = stack.choose(request)?;
    let place = stack.places[chosen[0][0]];
    let chosen = chosen.iter().map(|pages| pages.iter().map(|&page| all[page]).collect_vec());
    let chosen = chosen.collect_vec();
    chosen.iter().try_for_each(|pages| check_alike(pages))?;

    // What is said of a stack may stand only in its first directory.
    let tags = chosen[0][0].tags;
    let own_or_first = [tags, if place.image == stack.places[0].image { first } else { tags }];
    let (geo, no_data) = (
        own_or_first.into_iter().find_map(facts::geo),
        own_or_first.into_iter().find_map(facts::no_data),
    );
    let image = images.get(place.image).or(images.iter().exactly_one().ok());
    let resolution = (image.and_then(|image| resolution::of_ome(image.pixels))).or_else(|| {
        own_or_first.into_iter().find_map(|tags| resolution::of_tags(tags, &description))
    });
    let values = description.values(tags);
    let is_microscopy = description.is_imagej() || !images.is_empty();
    // Their readers all give the indices of a palette, and never its colours.
    let is_measured = is_microscopy || geo.is_some() || description.array(first).is_some();

    let (mut unpacker, mut rasters) = (Unpacker::new(file, chosen.len() > 1), Vec::new());
    for pages in &chosen {
        let mut raster = pixels::read(pages, no_data, request, &mut unpacker)?;
        limits::check_pixels(raster.shape(), chosen.len())?;
        (raster.slices, raster.is_part) = (pages.len(), pages.len() < all.len());
        raster.metadata.whole_in = is_carried.then_some(Format::Tiff);
        raster.metadata.geo.clone_from(&geo);
        raster.metadata.resolution.clone_from(&resolution);
        raster.metadata.values.clone_from(&values);
        if pages[0].tags.size(tag::PHOTOMETRIC, 0) == tag::PALETTE {
            set_palette(&mut raster, pages[0].tags, is_microscopy)?;
            raster.metadata.values = values.clone().or(is_measured.then(Values::as_stored));
        }
        let (orientation, shape) = (pages[0].tags.number(ORIENTATION).unwrap_or(1), raster.shape());
        if let Some(geo) = &mut raster.metadata.geo {
            geo.orient(orientation, shape.rows() / pages.len(), shape.cols());
        }
        raster.orient(orientation)?;
        rasters.push(raster);
    }
    Ok(Decoded { rasters, channels })
}

/// Three planes that may be colours or slices are a grey image if they are all equal, and one image is wanted.
fn as_grey<'a>(pages: &Pages<'a>, request: Request<'_>) -> Option<Page<'a>> {
    let (&[first, _, _], options) = (&pages.all[..], request.options) else { return None };
    let is_one_wanted = !(options.is_volume || options.page.is_some() || request.wants_channels());
    let colours = Page { sample: None, ..first };
    let read =
        || pixels::read(&[colours], None, request, &mut Unpacker::new(first.tags.file, false));
    (pages.stack.may_be_slices && is_one_wanted && read().is_ok_and(|raster| !raster.is_colour))
        .then_some(colours)
}

/// Refuses pages that cannot be the slices of one volume.
fn check_alike(pages: &[Page<'_>]) -> Result<()> {
    let layout = [
        tag::WIDTH,
        tag::HEIGHT,
        tag::BITS_PER_SAMPLE,
        tag::SAMPLES_PER_PIXEL,
        tag::SAMPLE_FORMAT,
        tag::PHOTOMETRIC,
    ];
    let directories = pages.iter().dedup_by(|a, b| a.directory == b.directory);
    let layout =
        |page: &Page<'_>| (page.sample.is_some(), layout.map(|tag| page.tags.size(tag, 1)));
    if directories.map(layout).all_equal() {
        return Ok(());
    }
    Err(stack::not_slices("pages of different sizes or types"))
}

/// A microscope's palette is a lookup table, which only displays the numbers.
fn set_palette(raster: &mut Raster, tags: Directory<'_>, is_lookup_table: bool) -> Result<()> {
    let palette = facts::palette(tags)?;
    if is_lookup_table {
        let brightness = |colour: &[u8; 4]| colour.iter().map(|&part| u32::from(part)).sum::<u32>();
        raster.is_palette_for_show = true;
        raster.metadata.is_white_zero =
            palette.first().map(brightness) > palette.last().map(brightness);
    } else {
        raster.white = Some(255);
    }
    raster.palette = Some(palette);
    Ok(())
}
