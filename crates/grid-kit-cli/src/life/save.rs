//! `-o`: a pattern file or a picture of the end of the run, or an animation of all of it.

use std::io::Write;
use std::iter;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use grid_kit_io::life::{Area, Film, write_png};
use itertools::Itertools;
use life_universe::{BigInt, BigUint, Bounds, Error, Format, Ruleset, Universe};

use crate::failure::{Usage, tell};
use crate::output::{check, extension, is_same_file, replace};
use crate::progress::Bar;
use crate::terminal::{Stdout, escape};

/// The significant bits in the number of generations between frames.
const STRIDE_BITS: u64 = 10;

pub(super) enum Target<'a> {
    Stdout,
    Pattern { path: &'a Path, format: Format, gzip: bool },
    Png(&'a Path),
    Gif { path: &'a Path, frames: u16 },
}

impl<'a> Target<'a> {
    pub(super) fn new(path: &'a Path, frames: u16) -> Result<Self> {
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
                replace(path, |file| write_gif(universe, generations, frames, file))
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
    match if gzip { universe.write_gzipped(out, format) } else { universe.write(out, format) } {
        // Unwrapped, so that a closed pipe is recognised.
        Err(Error::Io(error)) => Err(error.into()),
        other => Ok(other?),
    }
    .inspect(|()| {
        let is_far = |Bounds { left, top, width, height, .. }| {
            let ends = [&left + BigInt::from(width.clone()), &top + BigInt::from(height.clone()), left, top, width.into(), height.into()];
            ends.iter().any(|number| i32::try_from(number).is_err())
        };
        if matches!(format, Format::Rle | Format::Life106) && universe.bounds().is_some_and(is_far) {
            tell("note", "its position or counts pass 32 bits, so Golly would misread this file; macrocell (.mc) can hold it");
        }
    })
}

/// The generations to run before each frame: none before the first, and then `generations` in all.
///
/// Equal steps would freeze every oscillator whose period divides them. So two odd steps that differ by 2 take
/// turns: no period divides both.
fn frame_steps(generations: &BigUint, frames: u16) -> Vec<BigUint> {
    let strides = if *generations <= frames.into() {
        [BigUint::ONE, BigUint::ONE]
    } else {
        let mean = (generations + frames - 1u8) / frames;
        // HashLife makes a pass for each set bit of a step, so a long one is rounded up to have few.
        let unit = BigUint::ONE << mean.bits().saturating_sub(STRIDE_BITS).max(1);
        let even = (mean + &unit - 3u8) / &unit * unit;
        [&even + 3u8, even + 1u8]
    };
    let mut left = generations.clone();
    let later = strides.iter().cycle().map_while(|stride| {
        let step = stride.min(&left).clone();
        left -= &step;
        (step != BigUint::ZERO).then_some(step)
    });
    iter::once(BigUint::ZERO).chain(later).collect()
}

/// Runs the pattern twice: first to find a view that holds every frame, and then to film it.
fn write_gif(
    universe: &mut Universe,
    generations: &BigUint,
    frames: u16,
    out: &mut dyn Write,
) -> Result<()> {
    let steps = frame_steps(generations, frames);
    let bar = Bar::new("filming");
    let mut done = 0.0;
    let mut play = |universe: &mut Universe, step: &BigUint| {
        done += 0.5 / f64::from(u32::try_from(steps.len())?);
        let _ = bar.show(done);
        anyhow::Ok(universe.advance_with(step.clone(), |_| bar.show(done))?)
    };

    let mut rehearsal = universe.clone();
    let mut areas = Vec::new();
    for step in &steps {
        play(&mut rehearsal, step)?;
        areas.extend(Area::of(&rehearsal));
    }
    drop(rehearsal);
    let mut film = Film::new(out, areas.into_iter().reduce(|all, one| all.union(&one)))?;
    for step in &steps {
        play(universe, step)?;
        film.add_frame(universe)?;
    }
    film.finish()?;
    Ok(())
}

#[test]
fn frames_cover_the_run_and_are_never_too_many() {
    let lengths = (0..300_u32).map(BigUint::from).chain([BigUint::from(10_u8).pow(30)]);
    for (generations, frames) in lengths.cartesian_product([1, 2, 3, 7, 200]) {
        let steps = frame_steps(&generations, frames);
        assert_eq!(steps.iter().sum::<BigUint>(), generations);
        assert!(steps.len() <= usize::from(frames) + 1, "{generations} in {frames}");
    }
}
