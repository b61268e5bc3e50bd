//! PBM, PGM and PPM, plain or raw. Samples stay on the file's own scale, and a raw PBM stays packed.

use grid_kit::Shape;

use super::samples;
use crate::error::{Error, Result};
use crate::format::Format;
use crate::limits;
use crate::raster::Raster;

pub(super) fn opens(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'1'..=b'6', b' ' | b'\t' | b'\r' | b'\n', rest @ ..]
        if matches!(rest.trim_ascii_start(), [b'0'..=b'9' | b'#', ..]))
}

/// A file may hold several images, one after another.
pub(super) fn decode(file: &[u8], page: Option<usize>) -> Result<Raster> {
    let mut reader = Reader { file, rest: file, has_remarks: false };
    let (mut chosen, mut count) = (image(&mut reader)?, 1);
    while opens(reader.rest) {
        let next = image(&mut reader)?;
        if page == Some(count) {
            chosen = next;
        }
        count += 1;
    }
    chosen.is_part = count > 1;
    chosen.metadata.whole_in = match file[1] {
        _ if reader.has_remarks => None,
        b'1' | b'4' => Some(Format::Pbm),
        b'2' | b'5' => Some(Format::Pgm),
        _ => None,
    };
    limits::page(page, count).map(|_| chosen)
}

fn image(reader: &mut Reader<'_>) -> Result<Raster> {
    let kind = reader.rest[1];
    reader.rest = &reader.rest[2..];
    let (is_bitmap, is_plain) = (matches!(kind, b'1' | b'4'), kind < b'4');
    let channels = if matches!(kind, b'3' | b'6') { 3 } else { 1 };
    let (width, height) =
        (reader.number("the width", u32::MAX)?, reader.number("the height", u32::MAX)?);
    let shape = limits::shape(height, width)?;
    let white = if is_bitmap { 1 } else { reader.sample("the greatest value", u16::MAX)? };
    if white == 0 {
        return Err(Error::malformed("the image's greatest value is 0; expected 1 to 65535"));
    }
    let (count, size) = (shape.area() * channels, if white > 255 { 2 } else { 1 });
    limits::check_pixels(shape, channels * size)?;

    if is_plain && size == 2 {
        return samples::interleaved(
            shape,
            reader.plain::<u16>(shape, count, white, false)?,
            channels,
            white,
        );
    } else if is_plain {
        let samples = reader.plain::<u8>(shape, count, white, is_bitmap)?;
        let mut raster = samples::interleaved(shape, samples, channels, white)?;
        raster.metadata.is_one_bit = is_bitmap;
        return Ok(raster);
    } else if is_bitmap {
        // A set bit is black.
        let packed = reader.raw(shape, shape.rows() * shape.cols().div_ceil(8))?;
        return Ok(Raster::of_bits(!samples::bits(shape, packed)));
    }
    let bytes = reader.raw(shape, count * size)?;
    let too_bright =
        || Error::malformed(format!("a pixel is above the image's greatest value, {white}"));
    if size == 1 {
        let is_valid = white == 255 || bytes.iter().copied().max().map(u16::from) <= Some(white);
        samples::interleaved(
            shape,
            is_valid.then(|| bytes.to_vec()).ok_or_else(too_bright)?,
            channels,
            white,
        )
    } else {
        let samples = Some(samples::typed::<u16>(bytes, true))
            .filter(|all| all.iter().copied().max() <= Some(white));
        samples::interleaved(shape, samples.ok_or_else(too_bright)?, channels, white)
    }
}

struct Reader<'a> {
    file: &'a [u8],
    rest: &'a [u8],
    /// A comment says more than which program made the file.
    has_remarks: bool,
}

impl<'a> Reader<'a> {
    fn skip_comment(&mut self) {
        if self.rest.starts_with(b"#") {
            let len = self.rest.iter().take_while(|byte| !b"\r\n".contains(byte)).count();
            let comment = self.rest[1..len].trim_ascii();
            self.has_remarks |=
                !comment.starts_with(b"Created by") && !comment.starts_with(b"grid-kit ");
            self.rest = &self.rest[len..];
        }
    }

    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_ascii_start();
        while self.rest.starts_with(b"#") {
            self.skip_comment();
            self.rest = self.rest.trim_ascii_start();
        }
    }

    /// Where the most is 1, a number is one digit and needs no space after it.
    fn number(&mut self, what: &str, most: u32) -> Result<u32> {
        self.skip_blanks();
        let digits = self.rest.iter().take(if most == 1 { 1 } else { 20 });
        let (len, number) = digits.take_while(|byte| byte.is_ascii_digit()).fold(
            (0, 0_u32),
            |(len, sum), digit| {
                (len + 1, sum.saturating_mul(10).saturating_add(u32::from(digit - b'0')))
            },
        );
        if len == 0 || number > most {
            let found = if self.rest.is_empty() { "the image is cut short; " } else { "" };
            return Err(Error::malformed(format!("{found}expected {what}, from 0 to {most}"))
                .at(self.file, self.rest));
        }
        self.rest = &self.rest[len..];
        Ok(number)
    }

    fn sample<T: TryFrom<u32> + Default>(&mut self, what: &str, most: u16) -> Result<T> {
        Ok(self.number(what, most.into())?.try_into().unwrap_or_default())
    }

    fn plain<T: TryFrom<u32> + Default + PartialEq + From<bool>>(
        &mut self,
        shape: Shape,
        count: usize,
        white: u16,
        one_is_black: bool,
    ) -> Result<Vec<T>> {
        let mut sample = |_| {
            let sample: T = self.sample("a pixel", white)?;
            Ok(if one_is_black { T::from(sample == T::default()) } else { sample })
        };
        let samples = (0..count).map(&mut sample).collect::<Result<_>>()?;
        self.skip_blanks();
        self.finish(shape).map_err(|error| error.at(self.file, self.rest))?;
        Ok(samples)
    }

    fn raw(&mut self, shape: Shape, len: usize) -> Result<&'a [u8]> {
        self.skip_comment();
        // One blank ends the header. A program on Windows may have ended each of its lines with two.
        let header = &self.file[..self.file.len() - self.rest.len()];
        let is_crlf = self.rest.starts_with(b"\r\n")
            && self.rest.len() >= len + 2
            && (!header.contains(&b'\n') || header.windows(2).any(|pair| pair == b"\r\n"));
        let data = self.rest.get(1 + usize::from(is_crlf)..).unwrap_or_default();
        let cut_short = || {
            Error::malformed(format!(
                "the image is cut short: {shape} pixels take {len} bytes, and there are {}",
                data.len()
            ))
        };
        let (pixels, rest) = data.split_at_checked(len).ok_or_else(cut_short)?;
        self.rest = rest.trim_ascii_start();
        self.finish(shape).map(|()| pixels)
    }

    fn finish(&self, shape: Shape) -> Result<()> {
        match self.rest {
            [] | [0x1a] => Ok(()),
            rest if opens(rest) => Ok(()),
            _ => Err(Error::malformed(format!(
                "there are more pixels than the header's {} wide and {} high",
                shape.cols(),
                shape.rows()
            ))),
        }
    }
}
