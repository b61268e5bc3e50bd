//! Count bytes in fixed arrays, several side by side.
//!
//! The greedy rule is that of `hash-map`: the eight most frequent letters cost one push, the next
//! eight two. All the time goes on counting, so that is what changes:
//!
//! 1. A byte is its own index, so there is nothing to hash.
//! 2. Every byte value has a counter, so the loop checks nothing. If the letters' counts do not
//!    add up to the length, only then do we look for the culprit.
//! 3. Adding to one counter twice in a row has to wait for the first store. Neighbouring bytes go
//!    to different arrays, summed at the end, so `aaaa` is as quick as `abcd`.
//!
//! It takes O(n) time for n letters, and O(1) space.

use crate::Error;

/// The keys of a phone that carry letters, 2 to 9.
pub(crate) const KEYS: usize = 8;

const LANES: usize = 4;

pub(crate) fn solve(word: &str) -> Result<u64, Error> {
    let mut counts = count_bytes(word.as_bytes());
    let letters = &mut counts[usize::from(b'a')..=usize::from(b'z')];
    if letters.iter().sum::<u64>() != word.len() as u64
        && let Some((index, found)) = word.char_indices().find(|(_, c)| !c.is_ascii_lowercase())
    {
        return Err(Error::NotALetter { found, column: index + 1 });
    }
    letters.sort_unstable();
    let rounds = letters.rchunks(KEYS).zip(1..);
    Ok(rounds.map(|(round, pushes)| round.iter().sum::<u64>() * pushes).sum())
}

/// How often each byte value occurs.
pub(crate) fn count_bytes(bytes: &[u8]) -> [u64; 256] {
    let mut lanes = [[0_u64; 256]; LANES];
    let (chunks, rest) = bytes.as_chunks::<LANES>();
    for chunk in chunks {
        for (lane, &byte) in lanes.iter_mut().zip(chunk) {
            lane[usize::from(byte)] += 1;
        }
    }
    for &byte in rest {
        lanes[0][usize::from(byte)] += 1;
    }
    std::array::from_fn(|byte| lanes.iter().map(|lane| lane[byte]).sum())
}
