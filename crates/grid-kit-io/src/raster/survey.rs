//! The facts about an image by which its kind is told.

use std::ops::RangeInclusive;

use grid_kit::{BitGrid, Pos};
use itertools::{Itertools, iproduct};

use super::image::Raster;
use super::pixels::Level;

/// So many levels, as many as there are digits, are likelier to be classes than shades.
pub(super) const FEW_LEVELS: usize = 10;

/// The percentage of the border from which white is paper.
pub(super) const PAPER: usize = 95;

/// The grey that a ROS map has where nothing was seen.
const ROS_UNKNOWN: f64 = 205.0;

pub(super) struct Survey<'a> {
    pub(super) raster: &'a Raster,
    /// The brightnesses that mean "unknown".
    pub(super) unknown: Option<RangeInclusive<f64>>,
    /// The first levels of different values, darkest first. There are more than [`FEW_LEVELS`] if the image has.
    pub(super) levels: Vec<Level>,
    /// The least and the greatest finite brightness.
    pub(super) range: [f64; 2],
    pub(super) is_whole: bool,
    pub(super) has_zero: bool,
    /// The pixels that can be on, unless all can: others are transparent or have no data.
    pub(super) known: Option<BitGrid>,
    /// The most opaque pixels, if they are all of one colour and others are transparent.
    pub(super) lone_ink: Option<Level>,
}

impl<'a> Survey<'a> {
    pub(super) fn of(raster: &'a Raster, is_floor: bool) -> Self {
        let mut survey = Self {
            raster,
            unknown: is_floor.then(|| ros_unknown(raster)).flatten(),
            levels: Vec::new(),
            range: [f64::INFINITY, f64::NEG_INFINITY],
            is_whole: true,
            has_zero: false,
            known: None,
            lone_ink: None,
        };
        let (mut most_opaque, mut is_one_colour) = (None::<Level>, true);
        let (mut least_opacity, mut has_gaps) = (1.0, false);
        raster.tally(|level, _| {
            if level.opacity < least_opacity && !level.value.is_nan() {
                least_opacity = level.opacity;
            }
            if !survey.is_known(level) {
                has_gaps = true;
                return;
            }
            match most_opaque {
                Some(ink) if level.opacity < ink.opacity => {}
                Some(ink) if level.opacity == ink.opacity => {
                    is_one_colour &= level.value == ink.value;
                }
                _ => (most_opaque, is_one_colour) = (Some(level), true),
            }
            let Self { levels, range: [least, most], .. } = &mut survey;
            if levels.len() <= FEW_LEVELS && levels.iter().all(|seen| seen.value != level.value) {
                levels.push(level);
            }
            if !(*least..=*most).contains(&level.brightness) && level.brightness.is_finite() {
                (*least, *most) = (least.min(level.brightness), most.max(level.brightness));
            }
            survey.is_whole = survey.is_whole && level.value.fract() == 0.0;
            survey.has_zero |= level.value == 0.0;
        });
        survey.known = has_gaps.then(|| raster.mask(|level| survey.is_known(level)));
        survey.lone_ink =
            most_opaque.filter(|ink| is_one_colour && least_opacity < ink.opacity / 2.0);
        survey.levels.sort_by(|a, b| {
            a.brightness.total_cmp(&b.brightness).then(a.value.total_cmp(&b.value))
        });
        if raster.is_high_dark() {
            survey.levels.reverse();
        }
        survey
    }

    pub(super) fn is_known(&self, level: Level) -> bool {
        let is_unknown = |unknown: &RangeInclusive<f64>| unknown.contains(&level.brightness);
        level.opacity > 0.0 && !self.unknown.as_ref().is_some_and(is_unknown)
    }

    /// The brightness of white. It follows the numbers and not their type, so that every format has the same.
    pub(super) fn white(&self) -> f64 {
        let is_deep = self.range[1] > 255.0 && self.raster.palette.is_none();
        let shallow = self.raster.shallow_white().filter(|_| self.raster.palette.is_none());
        if is_deep { 65535.0 } else { shallow.unwrap_or(255.0) }
    }

    /// Shows the first and the last `width` known pixels of each row and each column of each slice.
    pub(super) fn visit_band(&self, width: usize, mut visit: impl FnMut(Pos)) {
        let (slices, cols) = (self.raster.slices, self.raster.shape().cols());
        let rows = self.raster.shape().rows() / slices;
        let mut ends = |first: Pos, len: usize, [down, right]: [usize; 2]| {
            let line = (0..len).map(|at| Pos::new(first.row + at * down, first.col + at * right));
            let known = line.filter(|&pos| self.known.as_ref().is_none_or(|known| known[pos]));
            known.clone().take(width).chain(known.rev().take(width)).for_each(&mut visit);
        };
        (0..slices * rows).for_each(|row| ends(Pos::new(row, 0), cols, [0, 1]));
        iproduct!(0..slices, 0..cols)
            .for_each(|(slice, col)| ends(Pos::new(slice * rows, col), rows, [1, 0]));
    }

    /// The value of a label image's ground. It is 0, unless the border has more of -1, is white paper, or is
    /// mostly white or one colour in an image that has no black.
    pub(super) fn ground(&self) -> f64 {
        let (raster, mut border) = (self.raster, Vec::new());
        self.visit_band(1, |pos| border.push(raster.at(pos)));
        let count = |value: f64| border.iter().filter(|level| level.value == value).count();
        let by_value = border.iter().sorted_unstable_by(|a, b| a.value.total_cmp(&b.value));
        let Some(middle) = by_value.into_iter().nth(border.len() / 2) else { return 0.0 };
        let is_white = (0.9..=1.0).contains(&(middle.brightness / self.white()));
        let is_ground = match 100 * count(middle.value) / border.len() {
            _ if self.known.is_some() || self.levels.len() <= 2 => false,
            share if self.has_zero => is_white && share >= PAPER,
            share => (is_white || raster.is_colour) && share > 50,
        };
        match raster.metadata.mark {
            None if count(-1.0) > count(0.0) => -1.0,
            None if is_ground => middle.value,
            _ => 0.0,
        }
    }
}

/// The greys that are unknown ground, if 205 is one of the commonest greys of a map.
fn ros_unknown(raster: &Raster) -> Option<RangeInclusive<f64>> {
    raster.white.filter(|&white| white == 255)?;
    let mut counts = [0; 256];
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "at most 255")]
    raster.tally(|level, count| counts[level.brightness as usize] += count);
    let commoner = counts.iter().filter(|&&count| count > counts[205]).count();
    let is_map = counts[254] + counts[255] > 0 || counts[0] + counts[205] == raster.shape().area();
    let blur = if raster.is_lossy { 24.0 } else { 0.0 };
    (counts[205] > 0 && commoner < 3 && is_map).then_some(ROS_UNKNOWN - blur..=ROS_UNKNOWN + blur)
}
