//! RLE's short runs, such as `o` and `3b`, of which a soup has millions.
//!
//! Each byte and the one before it look up the cells to draw, so nothing branches on what they are.

use std::mem::take;

use super::pen::Pen;
use crate::error::Full;

/// What a byte is. A digit from 1 to 9 is itself, and 0 is anything that needs the full parser.
type Symbol = u8;
const DEAD: Symbol = 10;
const ALIVE: Symbol = 11;

const LONGEST: u32 = 9;
/// A length that no short run has.
const STOP: u16 = 64;

/// Draws from the start of `bytes` while there are only short runs, and returns the bytes taken.
pub(super) fn draw(pen: &mut Pen, bytes: &[u8]) -> Result<usize, Full> {
    let (mut cells, mut used, mut pair, mut taken) = (0, 0, DEAD, bytes.len());
    for (at, &byte) in bytes.iter().enumerate() {
        pair = pair << 4 | SYMBOLS[usize::from(byte)];
        let (run, len) = RUNS[usize::from(pair)];
        cells |= u64::from(run) << used;
        used += u32::from(len);
        if used >= u64::BITS - LONGEST {
            if len == STOP {
                (used, taken) = (used - u32::from(STOP), at);
                break;
            }
            pen.cells(take(&mut cells), take(&mut used))?;
        }
    }
    pen.cells(cells, used)?;
    // A digit without its tag is handed back.
    Ok(taken - usize::from(bytes[..taken].last().is_some_and(u8::is_ascii_digit)))
}

static SYMBOLS: [Symbol; 256] = {
    let (mut table, mut digit) = ([0; 256], 1);
    while digit <= 9 {
        table[(b'0' + digit) as usize] = digit;
        digit += 1;
    }
    (table[b'b' as usize], table[b'o' as usize]) = (DEAD, ALIVE);
    table
};

/// For two symbols, one in each half of a byte, the cells that the second draws and their number.
static RUNS: [(u16, u16); 256] = {
    let (mut table, mut pair) = ([(0, 0); 256], 0_u16);
    while pair < 256 {
        let (before, symbol) = (pair >> 4, (pair & 0xF) as Symbol);
        let counted = before < DEAD as u16;
        let len = if counted { before } else { 1 };
        table[pair as usize] = match symbol {
            ALIVE => ((1 << len) - 1, len),
            DEAD => (0, len),
            1..DEAD if !counted => (0, 0),
            _ => (0, STOP),
        };
        pair += 1;
    }
    table
};
