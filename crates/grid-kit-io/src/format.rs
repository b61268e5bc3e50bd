//! The formats that can be written.

/// A format to write a grid in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// PNG, with the feature `png`.
    Png,
    /// Raw PBM, for masks only.
    Pbm,
    /// Raw PGM.
    Pgm,
    /// BMP of 1 or 8 bits.
    Bmp,
    /// TIFF with Deflate compression, with the feature `tiff`.
    Tiff,
    /// NumPy's `.npy`.
    Npy,
    /// A table split by commas.
    Csv,
    /// A table split by tabs.
    Tsv,
    /// A picture of one character a cell, or for numbers a table split by spaces.
    Text,
}

impl Format {
    /// The format of `png`, `pbm`, `pgm`, `bmp`, `tif`, `tiff`, `npy`, `csv`, `tsv` or `txt`, in any
    /// letter case.
    #[must_use]
    pub fn from_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "png" => Self::Png,
            "pbm" => Self::Pbm,
            "pgm" => Self::Pgm,
            "bmp" => Self::Bmp,
            "tif" | "tiff" => Self::Tiff,
            "npy" => Self::Npy,
            "csv" => Self::Csv,
            "tsv" => Self::Tsv,
            "txt" => Self::Text,
            _ => return None,
        })
    }

    pub(crate) fn is_image(self) -> bool {
        self.separator().is_none() && self != Self::Npy
    }

    pub(crate) fn separator(self) -> Option<&'static str> {
        match self {
            Self::Csv => Some(","),
            Self::Tsv => Some("\t"),
            Self::Text => Some(""),
            _ => None,
        }
    }
}
