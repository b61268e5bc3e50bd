//! What a caller can say about a file.

/// How to read a file. The default works everything out from its contents.
///
/// ```
/// let dark_ink = grid_kit_io::Options::default().with_threshold(128.0).with_invert(true);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub(crate) form: Option<Form>,
    pub(crate) skip_rows: Option<usize>,
    pub(crate) skip_cols: Option<usize>,
    pub(crate) on: Option<String>,
    pub(crate) threshold: Option<f64>,
    pub(crate) invert: bool,
    pub(crate) hash_is_wall: bool,
}

/// Where a value is optional, pass it bare, or pass `None` for the default.
impl Options {
    /// The form of a text, where its contents leave a doubt.
    #[must_use]
    pub fn with_form(self, form: impl Into<Option<Form>>) -> Self {
        Self { form: form.into(), ..self }
    }

    /// Rows to drop from the top. When it is given, even as 0, no title or header is looked for.
    #[must_use]
    pub fn with_skip_rows(self, rows: impl Into<Option<usize>>) -> Self {
        Self { skip_rows: rows.into(), ..self }
    }

    /// Columns to drop from the left. When it is given, none is suspected of being row labels.
    #[must_use]
    pub fn with_skip_cols(self, cols: impl Into<Option<usize>>) -> Self {
        Self { skip_cols: cols.into(), ..self }
    }

    /// In a mask, these characters are on. It overrides a threshold.
    #[must_use]
    pub fn with_on<'a>(self, characters: impl Into<Option<&'a str>>) -> Self {
        Self { on: characters.into().map(String::from), ..self }
    }

    /// In a mask, values of this or more are on. For an image of up to 16 bits, a threshold to 255 is
    /// a brightness out of 255, and a higher one is on the file's own scale.
    #[must_use]
    pub fn with_threshold(self, threshold: impl Into<Option<f64>>) -> Self {
        Self { threshold: threshold.into(), ..self }
    }

    /// Whether, in a mask, on and off are swapped.
    #[must_use]
    pub fn with_invert(self, invert: bool) -> Self {
        Self { invert, ..self }
    }

    /// Whether, in a mask, `#` is a wall and all else is on. By default `#` is on.
    #[must_use]
    pub fn with_hash_as_wall(self, hash_is_wall: bool) -> Self {
        Self { hash_is_wall, ..self }
    }
}

/// The ways in which a text can hold a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// A Moving AI map: a header of `type`, `height`, `width` and `map`, and then a picture.
    Map,
    /// Lists in brackets: `[[0,1],[1,0]]`.
    Literal,
    /// Lines of cells with a separator between them, as in CSV.
    Table,
    /// Lines with one character for each cell.
    Picture,
}
