//! Pattern files: telling the formats apart, and what their readers and writers share.

mod comments;
mod decode;
mod life1;
mod lines;
mod macrocell;
mod pen;
mod plaintext;
mod rle;
mod short_runs;

use std::io::{BufWriter, Read, Write};
use std::str::FromStr;

use flate2::Compression;
use flate2::write::GzEncoder;
use num_bigint::{BigInt, BigUint};

use self::comments::Comments;
use self::lines::{Line, lines};
use crate::tree::{Point, Tree};
use crate::{Error, Options, Ruleset, Universe};

/// A format that can be written. Life 1.05 can also be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `.rle`: holds the cells, position, generation, rule and comments.
    Rle,
    /// `.cells`: holds the cells and comments.
    Plaintext,
    /// `.lif`: holds the cells, position and rule.
    Life106,
    /// `.mc`: holds all that RLE does, for patterns of any size.
    Macrocell,
}

impl Universe {
    /// Reads RLE, plaintext, Life 1.05, Life 1.06 or macrocell, gzipped or not. The content tells
    /// which. [`str::parse`] does the same for text, with the default options.
    ///
    /// # Errors
    /// If `reader` fails, the file is damaged or past a limit, or its rule is not supported.
    pub fn read(reader: impl Read, options: &Options) -> Result<Self, Error> {
        parse(&decode::read_text(reader)?, options)
    }

    /// Writes the pattern. `writer` needs no buffer of its own.
    ///
    /// # Errors
    /// If `writer` fails, or the pattern is too large for the format, which is known before any
    /// cells are written.
    pub fn write(&self, mut writer: impl Write, format: Format) -> Result<(), Error> {
        let mut out = BufWriter::with_capacity(1 << 16, &mut writer as &mut dyn Write);
        let written = match format {
            Format::Rle => rle::write(self, &mut out),
            Format::Plaintext => plaintext::write(self, &mut out),
            Format::Life106 => life1::write_106(self, &mut out),
            Format::Macrocell => macrocell::write(self, &mut out),
        };
        written.and_then(|()| Ok(out.flush()?))
    }

    /// [`write`](Self::write) through gzip.
    ///
    /// # Errors
    /// As for `write`.
    pub fn write_gzipped(&self, writer: impl Write, format: Format) -> Result<(), Error> {
        let mut encoder = GzEncoder::new(writer, Compression::default());
        self.write(&mut encoder, format)?;
        Ok(encoder.finish()?.flush()?)
    }
}

impl FromStr for Universe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text, &Options::default())
    }
}

type Out<'a> = BufWriter<&'a mut dyn Write>;
type Reader = fn(&str, &mut Facts) -> Result<Tree, Error>;

/// All that a file says besides its cells.
struct Facts<'a> {
    options: &'a Options,
    ruleset: Ruleset,
    generation: BigUint,
    comments: Comments,
}

impl Facts<'_> {
    /// Takes the rule in `text`, a part of `line`, unless the options name one.
    fn set_rule(&mut self, line: &Line, text: &str) -> Result<(), Error> {
        if self.options.ruleset.is_none() {
            let text = text.trim();
            self.ruleset = text.parse().map_err(|error: Error| line.error_at(text, error))?;
        }
        Ok(())
    }

    /// Where a pattern of this declared size goes when its file gives no position: at (0, 0) on the
    /// plane, and in a bounded grid centred if it fits, or else in the corner.
    fn place(&self, extent: [i64; 2]) -> Point {
        let Some((shape, _)) = self.ruleset.grid() else { return Point::default() };
        let room = [shape.cols(), shape.rows()];
        let declared = extent.map(|side| usize::try_from(side).unwrap_or(0));
        let fits = (0..2).all(|axis| (1..=room[axis]).contains(&declared[axis]));
        if fits { declared } else { room }.map(|side| -BigInt::from(side / 2))
    }
}

fn parse(text: &str, options: &Options) -> Result<Universe, Error> {
    let text = text.trim_start_matches('\u{FEFF}');
    let mut facts = Facts {
        options,
        ruleset: options.ruleset.unwrap_or_default(),
        generation: BigUint::ZERO,
        comments: Comments::default(),
    };
    let tree = reader_for(text)?(text, &mut facts)?;
    let mut universe = Universe::new(tree, facts.ruleset, options)?;
    (universe.generation, universe.comments) = (facts.generation, facts.comments.into_lines());
    Ok(universe)
}

fn reader_for(text: &str) -> Result<Reader, Error> {
    let (mut has_blocks, mut has_bang_comments) = (false, false);
    let mut rest = lines(text).peekable();
    let is_extended = rest.peek().is_some_and(rle::is_extension);
    let mut notes = 0..comments::MAX_LINES;
    while let Some(line) = rest.next_if(|line| line.text.starts_with(['#', '!'])) {
        notes.next().ok_or_else(|| line.error(comments::TOO_MANY))?;
        match life1::version(&line) {
            Some("1.05") => return Ok(life1::read_105),
            Some("1.06") => return Ok(life1::read_106),
            Some(other) => return Err(line.unexpected(other, "Life 1.05 or Life 1.06")),
            None => {}
        }
        has_blocks |= line.text.starts_with("#P");
        has_bang_comments |= line.text.starts_with('!');
    }
    match rest.peek() {
        Some(first) if first.text.starts_with("[M2]") => return Ok(macrocell::read),
        Some(first) if is_extended || rle::is_header(first) => return Ok(rle::read),
        // Comments in plaintext's style settle it, so a stray digit is not taken for a count.
        _ if has_bang_comments => return Ok(plaintext::read),
        Some(_) => {}
        None => {
            let cause =
                "there is no pattern; expected RLE, plaintext, Life 1.05, Life 1.06 or macrocell";
            return Err(lines::error_at_end(text.as_bytes(), cause));
        }
    }
    while let Some(line) = rest.next() {
        let is_rle = match line.text.as_bytes() {
            [b'!'] => rest.peek().is_none(),
            [b'#' | b'!', ..] => false,
            body => body.iter().any(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'$' | b'!')),
        };
        if is_rle {
            return Ok(rle::read);
        }
    }
    Ok(if has_blocks { life1::read_105 } else { plaintext::read })
}
