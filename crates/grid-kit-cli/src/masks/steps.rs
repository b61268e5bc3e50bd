//! The flags that `morph` and `measure` share.

use grid_kit_measure::{Footprint, Values};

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
