//! The flags that `fill`, `morph` and `measure` share.

use grid_kit_measure::{Adjacency, Footprint, Values};

use super::reading::MASK_FLAGS;

/// `--element`.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Element {
    Square,
    Diamond,
    Disk,
}

impl From<Element> for Footprint {
    fn from(element: Element) -> Self {
        match element {
            Element::Square => Self::Square,
            Element::Diamond => Self::Diamond,
            Element::Disk => Self::Disk,
        }
    }
}

/// `--connectivity`, in an image or a stack.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Touching {
    /// Across sides, or faces
    #[value(name = "4")]
    Four,
    /// Across corners too
    #[value(name = "8")]
    Eight,
    /// Across faces
    #[value(name = "6")]
    Six,
    /// Across faces and edges
    #[value(name = "18")]
    Eighteen,
    /// Across faces, edges and corners
    #[value(name = "26")]
    TwentySix,
}

impl From<Touching> for Adjacency {
    fn from(touching: Touching) -> Self {
        match touching {
            Touching::Four | Touching::Six => Self::Faces,
            Touching::Eighteen => Self::Edges,
            Touching::Eight | Touching::TwentySix => Self::Corners,
        }
    }
}

/// What the values of a label image stand for.
#[derive(clap::Args)]
pub(super) struct ValueFlags {
    /// Take each number, palette index or colour as one object, even in pieces
    #[arg(long, conflicts_with_all = MASK_FLAGS)]
    labels: bool,
    /// Take each as a class of objects, and each connected piece as one object
    #[arg(long, conflicts_with_all = MASK_FLAGS, conflicts_with = "labels")]
    classes: bool,
}

impl ValueFlags {
    pub(super) fn values(&self) -> Option<Values> {
        self.labels.then_some(Values::Labels).or(self.classes.then_some(Values::Classes))
    }
}
