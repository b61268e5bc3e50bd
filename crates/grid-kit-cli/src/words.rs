//! `grid-kit words`: numbers to English and back, one answer a line.

use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use grid_kit_io::notation::{excerpt, stream};
use integer_to_words::{Money, Number, Words, from_words, year_to_words};
use itertools::Itertools;

use crate::arguments::is_flag;
use crate::failure::Usage;
use crate::terminal::{Stdout, escape};

/// Several times the longest number in words.
const MAX_LINE: u64 = 4096;

/// Write numbers in English words, or read them back
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit words 1,101 -42 --style uk
  grid-kit words --money 1234.56 --cheque
  grid-kit words --parse 'one thousand and first'")]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub(crate) struct Args {
    /// Whole numbers, or with --parse their words, in quotes if there are several [default: one a line on stdin]
    #[arg(value_name = "N", allow_hyphen_values = true)]
    pub(crate) numbers: Vec<String>,
    /// Letter case, hyphens, commas and "and"
    #[arg(long, value_enum, default_value_t = Style::Us, ignore_case = true)]
    style: Style,
    /// Write first, second, third
    #[arg(long, group = "form")]
    ordinal: bool,
    /// Write years: nineteen eighty-four
    #[arg(long, group = "form")]
    year: bool,
    /// Write amounts with up to two decimals, in dollars and cents
    #[arg(long, group = "form")]
    money: bool,
    /// Other names for the units, as in pound,pounds,penny,pence
    #[arg(long, value_name = "NAMES", requires = "money", value_parser = parse_units)]
    units: Option<[String; 4]>,
    /// Write the cents as on a cheque: and 56/100
    #[arg(long, alias = "check", requires = "money", conflicts_with = "units")]
    cheque: bool,
    /// Go from words, in any style, to digits
    #[arg(long, group = "form")]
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
    /// For money, it is the count of cents.
    fn read(&self, text: &str) -> Result<Number> {
        if self.money {
            return read_cents(text);
        }
        let number: Number = if self.parse { from_words(text) } else { text.parse() }?;
        ensure!(!self.year || i32::try_from(number).is_ok(), "a year must fit in 32 bits");
        Ok(number)
    }

    fn write(&self, number: Number, out: &mut Stdout) -> io::Result<()> {
        let style = match self.style {
            Style::Title => integer_to_words::Style::Title,
            Style::Us => integer_to_words::Style::Us,
            Style::Uk => integer_to_words::Style::Uk,
        };
        if self.parse {
            writeln!(out, "{number}")
        } else if self.ordinal {
            writeln!(out, "{}", Words::new(number, style).ordinal())
        } else if self.year
            && let Ok(year) = number.try_into()
        {
            writeln!(out, "{}", year_to_words(year, style))
        } else if self.money {
            let money = Money::new(number, style);
            let money =
                self.units.as_ref().map_or(money, |[a, b, c, d]| money.with_units([a, b], [c, d]));
            writeln!(out, "{}", if self.cheque { money.cheque() } else { money })
        } else {
            writeln!(out, "{}", Words::new(number, style))
        }
    }
}

fn read_cents(text: &str) -> Result<Number> {
    let text = text.trim().replacen('$', "", 1);
    let (whole, cents) = text.split_once('.').unwrap_or((&text, "00"));
    // A spreadsheet may pad the decimals with zeros.
    let digits = cents.trim_end_matches('0');
    ensure!(
        !cents.is_empty() && digits.len() <= 2 && cents.bytes().all(|byte| byte.is_ascii_digit()),
        "found {} after the point; expected one or two digits",
        excerpt(cents)
    );
    let is_bare = text.contains('.') && whole.trim_start_matches(['-', '−', '+']).is_empty();
    let dollars = if is_bare { Number::default() } else { whole.parse()? };
    // The sign of -0.50 is lost with its dollars.
    let sign =
        if dollars == Number::default() && whole.starts_with(['-', '−']) { "-" } else { "" };
    Ok(format!("{sign}{dollars}{digits:0<2}").parse()?)
}

fn parse_units(text: &str) -> Result<[String; 4], &'static str> {
    let names = text.split(',').map(|name| escape(name.trim())).collect_array();
    names.ok_or("expected four names, as in pound,pounds,penny,pence")
}
