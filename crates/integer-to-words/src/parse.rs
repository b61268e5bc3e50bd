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
//! Scales must fall from left to right, except that "crore" multiplies everything before it, as in
//! "two lakh fifty thousand crore". Only the last word may be an ordinal. A decimal goes on with "point"
//! and a word for each digit.
//!
//! A decimal, or a number in digits, may end with words that multiply all of it: "two point four million",
//! "3.7 billion", "250 thousand crore".
//!
//! Whether a word may come next depends on little but the word before it, so one pass checks and sums at once.

use alloc::string::String;

use crate::digits::{column, read_decimal};
use crate::vocabulary::{self, CRORE, HUNDRED, LAKH, MINUS, POINT, SCALES, SMALL, TENS};
use crate::{Decimal, Error, Number};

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
/// assert_eq!(from_words("2.4 million"), Ok(2_400_000));
/// assert!(from_words::<u8>("three hundred").is_err());
/// ```
///
/// # Errors
///
/// When the words are not a number, naming the first that is wrong, or when the number is not whole
/// or does not fit in `T`.
pub fn from_words<T>(text: &str) -> Result<T, Error>
where
    T: TryFrom<Number>,
    Error: From<T::Error>,
{
    let (negative, whole, fraction) = read(text)?;
    if fraction.bytes().any(|digit| digit != b'0') {
        return Err(Error::NotWhole);
    }
    Ok(Number::new(negative, whole).ok_or(Error::TooLarge)?.try_into()?)
}

impl Decimal {
    /// Reads what [`from_words`] does, whole or not. After "point" comes a word for each digit, and 0 may be "oh".
    ///
    /// # Errors
    /// When the words are not a number, naming the first that is wrong.
    pub fn from_words(text: &str) -> Result<Self, Error> {
        let (negative, whole, fraction) = read(text)?;
        Self::new(negative, whole, fraction)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Minus,
    /// "A", as in "a million".
    Article,
    /// A number in digits, as in "3.7 billion".
    Digits,
    Zero,
    Unit(u128),
    Teen(u128),
    Tens(u128),
    Hundred,
    /// A power of 1000, or a lakh.
    Scale(u128),
    Crore,
    Point,
    /// A zero after the point.
    Oh,
    And,
    Comma,
}

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    meaning: Meaning,
    is_ordinal: bool,
}

/// Whether the number is negative, its whole part, and the digits after its point.
fn read(text: &str) -> Result<(bool, u128, String), Error> {
    use Meaning::{And, Article, Comma, Digits, Minus, Point};

    let mut sum = Sum::default();
    let mut previous: Option<Word<'_>> = None;
    for token in tokens(text) {
        let column = || column(text, token);
        let misplaced = |after: Option<Word<'_>>| Error::MisplacedWord {
            word: token.into(),
            column: column(),
            after: after.map(|after| after.text.into()),
        };
        let word = look_up(token)
            .ok_or_else(|| Error::UnknownWord { word: token.into(), column: column() })?;
        if !sum.may_follow(previous, word) {
            return Err(misplaced(previous));
        } else if let Some(scale) = sum.scale_against(word) {
            return Err(misplaced(Some(scale)));
        }
        sum.add(text, word)?;
        previous = Some(word);
    }

    let last = previous.ok_or(Error::Empty)?;
    if matches!(last.meaning, Minus | Article | And | Comma | Point | Digits) {
        return Err(Error::Unfinished { word: last.text.into(), column: column(text, last.text) });
    }
    Ok((sum.negative, sum.whole()?, sum.fraction.unwrap_or_default()))
}

/// The words that have been read so far.
#[derive(Default)]
struct Sum<'a> {
    negative: bool,
    /// Their value up to the last scale, and since it.
    total: u128,
    group: u128,
    last_scale: Option<(u128, Word<'a>)>,
    /// The digits after the point. Set once there has been a point, or a number in digits.
    fraction: Option<String>,
}

impl<'a> Sum<'a> {
    fn whole(&self) -> Result<u128, Error> {
        self.total.checked_add(self.group).ok_or(Error::TooLarge)
    }

    fn may_follow(&self, previous: Option<Word<'_>>, word: Word<'_>) -> bool {
        use Meaning::{
            And, Article, Comma, Crore, Digits, Hundred, Minus, Oh, Point, Scale, Teen, Tens, Unit,
            Zero,
        };

        let pair = (previous.map(|word| word.meaning), word.meaning);
        if previous.is_some_and(|word| word.is_ordinal) {
            return false;
        } else if self.fraction.is_some() {
            let fits = match pair {
                (Some(Point | Zero | Oh | Unit(_)), Zero | Oh | Unit(_))
                | (Some(Digits), Hundred) => true,
                (before, Scale(_) | Crore) => before != Some(Point),
                _ => false,
            };
            return fits && !word.is_ordinal;
        }
        match pair {
            (Some(Minus), Digits) => !word.text.starts_with(['-', '−', '+']),
            (before, Point) => !matches!(before, Some(Article | And | Comma)),
            (Some(Unit(_) | Teen(_) | Tens(_)), Hundred) => {
                self.group < if self.last_scale.is_none() { 100 } else { 10 }
            }
            (Some(Unit(_) | Teen(_) | Tens(_) | Hundred), Scale(_)) => self.group < 1000,
            (before, Crore) => !matches!(before, Some(Zero | And | Comma)),
            (None, Minus | Digits)
            | (None | Some(Minus), Zero | Article)
            | (None | Some(Minus | Article), Hundred | Scale(_))
            | (
                None | Some(Minus | Hundred | Scale(_) | Crore | And | Comma),
                Unit(_) | Teen(_) | Tens(_),
            )
            | (Some(Tens(_)), Unit(_))
            | (Some(Hundred | Scale(_) | Crore | Comma), And)
            | (Some(Scale(_) | Crore), Comma) => true,
            _ => false,
        }
    }

    /// The earlier scale that rules `word` out. Scales must fall, and a decimal has only one: in "one million
    /// two point five thousand" it is not plain what the last would multiply.
    fn scale_against(&self, word: Word<'_>) -> Option<Word<'a>> {
        let (Meaning::Scale(scale), Some((last, earlier))) = (word.meaning, self.last_scale) else {
            return None;
        };
        let falls = self.group.max(1).saturating_mul(scale) < last;
        (!falls || self.fraction.is_some()).then_some(earlier)
    }

    /// `word` is a slice of `text`.
    fn add(&mut self, text: &str, word: Word<'a>) -> Result<(), Error> {
        use Meaning::{
            And, Article, Comma, Crore, Digits, Hundred, Minus, Oh, Point, Scale, Teen, Tens, Unit,
            Zero,
        };

        match (word.meaning, &mut self.fraction) {
            (Unit(value), Some(digits)) => digits.push(char::from(b'0' + (value % 10) as u8)),
            (Zero | Oh, Some(digits)) => digits.push('0'),
            (Hundred, Some(_)) => self.move_point(100)?,
            (Scale(scale), Some(_)) => self.move_point(scale)?,
            (Crore, Some(_)) => self.move_point(CRORE.1)?,
            (Digits, _) => {
                let (negative, whole, fraction) = read_decimal(text, word.text)?;
                self.negative |= negative;
                (self.total, self.fraction) = (whole, Some(fraction.into()));
            }
            (Point, _) => self.fraction = Some(String::new()),
            (Minus, _) => self.negative = true,
            (Unit(value) | Teen(value) | Tens(value), _) => self.group += value,
            (Hundred, None) => self.group = self.group.max(1) * 100,
            (Scale(scale), None) => {
                self.group = self.group.max(1).checked_mul(scale).ok_or(Error::TooLarge)?;
                (self.total, self.group) = (self.whole()?, 0);
            }
            (Crore, None) => {
                let value = self.whole()?.max(1).checked_mul(CRORE.1);
                (self.total, self.group) = (value.ok_or(Error::TooLarge)?, 0);
            }
            (Zero | Oh | Article | And | Comma, _) => {}
        }
        self.last_scale = match word.meaning {
            Scale(scale) => Some((scale, word)),
            Crore => Some((CRORE.1, word)),
            _ => self.last_scale,
        };
        Ok(())
    }

    /// Multiplies a decimal by a power of ten, with no rounding.
    fn move_point(&mut self, power: u128) -> Result<(), Error> {
        let (mut whole, fraction) = (self.whole()?, self.fraction.take().unwrap_or_default());
        let mut digits = fraction.chars();
        for _ in 0..power.ilog10() {
            let digit = digits.next().and_then(|digit| digit.to_digit(10)).unwrap_or(0);
            let next = whole.checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
            whole = next.ok_or(Error::TooLarge)?;
        }
        (self.total, self.group, self.fraction) = (whole, 0, Some(digits.as_str().into()));
        Ok(())
    }
}

/// Whether a piece of text starts as a number in digits does.
fn is_digits(piece: &str) -> bool {
    piece.trim_start_matches(['-', '−', '+', '.']).starts_with(|c: char| c.is_ascii_digit())
}

/// Words, commas and numbers in digits. A hyphen splits only between two words, so "-five" is never read as 5.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    const HYPHENS: [char; 4] = ['-', '\u{2010}', '\u{2011}', '\u{2013}'];
    text.split_whitespace()
        .flat_map(|piece| {
            let has_words = !is_digits(piece);
            piece.split_inclusive(move |c| has_words && c == ',')
        })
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
    if is_digits(text) {
        return Some(Word { text, meaning: Meaning::Digits, is_ordinal: false });
    }
    let small = SMALL.into_iter().zip(0..).map(|(name, value)| match value {
        0 => (name, Meaning::Zero),
        1..10 => (name, Meaning::Unit(value)),
        _ => (name, Meaning::Teen(value)),
    });
    let tens = TENS.into_iter().zip(0..).skip(2).map(|(name, n)| (name, Meaning::Tens(n * 10)));
    let scales = SCALES.into_iter().zip(0..).skip(1);
    let scales = scales.map(|(name, power)| (name, Meaning::Scale(1000_u128.pow(power))));
    let lakh = Meaning::Scale(LAKH.1);
    let named = [(HUNDRED, Meaning::Hundred), (LAKH.0, lakh), (CRORE.0, Meaning::Crore)];
    let mut numerals = small.chain(tens).chain(named).chain(scales);
    let others = [
        (MINUS, Meaning::Minus),
        ("negative", Meaning::Minus),
        ("a", Meaning::Article),
        ("and", Meaning::And),
        (",", Meaning::Comma),
        (POINT, Meaning::Point),
        ("oh", Meaning::Oh),
        ("lakhs", lakh),
        ("lac", lakh),
        ("lacs", lakh),
        ("crores", Meaning::Crore),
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
