//! Goes beside a Rust solution: reads the cases, and writes the answers. It is valid in editions 2021 and 2024.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::str::{Chars, FromStr};
use std::time::{Duration, Instant};
use std::{panic, process, thread};

pub(crate) trait Json: Sized {
    /// Reads a value and the comma or bracket after it, which it returns too. The judge writes the
    /// text, so it needs no checking.
    fn read(text: &mut Chars<'_>) -> (Self, Option<char>);
    fn json(&self) -> String;
}

/// Reads a value that has no quotes or brackets.
fn read_bare<T: FromStr + Default>(text: &mut Chars<'_>) -> (T, Option<char>) {
    let (word, rest) = text.as_str().split_at(text.as_str().find([',', ']']).unwrap_or(0));
    *text = rest.chars();
    (word.parse().unwrap_or_default(), text.next())
}

impl Json for bool {
    fn read(text: &mut Chars<'_>) -> (Self, Option<char>) {
        read_bare(text)
    }

    fn json(&self) -> String {
        self.to_string()
    }
}

impl Json for i32 {
    fn read(text: &mut Chars<'_>) -> (Self, Option<char>) {
        read_bare(text)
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

/// The answer as the judge reads it, after the time since `start`.
pub(crate) fn reply(start: Instant, answer: &impl Json) -> String {
    format!("{} {}\n", start.elapsed().as_nanos(), answer.json())
}

/// Runs on a thread with a large stack, for deep recursion.
pub(crate) fn serve(answer: fn(&mut Chars<'_>) -> String) -> io::Result<()> {
    panic::set_hook(Box::new(|panic| {
        let _ = io::stdout().flush();
        let text = panic.to_string();
        let (place, cause) = text.split_once('\n').unwrap_or(("", &text));
        eprintln!("\x1fpanicked: {cause}\n{}", place.trim_start_matches("panicked "));
        process::exit(1);
    }));
    let mut answers = OpenOptions::new().append(true).open("answers")?;
    let answer_each_case = move || {
        for line in fs::read_to_string("cases")?.lines() {
            let reply = answer(&mut line[1..].chars());
            io::stdout().flush()?;
            answers.write_all(reply.as_bytes())?;
        }
        // The judge reads our peak memory, and then ends us.
        thread::sleep(Duration::from_secs(10));
        Ok(())
    };
    let thread = thread::Builder::new().name("solution".into()).stack_size(128 << 20);
    thread.spawn(answer_each_case)?.join().unwrap_or(Ok(()))
}
