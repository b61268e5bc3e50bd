//! A run of Life as a GIF: which generations to show, in what view, and the file itself.

use std::io::{self, Write};
use std::num::NonZeroU16;
use std::ops::ControlFlow;
use std::{fmt, iter};

use life_universe::{BigUint, Error as LifeError, Universe};

use super::camera::{Area, Camera, PALETTE};
use crate::error::{Error, ErrorKind, Result};

const GIF_SIDE: u16 = 640;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 6;
/// The significant bits in the number of generations between frames.
const STRIDE_BITS: u64 = 10;

/// Advances `universe` by `generations`, and films that in at most `frames` frames after the first.
///
/// The pattern is run twice: first a copy, to find one view that holds every frame. `observer` is told what share
/// of the work is done, and may cancel it. For a view or frames of your own, use a [`Film`].
///
/// ```
/// use std::ops::ControlFlow;
///
/// let (mut glider, mut gif) = ("bo$2bo$3o!".parse()?, Vec::new());
/// grid_kit_io::life::write_gif(&mut gif, &mut glider, 40, 10.try_into()?, |_| ControlFlow::Continue(()))?;
/// assert!(gif.starts_with(b"GIF89a") && *glider.generation() == 40_u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`Universe::advance_with`], and [`life_universe::Error::Io`] if writing fails.
pub fn write_gif(
    out: impl Write,
    universe: &mut Universe,
    generations: impl TryInto<BigUint>,
    frames: NonZeroU16,
    mut observer: impl FnMut(f64) -> ControlFlow<()>,
) -> Result<(), LifeError> {
    let generations = generations.try_into().map_err(|_| LifeError::Generations)?;
    let steps = frame_steps(&generations, frames.get());
    let (mut done, each) = (0.0, 0.5 / f64::from(u32::try_from(steps.len()).unwrap_or(u32::MAX)));
    let mut play = |universe: &mut Universe, step: &BigUint| {
        done = f64::min(done + each, 1.0);
        observer(done).continue_value().ok_or(LifeError::Cancelled)?;
        universe.advance_with(step.clone(), |_| observer(done))
    };
    let unwritten = |error: Error| match error.kind() {
        ErrorKind::Io(kind) => io::Error::new(kind, error),
        _ => io::Error::other(error),
    };

    let (mut rehearsal, mut areas) = (universe.clone(), Vec::new());
    for step in &steps {
        play(&mut rehearsal, step)?;
        areas.extend(Area::of(&rehearsal));
    }
    drop(rehearsal);
    let view = areas.into_iter().reduce(|all, one| all.union(&one));
    let mut film = Film::new(out, view).map_err(unwritten)?;
    for step in &steps {
        play(universe, step)?;
        film.add_frame(universe).map_err(unwritten)?;
    }
    film.finish().map_err(unwritten)?;
    Ok(())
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

/// A looping GIF of at most 640 pixels a side, written a frame at a time.
///
/// ```
/// use grid_kit_io::life::{Area, Film};
/// use life_universe::Universe;
///
/// let mut beacon = Universe::read("2o$2o$2b2o$2b2o!".as_bytes(), &Default::default())?;
/// let mut film = Film::new(Vec::new(), Area::of(&beacon))?;
/// for _ in 0..2 {
///     film.add_frame(&beacon)?;
///     beacon.step()?;
/// }
/// assert!(film.finish()?.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Film<W: Write> {
    camera: Camera,
    encoder: gif::Encoder<W>,
}

impl<W: Write> Film<W> {
    /// Every frame shows `area`.
    ///
    /// # Errors
    /// If writing fails.
    pub fn new(out: W, area: Option<Area>) -> Result<Self> {
        let camera = Camera::new(area, GIF_SIDE);
        let [width, height] = camera.size();
        let mut encoder =
            gif::Encoder::new(out, width, height, PALETTE.as_flattened()).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        Ok(Self { camera, encoder })
    }

    /// Adds the universe as it is now.
    ///
    /// # Errors
    /// If writing fails.
    pub fn add_frame(&mut self, universe: &Universe) -> Result<()> {
        let ([width, height], pixels) = (self.camera.size(), self.camera.shoot(universe));
        let frame = gif::Frame::from_indexed_pixels(width, height, pixels.into_vec(), None);
        self.encoder.write_frame(&gif::Frame { delay: FRAME_DELAY, ..frame }).map_err(failed)
    }

    /// Ends the file, and gives the writer back.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<W> {
        self.encoder.into_inner().map_err(failed)
    }
}

impl<W: Write> fmt::Debug for Film<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Film").field("size", &self.camera.size()).finish_non_exhaustive()
    }
}

fn failed(error: gif::EncodingError) -> Error {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        other => Error::unsupported(other),
    }
}

#[test]
fn frames_cover_the_run_and_are_never_too_many() {
    let lengths = (0..300_u32).map(BigUint::from).chain([BigUint::from(10_u8).pow(30)]);
    for (generations, frames) in itertools::iproduct!(lengths, [1, 2, 3, 7, 200]) {
        let steps = frame_steps(&generations, frames);
        assert_eq!(steps.iter().sum::<BigUint>(), generations);
        assert!(steps.len() <= usize::from(frames) + 1, "{generations} in {frames}");
    }
}
