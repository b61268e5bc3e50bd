//! Reading an array's items as numbers or as labels, a few at a time.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use grid_kit::Shape;
use grid_kit_measure::{Error, LabelRows, Pixels, Sampler};

use crate::array::{Array, Kind};

/// So many rows of an array in Fortran order are put in C order at a time.
const BAND: usize = 32;

/// Where one channel of an image or a volume lies in an array, in items.
#[derive(Clone, Copy)]
struct Layout {
    first: usize,
    /// The slices, rows and columns. Those that the array lacks come first, with a length of 1.
    sides: [usize; 3],
    strides: [usize; 3],
}

impl Layout {
    #[inline]
    fn index(&self, place: [usize; 3]) -> usize {
        (0..3).fold(self.first, |index, axis| index + place[axis] * self.strides[axis])
    }
}

/// Which items are objects.
#[derive(Clone, Copy)]
pub(crate) struct Foreground {
    least: i64,
    most: i64,
    background: i64,
}

impl Foreground {
    /// Those in the range, which keep their values as labels.
    pub(crate) fn within(range: RangeInclusive<i64>) -> Self {
        Self { least: *range.start(), most: *range.end(), background: 0 }
    }

    /// All but this one. The labels only tell the values apart.
    pub(crate) fn except(background: i64) -> Self {
        Self { background, ..Self::within(i64::MIN..=i64::MAX) }
    }

    #[inline]
    fn label(self, value: i64) -> i64 {
        select_unpredictable(
            value.max(self.least).min(self.most) == value,
            value ^ self.background,
            0,
        )
    }
}

impl<'a> Array<'a> {
    /// The items as floats. With a `channel`, the last axis is that of the channels.
    pub(crate) fn pixels(&self, channel: Option<usize>) -> Box<Pixels<'a>> {
        let layout = self.layout(channel);
        macro_rules! read_as {
            ($item:ty) => {
                self.reader(layout, |bytes| <$item>::from_ne_bytes(bytes) as f64)
            };
        }
        #[expect(
            clippy::cast_lossless,
            clippy::cast_precision_loss,
            reason = "NumPy rounds so too"
        )]
        match (self.kind, self.item_size) {
            (Kind::Bool, _) => self.reader(layout, |[byte]| (byte != 0).into()),
            (Kind::Signed, 1) => read_as!(i8),
            (Kind::Signed, 2) => read_as!(i16),
            (Kind::Signed, 4) => read_as!(i32),
            (Kind::Signed, _) => read_as!(i64),
            (Kind::Unsigned, 1) => read_as!(u8),
            (Kind::Unsigned, 2) => read_as!(u16),
            (Kind::Unsigned, 4) => read_as!(u32),
            (Kind::Unsigned, _) => read_as!(u64),
            (Kind::Float, 2) => self.reader(layout, |bytes| half(u16::from_ne_bytes(bytes))),
            (Kind::Float, 4) => read_as!(f32),
            (Kind::Float, _) => self.reader(layout, f64::from_ne_bytes),
        }
    }

    /// Items become labels as by NumPy's `astype(int64)`.
    pub(crate) fn to_labels(&self, foreground: Foreground) -> Result<LabelRows, Error> {
        let (layout, mut labels) = (self.layout(None), LabelRows::default());
        let [slices, rows, cols] = layout.sides;
        let shape = Shape::new(rows, cols).map_err(|_| Error::TooLarge)?;
        let mut numbers = matches!(self.kind, Kind::Bool | Kind::Float)
            .then(|| (self.pixels(None), vec![0.0; cols]));
        let mut whole = Vec::new();
        for slice in 0..slices {
            labels.start_slice(shape)?;
            let first = layout.index([slice, 0, 0]);
            let layout = Layout { first, ..layout };
            match (&mut numbers, self.item_size) {
                (Some((pixels, values)), _) => (0..rows).for_each(|row| {
                    pixels([slice, row, 0], values);
                    whole.clear();
                    whole.extend(values.iter().copied().map(truncated));
                    labels.extend(&whole, &|value| foreground.label(value));
                }),
                (None, 1) => self.read_integers::<1>(layout, foreground, &mut labels),
                (None, 2) => self.read_integers::<2>(layout, foreground, &mut labels),
                (None, 4) => self.read_integers::<4>(layout, foreground, &mut labels),
                (None, _) => self.read_integers::<8>(layout, foreground, &mut labels),
            }
        }
        Ok(labels)
    }

    /// The label of the items that are not 0, if they are all equal and that label is not 0.
    pub(crate) fn sole_label(&self) -> Option<i64> {
        macro_rules! sole_as {
            ($bits:ty) => {{
                let (items, bits) =
                    (self.bytes.as_chunks().0, |item: &_| <$bits>::from_ne_bytes(*item));
                let mut sole = 0;
                for block in items.chunks(1024) {
                    sole = if sole == 0 {
                        block.iter().map(bits).fold(0, |all, it| all | it)
                    } else {
                        sole
                    };
                    let is_other = |it| (it != 0) & (it != sole);
                    if block.iter().map(bits).fold(false, |any, it| any | is_other(it)) {
                        return None;
                    }
                }
                Some(self.label_of(sole.to_ne_bytes())).filter(|&label| label != 0)
            }};
        }
        match (self.kind, self.item_size) {
            (Kind::Bool, _) => Some(1),
            (_, 1) => sole_as!(u8),
            (_, 2) => sole_as!(u16),
            (_, 4) => sole_as!(u32),
            _ => sole_as!(u64),
        }
    }

    fn label_of<const N: usize>(&self, item: [u8; N]) -> i64 {
        if self.kind != Kind::Float {
            return self.integers()(item);
        }
        let mut value = [0.0];
        Array { bytes: &item, shape: Vec::new(), ..*self }.pixels(None)([0; 3], &mut value);
        truncated(value[0])
    }

    fn layout(&self, channel: Option<usize>) -> Layout {
        let stride = |axis: usize| {
            let faster =
                if self.is_fortran { &self.shape[..axis] } else { &self.shape[axis + 1..] };
            faster.iter().product::<usize>()
        };
        let axes = self.shape.len() - usize::from(channel.is_some());
        let first = channel.map_or(0, |channel| channel * stride(axes));
        let mut layout = Layout { first, sides: [1; 3], strides: [1; 3] };
        for (axis, ours) in (0..axes).rev().zip((0..3).rev()) {
            (layout.sides[ours], layout.strides[ours]) = (self.shape[axis], stride(axis));
        }
        layout
    }

    fn reader<const N: usize>(
        &self,
        layout: Layout,
        value: impl Fn([u8; N]) -> f64 + 'a,
    ) -> Box<Pixels<'a>> {
        let (items, is_swapped) = (self.bytes.as_chunks().0, self.is_swapped);
        let ([_, rows, cols], stride) = (layout.sides, layout.strides[2]);
        match Shape::new(rows, cols) {
            Ok(shape) if stride == 1 && !is_swapped && !self.is_fortran => {
                Box::new(Sampler::pixels(items, shape, value))
            }
            _ => Box::new(move |place, values| {
                for (slot, index) in values.iter_mut().zip((layout.index(place)..).step_by(stride))
                {
                    *slot = value(native(items[index], is_swapped));
                }
            }),
        }
    }

    /// Reads one slice. Equal integers have equal bytes, so only the first of a run is decoded.
    fn read_integers<const N: usize>(
        &self,
        layout: Layout,
        foreground: Foreground,
        labels: &mut LabelRows,
    ) {
        let (items, [_, rows, cols]) = (self.bytes.as_chunks::<N>().0, layout.sides);
        let integer = self.integers();
        let label = move |item| foreground.label(integer(item));
        if !self.is_fortran {
            return labels.extend(&items[layout.first..][..rows * cols], &label);
        }
        // Rows that are a power of two apart would compete for a few places in the cache.
        let (pitch, height) = (cols + 64 / N, BAND.min(rows));
        let mut band = vec![[0; N]; height * pitch];
        for top in (0..rows).step_by(BAND) {
            let height = height.min(rows - top);
            for col in 0..cols {
                let first = layout.index([0, top, col]);
                (0..height).for_each(|row| {
                    band[row * pitch + col] = items[first + row * layout.strides[1]];
                });
            }
            band.chunks(pitch).take(height).for_each(|row| labels.extend(&row[..cols], &label));
        }
    }

    /// Decodes an item.
    fn integers<const N: usize>(&self) -> impl Fn([u8; N]) -> i64 {
        let (is_big, spare) = (cfg!(target_endian = "big") != self.is_swapped, 64 - 8 * N);
        let kept = if self.kind == Kind::Signed { -1 } else { (u64::MAX >> spare).cast_signed() };
        move |item| {
            // The item goes to the top, so that the shift spreads its sign.
            let mut bytes = [0; 8];
            bytes[..N].copy_from_slice(&item);
            let top =
                if is_big { i64::from_be_bytes(bytes) } else { i64::from_le_bytes(bytes) << spare };
            top >> spare & kept
        }
    }
}

#[inline]
fn native<const N: usize>(mut item: [u8; N], is_swapped: bool) -> [u8; N] {
    if is_swapped {
        item.reverse();
    }
    item
}

/// What NumPy makes of a float on x86: NaN and all that is out of range become the least integer.
#[expect(clippy::cast_possible_truncation, reason = "that is its purpose")]
fn truncated(value: f64) -> i64 {
    if value < 2_f64.powi(63) { value as i64 } else { i64::MIN }
}

/// The value of a 16-bit float.
fn half(bits: u16) -> f64 {
    // In the same fields of a wider float, the value is only too small by the difference of the biases.
    let moved = f64::from_bits(u64::from(bits & 0x7fff) << 42);
    let size = match bits & 0x7fff {
        ..0x7c00 => moved * 2_f64.powi(1023 - 15),
        0x7c00 => f64::INFINITY,
        _ => f64::NAN,
    };
    if bits >> 15 == 0 { size } else { -size }
}
