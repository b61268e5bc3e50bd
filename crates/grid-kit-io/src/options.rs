//! What a caller can say about a file.

/// How to read a file. The default works everything out from its contents.
///
/// ```
/// let mut options = grid_kit_io::Options::default();
/// options.threshold = Some(128.0);
/// options.invert = true;
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The form of a text, where its contents leave a doubt.
    pub form: Option<Form>,
    /// Rows to drop from the top. When it is given, even as 0, no title or header is looked for.
    pub skip_rows: Option<usize>,
    /// Columns to drop from the left. When it is given, none is suspected of being row labels.
    pub skip_cols: Option<usize>,
    /// In a mask, these characters are on. It overrides `threshold`.
    pub on: Option<String>,
    /// In a mask, values of this or more are on. For an image of up to 16 bits, a threshold to 255 is
    /// a brightness out of 255, and a higher one is on the file's own scale.
    pub threshold: Option<f64>,
    /// In a mask, on and off are swapped.
    pub invert: bool,
    /// In a mask, `#` is a wall and all else is on. Otherwise `#` is on.
    pub hash_is_wall: bool,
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
