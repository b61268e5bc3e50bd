//! `.npy`: a header that is a Python dictionary, and then the cells (NumPy's NEP 1).

use grid_kit::{BitGrid, Pos, Shape};
use itertools::Itertools;

use super::request::{Decoded, Request};
use super::samples;
use super::stack::{self, Axis, Choice, FEW_CHANNELS, Stack};
use crate::error::{Error, Result};
use crate::format::Format;
use crate::limits;
use crate::metadata::Mark;
use crate::options::Side;
use crate::raster::Raster;

/// An array with sides of up to this may well be a volume of only a few columns.
const SMALL_SIDE: usize = 8;

struct Header {
    /// NumPy's letter for the type, and its size in bytes.
    number: (u8, usize),
    is_big_endian: bool,
    /// The first axis varies fastest.
    is_fortran: bool,
    axes: Vec<usize>,
}

pub(super) fn decode(file: &[u8], request: Request<'_>) -> Result<Decoded> {
    let (mut header, data) = header(file)?;
    let axes = &mut header.axes;
    // With its one channel named so, an array's first axis cannot be channels.
    let first_axes =
        if axes.len() > 2 && axes.ends_with(&[1]) { Axis::Slice } else { Axis::Unnamed };
    // Axes of length 1 are a batch of one or a single channel, so those at the ends go first.
    while axes.len() > 2
        && let Some(axis) =
            [0].into_iter().chain((1..axes.len()).rev()).find(|&axis| axes[axis] == 1)
    {
        axes.remove(axis);
    }
    let (axes, size) = (&header.axes, header.number.1);
    let has_channels = has_channels(axes, request);
    let [ref stacked @ .., rows, cols] = axes[..axes.len() - usize::from(has_channels)] else {
        return Err(Error::unsupported(format!(
            "this is a {}-D array; expected a 2-D one",
            axes.len()
        )));
    };
    let shape = limits::shape(rows, cols)?;
    let needed = axes.iter().fold(size, |needed, &len| needed.saturating_mul(len));
    let sides = axes.iter().join(" x ");
    if needed != data.len() {
        let cause = if needed > data.len() { "is cut short" } else { "goes on after its array" };
        return Err(Error::malformed(format!(
            "the .npy file {cause}: {sides} cells take {needed} bytes, and there are {}",
            data.len()
        )));
    } else if needed == 0 && axes.len() > 2 {
        return Err(Error::malformed(format!("an array of {sides} has no cells")));
    }
    let mut page_axes = stacked.iter().map(|&len| (first_axes, len)).collect_vec();
    page_axes.extend(has_channels.then(|| (Axis::Channel, axes[axes.len() - 1])));
    limits::check_pages(file, stack::count(&page_axes))?;
    let mut stack = Stack::default();
    stack.push(&page_axes, request);
    let Choice { pages: chosen, channels } = stack.choose(request)?;

    // The step in cells along each axis, with those of the rows and the columns taken out.
    let faster = |axis| if header.is_fortran { &axes[..axis] } else { &axes[axis + 1..] };
    let mut steps =
        (0..axes.len()).map(|axis| faster(axis).iter().product::<usize>()).collect_vec();
    let [row_step, col_step] = [0; 2].map(|_| steps.remove(stacked.len()));
    let start = |page: usize| {
        let along = |(rest, at), (&(_, len), step): (&(Axis, usize), &usize)| {
            (rest / len, at + rest % len * step)
        };
        page_axes.iter().zip(&steps).rfold((page, 0), along).1
    };
    let read = |pages: &Vec<usize>| {
        let whole = limits::stacked(shape, pages.len())?;
        let is_in_order = pages.iter().tuple_windows().all(|(a, b)| a + 1 == *b);
        let mut raster = if (row_step, col_step) == (cols, 1) && is_in_order {
            cells(&header, whole, &data[start(pages[0]) * size..][..whole.area() * size])?
        } else {
            let mut gathered = Vec::with_capacity(whole.area() * size);
            for first in pages.iter().map(|&page| start(page)) {
                let at = |pos: Pos| first + pos.row * row_step + pos.col * col_step;
                gathered.extend(shape.positions().flat_map(|pos| &data[at(pos) * size..][..size]));
            }
            cells(&header, whole, &gathered)?
        };
        raster.slices = pages.len();
        raster.is_part = pages.len() < stack.places.len();
        raster.metadata.whole_in = Some(Format::Npy);
        Ok::<_, Error>(raster)
    };
    Ok(Decoded { rasters: chosen.iter().map(read).try_collect()?, channels })
}

/// Whether the last axis is channels, as in the arrays of scikit-image and OpenCV.
fn has_channels(axes: &[usize], request: Request<'_>) -> bool {
    let [.., rows, cols, last] = *axes else { return false };
    if request.options.channel.is_some() {
        return last <= FEW_CHANNELS || axes[..axes.len() - 1].iter().all(|&len| len > last);
    }
    // A page alone is counted along all the first axes, whatever they are.
    (request.is_each_channel || request.options.page.is_none())
        && last <= FEW_CHANNELS
        && rows.min(cols) > SMALL_SIDE
}

fn cells(header: &Header, shape: Shape, bytes: &[u8]) -> Result<Raster> {
    if header.number != (b'b', 1) {
        return samples::numbers(shape, bytes, header.number, header.is_big_endian);
    }
    // Any byte but 0 is true: Pillow stores 255.
    let bits = BitGrid::from_slice(shape.rows(), shape.cols(), bytes, |&byte| byte != 0);
    let mut raster = Raster::of_bits(bits.map_err(Error::malformed)?);
    raster.metadata.mark = Some(Mark::Mask(Side::Light));
    Ok(raster)
}

/// The header, and the bytes after it.
fn header(file: &[u8]) -> Result<(Header, &[u8])> {
    let damaged = |cause| samples::damaged(".npy", cause);
    let parts = file.get(8..).and_then(|rest| {
        let (len, rest) = rest.split_at_checked(if file[6] == 1 { 2 } else { 4 })?;
        rest.split_at_checked(samples::unsigned(len, false).try_into().ok()?)
    });
    let (text, data) = parts.ok_or_else(|| damaged("its header is incomplete"))?;
    let text = String::from_utf8_lossy(text).replace('"', "'").replace(' ', "");
    let value = |key: &str| {
        let found = text.split_once(&format!("'{key}':")).map(|(_, rest)| rest);
        found.ok_or_else(|| damaged("its header lacks a key"))
    };
    let dtype = value("descr")?.strip_prefix('\'').and_then(|rest| rest.split('\'').next());
    let dtype = dtype.unwrap_or("records");
    let plain = dtype.trim_start_matches(['<', '>', '|', '=']).split_at_checked(1);
    let number = plain.and_then(|(kind, size)| Some((kind.as_bytes()[0], size.parse().ok()?)));
    let number =
        number.filter(|(kind, size)| b"buif".contains(kind) && *size > 0).ok_or_else(|| {
            let dtype = crate::wording::excerpt(dtype);
            Error::unsupported(format!(
                "the array's dtype is {dtype}; expected booleans, integers or floats"
            ))
        })?;
    let axes = value("shape")?.strip_prefix('(').and_then(|rest| {
        let sizes = rest.split_once(')')?.0.split_terminator(',');
        // Python 2 wrote an L after a long integer.
        sizes.map(|size| size.trim_end_matches('L').parse().ok()).collect::<Option<Vec<_>>>()
    });
    let axes = axes.filter(|axes| axes.len() <= 64);
    let header = Header {
        number,
        is_big_endian: dtype.starts_with('>'),
        is_fortran: value("fortran_order")?.starts_with("True"),
        axes: axes.ok_or_else(|| damaged("its shape is past any limit, or not numbers"))?,
    };
    Ok((header, data))
}
