//! Number words and digits: a number that was read comes back from its digits and every spelling.

#![no_main]

use integer_to_words::{Number, Style, Words, from_words};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for number in [from_words(text), text.parse::<Number>()].into_iter().flatten() {
        assert_eq!(number.to_string().parse(), Ok(number));
        for words in [Style::Title, Style::Us, Style::Uk].map(|style| Words::new(number, style)) {
            assert_eq!(from_words(&words.to_string()), Ok(number));
            assert_eq!(from_words(&String::from(words.ordinal())), Ok(number));
        }
    }
});
