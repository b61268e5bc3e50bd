//! What one cell's text means.

/// Opening quotes, as keyboards and word processors make them.
pub(crate) const QUOTES: [char; 7] = ['"', '“', '”', '„', '\'', '‘', '’'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    /// One character. The numbers 0 to 9 are their digits however they were spelled, so `"1"`,
    /// `1.0` and `TRUE` are all `'1'`.
    Symbol(char),
    /// Any other finite number.
    Number(f64),
    /// Nothing, or a word.
    Other,
}

impl Value {
    #[inline]
    pub(crate) fn of(cell: &str) -> Self {
        match *cell.as_bytes() {
            [byte] | [b'"', byte, b'"'] | [byte @ b'0'..=b'9', b'.', b'0'] => {
                Self::Symbol(byte.into())
            }
            _ => Self::of_longer(cell),
        }
    }

    #[inline]
    pub(crate) fn symbol(self) -> Option<char> {
        if let Self::Symbol(symbol) = self { Some(symbol) } else { None }
    }

    #[inline]
    pub(crate) fn number(self) -> Option<f64> {
        match self {
            Self::Symbol(symbol) => symbol.to_digit(10).map(f64::from),
            Self::Number(number) => Some(number),
            Self::Other => None,
        }
    }

    fn of_longer(cell: &str) -> Self {
        let cell = unquoted(cell).unwrap_or(cell);
        let word = if cell.trim().is_empty() { cell } else { cell.trim() };
        let mut chars = word.chars();
        match (chars.next(), chars.next(), chars.next()) {
            (Some(symbol), None, _) | (Some('\\'), Some(symbol @ ('\\' | '"' | '\'')), None) => {
                Self::Symbol(symbol)
            }
            _ if word.eq_ignore_ascii_case("true") => Self::Symbol('1'),
            _ if word.eq_ignore_ascii_case("false") => Self::Symbol('0'),
            _ => match parse_number(word) {
                #[expect(
                    clippy::cast_possible_truncation,
                    clippy::cast_sign_loss,
                    reason = "0 to 9"
                )]
                Some(digit @ 0.0..=9.0) if digit.fract() == 0.0 => {
                    Self::Symbol((b'0' + digit as u8).into())
                }
                Some(number) if number.is_finite() => Self::Number(number),
                _ => Self::Other,
            },
        }
    }
}

/// What is between the quotes, if `text` is in quotes.
pub(crate) fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix(QUOTES)?.strip_suffix(QUOTES)
}

fn parse_number(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| {
        // A decimal comma is taken as such only where it cannot separate thousands.
        let is_unclear = text.split_once(',').is_some_and(|(whole, rest)| {
            rest.len() == 3 && !whole.trim_start_matches(['-', '0']).is_empty()
        });
        let is_worth_trying = !is_unclear && text.len() < 100;
        is_worth_trying.then(|| text.replace(',', ".").replace('−', "-").parse().ok())?
    })
}
