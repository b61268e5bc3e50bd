//! Goes beside a Rust solution: reading and writing JSON.

use std::io::{self, BufRead};
use std::str::Chars;
use std::thread;

/// What the site declares for a solution to fill in.
pub(crate) struct Solution;

pub(crate) trait Json: Sized {
    /// Reads a value and the comma or bracket after it, which it returns too. The judge writes the
    /// text, so it needs no checking.
    fn read(text: &mut Chars<'_>) -> (Self, Option<char>);
    fn json(&self) -> String;
}

impl Json for i32 {
    fn read(text: &mut Chars<'_>) -> (Self, Option<char>) {
        let (digits, rest) = text.as_str().split_at(text.as_str().find([',', ']']).unwrap_or(0));
        *text = rest.chars();
        (digits.parse().unwrap_or(0), text.next())
    }

    fn json(&self) -> String {
        self.to_string()
    }
}

impl Json for String {
    fn read(text: &mut Chars<'_>) -> (Self, Option<char>) {
        let mut string = Self::new();
        text.next();
        while let Some(c) = text.next().filter(|&c| c != '"') {
            string.extend(if c == '\\' { text.next() } else { Some(c) });
        }
        (string, text.next())
    }

    fn json(&self) -> String {
        let spell = |c: char| match c {
            '\0'..='\x1f' | '"' | '\\' => format!("\\u{:04x}", u32::from(c)),
            _ => c.to_string(),
        };
        format!("\"{}\"", self.chars().map(spell).collect::<Self>())
    }
}

impl Json for char {
    fn read(text: &mut Chars<'_>) -> (Self, Option<char>) {
        let (string, after) = String::read(text);
        (string.chars().next().unwrap_or(' '), after)
    }

    fn json(&self) -> String {
        self.to_string().json()
    }
}

impl<T: Json> Json for Vec<T> {
    fn read(text: &mut Chars<'_>) -> (Self, Option<char>) {
        let (mut items, mut after) = (Self::new(), text.next());
        while after != Some(']') {
            let item;
            (item, after) = T::read(text);
            items.push(item);
        }
        (items, text.next())
    }

    fn json(&self) -> String {
        format!("[{}]", self.iter().map(T::json).collect::<Vec<_>>().join(","))
    }
}

/// Runs on a thread with a large stack, for deep recursion.
pub(crate) fn serve(answer: fn(&mut Chars<'_>) -> String) {
    let answer_each_line = move || {
        for line in io::stdin().lock().lines().map_while(Result::ok) {
            let reply = answer(&mut line[1..].chars());
            println!("\n\x1e{reply}");
        }
    };
    let thread = thread::Builder::new().name("solution".into()).stack_size(128 << 20);
    if thread.spawn(answer_each_line).map_or(true, |thread| thread.join().is_err()) {
        std::process::exit(1);
    }
}
