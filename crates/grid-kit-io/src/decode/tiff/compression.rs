//! Unpacking one strip or tile of a TIFF.

use std::borrow::Cow;
use std::io::Read;

use grid_kit::Shape;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use weezl::{BitOrder, LzwStatus};

use super::fax::{self, Coding};
use super::tag;
use crate::decode::directory::Directory;
use crate::decode::{jpeg, samples};
use crate::error::{Error, Result};

/// How the blocks of one directory are compressed.
pub(super) struct Codec<'a> {
    compression: usize,
    predictor: usize,
    is_lowest_bit_first: bool,
    is_big_endian: bool,
    is_two_dimensional: bool,
    jpeg_tables: &'a [u8],
    /// That of a whole block.
    shape: Shape,
    /// Samples a pixel.
    samples: usize,
    /// Bits a sample.
    depth: usize,
}

impl<'a> Codec<'a> {
    pub(super) fn new(
        tags: Directory<'a>,
        shape: Shape,
        samples: usize,
        depth: usize,
    ) -> Result<Self> {
        let compression = tags.size(tag::COMPRESSION, tag::PLAIN);
        // As in libtiff, the tag counts only with these.
        let has_predictor =
            matches!(compression, tag::LZW | tag::DEFLATE | tag::OLD_DEFLATE | tag::ZSTANDARD);
        let predictor = if has_predictor { tags.size(tag::PREDICTOR, 1) } else { 1 };
        if predictor > 3 || (predictor > 1 && !depth.is_multiple_of(8)) {
            return Err(Error::unsupported(format!(
                "the TIFF has predictor {predictor} on samples of {depth} bits, which is not known; save it with none"
            )));
        }
        Ok(Self {
            compression,
            predictor,
            is_lowest_bit_first: tags.size(tag::FILL_ORDER, 1) == 2 && compression != tag::JPEG,
            is_big_endian: tags.is_big_endian(),
            is_two_dimensional: tags.size(tag::T4_OPTIONS, 0) & 1 == 1,
            jpeg_tables: tags.bytes(tag::JPEG_TABLES),
            shape,
            samples,
            depth,
        })
    }

    /// Refuses a block that is too short for `wanted` bytes, and otherwise says how many may be read for them.
    pub(super) fn check(&self, block: &[u8], wanted: usize) -> Result<usize> {
        let best_ratio = match self.compression {
            tag::PLAIN => 1,
            tag::PACK_BITS => 64,
            tag::DEFLATE | tag::OLD_DEFLATE => 1032,
            tag::LZW => 4096,
            tag::HUFFMAN..=tag::GROUP_4 | tag::JPEG | tag::ZSTANDARD => usize::MAX,
            other => return Err(unknown(other)),
        };
        if block.len().saturating_mul(best_ratio) < wanted {
            return Err(too_short());
        }
        let tables = if self.compression == tag::JPEG { self.jpeg_tables.len() } else { 0 };
        Ok(if self.compression == tag::PLAIN { wanted } else { block.len() + tables })
    }

    /// Fills `out`, which is zeroed, with the first rows of a block that has been checked.
    pub(super) fn unpack(&self, block: &[u8], out: &mut [u8]) -> Result<()> {
        let mut block =
            Cow::Borrowed(if self.compression == tag::PLAIN { &block[..out.len()] } else { block });
        if self.is_lowest_bit_first {
            block.to_mut().iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        let width = self.shape.cols();
        let row_len = (width * self.samples * self.depth).div_ceil(8);
        let filled = match self.compression {
            tag::DEFLATE | tag::OLD_DEFLATE => {
                flate2::bufread::ZlibDecoder::new(&*block).read_exact(out).ok()
            }
            tag::LZW => lzw(&block, out),
            tag::ZSTANDARD => zstandard(&block, out, self.shape.rows() * row_len),
            tag::PACK_BITS => pack_bits(&block, out),
            tag::JPEG => {
                jpeg(self.jpeg_tables, &block, self.shape)?.as_slice().read_exact(out).ok()
            }
            tag::HUFFMAN => return fax::decode(&block, out, width, Coding::Huffman),
            tag::GROUP_3 if self.is_two_dimensional => {
                return fax::decode(&block, out, width, Coding::Group3TwoDimensional);
            }
            tag::GROUP_3 => return fax::decode(&block, out, width, Coding::Group3),
            tag::GROUP_4 => return fax::decode(&block, out, width, Coding::Group4),
            _ => (&*block).read_exact(out).ok(),
        };
        filled.ok_or_else(too_short)?;
        for row in out.chunks_mut(row_len).take_while(|_| self.predictor > 1) {
            undo_predictor(self, row);
        }
        Ok(())
    }
}

fn too_short() -> Error {
    samples::damaged("TIFF", "a strip or tile does not hold its pixels")
}

fn unknown(compression: usize) -> Error {
    let name = match compression {
        6 => "old-style JPEG".into(),
        33003..=33005 | 34712 => "JPEG 2000".into(),
        34887 => "LERC".into(),
        34925 => "LZMA".into(),
        50001 => "WebP".into(),
        other => format!("method {other}"),
    };
    Error::unsupported(format!("the TIFF is compressed by {name}; save it with Deflate or LZW"))
}

fn lzw(mut block: &[u8], mut out: &mut [u8]) -> Option<()> {
    let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(BitOrder::Msb, 8);
    while !out.is_empty() {
        let step = decoder.decode_bytes(block, out);
        (block, out) = (&block[step.consumed_in..], &mut out[step.consumed_out..]);
        let is_stuck =
            step.consumed_in + step.consumed_out == 0 && !matches!(step.status, Ok(LzwStatus::Ok));
        if !out.is_empty() && (is_stuck || step.status.is_err()) {
            return None;
        }
    }
    Some(())
}

/// `whole_len` is the size of a whole block. Unpacking stops not far past it.
fn zstandard(mut block: &[u8], out: &mut [u8], whole_len: usize) -> Option<()> {
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut block).ok()?;
    let enough = BlockDecodingStrategy::UptoBytes(2 * whole_len + 1024);
    decoder.decode_blocks(&mut block, enough).ok().filter(|&is_finished| is_finished)?;
    decoder.read_exact(out).ok()
}

/// A count of bytes that follow, or a negative count of times that one byte repeats.
fn pack_bits(mut block: &[u8], mut out: &mut [u8]) -> Option<()> {
    while !out.is_empty() {
        let count = block.split_off_first()?.cast_signed();
        if count != i8::MIN {
            let len = out.len().min(usize::from(count.unsigned_abs()) + 1);
            let run = out.split_off_mut(..len)?;
            if count < 0 {
                run.fill(*block.split_off_first()?);
            } else {
                run.copy_from_slice(block.split_off(..len)?);
            }
        }
    }
    Some(())
}

/// The components as they are stored. `tables` are what all the blocks share, as a JPEG with no image.
fn jpeg(tables: &[u8], block: &[u8], expected: Shape) -> Result<Vec<u8>> {
    let whole = match (tables.strip_suffix(&[0xff, 0xd9]), block.get(2..)) {
        (Some(tables), Some(block)) => [tables, block].concat(),
        _ => block.to_vec(),
    };
    let (mut decoder, shape, _) = jpeg::open(&whole, |stored| stored)?;
    if shape.cols() != expected.cols() || shape.rows() > 2 * expected.rows() + 16 {
        return Err(samples::damaged("TIFF", "a JPEG strip or tile is of the wrong size"));
    }
    decoder.decode().map_err(jpeg::damaged)
}

/// Undoes the differences between neighbours in a row.
fn undo_predictor(codec: &Codec<'_>, row: &mut [u8]) {
    let (&Codec { is_big_endian, samples, .. }, size) = (codec, codec.depth / 8);
    match codec.predictor {
        2 if size > 1 => {
            for at in (samples * size..row.len()).step_by(size) {
                let number = |at: usize| samples::unsigned(&row[at..at + size], is_big_endian);
                let sum = number(at).wrapping_add(number(at - samples * size));
                row[at..at + size].copy_from_slice(&sum.to_le_bytes()[..size]);
                if is_big_endian {
                    row[at..at + size].reverse();
                }
            }
        }
        predictor @ (2 | 3) => {
            (samples..row.len()).for_each(|at| row[at] = row[at].wrapping_add(row[at - samples]));
            if predictor == 3 {
                // Floats are stored as all their highest bytes, then all their next bytes, and so on.
                let (planes, count) = (row.to_vec(), row.len() / size);
                for (at, byte) in row.iter_mut().enumerate() {
                    let plane = if is_big_endian { at % size } else { size - 1 - at % size };
                    *byte = planes[plane * count + at / size];
                }
            }
        }
        _ => {}
    }
}
