//! The facts about an image by which its kind is told.

use std::ops::RangeInclusive;

use grid_kit::Pos;

use super::image::Raster;
use super::pixels::Level;

/// No more levels than this are likelier to be classes than shades.
pub(crate) const FEW_LEVELS: usize = 8;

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
    /// Some pixels are transparent, or have no data.
    pub(super) has_gaps: bool,
    /// The most opaque pixels, if they are all of one colour and others are transparent.
    pub(super) lone_ink: Option<Level>,
}

impl<'a> Survey<'a> {
    pub(super) fn of(raster: &'a Raster, unknown: Option<RangeInclusive<f64>>) -> Self {
        let mut survey = Self {
            raster,
            unknown,
            levels: Vec::new(),
            range: [f64::INFINITY, f64::NEG_INFINITY],
            is_whole: true,
            has_zero: false,
            has_gaps: false,
            lone_ink: None,
        };
        let (mut most_opaque, mut is_one_colour, mut least_opacity) =
            (None::<Level>, true, 1.0_f64);
        raster.tally(|level, _| {
            if !level.value.is_nan() {
                least_opacity = least_opacity.min(level.opacity);
            }
            if !survey.is_known(level) {
                survey.has_gaps = true;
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
            if level.brightness.is_finite() {
                (*least, *most) = (least.min(level.brightness), most.max(level.brightness));
            }
            survey.is_whole = survey.is_whole && level.value.fract() == 0.0;
            survey.has_zero |= level.value == 0.0;
        });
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

    /// Whether the pixel can be on at all.
    pub(super) fn is_known(&self, level: Level) -> bool {
        let is_unknown = |unknown: &RangeInclusive<f64>| unknown.contains(&level.brightness);
        level.opacity > 0.0 && !self.unknown.as_ref().is_some_and(is_unknown)
    }

    /// The first and the last known pixel of each row and each column.
    pub(super) fn border(&self) -> impl Iterator<Item = Level> {
        let (rows, cols) = (self.raster.shape().rows(), self.raster.shape().cols());
        let of_rows =
            (0..rows).flat_map(move |row| self.ends((0..cols).map(move |col| Pos::new(row, col))));
        let of_cols =
            (0..cols).flat_map(move |col| self.ends((0..rows).map(move |row| Pos::new(row, col))));
        of_rows.chain(of_cols).flatten()
    }

    fn ends(&self, line: impl DoubleEndedIterator<Item = Pos> + Clone) -> [Option<Level>; 2] {
        let mut known = line.map(|pos| self.raster.at(pos)).filter(|&level| self.is_known(level));
        [known.clone().next(), known.next_back()]
    }

    /// Whether the image is flat patches with crisp edges, as labels are and photographs are not.
    pub(super) fn is_patchwork(&self) -> bool {
        if self.raster.is_lossy || !self.is_whole {
            return false;
        }
        let (texture, shape) = (self.raster.texture(), self.raster.shape());
        // A tiny image cannot be 80% flat, so any line may change four times.
        let is_flat = texture.changes <= (texture.pairs / 5).max(4 * (shape.rows() + shape.cols()));
        let is_crisp = texture.slivers * 6 < texture.changes;
        // Any two of these will do: a class may be thin, and a few classes may be finely mixed.
        let signs = [is_flat, is_crisp, self.levels.len() <= FEW_LEVELS && self.has_zero];
        texture.contacts == 0 || signs.into_iter().filter(|&sign| sign).count() >= 2
    }
}
