//! StreamLife, Adam P. Goucher's variation of HashLife for streams of ships that pass each other.
//!
//! A square that holds two such streams is never seen twice, since every part of one meets every part of the
//! other. So the cells are kept in two *layers*: ships that go forward along a line in the upper, and all else in the
//! lower. A square with an upper layer is an *overlay*, a node that names its two layers. To *flatten* it is to
//! make the plain square that has the cells of both.
//!
//! ```text
//! result(overlay):
//!     if its layers are streams that cannot touch, move each of them
//!     if it is small, flatten it, find its result as HashLife does, and split the new leaves into layers
//!     otherwise go on as HashLife does, cutting and joining each layer by itself
//! ```
//!
//! The recursion is HashLife's own, and these are the steps that it calls: `ships` finds the cells for the upper
//! layer, `overlay` handles layers, and `lookout` says when to start. A cell in the wrong layer costs only time,
//! since `lanes` proves every move.

mod lanes;
mod lookout;
mod overlay;
mod ships;

pub(super) use self::lookout::{Advice, Lookout};
pub(super) use self::overlay::FLAT_LEVEL;
