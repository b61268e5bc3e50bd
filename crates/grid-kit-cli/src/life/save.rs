//! `-o`: a pattern file or a picture of the end of the run, or an animation of all of it.

use std::io::Write;
use std::num::NonZeroU16;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use grid_kit_io::life::{write_gif, write_png};
use itertools::Itertools;
use life_universe::{BigInt, BigUint, Bounds, Error, Format, Ruleset, Universe};

use crate::failure::{Usage, tell};
use crate::output::{check, extension, is_same_file, replace};
use crate::progress::Bar;
use crate::terminal::{Stdout, escape};

pub(super) enum Target<'a> {
    Stdout,
    Pattern { path: &'a Path, format: Format, gzip: bool },
    Png(&'a Path),
    Gif { path: &'a Path, frames: NonZeroU16 },
}

impl<'a> Target<'a> {
    pub(super) fn new(path: &'a Path, frames: NonZeroU16) -> Result<Self> {
        let gzip = extension(path) == "gz";
        let pattern = |format| Self::Pattern { path, format, gzip };
        let target = match extension(&if gzip { path.with_extension("") } else { path.into() })
            .as_str()
        {
            _ if path == "-" => Self::Stdout,
            "rle" => pattern(Format::Rle),
            "cells" => pattern(Format::Plaintext),
            "lif" | "life" => pattern(Format::Life106),
            "mc" => pattern(Format::Macrocell),
            "png" if !gzip => Self::Png(path),
            "gif" if !gzip => Self::Gif { path, frames },
            _ => bail!(Usage(format!(
                "{}: unknown format; expected .rle, .cells, .lif or .mc (each also .gz), .png or .gif",
                path.display()
            ))),
        };
        if path != "-" {
            check(path)?;
        }
        Ok(target)
    }

    /// Refuses to replace `input`, from which `universe` was read, with a file that holds less.
    pub(super) fn protect(&self, input: &Path, universe: &Universe) -> Result<()> {
        let (path, loss) = match *self {
            Self::Png(path) | Self::Gif { path, .. } => (path, "a picture is no pattern file"),
            Self::Pattern { path, format: Format::Life106, .. }
                if !universe.comments().is_empty() =>
            {
                (path, "Life 1.06 cannot hold its comments")
            }
            Self::Pattern { path, format: Format::Life106 | Format::Plaintext, .. }
                if *universe.generation() != BigUint::ZERO =>
            {
                (path, "that format cannot hold its generation")
            }
            Self::Pattern { path, .. } if !universe.notes().is_empty() => {
                (path, universe.notes()[0].as_str())
            }
            _ => return Ok(()),
        };
        // A pipe does not say where it comes from, and `cat a.rle | grid-kit life - -o a.rle` is an easy slip.
        let may_be_piped = input == "-" && path.is_file() && matches!(self, Self::Pattern { .. });
        ensure!(
            !may_be_piped || universe.notes().is_empty(),
            "{} may be the input, and replacing it would lose something: {loss}; give -o a new name",
            path.display()
        );
        ensure!(
            !is_same_file(input, path),
            "{} is the input, and replacing it would lose something: {loss}; give -o another name",
            path.display()
        );
        Ok(())
    }

    /// Saves the pattern as it is. Only a GIF runs it, for `generations`.
    pub(super) fn save(
        &self,
        universe: &mut Universe,
        generations: &BigUint,
        out: &mut Stdout,
    ) -> Result<()> {
        match *self {
            Self::Stdout => {
                // This may reach a terminal, if only through a pipe.
                let escaped = |line: &String| line.split('\t').map(escape).join("\t") + "\n";
                universe.set_comments(&universe.comments().iter().map(escaped).collect::<String>());
                write_pattern(universe, Format::Rle, false, out)
            }
            Self::Pattern { path, format, gzip } => {
                let ruleset = universe.ruleset();
                replace(path, |file| write_pattern(universe, format, gzip, file))?;
                if format == Format::Plaintext && ruleset != Ruleset::default() {
                    tell(
                        "note",
                        &format!("the rule {ruleset} is in a comment, which other programs ignore"),
                    );
                }
                Ok(())
            }
            Self::Png(path) => replace(path, |file| Ok(write_png(file, universe)?)),
            Self::Gif { path, frames } => {
                let bar = Bar::new("filming");
                replace(path, |file| {
                    write_gif(file, universe, generations.clone(), frames, |done| bar.show(done))
                        .map_err(unwrap_io)
                })
            }
        }
    }
}

fn write_pattern(
    universe: &Universe,
    format: Format,
    gzip: bool,
    out: &mut dyn Write,
) -> Result<()> {
    if gzip { universe.write_gzipped(out, format) } else { universe.write(out, format) }
        .map_err(unwrap_io)?;
    let is_far = |Bounds { left, top, width, height, .. }| {
        let [width, height] = [width, height].map(BigInt::from);
        let numbers = [&left + &width, &top + &height, left, top, width, height];
        numbers.iter().any(|number| i32::try_from(number).is_err())
    };
    if matches!(format, Format::Rle | Format::Life106) && universe.bounds().is_some_and(is_far) {
        tell(
            "note",
            "its position or counts pass 32 bits, so Golly would misread this file; macrocell (.mc) can hold it",
        );
    }
    Ok(())
}

/// Takes an error of the system out of its wrapper, so that a closed pipe is recognised.
fn unwrap_io(error: Error) -> anyhow::Error {
    if let Error::Io(error) = error { error.into() } else { error.into() }
}
