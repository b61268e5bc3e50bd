//! Copy each group of three digits from a table built at compile time.
//!
//! A group is spelled the same wherever it stands, and there are only 1000 of them. So:
//!
//! 1. Split the number into groups: 12,000,345 is `[12, 0, 345]`.
//! 2. For each group, copy its phrase, then its scale word with whatever joins it to the rest.
//!    For a group of 0 both are empty, so there is nothing to test.
//!
//! Every phrase sits in a slot of 32 bytes. Copying a whole slot and then keeping only the
//! phrase is a pair of vector moves, with no branch on the length to mispredict:
//!
//! ```text
//! twelve..........................
//!        million ........................
//!                three hundred forty-five........
//! ```
//!
//! A number of d digits takes O(d) time, and no space but the answer's.

use crate::ascii::{Slot, Text};
use crate::phrases::{Follows, Phrases};
use crate::vocabulary::{self, SCALES};
use crate::{Number, Style};

/// A number below 10^12 always takes this many groups, which spares a branch on its length.
const SHORT_GROUPS: usize = 4;

/// Room for the longest text of a short number, or of any number, and a slot to spare.
pub(crate) const SHORT_ROOM: usize = 200;
pub(crate) const ROOM: usize = 640;

/// The magnitude, if it has no more than [`SHORT_GROUPS`]. Dividing a `u128` is slow.
#[inline]
pub(crate) fn short(number: Number) -> Option<u64> {
    u64::try_from(number.magnitude).ok().filter(|n| (..1_000_000_000_000).contains(n))
}

#[inline]
pub(crate) fn spell<B>(number: Number, style: Style, text: &mut Text<B>)
where
    B: AsRef<[u8]> + AsMut<[u8]>,
{
    let phrases = Phrases::of(style);
    if number.negative {
        text.push(&phrases.minus);
    }
    match short(number) {
        Some(0) => text.push(&phrases.zero),
        Some(n) => {
            let groups: [_; SHORT_GROUPS] = [n, n / 1000, n / 1_000_000, n / 1_000_000_000];
            spell_groups(groups.map(|n| (n % 1000) as usize), phrases, |slot| text.push(slot));
        }
        None => spell_groups(split(number.magnitude), phrases, |slot| text.push(slot)),
    }
}

/// Turns the last word into its ordinal.
pub(crate) fn make_ordinal<B: AsRef<[u8]> + AsMut<[u8]>>(text: &mut Text<B>) {
    let (stem, ending) = vocabulary::ordinal(text.as_str());
    text.truncate(stem.len());
    text.push(&Slot::new(&[ending]));
}

/// The groups of three digits, lowest first.
fn split(mut n: u128) -> [usize; SCALES.len()] {
    core::array::from_fn(|_| {
        let group = n % 1000;
        n /= 1000;
        group as usize
    })
}

#[inline]
fn spell_groups<const N: usize>(
    groups: [usize; N],
    phrases: &Phrases,
    mut push: impl FnMut(&Slot),
) {
    let mut follows = [Follows::Nothing; N];
    for scale in 1..N {
        follows[scale] = match groups[scale - 1] {
            0 => follows[scale - 1],
            ..100 if scale == 1 => Follows::Below100,
            _ => Follows::More,
        };
    }
    for scale in (1..N).rev() {
        let word = core::hint::select_unpredictable(groups[scale] == 0, 0, scale);
        push(&phrases.groups[groups[scale]]);
        push(&phrases.scales[word][follows[scale] as usize]);
    }
    push(&phrases.groups[groups[0]]);
}
