//! Any rule as a short program of vector logic.
//!
//! Most rules that people study mostly count neighbours, with a few exceptions. So the neighbours are
//! counted with adders, and the program has a *clause* for each count at which a cell can live:
//!
//! ```text
//! for each clause:
//!     listed = OR over its arrangements of (AND of the neighbours that the arrangement has alive)
//!     next  |= (count is the clause's) AND (the cell's state is one of its) AND (listed, or not listed)
//! ```
//!
//! Given the count, the live neighbours alone settle an arrangement. Past four, the dead ones are used, and
//! a clause lists whichever are fewer: the arrangements that live or those that do not. Each step of the
//! program is applied to several rows, so that decoding it costs little.

use crate::GeneralRule;
use crate::general::{ALL, CENTRE, MOORE};
use crate::lanes::Lanes;

/// The most rows that are stepped at once.
pub(crate) const ROWS: usize = 8;

/// Rows of cells, with one more above and below. Each is there three times: as the west neighbours of
/// its cells, as itself, and as their east neighbours.
pub(crate) type Window<V> = [[V; 3]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Circuit {
    /// The neighbours that are counted.
    neighbours: u16,
    clauses: [Clause; 18],
    clause_count: u8,
    /// The clauses' lists, end to end. Each arrangement is up to four neighbours, by their number in reading
    /// order, a nibble each.
    arrangements: [u16; 256],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Clause {
    count: u8,
    /// Whether it is for a dead cell, and for a live one.
    states: [bool; 2],
    listed: u8,
    /// Whether a cell lives in every arrangement but those listed.
    is_all_but: bool,
}

impl Circuit {
    pub(crate) fn new(rule: &GeneralRule) -> Self {
        let neighbours = rule.neighbours;
        let mut circuit = Self {
            neighbours,
            clauses: [Clause::default(); 18],
            clause_count: 0,
            arrangements: [0; 256],
        };
        let mut slots = circuit.arrangements.iter_mut();
        for count in 0..=8_u8 {
            let all = (0..=ALL)
                .filter(|cells| cells & !neighbours == 0 && cells.count_ones() == u32::from(count));
            let is_alike =
                all.clone().all(|cells| rule.next_state(cells) == rule.next_state(cells | CENTRE));
            let cases: &[_] = if is_alike {
                &[(0, [true, true])]
            } else {
                &[(0, [true, false]), (CENTRE, [false, true])]
            };
            for &(centre, states) in cases {
                let (live, dead): (Vec<u16>, Vec<u16>) =
                    all.clone().partition(|cells| rule.next_state(cells | centre));
                if live.is_empty() {
                    continue;
                }
                let mut clause =
                    Clause { count, states, listed: 0, is_all_but: dead.len() < live.len() };
                for (cells, slot) in
                    if clause.is_all_but { dead } else { live }.into_iter().zip(&mut slots)
                {
                    let tested = if count > 4 { cells ^ neighbours } else { cells };
                    let numbers = (0..9).filter(|number| tested << number & 1 << 8 != 0);
                    // Testing a neighbour twice does no harm, and fills up the nibbles.
                    *slot =
                        numbers.cycle().take(4).fold(0, |nibbles, number| nibbles << 4 | number);
                    clause.listed += 1;
                }
                circuit.clauses[usize::from(circuit.clause_count)] = clause;
                circuit.clause_count += 1;
            }
        }
        circuit
    }

    /// The next state of the `N` middle rows of `window`, which has `N + 2`.
    #[inline(always)]
    pub(crate) fn step<L: Lanes, const N: usize>(
        &self,
        simd: L,
        window: &Window<L::Vector>,
    ) -> [L::Vector; N] {
        let window = &window[..N + 2];
        let counts = self.count::<L, N>(simd, window);
        let ones_if = |test: bool| simd.splat(u64::from(test).wrapping_neg());
        let (mut next, mut arrangements) = ([simd.splat(0); N], &self.arrangements[..]);
        for &Clause { count, states, listed, is_all_but } in
            &self.clauses[..self.clause_count.into()]
        {
            let own;
            (own, arrangements) = arrangements.split_at(listed.into());
            let matched: [_; N] = match count {
                ..=2 => any_of::<L, N, 2, false>(simd, window, own),
                3 => any_of::<L, N, 3, false>(simd, window, own),
                4 => any_of::<L, N, 4, false>(simd, window, own),
                _ => any_of::<L, N, 3, true>(simd, window, own),
            };
            let (flip, dead, differ) =
                (ones_if(is_all_but), ones_if(states[0]), ones_if(states[0] != states[1]));
            let wanted = [
                ones_if(count & 1 != 0),
                ones_if(count & 2 != 0),
                ones_if(count & 4 != 0),
                ones_if(count & 8 != 0),
            ];
            for row in 0..N {
                let mut lives = simd.and(
                    simd.xor(matched[row], flip),
                    simd.xor(dead, simd.and(window[row + 1][1], differ)),
                );
                for bit in 0..4 {
                    lives = simd.without(lives, simd.xor(counts[row][bit], wanted[bit]));
                }
                next[row] = simd.or(next[row], lives);
            }
        }
        next
    }

    /// The four bits of each cell's count of neighbours.
    #[inline(always)]
    fn count<L: Lanes, const N: usize>(
        &self,
        simd: L,
        window: &Window<L::Vector>,
    ) -> [[L::Vector; 4]; N] {
        let mut counts = [[simd.splat(0); 4]; N];
        if self.neighbours == MOORE {
            for row in 0..N {
                counts[row] = count_of(simd, [window[row], window[row + 1], window[row + 2]]);
            }
            return counts;
        }
        for row in 0..N {
            let mut square = [window[row], window[row + 1], window[row + 2]];
            for (number, cells) in square.as_flattened_mut().iter_mut().enumerate() {
                *cells = simd.and(
                    *cells,
                    simd.splat(u64::from(self.neighbours >> (8 - number) & 1).wrapping_neg()),
                );
            }
            counts[row] = count_of(simd, square);
        }
        counts
    }
}

#[inline(always)]
fn count_of<L: Lanes>(
    simd: L,
    [[nw, n, ne], [w, _, e], [sw, s, se]]: [[L::Vector; 3]; 3],
) -> [L::Vector; 4] {
    let [ones, twos] =
        simd.total([simd.add(nw, n, ne), simd.add(w, e, simd.splat(0)), simd.add(sw, s, se)]);
    let carry = simd.and(ones.high, twos.low);
    [
        ones.low,
        simd.xor(ones.high, twos.low),
        simd.xor(twos.high, carry),
        simd.and(twos.high, carry),
    ]
}

/// The cells for which, in some arrangement, the first `TESTED` neighbours are all alive, or all `DEAD`.
#[inline(always)]
fn any_of<L: Lanes, const N: usize, const TESTED: usize, const DEAD: bool>(
    simd: L,
    window: &Window<L::Vector>,
    arrangements: &[u16],
) -> [L::Vector; N] {
    let (cells, mut matched) = (window.as_flattened(), [simd.splat(0); N]);
    for &nibbles in arrangements {
        let mut all = [simd.splat(u64::MAX); N];
        for place in 0..TESTED {
            let neighbour = &cells[usize::from(nibbles >> (4 * place) & 0xF).min(8)..][..3 * N - 2];
            for row in 0..N {
                let cell = neighbour[3 * row];
                all[row] =
                    if DEAD { simd.without(all[row], cell) } else { simd.and(all[row], cell) };
            }
        }
        for row in 0..N {
            matched[row] = simd.or(matched[row], all[row]);
        }
    }
    matched
}
