//! `grid-kit keypad`: the best layout for a text, counted a block at a time in constant memory.

use std::io::{Read, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use grid_kit_io::notation::stream;
use minimum_pushes::{Counts, Layout};

use crate::source;
use crate::terminal::Stdout;

/// Find the keypad layout that types a text's letters in the fewest pushes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grid-kit keypad novel.txt --keys 8")]
pub(crate) struct Args {
    /// A text of any size, or - for stdin. Its letters a to z count, in either case
    file: PathBuf,
    /// How many keys carry letters
    #[arg(long, value_name = "N", default_value = "8")]
    keys: NonZeroUsize,
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let bytes = count(source::open(&args.file)?).context(source::name(&args.file).into_owned())?;
    let mut letters = Counts::new();
    for (byte, times) in bytes.iter().filter(|(byte, _)| byte.is_ascii_alphabetic()) {
        letters.add(char::from(byte.to_ascii_lowercase()), times);
    }
    let best = Layout::best(&letters, args.keys.get())?;
    let (ours, abc) = (best.cost(&letters)?, Layout::abc().cost(&letters)?);

    for (key, number) in best.keys().zip(1..) {
        writeln!(out, "key {number}: {}", itertools::join(key, " "))?;
    }
    let total: u64 = letters.iter().map(|(_, times)| times).sum();
    writeln!(out, "letters: {total} (a to z; nothing else is counted)")?;
    writeln!(out, "pushes: {ours}")?;
    writeln!(out, "pushes on a phone's abc: {abc}")?;
    let (sign, gap) = (if ours > abc { "-" } else { "" }, ours.abs_diff(abc));
    #[expect(clippy::cast_precision_loss, reason = "it is shown to one decimal place")]
    let percent = 100.0 * gap as f64 / abc.max(1) as f64;
    Ok(writeln!(out, "saving: {sign}{gap} ({sign}{percent:.1}%)")?)
}

/// In UTF-8 and the Windows code pages, the bytes of a to z mean nothing else.
fn count(source: Box<dyn Read>) -> Result<Counts<u8>> {
    const BLOCK: u64 = 1 << 18;
    let (mut text, mut block, mut counts) = (stream(source)?, Vec::new(), Counts::new());
    while text.by_ref().take(BLOCK).read_to_end(&mut block)? > 0 {
        counts.add_bytes(&block);
        block.clear();
    }
    Ok(counts)
}
