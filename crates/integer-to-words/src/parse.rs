//! Words back to a number.
//!
//! ```text
//! number = ["minus"] ("zero" | group [scale [","] ["and"] group]... [scale])
//! group  = unit "hundred" [["and"] rest] | rest
//! rest   = unit | teen | tens [unit]
//! ```
//!
//! Speech is looser at the start. A number may open with "a hundred" or just "hundred", and likewise
//! with a scale. If it has no scale, it may count its hundreds past ten: "fifteen hundred".
//!
//! Scales must fall from left to right, and only the last word may be an ordinal. Whether a word
//! may come next depends on little but the word before it, so one pass checks and sums at once.

use crate::vocabulary::{self, HUNDRED, MINUS, SCALES, SMALL, TENS};
use crate::{Error, Number};

/// Reads English words as any integer type, or as a [`Number`].
///
/// It takes every [`Style`](crate::Style) and mixtures of them, in any letter case, cardinal or
/// ordinal.
///
/// ```
/// use integer_to_words::from_words;
///
/// assert_eq!(from_words("minus one hundred and twenty-eight"), Ok(i8::MIN));
/// assert_eq!(from_words("Twenty First"), Ok(21));
/// assert_eq!(from_words("fifteen hundred and six"), Ok(1506));
/// assert!(from_words::<u8>("three hundred").is_err());
/// ```
///
/// # Errors
///
/// When the words are not a number, naming the first that is wrong, or when the number does not
/// fit in `T`.
pub fn from_words<T>(text: &str) -> Result<T, Error>
where
    T: TryFrom<Number>,
    Error: From<T::Error>,
{
    Ok(read(text)?.try_into()?)
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Minus,
    /// "A", as in "a million".
    Article,
    Zero,
    Unit(u128),
    Teen(u128),
    Tens(u128),
    Hundred,
    /// A power of 1000.
    Scale(u128),
    And,
    Comma,
}

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    meaning: Meaning,
    is_ordinal: bool,
}

fn read(text: &str) -> Result<Number, Error> {
    use Meaning::{And, Article, Comma, Hundred, Minus, Scale, Teen, Tens, Unit, Zero};

    let column = |word: &str| {
        let offset = word.as_ptr().addr() - text.as_ptr().addr();
        text[..offset].chars().count() + 1
    };
    let misplaced = |word: &str, after: Option<Word<'_>>| Error::MisplacedWord {
        word: word.into(),
        column: column(word),
        after: after.map(|after| after.text.into()),
    };

    let (mut negative, mut total, mut group) = (false, 0_u128, 0);
    let mut previous: Option<Word<'_>> = None;
    let mut last_scale: Option<(u128, Word<'_>)> = None;
    for token in tokens(text) {
        let word = look_up(token)
            .ok_or_else(|| Error::UnknownWord { word: token.into(), column: column(token) })?;
        let fits = match (previous.map(|word| word.meaning), word.meaning) {
            _ if previous.is_some_and(|word| word.is_ordinal) => false,
            (Some(Unit(_) | Teen(_) | Tens(_)), Hundred) => {
                group < if last_scale.is_none() { 100 } else { 10 }
            }
            (Some(Unit(_) | Teen(_) | Tens(_) | Hundred), Scale(_)) => group < 1000,
            (None, Minus)
            | (None | Some(Minus), Zero | Article)
            | (None | Some(Minus | Article), Hundred | Scale(_))
            | (
                None | Some(Minus | Hundred | Scale(_) | And | Comma),
                Unit(_) | Teen(_) | Tens(_),
            )
            | (Some(Tens(_)), Unit(_))
            | (Some(Hundred | Scale(_) | Comma), And)
            | (Some(Scale(_)), Comma) => true,
            _ => false,
        };
        if !fits {
            return Err(misplaced(token, previous));
        }
        match word.meaning {
            Minus => negative = true,
            Unit(value) | Teen(value) | Tens(value) => group += value,
            Hundred => group = group.max(1) * 100,
            Scale(scale) => {
                if let Some((_, earlier)) = last_scale.filter(|&(last, _)| last <= scale) {
                    return Err(misplaced(token, Some(earlier)));
                }
                let sum =
                    group.max(1).checked_mul(scale).and_then(|value| total.checked_add(value));
                (total, group) = (sum.ok_or(Error::TooLarge)?, 0);
                last_scale = Some((scale, word));
            }
            Zero | Article | And | Comma => {}
        }
        previous = Some(word);
    }

    let last = previous.ok_or(Error::Empty)?;
    if matches!(last.meaning, Minus | Article | And | Comma) {
        return Err(Error::Unfinished { word: last.text.into(), column: column(last.text) });
    }
    Number::new(negative, total.checked_add(group).ok_or(Error::TooLarge)?)
}

/// Words and commas. A hyphen splits only between two words, so "-five" is never read as 5.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    const HYPHENS: [char; 4] = ['-', '\u{2010}', '\u{2011}', '\u{2013}'];
    text.split_whitespace()
        .flat_map(|piece| piece.split_inclusive(','))
        .flat_map(|piece| {
            let (word, comma) = piece.split_at(piece.trim_end_matches(',').len());
            [word, comma]
        })
        .filter(|piece| !piece.is_empty())
        .flat_map(|piece| {
            let is_compound = !piece.split(HYPHENS).any(str::is_empty);
            piece.split(move |c| is_compound && HYPHENS.contains(&c))
        })
}

fn look_up(text: &str) -> Option<Word<'_>> {
    let small = SMALL.into_iter().zip(0..).map(|(name, value)| match value {
        0 => (name, Meaning::Zero),
        1..10 => (name, Meaning::Unit(value)),
        _ => (name, Meaning::Teen(value)),
    });
    let tens = TENS.into_iter().zip(0..).skip(2).map(|(name, n)| (name, Meaning::Tens(n * 10)));
    let scales = SCALES.into_iter().zip(0..).skip(1);
    let scales = scales.map(|(name, power)| (name, Meaning::Scale(1000_u128.pow(power))));
    let mut numerals = small.chain(tens).chain([(HUNDRED, Meaning::Hundred)]).chain(scales);
    let others = [
        (MINUS, Meaning::Minus),
        ("negative", Meaning::Minus),
        ("a", Meaning::Article),
        ("and", Meaning::And),
        (",", Meaning::Comma),
    ];

    let plain = numerals.clone().chain(others).find(|(name, _)| name.eq_ignore_ascii_case(text));
    let (_, meaning) = plain.or_else(|| numerals.find(|(name, _)| is_ordinal_of(name, text)))?;
    Some(Word { text, meaning, is_ordinal: plain.is_none() })
}

fn is_ordinal_of(cardinal: &str, text: &str) -> bool {
    let (stem, ending) = vocabulary::ordinal(cardinal);
    text.split_at_checked(stem.len()).is_some_and(|(head, tail)| {
        head.eq_ignore_ascii_case(stem) && tail.eq_ignore_ascii_case(ending)
    })
}
