//! What a cell can look like: a colour, and a character for where there is no colour.

/// Regions take these in turn, and as many colours.
const REGION_GLYPHS: &[u8; 62] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ink {
    Background,
    Shape,
    Filled,
    Wall,
    Floor,
    Path,
    Start,
    End,
    MinorCut,
    Cut,
    MajorCut,
    Region(u8),
}

/// Each ink that is not a region's, with its character and colour.
const FIXED: [(Ink, char, [u8; 3]); 11] = [
    (Ink::Background, '.', [30, 34, 46]),
    (Ink::Shape, '#', [232, 230, 222]),
    (Ink::Filled, '+', [66, 165, 245]),
    (Ink::Wall, '#', [44, 50, 68]),
    (Ink::Floor, '.', [244, 241, 232]),
    (Ink::Path, '*', [30, 125, 230]),
    (Ink::Start, 'S', [34, 170, 90]),
    (Ink::End, 'E', [225, 45, 65]),
    (Ink::MinorCut, 'x', [250, 205, 90]),
    (Ink::Cut, 'x', [247, 140, 40]),
    (Ink::MajorCut, 'X', [225, 45, 65]),
];

impl Ink {
    /// By label, with 0 for the background.
    pub(crate) fn of_region(label: u32) -> Self {
        label.checked_sub(1).map_or(Self::Background, |index| Self::Region((index % 62) as u8))
    }

    /// Hotter the more it cuts off, against the worst on the grid.
    pub(crate) fn of_cut(cuts_off: usize, worst: usize) -> Self {
        match worst / cuts_off.max(1) {
            ..3 => Self::MajorCut,
            3..12 => Self::Cut,
            _ => Self::MinorCut,
        }
    }

    /// Every ink, in the order of [`Ink::index`].
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..62).map(Self::Region).chain(FIXED.map(|(ink, ..)| ink))
    }

    /// Its place in a palette.
    #[inline]
    pub(super) fn index(self) -> u8 {
        match self {
            Self::Region(index) => index,
            _ => {
                FIXED.iter().zip(62..).find(|(fixed, _)| fixed.0 == self).map_or(0, |found| found.1)
            }
        }
    }

    pub(super) fn glyph(self) -> char {
        let index = usize::from(self.index());
        REGION_GLYPHS.get(index).map_or_else(|| FIXED[index - 62].1, |&glyph| glyph.into())
    }

    pub(super) fn colour(self) -> [u8; 3] {
        let Self::Region(index) = self else { return FIXED[usize::from(self.index()) - 62].2 };
        // Steps of the golden angle keep the hues of nearby labels far apart.
        let hue = (200 + u32::from(index) * 137) % 360;
        let (low, high) = [(85, 235), (135, 250), (60, 200)][usize::from(index) % 3];
        [0, 240, 120].map(|turn| {
            // A channel is full within 60 degrees of its own hue, and fades over the next 60.
            let strength = ((hue + turn) % 360).abs_diff(180).clamp(60, 120) - 60;
            u8::try_from(low + (high - low) * strength / 60).unwrap_or(u8::MAX)
        })
    }
}
