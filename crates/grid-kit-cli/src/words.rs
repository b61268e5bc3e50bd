//! `grid-kit words`: numbers to English and back, one answer a line.

use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use grid_kit_io::notation::{excerpt, stream};
use integer_to_words::{Number, Words, from_words};

use crate::arguments::is_flag;
use crate::failure::Usage;
use crate::terminal::Stdout;

/// Several times the longest number in words.
const MAX_LINE: u64 = 4096;

/// Write numbers in English words, or read them back
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit words 1,101 -42 --style uk
  grid-kit words --parse 'one thousand and first'")]
pub(crate) struct Args {
    /// Whole numbers, or with --parse their words, in quotes if there are several [default: one a line on stdin]
    #[arg(value_name = "N", allow_hyphen_values = true)]
    pub(crate) numbers: Vec<String>,
    /// Letter case, hyphens, commas and "and"
    #[arg(long, value_enum, default_value_t = Style::Us, ignore_case = true)]
    style: Style,
    /// Write first, second, third
    #[arg(long, conflicts_with = "parse")]
    ordinal: bool,
    /// Go from words, in any style, to digits
    #[arg(long)]
    parse: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    /// One Hundred Twenty One
    Title,
    /// one hundred twenty-one
    Us,
    /// one hundred and twenty-one
    Uk,
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    if let Some(flag) = args.numbers.iter().find(|word| is_flag(word)) {
        bail!(Usage(format!("there is no flag {}", excerpt(flag))));
    }
    if args.numbers.is_empty() {
        return answer_stdin(args, out);
    }
    // Nobody who types `--parse forty two` means 40 and 2.
    if args.parse
        && let Ok(number) = from_words(&args.numbers.join(" "))
        && !args.numbers.iter().any(|text| text.contains([' ', '-']))
    {
        return Ok(args.write(number, out)?);
    }
    for text in &args.numbers {
        if text == "-" {
            answer_stdin(args, out)?;
        } else {
            let number = args.read(text).with_context(|| excerpt(text))?;
            args.write(number, out)?;
        }
    }
    Ok(())
}

fn answer_stdin(args: &Args, out: &mut Stdout) -> Result<()> {
    let mut lines = BufReader::new(stream(io::stdin().lock()).context("stdin")?);
    let mut line = Vec::new();
    for line_number in 1_u64.. {
        line.clear();
        if lines.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let place = || format!("stdin: line {line_number}");
        ensure!((line.len() as u64) < MAX_LINE, "{}: too long; expected one number", place());
        for text in String::from_utf8_lossy(&line).split('\r') {
            // A spreadsheet quotes a cell that holds a comma. Blanking the quotes keeps the columns.
            let text = text.replace('"', " ");
            if !text.trim().is_empty() {
                args.write(args.read(&text).with_context(place)?, out)?;
            }
        }
        // Answer before waiting for more, for whoever is typing.
        if lines.buffer().is_empty() {
            out.flush()?;
        }
    }
    Ok(())
}

impl Args {
    fn read(&self, text: &str) -> Result<Number, integer_to_words::Error> {
        if self.parse { from_words(text) } else { text.parse() }
    }

    fn write(&self, number: Number, out: &mut Stdout) -> io::Result<()> {
        let style = match self.style {
            Style::Title => integer_to_words::Style::Title,
            Style::Us => integer_to_words::Style::Us,
            Style::Uk => integer_to_words::Style::Uk,
        };
        match (self.parse, self.ordinal) {
            (true, _) => writeln!(out, "{number}"),
            (_, true) => writeln!(out, "{}", Words::new(number, style).ordinal()),
            _ => writeln!(out, "{}", Words::new(number, style)),
        }
    }
}
