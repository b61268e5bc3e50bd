//! Writing a filled mask, cell for cell.
//!
//! Text keeps its form in the surest way: it is copied, and each cell of a hole is replaced by the
//! text of a cell that is on. Headers, quotes, separators and line ends stay as they were.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use grid_kit::BitGrid;
use image::codecs::bmp::BmpEncoder;
use itertools::Itertools;

use super::ensure_cells;
use crate::failure::Usage;
use crate::output::{extension, replace};
use crate::read::offset;
use crate::read::sheet::{Form, Layout, Sheet};

#[derive(Clone, Copy)]
pub(super) enum Format {
    Png,
    Pbm,
    Pgm,
    Bmp,
    /// The input's form if it is a table of this kind; otherwise 0s and 1s with this between them.
    Table(&'static str),
    /// The input's form, or rows of digits for an image.
    Text,
}

impl Format {
    pub(super) fn of(output: &Path, input: &Path) -> Result<Self, Usage> {
        Ok(match extension(output).as_str() {
            "png" => Self::Png,
            "pbm" => Self::Pbm,
            "pgm" => Self::Pgm,
            "bmp" => Self::Bmp,
            own if own == extension(input) => Self::Text,
            "csv" => Self::Table(","),
            "tsv" => Self::Table("\t"),
            "txt" | "map" | "json" => Self::Text,
            _ => {
                return Err(Usage(format!(
                    "cannot write {}; expected .png, .pbm, .pgm, .bmp, .txt, .csv, .tsv or the input's extension",
                    output.display()
                )));
            }
        })
    }
}

/// `source` is the input's text and the layout that it was read by, unless it was an image.
pub(super) fn write(
    path: &Path,
    format: Format,
    source: Option<(&str, Layout)>,
    mask: &BitGrid,
    holes: &BitGrid,
) -> Result<()> {
    ensure_cells(mask.shape())?;
    let sheet = source.map(|(text, layout)| Sheet::new(text, layout)).transpose()?;
    let form = sheet.as_ref().map(|sheet| sheet.form);
    match (extension(path).as_str(), form) {
        ("map", Some(Form::Map(_))) | ("json", Some(Form::Literal)) => {}
        (other @ ("map" | "json" | "ppm" | "pnm"), _) => {
            bail!(Usage(format!(
                "this input cannot be written as .{other}; expected .txt, .csv or .png"
            )));
        }
        _ => {}
    }
    let filled = mask | holes;
    let (height, width) = (u32::try_from(mask.rows())?, u32::try_from(mask.cols())?);
    replace(path, |file| match (format, &sheet) {
        (Format::Text, Some(sheet)) => patch(sheet, mask, holes, file),
        (Format::Table(wanted), Some(sheet)) if is_split_by(sheet, wanted) => {
            patch(sheet, mask, holes, file)
        }
        (Format::Text, None) => digits(&filled, "", file),
        (Format::Table(separator), _) => digits(&filled, separator, file),
        (Format::Png, _) => {
            let mut encoder = png::Encoder::new(file, width, height);
            encoder.set_depth(png::BitDepth::One);
            encoder.set_compression(png::Compression::Fast);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(&packed(&filled))?;
            Ok(writer.finish()?)
        }
        (Format::Pbm, _) => {
            // Here a set bit is black.
            write!(file, "P4\n{width} {height}\n")?;
            Ok(file.write_all(&packed(&!filled))?)
        }
        (Format::Pgm, _) => {
            write!(file, "P5\n{width} {height}\n255\n")?;
            Ok(file.write_all(filled.to_grid(0, 255).as_slice())?)
        }
        (Format::Bmp, _) => {
            let greys = filled.to_grid(0, 255);
            let mut file = file;
            Ok(BmpEncoder::new(&mut file).encode(
                greys.as_slice(),
                width,
                height,
                image::ExtendedColorType::L8,
            )?)
        }
    })
}

/// Spreadsheets call a table split by semicolons CSV too.
fn is_split_by(sheet: &Sheet<'_>, separator: &str) -> bool {
    matches!((sheet.form, separator), (Form::Table(b',' | b';'), ",") | (Form::Table(b'\t'), "\t"))
}

fn patch(sheet: &Sheet<'_>, mask: &BitGrid, holes: &BitGrid, file: &mut dyn Write) -> Result<()> {
    let (text, shape) = (sheet.text, mask.shape());
    // A hole has a rim above it, so the first cell that is on comes before any hole.
    let first_on = mask.ones().next().map(|pos| shape.index_of(pos));
    let mut holes = holes.ones().map(|pos| shape.index_of(pos)).peekable();
    let (mut index, mut copied, mut on, mut written) = (0, 0, "", Ok(()));
    let scanned = sheet.scan(|cell| {
        if Some(index) == first_on {
            on = cell;
        } else if holes.next_if_eq(&index).is_some() {
            let before = &text[copied..offset(text, cell)];
            copied += before.len() + cell.len();
            written =
                file.write_all(before.as_bytes()).and_then(|()| file.write_all(on.as_bytes()));
        }
        index += 1;
        written.as_ref().copied().map_err(ToString::to_string)
    });
    written?;
    scanned?;
    Ok(file.write_all(&text.as_bytes()[copied..])?)
}

fn digits(mask: &BitGrid, separator: &str, file: &mut dyn Write) -> Result<()> {
    let mut line = (std::iter::repeat_n('0', mask.cols()).join(separator) + "\n").into_bytes();
    for row in 0..mask.rows() {
        for (col, digit) in
            line.iter_mut().step_by(separator.len() + 1).take(mask.cols()).enumerate()
        {
            *digit = b'0' + u8::from(mask[(row, col)]);
        }
        file.write_all(&line)?;
    }
    Ok(())
}

/// Rows as image formats pack them: whole bytes, with the leftmost cell in the highest bit.
fn packed(mask: &BitGrid) -> Vec<u8> {
    let row = |row| {
        let bytes = mask.row_words(row).iter().flat_map(|word| word.reverse_bits().to_be_bytes());
        bytes.take(mask.cols().div_ceil(8))
    };
    (0..mask.rows()).flat_map(row).collect()
}
