//! Which pixels are on. `docs/formats.md` has the rule as a table.
//!
//! The kind of image settles how its pixels split into a light and a dark side. Then the options say which
//! side is on, or else the kind does.

use std::ops::RangeInclusive;

use grid_kit::BitGrid;
use itertools::Itertools;

use super::image::Raster;
use super::pixels::Level;
use super::survey::Survey;
use crate::error::{Error, Remedy, Result};
use crate::metadata::Mark;
use crate::options::Options;
use crate::options::Side::{self, Dark, Light};
use crate::otsu;
use crate::reading::{Note, Reading};

/// The percentage of the border from which a light side is paper, and from which it may be.
const PAPER: usize = 95;
const MAYBE_PAPER: usize = 50;

/// The grey that a ROS map has where nothing was seen.
const ROS_UNKNOWN: f64 = 205.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Mask,
    Labels,
    /// Anything with more in it than a mask or labels hold.
    Picture,
}

pub(crate) struct Choice<'a> {
    raster: &'a Raster,
    is_on: Box<dyn Fn(Level) -> bool + 'a>,
    pub(crate) kind: Kind,
    /// How the pixels that are on look.
    pub(crate) side: Side,
    rule: String,
    note: Option<Note>,
}

impl Choice<'_> {
    pub(crate) fn mask(self, options: &Options) -> Reading<BitGrid> {
        Reading {
            is_labels: self.kind == Kind::Labels && options.side().is_none(),
            notes: Vec::from_iter(self.note),
            ..Reading::new(self.raster.mask(self.is_on), self.rule)
        }
    }
}

type Test = Box<dyn Fn(Level) -> bool>;

/// An image's two sides.
struct Split {
    kind: Kind,
    is_light: Test,
    /// The light side and the dark side, in words.
    names: [String; 2],
    /// The side that is on and why, if the border has no say.
    settled: Option<(Side, &'static str)>,
}

/// The one place that decides which pixels are on.
pub(crate) fn choose<'a>(raster: &'a Raster, options: &Options) -> Result<Choice<'a>> {
    let survey = Survey::of(raster, ros_unknown(raster, options));
    let marked = match raster.metadata.mark {
        Some(Mark::Mask(side)) if survey.levels.len() <= 2 => Some(side),
        _ => None,
    };
    // Values and thresholds spoke of the file that a marked mask was made from. Here they only pick a side.
    if marked.is_none() && (options.named().is_some() || options.threshold.is_some()) {
        return as_named(&survey, options);
    }
    let split = split(&survey, options.is_floor);
    let (side, why, note) = match (options.side(), marked, split.settled) {
        (Some(side), ..) => (side, "as asked".into(), None),
        _ if options.is_floor && split.kind != Kind::Labels => (Light, "as floor".into(), None),
        (_, Some(side), _) if !raster.is_array => (side, "as the file is marked".into(), None),
        (.., Some((side, why))) => (side, why.into(), None),
        _ if raster.is_array => (Light, "as the high side of an array".into(), None),
        _ => by_border(&survey, &split)?,
    };
    let Split { kind, is_light, names, .. } = split;
    let unknown = if survey.unknown.is_some() { "; a ROS map's unknown grey is off" } else { "" };
    let rule = format!("{}, {why}{unknown}", names[side as usize]);
    // The ground of a lone ink is one of its two sides. Any other transparent pixel is off.
    let has_ground = survey.lone_ink.is_some();
    let is_on =
        move |level| (has_ground || survey.is_known(level)) && is_light(level) == (side == Light);
    Ok(Choice { raster, is_on: Box::new(is_on), kind, side, rule, note })
}

fn split(survey: &Survey<'_>, is_floor: bool) -> Split {
    let raster = survey.raster;
    if let Some(ink) = survey.lone_ink {
        let is_black = ink.brightness < white(raster) * ink.opacity / 4.0;
        let names = ["the opaque pixels", "the transparent pixels"];
        let is_opaque = move |level: Level| level.opacity > ink.opacity / 2.0;
        let side = if is_black { Dark } else { Light };
        return objects(Kind::Picture, is_opaque, side, names, "as one colour on a clear ground");
    }
    let is_marked = raster.metadata.mark == Some(Mark::Labels) && survey.is_whole;
    // Pixels that are transparent or have no data are a ground, and so a level, unless some are 0.
    let count = survey.levels.len() + usize::from(survey.has_gaps && !survey.has_zero && !is_floor);
    if count <= 2 && !is_marked {
        return two_levels(survey);
    }
    // Labels of the smallest numbers all look black, so brightness says nothing about a floor.
    let has_shades = raster.white.is_some() && survey.range[1] > white(raster) / 16.0;
    if !is_marked && ((is_floor && has_shades) || !survey.is_patchwork()) {
        return by_otsu(survey);
    }
    let paper = paper(survey).filter(|_| !is_marked);
    let ground = paper.map_or(0.0, |paper| paper.value);
    let mut is_ground_light = false;
    raster.tally(|level, _| is_ground_light |= level.value == ground && is_pale(raster, level));
    let (is_object, side) =
        (move |level: Level| level.value != ground, if is_ground_light { Dark } else { Light });
    if paper.is_some() && survey.has_zero {
        let names = ["all but the paper", "the paper"];
        return objects(Kind::Picture, is_object, side, names, "as a drawing in flat colours");
    }
    let names = [raster.label_rule(ground), "the background of the labels"];
    objects(Kind::Labels, is_object, side, names, "since the image is flat patches")
}

/// A split into objects, which are on and look like `side`, and their ground.
fn objects(
    kind: Kind,
    is_object: impl Fn(Level) -> bool + 'static,
    side: Side,
    mut names: [&str; 2],
    why: &'static str,
) -> Split {
    names.rotate_left(side as usize);
    let is_light = Box::new(move |level| is_object(level) == (side == Light));
    Split { kind, is_light, names: names.map(String::from), settled: Some((side, why)) }
}

fn two_levels(survey: &Survey<'_>) -> Split {
    let raster = survey.raster;
    let (light, dark) = match survey.levels[..] {
        [dark, light] => (Some(light), Some(dark)),
        [only] if raster.is_zero_background => {
            if is_pale(raster, only) || (only.value != 0.0 && !raster.metadata.is_white_zero) {
                (Some(only), None)
            } else {
                (None, Some(only))
            }
        }
        [only] if only.brightness > 0.0 => (Some(only), None),
        _ => (None, survey.levels.first().copied()),
    };
    let [light, dark] = [light, dark].map(|level| level.map(|level| level.value));
    let is_paper_possible =
        raster.white == Some(1) || raster.palette.is_some() || light > Some(1.0);
    let settled = if raster.is_zero_background && (survey.has_zero || survey.levels.len() == 1) {
        let is_dark = light == Some(0.0) || dark.is_some_and(|dark| dark != 0.0);
        Some((if is_dark { Dark } else { Light }, "which this TIFF stores as not 0"))
    } else if !raster.is_array && (!is_paper_possible || (survey.has_gaps && dark.is_none())) {
        Some((Light, "as in a mask"))
    } else {
        None
    };
    // A comparison, where it gives the same, is the faster test.
    let is_light: Test = match light.zip(dark) {
        Some((light, dark)) if light > dark => Box::new(move |level| level.value >= light),
        Some((light, _)) => Box::new(move |level| level.value <= light),
        None => Box::new(move |_| light.is_some()),
    };
    let kind = if survey.has_gaps { Kind::Picture } else { Kind::Mask };
    Split { kind, is_light, names: ["light pixels", "dark pixels"].map(String::from), settled }
}

fn by_otsu(survey: &Survey<'_>) -> Split {
    let raster = survey.raster;
    let least = otsu::threshold(survey.range, survey.is_whole, |histogram| {
        raster.tally(|level, count| {
            if survey.is_known(level) {
                histogram.add(level.brightness, count);
            }
        });
    });
    let typed = raster.shallow_white().map_or(least, |white| (least * 255.0 / white).floor());
    let mut names = threshold_names(raster, typed).map(|name| name + " (Otsu's threshold)");
    let is_high_dark = raster.is_high_dark();
    names.rotate_left(is_high_dark.into());
    let is_light = Box::new(move |level: Level| (level.brightness >= least) != is_high_dark);
    Split { kind: Kind::Picture, is_light, names, settled: None }
}

/// The side that does not hold the border.
fn by_border(survey: &Survey<'_>, split: &Split) -> Result<(Side, String, Option<Note>)> {
    let (mut light, mut all) = (0, 0);
    let mut add = |level, count| {
        light += count * usize::from((split.is_light)(level));
        all += count;
    };
    // With no gaps to look past, equal pixels can be counted together.
    if survey.has_gaps {
        survey.border().for_each(|level| add(level, 1));
    } else {
        survey.raster.tally_border(add);
    }
    let share = 100 * light / usize::max(all, 1);
    let covers = format!("light covers {share}% of the border");
    match (share, survey.levels.len()) {
        (PAPER.., _) => Ok((Dark, format!("since {covers}, as paper does"), None)),
        (MAYBE_PAPER.., 3..) => {
            let cause = format!(
                "{covers}, so the objects may be light or dark; light is {}",
                split.names[0]
            );
            Err(Error::ambiguous(cause).with(Remedy::LightOrDark))
        }
        (MAYBE_PAPER.., _) => {
            Ok((Light, "as in a mask".into(), Some(Note::new(covers, Remedy::Dark))))
        }
        (_, 3..) => Ok((Light, format!("since dark covers {}% of the border", 100 - share), None)),
        _ => Ok((Light, "as in a mask".into(), None)),
    }
}

/// The choice that a list of values or a threshold makes.
fn as_named<'a>(survey: &Survey<'a>, options: &Options) -> Result<Choice<'a>> {
    let (raster, is_inverted) = (survey.raster, options.is_inverted());
    let (is_named, names) = match options.threshold {
        Some(threshold) if options.named().is_none() => at_least(raster, threshold)?,
        _ => listed(options)?,
    };
    let is_mask = survey.levels.len() <= 2 && !survey.has_gaps;
    Ok(Choice {
        raster,
        is_on: Box::new(move |level| level.opacity > 0.0 && is_named(level) != is_inverted),
        kind: if is_mask { Kind::Mask } else { Kind::Picture },
        side: options.side().unwrap_or_default(),
        rule: names[usize::from(is_inverted)].clone(),
        note: None,
    })
}

fn at_least(raster: &Raster, threshold: f64) -> Result<(Test, [String; 2])> {
    let most = raster.white.map(|white| if white > 255 { 65535.0 } else { 255.0 });
    if let Some(most) = most.filter(|&most| threshold > most) {
        let cause = format!("the threshold is {threshold}; expected at most {most} for this image");
        return Err(Error::unsupported(cause));
    }
    let least = raster.shallow_white().map_or(threshold, |white| threshold * white / 255.0);
    Ok((Box::new(move |level| level.brightness >= least), threshold_names(raster, threshold)))
}

fn listed(options: &Options) -> Result<(Test, [String; 2])> {
    let cause = "an image has no characters; expected light, dark or values such as 10,45";
    let values = options.values().ok_or_else(|| Error::unsupported(cause))?;
    let list = values.iter().join(", ");
    #[expect(
        clippy::cast_possible_truncation,
        reason = "0.1 in a file of 32-bit floats is rounded so"
    )]
    let is = |a: f64, b: f64| a == b || (a.fract() != 0.0 && f64::from(a as f32) == b);
    let is_listed = move |level: Level| values.iter().any(|&value| is(value, level.value));
    Ok((Box::new(is_listed), [format!("the values {list}"), format!("all values but {list}")]))
}

/// What reaches a threshold, and what does not.
fn threshold_names(raster: &Raster, threshold: f64) -> [String; 2] {
    let what = if raster.shallow_white().is_some() { "pixels of brightness" } else { "values of" };
    [format!("{what} {threshold} or more"), format!("{what} less than {threshold}")]
}

/// The value of a label image's background: 0, unless that is missing and the image is drawn on paper.
pub(crate) fn ground(raster: &Raster) -> f64 {
    let survey = Survey::of(raster, None);
    let is_plain = survey.has_zero || survey.levels.len() <= 2 || raster.metadata.mark.is_some();
    paper(&survey).filter(|_| !is_plain).map_or(0.0, |paper| paper.value)
}

/// The level that covers the border, if it is white, or is a colour in an image with no black.
fn paper(survey: &Survey<'_>) -> Option<Level> {
    let (raster, mut border) = (survey.raster, survey.border().collect_vec());
    border.sort_unstable_by(|a, b| a.value.total_cmp(&b.value));
    let level = *border.get(border.len() / 2)?;
    let count = border.iter().filter(|other| other.value == level.value).count();
    let is_white = raster.white.is_some() && level.brightness >= white(raster) * 0.9;
    let is_ground = is_white || (raster.is_colour && !survey.has_zero);
    let covers = !survey.has_gaps && 100 * count >= PAPER * border.len();
    (covers && is_ground && level.value != 0.0).then_some(level)
}

/// The greys that are unknown ground, if a floor is wanted and 205 is one of the commonest greys of a map.
fn ros_unknown(raster: &Raster, options: &Options) -> Option<RangeInclusive<f64>> {
    if !options.is_floor || raster.white != Some(255) {
        return None;
    }
    let mut counts = [0; 256];
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "it is at most 255"
    )]
    raster.tally(|level, count| counts[level.brightness as usize] += count);
    let commoner = counts.iter().filter(|&&count| count > counts[205]).count();
    let is_map = counts[254] + counts[255] > 0 || counts[0] + counts[205] == raster.shape().area();
    let blur = if raster.is_lossy { 24.0 } else { 0.0 };
    (counts[205] > 0 && commoner < 3 && is_map).then_some(ROS_UNKNOWN - blur..=ROS_UNKNOWN + blur)
}

fn white(raster: &Raster) -> f64 {
    if raster.palette.is_some() { 255.0 } else { raster.white.map_or(f64::INFINITY, f64::from) }
}

fn is_pale(raster: &Raster, level: Level) -> bool {
    if raster.is_high_dark() { level.value == 0.0 } else { level.brightness > white(raster) / 2.0 }
}
