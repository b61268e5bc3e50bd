//! One axis of a Euclidean transform, in floats, after Felzenszwalb and Huttenlocher (2012).
//!
//! Each place `i` on a line has a *floor*: its squared distance to a set cell along the other axes. Through `i`, the
//! place `x` is `floor + (x - i)²` from a set cell, which is a parabola in `x`. The lowest at `x` is the nearest.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::iter::zip;

use crate::core::bits::{WORD, pack_row, set_bits_of};
use crate::core::narrow;

/// Memory for finding the lowest parabolas of one line after another. Not part of the stable API.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Parabolas {
    floors: Vec<f64>,
    /// Whether each place's parabola is tried, and the same as bits.
    is_site: Vec<bool>,
    sites: Vec<u64>,
    /// Those that are lowest somewhere, from left to right.
    envelope: Vec<Parabola>,
    lowest: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Parabola {
    place: f64,
    floor: f64,
}

impl Parabola {
    /// Whether `self` is lower than both of the others somewhere: whether it overtakes `left` before `right`
    /// overtakes it. The test is multiplied out, since a division would take most of the time.
    #[inline(always)]
    fn dips_between(self, left: Self, right: Self) -> bool {
        let (before, after) = (self.place - left.place, right.place - self.place);
        (self.floor - left.floor) * after + (self.floor - right.floor) * before
            < before * after * (before + after)
    }

    /// Past this place it is lower than `left`.
    #[inline(always)]
    fn overtakes(self, left: Self) -> f64 {
        0.5 * ((self.floor - left.floor) / (self.place - left.place) + (self.place + left.place))
    }
}

impl Parabolas {
    /// For each place, the place whose parabola is lowest there, and of equals the first. It is 0 if every floor
    /// is infinite.
    #[inline(always)]
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "the casts round down, and stop at 0"
    )]
    #[expect(
        clippy::needless_bitwise_bool,
        reason = "a branch would keep it from being vector code"
    )]
    pub fn lowest(&mut self, floors: impl Iterator<Item = f64>) -> &[u32] {
        let Self { floors: line, envelope, lowest, is_site, sites } = self;
        line.clear();
        line.extend(floors);
        // A 0 between two others is the lowest only at its own place, so it is left out until the end.
        is_site.clear();
        is_site.extend(line.iter().map(|&floor| floor < f64::INFINITY));
        for (is_site, &[left, own, right]) in
            zip(is_site.get_mut(1..).unwrap_or_default(), line.array_windows())
        {
            *is_site &= (left != 0.0) | (own != 0.0) | (right != 0.0);
        }
        sites.resize(line.len().div_ceil(WORD), 0);
        pack_row(is_site, sites);

        envelope.clear();
        for place in set_bits_of(sites.iter().copied()) {
            let new = Parabola { place: narrow(place).into(), floor: line[place] };
            while envelope.last_chunk().is_some_and(|&[left, last]| !last.dips_between(left, new)) {
                envelope.pop();
            }
            envelope.push(new);
        }

        // Each is written where its stretch starts, and carried on from there.
        lowest.clear();
        lowest.resize(line.len(), 0);
        let mut latest = envelope.first().map_or(0, |first| first.place as u32);
        for &[left, parabola] in envelope.array_windows() {
            if let Some(first) = lowest.get_mut((parabola.overtakes(left) + 1.0) as u32 as usize) {
                *first = parabola.place as u32;
            }
        }
        for (own, (place, &floor)) in zip(0..u32::MAX, zip(&mut *lowest, &*line)) {
            latest = latest.max(*place);
            *place = select_unpredictable(floor == 0.0, own, latest);
        }
        lowest
    }
}
