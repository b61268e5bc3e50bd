//! What a format's decoder is asked for, and what it gives.

use crate::options::Options;
use crate::raster::Raster;

#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub(super) options: &'a Options,
    /// Unless the options choose one, every channel is wanted.
    pub(super) is_each_channel: bool,
}

impl Request<'_> {
    #[allow(dead_code, reason = "the formats that have channels are features")]
    pub(super) fn wants_channels(self) -> bool {
        self.is_each_channel || self.options.channel.is_some()
    }
}

/// A raster for each chosen channel of a stack. Colours are still together.
pub(super) struct Decoded {
    pub(super) rasters: Vec<Raster>,
    /// How many channels the stack has.
    pub(super) channels: usize,
}

impl From<Raster> for Decoded {
    fn from(raster: Raster) -> Self {
        Self { rasters: vec![raster], channels: 1 }
    }
}
