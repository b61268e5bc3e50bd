//! Pixels as a file stores them, behind one interface.

use grid_kit::{BitGrid, Grid, Pos, Shape};

/// What names a pixel's object in a label image.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "only a PNG is written with a palette")]
pub(crate) enum Naming<'a> {
    Number,
    /// `0xRRGGBB`.
    Colour,
    Index(&'a Palette),
}

/// Red, green, blue and alpha for each index.
pub(crate) type Palette = [[u8; 4]; 256];

pub(super) trait Pixels: Send + Sync {
    fn shape(&self) -> Shape;

    fn crop(&mut self, corner: Pos, shape: Shape);

    /// The values of the first three pixels that look different.
    fn levels(&self) -> Vec<f64>;

    /// The pixels whose value is `least` or more, or with `None`, not 0.
    fn mask(&self, least: Option<f64>) -> BitGrid;

    fn values(&self) -> Grid<f64>;

    fn naming(&self) -> Naming<'_> {
        Naming::Number
    }

    /// Fails with a pixel that is not a whole number.
    fn labels(&self) -> Result<Grid<i64>, Pos>;
}

pub(super) trait Pixel: Copy + PartialEq + Send + Sync + 'static {
    /// Its number, or its brightness on the scale of its samples.
    fn value(self) -> f64;

    /// With `is_grey`, no pixel of the image has colour.
    fn label(self, is_grey: bool) -> Option<i64>;

    fn is_grey(self) -> bool {
        true
    }

    /// The same for all pixels that look the same.
    #[inline]
    fn canonical(self) -> Self {
        self
    }
}

macro_rules! numbers {
    ($($number:ty),* => $label:expr) => {$(
        impl Pixel for $number {
            #[inline]
            #[allow(clippy::cast_precision_loss, clippy::cast_lossless, reason = "labels keep every bit")]
            fn value(self) -> f64 {
                self as f64
            }

            #[inline]
            #[allow(clippy::cast_possible_truncation, clippy::unnecessary_fallible_conversions, clippy::useless_conversion)]
            fn label(self, _: bool) -> Option<i64> {
                let label: fn(Self) -> Option<i64> = $label;
                label(self)
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, i8, i16, i32, i64 => |n| n.try_into().ok());
numbers!(f32, f64 => |n| (n.fract() == 0.0 && n.abs() < 9e18).then_some(n as i64));

/// Grey and alpha; red, green and blue; or those and alpha.
macro_rules! colours {
    ($($sample:ty),*) => {$(
        impl<const N: usize> Pixel for [$sample; N] {
            /// Rec. 601 luma of the pixel laid over black.
            #[inline]
            fn value(self) -> f64 {
                let [red, green, blue, alpha] = rgba(self, <$sample>::MAX).map(u32::from);
                let luma = f64::from(299 * red + 587 * green + 114 * blue);
                luma * f64::from(alpha) / (1000.0 * f64::from(<$sample>::MAX))
            }

            #[inline]
            fn label(self, is_grey: bool) -> Option<i64> {
                let [red, green, blue, _] = rgba(self.canonical(), 0).map(i64::from);
                let bits = <$sample>::BITS;
                Some(if is_grey { red } else { (red << bits | green) << bits | blue })
            }

            #[inline]
            fn is_grey(self) -> bool {
                let [red, green, blue, _] = rgba(self.canonical(), 0);
                red == green && green == blue
            }

            #[inline]
            fn canonical(self) -> Self {
                if rgba(self, 1)[3] == 0 { [0; N] } else { self }
            }
        }
    )*};
}

colours!(u8, u16);

#[inline]
fn rgba<T: Copy, const N: usize>(samples: [T; N], opaque: T) -> [T; 4] {
    let channel = |index: usize| samples[if N < 3 { 0 } else { index }];
    [channel(0), channel(1), channel(2), if N == 3 { opaque } else { samples[N - 1] }]
}

/// The first three pixels that differ once they are `canonical`.
fn distinct<P: Copy + PartialEq>(pixels: &[P], canonical: impl Fn(P) -> P) -> Vec<P> {
    let mut found: Vec<P> = Vec::new();
    for block in pixels.chunks(1024) {
        let block = block.iter().map(|&pixel| canonical(pixel));
        // Most blocks hold nothing new. This test has no branch, so it becomes vector code.
        #[expect(clippy::needless_bitwise_bool)]
        let is_known = |[a, b]: [P; 2]| {
            block.clone().fold(true, |all, pixel| all & ((pixel == a) | (pixel == b)))
        };
        if !found.first().zip(found.last()).is_some_and(|(&a, &b)| is_known([a, b])) {
            for pixel in block {
                if !found.contains(&pixel) {
                    found.push(pixel);
                }
                if found.len() == 3 {
                    return found;
                }
            }
        }
    }
    found
}

impl<P: Pixel> Pixels for Grid<P> {
    fn shape(&self) -> Shape {
        self.shape()
    }

    fn crop(&mut self, corner: Pos, shape: Shape) {
        *self = self.cropped(corner, shape.rows(), shape.cols());
    }

    fn levels(&self) -> Vec<f64> {
        distinct(self.as_slice(), P::canonical).into_iter().map(P::value).collect()
    }

    fn mask(&self, least: Option<f64>) -> BitGrid {
        match least {
            Some(least) => self.mask(|pixel| pixel.value() >= least),
            None => self.mask(|pixel| pixel.value() != 0.0),
        }
    }

    fn values(&self) -> Grid<f64> {
        self.map(|pixel| pixel.value())
    }

    fn naming(&self) -> Naming<'_> {
        if self.iter().all(|pixel| pixel.is_grey()) { Naming::Number } else { Naming::Colour }
    }

    fn labels(&self) -> Result<Grid<i64>, Pos> {
        let is_grey = matches!(self.naming(), Naming::Number);
        match self.position(|pixel| pixel.label(is_grey).is_none()) {
            Some(pos) => Err(pos),
            None => Ok(self.map(|pixel| pixel.label(is_grey).unwrap_or(0))),
        }
    }
}

/// A set bit is white, and its value is 1.
impl Pixels for BitGrid {
    fn shape(&self) -> Shape {
        self.shape()
    }

    fn crop(&mut self, corner: Pos, shape: Shape) {
        *self = self.cropped(corner, shape.rows(), shape.cols());
    }

    fn levels(&self) -> Vec<f64> {
        let ones = self.count_ones();
        [(ones < self.shape().area()).then_some(0.0), (ones > 0).then_some(1.0)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn mask(&self, least: Option<f64>) -> BitGrid {
        match least.unwrap_or(1.0) {
            ..=0.0 => !Self::new(self.rows(), self.cols()),
            ..=1.0 => self.clone(),
            _ => Self::new(self.rows(), self.cols()),
        }
    }

    fn values(&self) -> Grid<f64> {
        self.to_grid(0.0, 1.0)
    }

    fn labels(&self) -> Result<Grid<i64>, Pos> {
        Ok(self.to_grid(0, 1))
    }
}

#[allow(dead_code, reason = "the formats that have palettes are features")]
pub(super) struct Indexed {
    pub(super) indices: Grid<u8>,
    pub(super) palette: Palette,
}

impl Indexed {
    fn colour(&self, index: u8) -> [u8; 4] {
        self.palette[usize::from(index)].canonical()
    }
}

impl Pixels for Indexed {
    fn shape(&self) -> Shape {
        self.indices.shape()
    }

    fn crop(&mut self, corner: Pos, shape: Shape) {
        self.indices.crop(corner, shape);
    }

    fn levels(&self) -> Vec<f64> {
        let first_alike =
            |index| (0..index).find(|&other| self.colour(other) == self.colour(index));
        let firsts: Vec<u8> = (0..=255).map(|index| first_alike(index).unwrap_or(index)).collect();
        let indices = distinct(self.indices.as_slice(), |index| firsts[usize::from(index)]);
        indices.into_iter().map(|index| self.colour(index).value()).collect()
    }

    fn mask(&self, least: Option<f64>) -> BitGrid {
        let is_on = self.palette.map(|colour| colour.value() >= least.unwrap_or(f64::MIN_POSITIVE));
        self.indices.mask(|&index| is_on[usize::from(index)])
    }

    fn values(&self) -> Grid<f64> {
        self.indices.map(|&index| self.colour(index).value())
    }

    /// Index 0 is the background, unless an optimiser has reordered the palette: it is then outnumbered
    /// by black, and the indices mean nothing.
    fn naming(&self) -> Naming<'_> {
        let (black, zero) = (!self.mask(None), self.indices.mask(|&index| index == 0));
        let is_reordered = self.colour(0).value() > 0.0 && black.count_ones() > zero.count_ones();
        if is_reordered { Naming::Colour } else { Naming::Index(&self.palette) }
    }

    fn labels(&self) -> Result<Grid<i64>, Pos> {
        Ok(match self.naming() {
            Naming::Colour => {
                self.indices.map(|&index| self.colour(index).label(false).unwrap_or(0))
            }
            _ => self.indices.map(|&index| index.into()),
        })
    }
}
