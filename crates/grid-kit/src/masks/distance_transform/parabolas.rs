//! One axis of a Euclidean transform, in floats, after Felzenszwalb and Huttenlocher (2012).
//!
//! Each place `i` on a line has a *floor*: its squared distance to a set cell along the other axes. Through `i`, the
//! place `x` is `floor + (x - i)²` from a set cell, which is a parabola in `x`. The lowest at `x` is the nearest.

use alloc::vec::Vec;

/// Memory for finding the lowest parabolas of one line after another. Not part of the stable API.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Parabolas {
    /// Those that are lowest somewhere, from left to right.
    envelope: Vec<Parabola>,
    lowest: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Parabola {
    place: u32,
    floor: f64,
    /// Past this it is lower than every earlier one.
    from: f64,
}

impl Parabolas {
    /// For each place, the place whose parabola is lowest there, and of equals the first. It is 0 if every floor
    /// is infinite.
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "the cast rounds down, and stops at 0"
    )]
    pub fn lowest(&mut self, floors: impl ExactSizeIterator<Item = f64>) -> &[u32] {
        self.envelope.clear();
        self.lowest.clear();
        self.lowest.resize(floors.len(), 0);
        for (place, floor) in (0..).zip(floors).filter(|&(_, floor)| floor < f64::INFINITY) {
            let from = loop {
                let Some(last) = self.envelope.last() else { break f64::NEG_INFINITY };
                let slope = (floor - last.floor) / f64::from(place - last.place);
                let from = 0.5 * (slope + f64::from(place + last.place));
                if from > last.from {
                    break from;
                }
                self.envelope.pop();
            };
            self.envelope.push(Parabola { place, floor, from });
        }
        // Each is written where its stretch starts, and carried on from there.
        for parabola in &self.envelope {
            if let Some(first) = self.lowest.get_mut((parabola.from + 1.0) as u32 as usize) {
                *first = parabola.place;
            }
        }
        let mut latest = 0;
        for place in &mut self.lowest {
            latest = latest.max(*place);
            *place = latest;
        }
        &self.lowest
    }
}
