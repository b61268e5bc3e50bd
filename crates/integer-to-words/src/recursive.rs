//! Split at the largest unit that fits, and spell both sides.
//!
//! English says a number as *how many* of its largest unit, the unit, then *the rest*:
//! 12,345 is (12) Thousand (345), and 345 is (3) Hundred (45). Both sides are smaller numbers,
//! so the same helper spells them. A side of 0 says nothing, which is what skips the empty
//! groups of 1,000,001, and is why "Zero" itself is a special case.
//!
//! Each call adds a word, so a number of d digits takes O(d) calls and O(d) space.

use alloc::string::String;
use alloc::vec::Vec;

use crate::Number;
use crate::vocabulary::{HUNDRED, MINUS, SCALES, SMALL, TENS};

pub(crate) fn spell(number: Number) -> String {
    if number.magnitude == 0 {
        return SMALL[0].into();
    }
    let mut words = Vec::new();
    if number.negative {
        words.push(MINUS);
    }
    say(number.magnitude, &mut words);
    words.join(" ")
}

fn say(n: u128, words: &mut Vec<&str>) {
    let (unit, name) = match n {
        0 => return,
        1..20 => return words.push(SMALL[(n % 20) as usize]),
        20..100 => {
            words.push(TENS[(n / 10 % 10) as usize]);
            return say(n % 10, words);
        }
        100..1000 => (100, HUNDRED),
        _ => {
            let scale = n.ilog(1000);
            (1000_u128.pow(scale), SCALES[scale as usize])
        }
    };
    say(n / unit, words);
    words.push(name);
    say(n % unit, words);
}
