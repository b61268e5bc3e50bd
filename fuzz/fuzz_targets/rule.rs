//! Rules and their grids: whatever parses prints as text that parses to the same.
#![no_main]

use life_universe::Ruleset;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Ruleset>() {
        Ok(ruleset) => {
            assert_eq!(ruleset.to_string().parse::<Ruleset>().unwrap(), ruleset);
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
});
