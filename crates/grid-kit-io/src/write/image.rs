//! Rows of pixels as PNG, PBM, PGM, BMP and `.npy`.

use std::io::Write;

use grid_kit::Shape;

use crate::error::{Error, Result};
use crate::metadata::{Mark, Metadata, Resolution};

/// What a pixel's bytes are.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "png"), allow(dead_code, reason = "only a PNG has a palette"))]
pub(crate) enum Layout<'a> {
    /// Rows of whole bytes, with the leftmost pixel in the highest bit.
    Bits,
    Grey,
    /// Two bytes, the higher first.
    DeepGrey,
    Colour,
    Indexed(&'a [[u8; 4]]),
    /// NumPy's letter for the type and its size, in this machine's byte order.
    Number(char, usize),
}

pub(crate) struct Image<'a> {
    pub(crate) shape: Shape,
    pub(crate) layout: Layout<'a>,
    pub(crate) bytes: &'a [u8],
    pub(crate) metadata: &'a Metadata,
}

impl Image<'_> {
    /// The width and the height. A grid has at most 2^30 cells.
    pub(super) fn size(&self) -> [u32; 2] {
        [self.shape.cols(), self.shape.rows()].map(|side| u32::try_from(side).unwrap_or(u32::MAX))
    }

    pub(super) fn row_len(&self) -> usize {
        self.bytes.len() / self.shape.rows()
    }

    fn pixels_a_metre(&self) -> Option<[u32; 2]> {
        self.metadata.resolution.as_ref().and_then(Resolution::in_metre)
    }

    /// In a PBM a set bit is black.
    pub(super) fn netpbm(&self, out: &mut dyn Write) -> Result<()> {
        let (kind, white) = match self.layout {
            Layout::Bits => (4, ""),
            Layout::DeepGrey => (5, "65535\n"),
            _ => (5, "255\n"),
        };
        let mark =
            self.metadata.mark.map(|mark| format!("# {}\n", mark.text())).unwrap_or_default();
        write!(out, "P{kind}\n{mark}{} {}\n{white}", self.shape.cols(), self.shape.rows())?;
        Ok(out.write_all(self.bytes)?)
    }

    /// Version 1.0 of the format: a Python dictionary, padded to a multiple of 64 bytes, and then the cells.
    pub(super) fn npy(&self, out: &mut dyn Write) -> Result<()> {
        let order = if cfg!(target_endian = "big") { '>' } else { '<' };
        let dtype = match self.layout {
            Layout::Number(kind, size) if kind != 'b' => format!("{order}{kind}{size}"),
            _ => "|b1".into(),
        };
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let axes = match self.metadata.slices {
            Some(slices) => format!("{slices}, {}, {cols}", rows / slices),
            None => format!("{rows}, {cols}"),
        };
        let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({axes}), }}");
        out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
        writeln!(out, "{header:117}")?;
        Ok(out.write_all(self.bytes)?)
    }

    /// A file header, a `BITMAPINFOHEADER`, a palette of greys, any mark, and the rows from the bottom up.
    pub(super) fn bmp(&self, out: &mut dyn Write) -> Result<()> {
        let depth: u32 = if matches!(self.layout, Layout::Bits) { 1 } else { 8 };
        let greys = (0..=255).step_by(if depth == 1 { 255 } else { 1 });
        let mut table: Vec<u8> = greys.flat_map(|grey| [grey, grey, grey, 0]).collect();
        table.extend(self.metadata.mark.map_or("", Mark::text).bytes());
        table.resize(table.len().next_multiple_of(4), 0);
        let padding = self.row_len().next_multiple_of(4) - self.row_len();
        let (start, len) = (54 + table.len(), (self.row_len() + padding) * self.shape.rows());
        let too_large = |_| Error::unsupported("a BMP holds at most 4 GiB");
        let (end, start) = (
            u32::try_from(start + len).map_err(too_large)?,
            u32::try_from(start).map_err(too_large)?,
        );
        let ([width, height], [across, down]) =
            (self.size(), self.pixels_a_metre().unwrap_or_default());
        let header = [
            end,
            0,
            start,
            40,
            width,
            height,
            depth << 16 | 1,
            0,
            end - start,
            across,
            down,
            1 << depth,
            0,
        ];
        out.write_all(&[b"BM", header.map(u32::to_le_bytes).as_flattened(), &table].concat())?;
        for row in self.bytes.chunks(self.row_len()).rev() {
            out.write_all(row)?;
            out.write_all(&[0; 3][..padding])?;
        }
        Ok(())
    }

    #[cfg(feature = "png")]
    pub(crate) fn png(&self, out: &mut dyn Write) -> Result<()> {
        use png::{
            BitDepth, ColorType, Compression, Encoder, EncodingError, PixelDimensions, Unit,
        };

        let [width, height] = self.size();
        let mut encoder = Encoder::new(out, width, height);
        // Pictures and labels repeat the row above, which the fast coder packs nearly as well.
        let is_indexed = matches!(self.layout, Layout::Indexed(_));
        let is_fast = is_indexed || self.bytes.len() > 1 << 23;
        encoder.set_compression(if is_fast { Compression::Fast } else { Compression::Balanced });
        if is_indexed {
            encoder.set_filter(png::Filter::Up);
        }
        encoder.set_pixel_dims(self.pixels_a_metre().map(|[xppu, yppu]| PixelDimensions {
            xppu,
            yppu,
            unit: Unit::Meter,
        }));
        match self.layout {
            Layout::Bits => encoder.set_depth(BitDepth::One),
            Layout::Grey | Layout::Number(..) => {}
            Layout::DeepGrey => encoder.set_depth(BitDepth::Sixteen),
            Layout::Colour => encoder.set_color(ColorType::Rgb),
            Layout::Indexed(palette) => {
                encoder.set_color(ColorType::Indexed);
                encoder.set_palette(
                    palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>(),
                );
                if palette.iter().any(|colour| colour[3] < 255) {
                    encoder.set_trns(palette.iter().map(|colour| colour[3]).collect::<Vec<_>>());
                }
            }
        }
        let write = || {
            if let Some(mark) = self.metadata.mark {
                encoder.add_text_chunk("Software".into(), mark.text().into())?;
            }
            let mut writer = encoder.write_header()?;
            writer.write_image_data(self.bytes)?;
            writer.finish()
        };
        write().map_err(|error| match error {
            EncodingError::IoError(error) => error.into(),
            other => Error::unsupported(other),
        })
    }
}
