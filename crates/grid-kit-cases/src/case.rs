//! Test cases in one form for all problems, so that one piece of code can write and shrink them.

use grid_kit::{Grid, Shape};

/// An argument for each parameter, as in `Case(vec![board.into(), "word".into()])`.
///
/// # Panics
/// Each method that takes an argument's index panics if that argument is of another kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case(pub Vec<Argument>);

/// A value for one parameter. It comes `From` what it holds, and from a `usize`, a `&str` or a `Grid<u8>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    /// True or false.
    Bool(bool),
    /// A number or an index.
    Int(i32),
    /// A list of numbers.
    Ints(Vec<i32>),
    /// A string.
    Word(String),
    /// A list of strings.
    Words(Vec<String>),
    /// A grid of numbers.
    Numbers(Grid<i32>),
    /// A grid of characters, whether the site gives its rows as lists or as strings.
    Chars(Grid<char>),
}

/// For each kind of argument, its `From` and the method of [`Case`] that takes it out again.
macro_rules! kinds {
    ($($method:ident: $kind:ident($held:ty),)*) => {$(
        impl From<$held> for Argument {
            fn from(value: $held) -> Self {
                Self::$kind(value)
            }
        }

        impl Case {
            #[doc = concat!("A copy of the [`Argument::", stringify!($kind), "`] with this index.")]
            #[must_use]
            pub fn $method(&self, index: usize) -> $held {
                match &self.0[index] {
                    Argument::$kind(value) => value.clone(),
                    other => panic!("argument {index} is no {}: {other:?}", stringify!($kind)),
                }
            }
        }
    )*};
}

kinds! {
    bool: Bool(bool),
    int: Int(i32),
    ints: Ints(Vec<i32>),
    word: Word(String),
    words: Words(Vec<String>),
    numbers: Numbers(Grid<i32>),
    chars: Chars(Grid<char>),
}

impl From<usize> for Argument {
    /// # Panics
    /// If it does not fit the site's `int`.
    fn from(number: usize) -> Self {
        Self::Int(number.try_into().expect("the site's numbers have 32 bits"))
    }
}

impl From<&str> for Argument {
    fn from(word: &str) -> Self {
        Self::Word(word.into())
    }
}

impl From<Grid<u8>> for Argument {
    fn from(grid: Grid<u8>) -> Self {
        Self::Numbers(grid.map(|&cell| cell.into()))
    }
}

/// The case of a method that has one parameter.
impl<T: Into<Argument>> From<T> for Case {
    fn from(argument: T) -> Self {
        Self(vec![argument.into()])
    }
}

impl Argument {
    /// Its rows and columns, if it is a grid.
    #[must_use]
    pub fn shape(&self) -> Option<Shape> {
        match self {
            Self::Numbers(grid) => Some(grid.shape()),
            Self::Chars(grid) => Some(grid.shape()),
            _ => None,
        }
    }

    /// The number of its items, letters or rows. A number stands for that many.
    pub(crate) fn length(&self) -> usize {
        match self {
            Self::Bool(_) => 0,
            &Self::Int(count) => count.try_into().unwrap_or(0),
            Self::Ints(numbers) => numbers.len(),
            Self::Word(word) => word.len(),
            Self::Words(words) => words.len(),
            Self::Numbers(grid) => grid.rows(),
            Self::Chars(grid) => grid.rows(),
        }
    }
}

impl Case {
    /// The case of a method whose parameters are all of one type.
    pub fn of(arguments: impl IntoIterator<Item: Into<Argument>>) -> Self {
        Self(arguments.into_iter().map(Into::into).collect())
    }

    /// The [`Argument::Int`] with this index, as a count or an index.
    ///
    /// # Panics
    /// Also if it is below 0.
    #[must_use]
    pub fn count(&self, index: usize) -> usize {
        self.int(index).try_into().expect("the domain has no number below 0")
    }

    /// The [`Argument::Numbers`] with this index, in a byte for each cell.
    ///
    /// # Panics
    /// Also if a cell does not fit.
    #[must_use]
    pub fn bytes(&self, index: usize) -> Grid<u8> {
        let Argument::Numbers(grid) = &self.0[index] else {
            panic!("argument {index} is no grid of numbers")
        };
        grid.map(|&cell| cell.try_into().expect("the domain has only cells from 0 to 255"))
    }

    /// Roughly how much work it is.
    #[must_use]
    pub fn size(&self) -> usize {
        let size = |argument: &Argument| match argument {
            Argument::Bool(_) => 1,
            Argument::Int(number) => {
                number.unsigned_abs().checked_ilog2().unwrap_or(0) as usize + 1
            }
            Argument::Words(words) => words.iter().map(String::len).sum(),
            other => other.shape().map_or(other.length(), Shape::area),
        };
        self.0.iter().map(size).sum()
    }
}
