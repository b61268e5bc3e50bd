//! Pixels as a file stores them, of any type, behind one interface.

use bytemuck::{Pod, bytes_of};
use grid_kit::{BitGrid, Grid, Pos, Shape};

/// What one pixel is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Level {
    /// Its number, its palette index, or its colour as `0xRRGGBB`. NaN where there is no data.
    pub(super) value: f64,
    /// On the file's own scale. A colour's is its Rec. 601 luma, laid over black.
    pub(super) brightness: f64,
    /// From 0 to 1.
    pub(super) opacity: f64,
}

/// A level, and a count of its pixels.
type Counted = (Level, usize);

pub(super) trait Pixels: std::any::Any + Send + Sync {
    fn shape(&self) -> Shape;

    fn at(&self, pos: Pos) -> Level;

    /// A copy of this shape, in which each pixel comes from its `source`.
    fn rearranged(&self, shape: Shape, source: &dyn Fn(Pos) -> Pos) -> Box<dyn Pixels>;

    /// Shows the levels, many at a call. A level may come several times.
    fn tally(&self, visit: &mut dyn FnMut(&[Counted]));

    fn mask(&self, is_on: &dyn Fn(Level) -> bool) -> BitGrid;

    /// The pixels of this brightness or more.
    fn at_least(&self, least: f64) -> BitGrid {
        self.mask(&|level| level.brightness >= least)
    }

    /// Fails at a pixel that is neither background nor a whole number.
    fn labels(&self, is_background: &dyn Fn(Level) -> bool) -> Result<Grid<i64>, Pos>;
}

pub(crate) trait Pixel: Pod + Send + Sync {
    fn level(self) -> Level;

    /// Its value with every digit, if that is a whole number.
    fn label(self) -> Option<i64>;
}

macro_rules! numbers {
    ($($number:ty),* => $label:expr) => {$(
        impl Pixel for $number {
            #[inline]
            #[allow(clippy::cast_precision_loss, clippy::cast_lossless, reason = "labels keep every bit")]
            fn level(self) -> Level {
                Level { value: self as f64, brightness: self as f64, opacity: 1.0 }
            }

            #[inline]
            #[allow(clippy::cast_possible_truncation, clippy::unnecessary_fallible_conversions, clippy::useless_conversion)]
            fn label(self) -> Option<i64> {
                let label: fn(Self) -> Option<i64> = $label;
                label(self)
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, i8, i16, i32, i64 => |n| n.try_into().ok());
numbers!(f32, f64 => |n| (n.fract() == 0.0 && n.abs() < 9e18).then_some(n as i64));

/// One channel of a colour.
pub(crate) trait Sample: Pixel + PartialEq + Into<u16> + TryFrom<u32> {}

impl Sample for u8 {}
impl Sample for u16 {}

/// Grey and alpha; red, green and blue; or those and alpha.
impl<T: Sample, const N: usize> Pixel for [T; N] {
    #[inline]
    #[expect(clippy::cast_precision_loss, reason = "a colour has at most 48 bits")]
    fn level(self) -> Level {
        let sample = |index: usize| f64::from(self[index].into());
        let opaque = f64::from(u16::MAX >> (16 - 8 * size_of::<T>()));
        let opacity = if N == 3 { 1.0 } else { sample(N - 1) / opaque };
        let luma = if N < 3 {
            sample(0)
        } else {
            (299.0 * sample(0) + 587.0 * sample(1) + 114.0 * sample(2)) / 1000.0
        };
        Level { value: self.label().unwrap_or(0) as f64, brightness: luma * opacity, opacity }
    }

    #[inline]
    fn label(self) -> Option<i64> {
        let colour = self.iter().take(if N < 3 { 1 } else { 3 });
        Some(
            colour
                .fold(0, |label, &sample| label << (8 * size_of::<T>()) | i64::from(sample.into())),
        )
    }
}

/// By their bits, so that NaN equals itself.
#[inline]
fn same<P: Pod>(a: &P, b: &P) -> bool {
    bytes_of(a) == bytes_of(b)
}

/// The pixels as indices into a table of all that their type can be, and that table, if they are two bytes or less.
fn table<P: Pod>() -> Option<(impl Fn(&P) -> usize, impl Iterator<Item = P>)> {
    let index = |pixel: &P| bytes_of(pixel).iter().rfold(0, |n, &byte| n << 8 | usize::from(byte));
    let pixel = |index: usize| bytemuck::pod_read_unaligned(&index.to_le_bytes()[..size_of::<P>()]);
    (size_of::<P>() <= 2).then(|| (index, (0..1 << (8 * size_of::<P>())).map(pixel)))
}

impl<P: Pixel> Pixels for Grid<P> {
    fn shape(&self) -> Shape {
        self.shape()
    }

    fn at(&self, pos: Pos) -> Level {
        self[pos].level()
    }

    fn rearranged(&self, shape: Shape, source: &dyn Fn(Pos) -> Pos) -> Box<dyn Pixels> {
        Box::new(Self::from_fn(shape.rows(), shape.cols(), |pos| self[source(pos)]))
    }

    fn tally(&self, visit: &mut dyn FnMut(&[Counted])) {
        let Some(first) = self.as_slice().first() else { return };
        let (mut common, mut totals) = ([*first; 2], [0; 2]);
        let mut counts =
            table::<P>().map(|(_, all)| all.map(|pixel| (pixel, 0)).collect::<Vec<_>>());
        let mut runs = Vec::new();
        for block in self.as_slice().chunks(128) {
            if totals[1] == 0 {
                common[1] = *block.iter().find(|pixel| !same(*pixel, first)).unwrap_or(first);
            }
            // In a mask, every block holds only the first two levels, and counting those is vector code.
            let count = |level| block.iter().map(|pixel| u8::from(same(pixel, level))).sum::<u8>();
            let firsts = usize::from(count(first));
            if firsts == block.len() || firsts + usize::from(count(&common[1])) == block.len() {
                totals = [totals[0] + firsts, totals[1] + block.len() - firsts];
            } else if let Some((counts, (index, _))) = counts.as_mut().zip(table()) {
                for pixel in block {
                    counts[index(pixel)].1 += 1;
                }
            } else {
                runs.clear();
                runs.extend(block.chunk_by(same).map(|run| (run[0].level(), run.len())));
                visit(&runs);
            }
        }
        let counted = common.into_iter().zip(totals).chain(counts.into_iter().flatten());
        counted
            .filter(|&(_, count)| count > 0)
            .for_each(|(pixel, count)| visit(&[(pixel.level(), count)]));
    }

    fn mask(&self, is_on: &dyn Fn(Level) -> bool) -> BitGrid {
        let Some((index, all)) = table::<P>() else {
            return mask_of(self, |pixel| is_on(pixel.level()));
        };
        let answers: Vec<bool> = all.map(|pixel| is_on(pixel.level())).collect();
        let bytes = (size_of::<P>() == 1).then(|| bytemuck::cast_slice(self.as_slice()));
        let compared = bytes.and_then(|bytes| by_comparison(self.shape(), bytes, &answers));
        compared.unwrap_or_else(|| mask_of(self, |pixel| answers[index(pixel)]))
    }

    fn at_least(&self, least: f64) -> BitGrid {
        if const { size_of::<P>() <= 2 } {
            Pixels::mask(self, &|level| level.brightness >= least)
        } else {
            mask_of(self, |pixel| pixel.level().brightness >= least)
        }
    }

    fn labels(&self, is_background: &dyn Fn(Level) -> bool) -> Result<Grid<i64>, Pos> {
        let background = Pixels::mask(self, is_background);
        let wrong = mask_of(self, |pixel| pixel.label().is_none()) - &background;
        if let Some(pos) = wrong.ones().next() {
            return Err(pos);
        }
        let mut labels = self.map(|pixel| pixel.label().unwrap_or(0));
        background.paint(&mut labels, 0);
        Ok(labels)
    }
}

/// As [`Grid::mask`], but with one packer for all types of pixel, which would each take seconds to build.
fn mask_of<P>(pixels: &Grid<P>, is_on: impl Fn(&P) -> bool) -> BitGrid {
    let flags: Vec<u8> = pixels.iter().map(|pixel| is_on(pixel).into()).collect();
    BitGrid::from_bytes(pixels.rows(), pixels.cols(), &flags).unwrap_or_default()
}

/// The mask of the bytes whose `answers` are true, if those are one side of a threshold. That is vector code.
fn by_comparison(shape: Shape, bytes: &[u8], answers: &[bool]) -> Option<BitGrid> {
    let split = answers.iter().take_while(|&&answer| answer == answers[0]).count();
    let least = u8::try_from(split).ok().filter(|_| !answers[split..].contains(&answers[0]))?;
    let high =
        BitGrid::from_slice(shape.rows(), shape.cols(), bytes, |&byte| byte >= least).ok()?;
    Some(if answers[0] { !high } else { high })
}

/// A set bit is the number 1.
impl Pixels for BitGrid {
    fn shape(&self) -> Shape {
        self.shape()
    }

    fn at(&self, pos: Pos) -> Level {
        u8::from(self[pos]).level()
    }

    fn rearranged(&self, shape: Shape, source: &dyn Fn(Pos) -> Pos) -> Box<dyn Pixels> {
        Box::new(Self::from_fn(shape.rows(), shape.cols(), |pos| self[source(pos)]))
    }

    fn tally(&self, visit: &mut dyn FnMut(&[Counted])) {
        let ones = self.count_ones();
        for (bit, count) in [(0_u8, self.shape().area() - ones), (1, ones)] {
            if count > 0 {
                visit(&[(bit.level(), count)]);
            }
        }
    }

    fn mask(&self, is_on: &dyn Fn(Level) -> bool) -> BitGrid {
        let [zero, one] = [0_u8, 1].map(|bit| is_on(bit.level()));
        let mask = if zero == one { Self::new(self.rows(), self.cols()) } else { self.clone() };
        if zero { !mask } else { mask }
    }

    fn labels(&self, _: &dyn Fn(Level) -> bool) -> Result<Grid<i64>, Pos> {
        Ok(self.to_grid(0, 1))
    }
}
