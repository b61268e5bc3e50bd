//! Running any table of approaches, whatever the types of its input and answer.

use std::fmt;
use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use grid_kit::Approach;

use crate::case::Case;
use crate::paste::{Parsed, Paste};

type Writer<I, O> = fn(&I, &O, &mut dyn Write) -> io::Result<()>;
type Stream<I> = fn(&I, &mut dyn Write) -> io::Result<()>;
type Reader<I> = fn(Paste<'_>) -> Parsed<Vec<I>>;
type ToCase<I> = fn(&I) -> Option<Case>;

/// A crate's table of approaches, with the way from a case to their input `I`, and from their answer `O` to JSON.
pub struct Adapter<I: 'static, O: 'static> {
    approaches: &'static [Approach<I, O>],
    input: fn(&Case) -> I,
    write: Writer<I, O>,
    reader: Option<(Reader<I>, ToCase<I>)>,
    stream: Option<Stream<I>>,
    picture: fn(&I) -> Option<String>,
}

impl<I, O> Adapter<I, O> {
    /// `write` uses [`json`](crate::json). It gets the input as the approach left it, since some answer in place.
    ///
    /// `input` gets values that keep to the signature. Under `solve`, lengths and sides may be anything from 0 up.
    pub const fn new(
        approaches: &'static [Approach<I, O>],
        input: fn(&Case) -> I,
        write: Writer<I, O>,
    ) -> Self {
        Self { approaches, input, write, reader: None, stream: None, picture: |_| None }
    }

    /// What `solve --show` and the example on the page draw, from [`picture::draw`](crate::picture::draw).
    #[must_use]
    pub const fn with_picture(self, picture: fn(&I) -> Option<String>) -> Self {
        Self { picture, ..self }
    }

    /// Reads pasted input by `read`, where the library takes values that the signature does not. `case` gives
    /// such an input as a case, if it fits in one.
    #[must_use]
    pub const fn with_reader(self, read: Reader<I>, case: ToCase<I>) -> Self {
        Self { reader: Some((read, case)), ..self }
    }

    /// Writes the default's answer as it is found, where that is too large to hold.
    #[must_use]
    pub const fn with_stream(self, stream: Stream<I>) -> Self {
        Self { stream: Some(stream), ..self }
    }
}

impl<I, O> fmt::Debug for Adapter<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Adapter").field("approaches", &self.approaches).finish_non_exhaustive()
    }
}

/// An [`Adapter`] with its types hidden, so that all fit in one list.
#[expect(clippy::missing_errors_doc, reason = "a paste fails where it is no input")]
pub trait Solver: fmt::Debug + Sync {
    /// The name, time, space and source of each approach.
    fn approaches(&self) -> Vec<[&'static str; 4]>;
    /// A case, ready to be solved.
    fn instance(&'static self, case: &Case) -> Box<dyn Instance>;
    /// Each input of a paste, ready to be solved.
    fn read(&'static self, paste: Paste<'_>) -> Parsed<Vec<Box<dyn Instance>>>;
    /// Each input of a paste as a case, or `None` if one does not fit in a case.
    fn read_cases(&self, paste: Paste<'_>) -> Parsed<Option<Vec<Case>>>;
}

/// One input of a [`Solver`]. An approach is named by its index.
#[expect(clippy::missing_errors_doc, reason = "each fails only if the writer does")]
pub trait Instance: Send + Sync {
    /// Whether the approach is fit for it.
    fn suits(&self, approach: usize) -> bool;
    /// Writes the answer as JSON.
    fn solve(self: Box<Self>, approach: usize, out: &mut dyn Write) -> io::Result<()>;
    /// Solves this many copies, writes the last answer, and gives the time that the solving took.
    fn time(&self, approach: usize, copies: usize, out: &mut dyn Write) -> io::Result<Duration>;
    /// Why the answer is what it is.
    fn picture(&self) -> Option<String>;
}

impl<I: Clone + Send + Sync, O> Solver for Adapter<I, O> {
    fn approaches(&self) -> Vec<[&'static str; 4]> {
        self.approaches.iter().map(|it| [it.name, it.time, it.space, it.source]).collect()
    }

    fn instance(&'static self, case: &Case) -> Box<dyn Instance> {
        Box::new((self, (self.input)(case)))
    }

    fn read(&'static self, paste: Paste<'_>) -> Parsed<Vec<Box<dyn Instance>>> {
        Ok(match self.reader {
            Some((read, _)) => {
                read(paste)?.into_iter().map(|it| Box::new((self, it)) as _).collect()
            }
            None => paste.by_signature()?.into_iter().map(|case| self.instance(&case)).collect(),
        })
    }

    fn read_cases(&self, paste: Paste<'_>) -> Parsed<Option<Vec<Case>>> {
        match self.reader {
            Some((read, case)) => Ok(read(paste)?.iter().map(case).collect()),
            None => paste.by_signature().map(Some),
        }
    }
}

impl<I: Clone + Send + Sync, O> Instance for (&Adapter<I, O>, I) {
    fn suits(&self, approach: usize) -> bool {
        (self.0.approaches[approach].accepts)(&self.1)
    }

    fn solve(self: Box<Self>, approach: usize, out: &mut dyn Write) -> io::Result<()> {
        let (adapter, mut input) = *self;
        if let (0, Some(stream)) = (approach, adapter.stream) {
            return stream(&input, out);
        }
        let answer = (adapter.approaches[approach].solve)(&mut input);
        (adapter.write)(&input, &answer, out)
    }

    fn time(&self, approach: usize, copies: usize, out: &mut dyn Write) -> io::Result<Duration> {
        let solve = self.0.approaches[approach].solve;
        let mut others: Vec<_> = (1..copies).map(|_| self.1.clone()).collect();
        let mut last = self.1.clone();
        let start = Instant::now();
        for input in &mut others {
            black_box(solve(input));
        }
        let answer = solve(&mut last);
        let time = start.elapsed();
        (self.0.write)(&last, &answer, out).map(|()| time)
    }

    fn picture(&self) -> Option<String> {
        (self.0.picture)(&self.1)
    }
}
