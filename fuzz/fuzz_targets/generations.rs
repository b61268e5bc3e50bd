//! Numbers of generations: within the limit, and the same when written out in digits.
#![no_main]

use life_universe::{BigUint, parse_generations};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(count) = parse_generations(text) {
        assert!(count <= BigUint::ONE << 512);
        assert_eq!(parse_generations(&count.to_string()).unwrap(), count);
        if let Ok(plain) = text.parse::<u128>() {
            assert_eq!(count, plain.into());
        }
    }
});
