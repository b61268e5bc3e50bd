//! The judge's notation, as people paste it: `arr = ["d", "b"], k = 2`.
//!
//! There is no tree of values. The caller knows what it expects and asks a [`Cursor`] for just
//! that, so ten million items cost no more than their answer, and deep nesting is refused at the
//! first bracket too many.

use std::fmt::Display;

use anyhow::{Error, Result};
use itertools::Itertools;

use super::value::{QUOTES, unquoted};
use super::{excerpt, fault};

/// A place in a text, moving forwards.
#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    /// At the start of `part`, a slice of `text`, and ending where it does.
    pub(crate) fn new(text: &'a str, part: &'a str) -> Self {
        Self { text, rest: part }
    }

    /// What is left, from the next character that is not a space.
    #[inline]
    pub(crate) fn rest(&mut self) -> &'a str {
        if !self.rest.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
            self.rest = self.rest.trim_start();
        }
        self.rest
    }

    /// Steps over `mark`, an ASCII character, if it is next.
    #[inline]
    pub(crate) fn eat(&mut self, mark: u8) -> bool {
        let found = self.rest().as_bytes().first() == Some(&mark);
        if found {
            self.take(1);
        }
        found
    }

    pub(crate) fn at_list(&mut self) -> bool {
        self.rest().starts_with(['[', '{', '('])
    }

    /// Calls `item` at each item of a list. Commas may trail, or be missing as NumPy prints them.
    #[inline]
    pub(crate) fn list(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let close = match self.rest().as_bytes().first() {
            Some(b'[') => b']',
            Some(b'{') => b'}',
            Some(b'(') => b')',
            _ => return Err(self.expected("a list in brackets")),
        };
        self.take(1);
        while !self.eat(close) {
            if self.rest.is_empty() {
                return Err(self.expected(format_args!("`{}`", char::from(close))));
            }
            item(self)?;
            self.eat(b',');
        }
        Ok(())
    }

    /// A bare word, or a string with its quotes. `what` names it if neither is next.
    #[inline]
    pub(crate) fn token(&mut self, what: &str) -> Result<&'a str> {
        let len = match *self.rest().as_bytes() {
            [b'0'..=b'9', b',', ..] => 1,
            [b'"', b'#'..=b'Z', b'"', ..] => 3,
            _ if self.rest.starts_with(QUOTES) => self.string_len()?,
            _ => self.rest.find(ends_word).unwrap_or(self.rest.len()),
        };
        if len == 0 { Err(self.expected(what)) } else { Ok(self.take(len)) }
    }

    /// A bare word, or a string with JSON's escapes undone.
    pub(crate) fn string(&mut self) -> Result<String> {
        let token = self.token("a string")?;
        let Some(inside) = unquoted(token) else { return Ok(token.into()) };
        if !inside.contains('\\') {
            return Ok(inside.into());
        }
        // Put it as JSON would: in double quotes, with those escaped and single ones not.
        let mut json = String::from('"');
        let mut chars = inside.chars();
        while let Some(c) = chars.next() {
            match (c, (c == '\\').then(|| chars.next()).flatten()) {
                (_, Some('\'')) => json.push('\''),
                (_, Some(escaped)) => json.extend([c, escaped]),
                ('"', None) => json.push_str("\\\""),
                (_, None) => json.push(c),
            }
        }
        serde_json::from_str(&(json + "\""))
            .map_err(|_| fault(self.text, token, r"a bad escape; write a backslash as \\"))
    }

    /// A whole number of at least 0, with the place where it stands.
    pub(crate) fn count(&mut self, name: &str) -> Result<(usize, &'a str)> {
        let token = self.token(&format!("a whole number for {name}"))?;
        let digits = unquoted(token).unwrap_or(token).replace('_', "");
        let count = digits.parse().map_err(|_| {
            let (found, max) = (excerpt(token), usize::MAX);
            fault(
                self.text,
                token,
                format!("{name} is {found}; expected a whole number, 0 to {max}"),
            )
        })?;
        Ok((count, token))
    }

    /// All that is left of the line, less a closing comma or semicolon.
    pub(crate) fn line(&mut self) -> &'a str {
        let len = self.rest().find('\n').unwrap_or(self.rest.len());
        self.take(len).trim_end().trim_end_matches([',', ';'])
    }

    /// Succeeds at the end of the text, or at the `Output:` of a pasted example.
    pub(crate) fn finish(&mut self) -> Result<()> {
        while self.eat(b',') || self.eat(b';') {}
        if self.rest.is_empty() || strip_word(self.rest, "output").is_some() {
            return Ok(());
        }
        Err(self.expected("the end of the input"))
    }

    #[cold]
    pub(crate) fn expected(&mut self, what: impl Display) -> Error {
        let found = match self.rest().lines().next() {
            Some(line) => excerpt(line),
            None => "the end of the input".into(),
        };
        fault(self.text, self.rest, format!("expected {what}, found {found}"))
    }

    #[inline]
    fn take(&mut self, len: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        taken
    }

    fn string_len(&self) -> Result<usize> {
        let mut chars = self.rest.char_indices();
        // Editors curl quotes in either direction, but a straight quote waits for its like.
        let closers: &[char] = match chars.next().map(|(_, quote)| quote) {
            Some('"') => &['"'],
            Some('\'') => &['\''],
            Some('‘' | '’') => &['‘', '’', '\''],
            _ => &['“', '”', '"'],
        };
        while let Some((index, c)) = chars.next().filter(|&(_, c)| c != '\n') {
            if closers.contains(&c) {
                return Ok(index + c.len_utf8());
            } else if c == '\\' {
                chars.next();
            }
        }
        let cause = r"this string has no closing quote (inside one, write a backslash as \\)";
        Err(fault(self.text, self.rest, cause))
    }

    /// The name in `name =` or `name:`, if one is next.
    fn name(&mut self) -> Option<&'a str> {
        let mut ahead = self.clone();
        let len = ahead.rest().find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?;
        let name = ahead.take(len);
        let is_name = name.starts_with(char::is_alphabetic) && (ahead.eat(b'=') || ahead.eat(b':'));
        is_name.then(|| {
            *self = ahead;
            name
        })
    }
}

/// Calls `read` with the index of each parameter in `names`, at its value. Values come by name in
/// any order, or in order with no names.
pub(crate) fn arguments<'a>(
    text: &'a str,
    names: &[&str],
    mut read: impl FnMut(usize, &mut Cursor<'a>) -> Result<()>,
) -> Result<()> {
    let mut cursor = Cursor::new(text, unwrapped(text));
    let mut given = vec![false; names.len()];
    while let Some(next) = given.iter().position(|given| !given) {
        let mut index = next;
        if let Some(name) = cursor.name() {
            let plain = name.replace('_', "");
            let known = names.iter().position(|known| known.eq_ignore_ascii_case(&plain));
            index = known.filter(|&index| !given[index]).ok_or_else(|| {
                let missing = names.iter().zip(&given).filter(|(_, given)| !**given);
                let missing = missing.map(|(name, _)| name).join(" or ");
                fault(text, name, format!("expected {missing}, found {}", excerpt(name)))
            })?;
        }
        if cursor.rest().is_empty() {
            let end = &text[text.trim_end().len()..];
            let (name, all) = (names[index], names.join(", "));
            return Err(fault(
                text,
                end,
                format!("the argument {name} is missing; expected {all}"),
            ));
        }
        read(index, &mut cursor)?;
        given[index] = true;
        let _ = cursor.eat(b',') || cursor.eat(b';');
    }
    cursor.finish()
}

/// `text` without what copying wraps it in: a Markdown fence, `Example 1:` and `Input:`, and the
/// Ctrl-Z with which DOS programs end a file.
pub(crate) fn unwrapped(text: &str) -> &str {
    let text = text.trim_end_matches('\x1a');
    let fenced = || text.trim().strip_prefix("```")?.split_once('\n')?.1.strip_suffix("\n```");
    let text = fenced().unwrap_or(text);
    let example = strip_word(text.trim_start(), "example").and_then(|rest| {
        rest.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).strip_prefix(':')
    });
    let input = strip_word(example.unwrap_or(text).trim_start(), "input");
    let rest = input.and_then(|rest| rest.trim_start_matches(' ').strip_prefix([':', '：']));
    rest.map_or(text, |rest| rest.strip_prefix(' ').unwrap_or(rest))
}

fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word).then_some(rest)
}

fn ends_word(c: char) -> bool {
    matches!(c, ',' | ';' | '=' | '[' | ']' | '{' | '}' | '(' | ')')
        || c.is_whitespace()
        || QUOTES.contains(&c)
}
