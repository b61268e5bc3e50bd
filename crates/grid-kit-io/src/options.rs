//! What a caller can say about a file.

use std::fmt;
use std::ops::Not;

/// How to read a file. The default works everything out from its contents.
///
/// ```
/// let dark_ink = grid_kit_io::Options::default().with_on("dark").with_threshold(128.0);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "each is an option of its own")]
pub struct Options {
    pub(crate) form: Option<Form>,
    pub(crate) skip_rows: Option<usize>,
    pub(crate) skip_cols: Option<usize>,
    pub(crate) page: Option<usize>,
    pub(crate) channel: Option<usize>,
    pub(crate) is_volume: bool,
    pub(crate) on: Option<String>,
    pub(crate) threshold: Option<f64>,
    pub(crate) invert: bool,
    pub(crate) is_floor: bool,
    pub(crate) needs_pixels: bool,
    pub(crate) expects_table: bool,
}

/// Where a value is optional, pass it bare, or pass `None` for the default.
impl Options {
    /// The form of a text, where its contents leave a doubt.
    #[must_use]
    pub fn with_form(self, form: impl Into<Option<Form>>) -> Self {
        Self { form: form.into(), ..self }
    }

    /// Rows to drop from the top. When it is given, no title or header is looked for, and with 0 no footer.
    #[must_use]
    pub fn with_skip_rows(self, rows: impl Into<Option<usize>>) -> Self {
        Self { skip_rows: rows.into(), ..self }
    }

    /// Columns to drop from the left. When it is given, none is suspected of being row labels.
    #[must_use]
    pub fn with_skip_cols(self, cols: impl Into<Option<usize>>) -> Self {
        Self { skip_cols: cols.into(), ..self }
    }

    /// Which image of a stack to read, from 0. Without it a stack is refused.
    #[must_use]
    #[doc(alias = "slice", alias = "frame")]
    pub fn with_page(self, page: impl Into<Option<usize>>) -> Self {
        Self { page: page.into(), ..self }
    }

    /// Which channel to read, from 0: red, green or blue of a colour image, or a channel of a stack or of an
    /// array's last axis. A [page](Self::with_page) then counts only that channel's images. Without it a colour
    /// is read by its brightness, and a stack of channels is refused.
    #[must_use]
    #[doc(alias = "band")]
    pub fn with_channel(self, channel: impl Into<Option<usize>>) -> Self {
        Self { channel: channel.into(), ..self }
    }

    /// Whether, with no page chosen, a TIFF's or an array's stack is read whole, as a volume. Ask then for
    /// a [`mask_volume`](crate::GridFile::mask_volume) or the like. Channels and time points are still refused.
    #[must_use]
    pub fn with_volume(self, is_volume: bool) -> Self {
        Self { is_volume, ..self }
    }

    /// In a mask, what is on: the side `light` or `dark`, a list of values such as `10,45`, or characters.
    /// Values and characters override a threshold.
    #[must_use]
    pub fn with_on<'a>(self, on: impl Into<Option<&'a str>>) -> Self {
        Self { on: on.into().map(String::from), ..self }
    }

    /// In a mask, values of this or more are on. In an image of up to 8 bits it is a brightness out of 255,
    /// and above that the stored value.
    #[must_use]
    pub fn with_threshold(self, threshold: impl Into<Option<f64>>) -> Self {
        Self { threshold: threshold.into(), ..self }
    }

    /// Whether, in a mask, on and off are swapped. Alone, on an image or numbers, it takes the dark side.
    #[must_use]
    pub fn with_invert(self, invert: bool) -> Self {
        Self { invert, ..self }
    }

    /// Whether the mask is a floor to walk on: `#` is then a wall, and in an image light is on.
    #[must_use]
    pub fn with_floor(self, is_floor: bool) -> Self {
        Self { is_floor, ..self }
    }

    /// Whether the file must be an image or an array, as when its name says so. A text is then refused.
    #[must_use]
    pub fn with_pixels_only(self, needs_pixels: bool) -> Self {
        Self { needs_pixels, ..self }
    }

    /// Whether the file's name says that it is a table. One column has no separator to show that, so a picture
    /// that could be such a column, as `12` over `30` could, is then refused until the form is given.
    #[must_use]
    pub fn with_table_expected(self, expects_table: bool) -> Self {
        Self { expects_table, ..self }
    }
}

impl Options {
    /// What `on` names, unless that is a side.
    pub(crate) fn named(&self) -> Option<&str> {
        self.on.as_deref().filter(|on| !["light", "dark"].contains(on))
    }

    /// What `on` names, if it can be read as a list of numbers.
    pub(crate) fn values(&self) -> Option<Vec<f64>> {
        let number = |value: &str| value.trim().replace('−', "-").parse().ok();
        let values = self.named()?.split_terminator(',');
        values.map(|value| number(value).filter(|number: &f64| number.is_finite())).collect()
    }

    /// Whether the cells that are on are those that a threshold, a list or a text's own rule leaves out.
    pub(crate) fn is_inverted(&self) -> bool {
        self.invert != (self.on.as_deref() == Some("dark"))
    }

    /// The side that these options take as on in a mask of black and white, unless they leave it open.
    pub(crate) fn side(&self) -> Option<Side> {
        self.on_numbers().map_or(Some(self.named_side()), |on| on.side())
    }

    pub(crate) fn named_side(&self) -> Side {
        if self.is_inverted() { Side::Dark } else { Side::Light }
    }

    /// What these options take as on among numbers. `None` if they name characters.
    pub(crate) fn on_numbers(&self) -> Option<On> {
        let side = self.named_side();
        Some(match (self.named(), self.threshold) {
            (Some(_), _) if self.is_inverted() => On::AllBut(self.values()?),
            (Some(_), _) => On::Values(self.values()?),
            (None, Some(threshold)) => On::Threshold(threshold, side),
            _ if self.on.is_some() || self.invert => On::Side(side),
            _ => On::Auto,
        })
    }
}

/// Which cells of a grid of numbers are on.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum On {
    /// The objects, if the numbers plainly show which those are.
    #[default]
    Auto,
    /// One of two levels, or one side of Otsu's threshold. Of labels, the light side is all but the ground.
    Side(Side),
    /// The light side of this threshold is the threshold and all above it.
    Threshold(f64, Side),
    /// These values.
    Values(Vec<f64>),
    /// All other values.
    AllBut(Vec<f64>),
}

impl On {
    /// The side that this takes in a mask of black and white, unless it leaves that open.
    pub(crate) fn side(&self) -> Option<Side> {
        let listed = |values: &[f64]| if values.contains(&0.0) { Side::Dark } else { Side::Light };
        match self {
            Self::Auto => None,
            Self::Side(side) | Self::Threshold(_, side) => Some(*side),
            Self::Values(values) => Some(listed(values)),
            Self::AllBut(values) => Some(!listed(values)),
        }
    }
}

/// One of the two parts into which an image's pixels are split. It displays as `light` or `dark`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "polarity")]
pub enum Side {
    /// The brighter pixels, or the higher numbers.
    #[default]
    Light,
    /// The others.
    Dark,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Light { "light" } else { "dark" })
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Light { Self::Dark } else { Self::Light }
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
