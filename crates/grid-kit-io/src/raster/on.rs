//! Which pixels are on, in an image, an array or a text of numbers. `docs/formats.md` has the rule as a table.
//!
//! The kind of image settles how its pixels split into a light and a dark side. Then the options say which
//! side is on, or else the kind does, or else the signs of a ground must agree.

use grid_kit::{BitGrid, Connectivity};
use itertools::Itertools;

use super::image::Raster;
use super::pieces::as_labels;
use super::pixels::Level;
use super::survey::{FEW_LEVELS, PAPER, Survey};
use crate::error::{Error, Remedy, Result};
use crate::metadata::Mark;
use crate::options::On;
use crate::options::Side::{self, Dark, Light};
use crate::otsu::{Otsu, otsu};
use crate::reading::{Choice, Kind, Note, Reading};

/// An image's two sides.
struct Split {
    light: BitGrid,
    /// The light side and the dark side, in words.
    names: [String; 2],
    kind: Kind,
    basis: Basis,
}

/// What says which side is on.
enum Basis {
    /// The kind of image, for this reason.
    Kind(Side, &'static str),
    /// The image is black and white, or nearly, so its border does.
    Border,
    Ground,
    /// Nothing: the image is blank.
    Noise,
}

/// The one place that decides which pixels are on.
pub(crate) fn choose(raster: &Raster, on: &On, is_floor: bool) -> Result<Choice> {
    let survey = Survey::of(raster, is_floor);
    let marked = match raster.metadata.mark {
        Some(Mark::Mask(side)) if survey.levels.len() <= 2 => Some(side),
        _ => None,
    };
    // A marked mask no longer has the values of the file that it was made from, so they only pick a side.
    if marked.is_none() && !matches!(on, On::Auto | On::Side(_)) {
        return as_named(&survey, on);
    }
    let split = split(&survey, on, is_floor);
    let (mut reading, is_labels) =
        (Reading::new((), ""), matches!(split.kind, Kind::Labels { .. }));
    let (side, why) = match (on.side(), marked, &split.basis) {
        (.., Basis::Noise) => {
            let cause =
                format!("{} are scattered as noise is, so the image is blank", split.names[0]);
            let none = BitGrid::new(split.light.rows(), split.light.cols());
            let notes = vec![Note::new(cause, Remedy::Threshold)];
            let reading = Reading { notes, ..Reading::new(none, "nothing") };
            return Ok(Choice { reading, kind: split.kind, side: on.side().unwrap_or_default() });
        }
        (Some(side), ..) => (side, "as asked".into()),
        _ if is_floor && !is_labels => (Light, "as floor".into()),
        (_, Some(side), _) => (side, "as the file says".into()),
        (.., &Basis::Kind(side, why)) => (side, why.into()),
        (.., Basis::Border) => by_border(&survey, &split, &mut reading),
        (.., Basis::Ground) => by_ground(&survey, &split, &mut reading)?,
    };
    if let (Kind::Labels { ground, may_be_classes }, On::Auto) = (split.kind, on) {
        reading = Reading { is_labels, may_be_classes, ground, ..reading };
    }
    let unknown = if survey.unknown.is_some() { "; a ROS map's unknown grey is off" } else { "" };
    reading.rule = format!("{}, {why}{unknown}", split.names[side as usize]);
    let cells = if side == Light { split.light } else { !split.light };
    // The ground of a lone ink is one of its two sides. Any other transparent pixel is off.
    let cells = match survey.known.filter(|_| survey.lone_ink.is_none()) {
        Some(known) => cells & &known,
        None => cells,
    };
    Ok(Choice { reading: reading.map(|()| cells), kind: split.kind, side })
}

fn split(survey: &Survey<'_>, on: &On, is_floor: bool) -> Split {
    let raster = survey.raster;
    let objects = |mask: BitGrid, side: Side, mut names: [&str; 2], kind, why| {
        names.rotate_left(side as usize);
        let light = if side == Light { mask } else { !mask };
        Split { light, names: names.map(String::from), kind, basis: Basis::Kind(side, why) }
    };
    if let Some(ink) = survey.lone_ink {
        let side = if ink.brightness < survey.white() * ink.opacity / 4.0 { Dark } else { Light };
        let opaque = raster.mask(|level| level.opacity > ink.opacity / 2.0);
        let names = ["the opaque pixels", "the transparent pixels"];
        return objects(opaque, side, names, Kind::Picture, "as one colour on a clear ground");
    }
    let is_marked = raster.metadata.mark == Some(Mark::Labels) && survey.is_whole;
    // Pixels that are transparent or have no data are a ground, and so a level, unless some are 0.
    let has_clear_ground = survey.known.is_some() && !survey.has_zero && !is_floor;
    // Past 2^53, different labels can be one level.
    let is_exact = survey.levels.iter().all(|level| level.value.abs() < 9e15);
    if survey.levels.len() + usize::from(has_clear_ground) <= 2 && is_exact && !is_marked {
        return two_levels(survey);
    }
    // Labels of the smallest numbers all look black, so brightness says nothing about a floor.
    let is_shaded_floor =
        is_floor && raster.white.is_some_and(|white| survey.range[1] > f64::from(white) / 16.0);
    let ground = survey.ground();
    let labels = if is_marked {
        Some(false)
    } else {
        (!is_shaded_floor).then(|| as_labels(survey, ground, on)).flatten()
    };
    if !survey.is_whole && survey.has_zero && survey.levels.len() <= FEW_LEVELS && !is_shaded_floor
    {
        let mask = raster.mask(|level| level.value != 0.0);
        if 2 * mask.count_ones() <= raster.shape().area() {
            return objects(mask, Light, ["all but 0", "0"], Kind::Picture, "as a few weights");
        }
    }
    let Some(may_be_classes) = labels else { return by_otsu(survey, is_floor) };
    let mut is_ground_light = false;
    raster.tally(|level, _| is_ground_light |= level.value == ground && is_pale(survey, level));
    let (mask, side) =
        (raster.mask(|level| level.value != ground), if is_ground_light { Dark } else { Light });
    if ground > 0.0 && survey.has_zero {
        let names = ["all but the paper", "the paper"];
        return objects(mask, side, names, Kind::Picture, "as a drawing in flat colours");
    }
    let names = [raster.label_rule(ground), "the ground of the labels"];
    #[expect(clippy::cast_possible_truncation, reason = "it is a label")]
    let kind = Kind::Labels { ground: ground as i64, may_be_classes };
    objects(mask, side, names, kind, "since equal values form few pieces")
}

fn two_levels(survey: &Survey<'_>) -> Split {
    let (raster, has_gaps) = (survey.raster, survey.known.is_some());
    let is_light = |only: Level| {
        let is_set = only.value != 0.0 && !raster.metadata.is_white_zero;
        if raster.is_zero_background {
            is_set || is_pale(survey, only)
        } else {
            only.brightness > 0.0
        }
    };
    let (light, dark) = match survey.levels[..] {
        [dark, light] => (Some(light.value), Some(dark.value)),
        [only] if is_light(only) => (Some(only.value), None),
        _ => (None, survey.levels.first().map(|level| level.value)),
    };
    // A small number beside 0, such as 1, is no white.
    let is_faint =
        dark.is_none_or(|dark| dark == 0.0) && light < Some(survey.white().min(255.0) / 2.0);
    let basis = if raster.is_zero_background && (survey.has_zero || survey.levels.len() == 1) {
        let is_dark = light == Some(0.0) || dark.is_some_and(|dark| dark != 0.0);
        Basis::Kind(if is_dark { Dark } else { Light }, "which this TIFF stores as not 0")
    } else if (is_faint && raster.palette.is_none()) || (has_gaps && dark.is_none()) {
        Basis::Kind(Light, "as in a mask")
    } else {
        Basis::Border
    };
    // A comparison, where it gives the same, is the faster test.
    let light = match light.zip(dark) {
        Some((light, dark)) if light > dark => raster.mask(|level| level.value >= light),
        Some((light, _)) => raster.mask(|level| level.value <= light),
        None => raster.mask(|_| light.is_some()),
    };
    let kind = if has_gaps && raster.no_data.is_none() { Kind::Picture } else { Kind::Mask };
    Split { light, names: ["light pixels", "dark pixels"].map(String::from), kind, basis }
}

fn by_otsu(survey: &Survey<'_>, is_floor: bool) -> Split {
    let raster = survey.raster;
    let Otsu { threshold, separability, is_nearly_two_values } =
        otsu(survey.range, survey.is_whole, |histogram| {
            raster.tally(|level, count| {
                histogram.add(level.brightness, count * usize::from(survey.is_known(level)));
            });
        });
    let typed =
        raster.shallow_white().map_or(threshold, |white| (threshold * 255.0 / white).floor());
    let mut names = threshold_names(raster, typed).map(|name| name + " (Otsu's threshold)");
    let is_high_dark = raster.is_high_dark();
    names.rotate_left(is_high_dark.into());
    let light = if is_high_dark { !raster.at_least(threshold) } else { raster.at_least(threshold) };
    let light = survey.known.iter().fold(light, |light, known| light & known);
    let basis = match separability {
        _ if is_nearly_two_values => Basis::Border,
        ..0.8 if !is_floor && is_scattered(survey, &light) => Basis::Noise,
        _ => Basis::Ground,
    };
    Split { light, names, kind: Kind::Picture, basis }
}

/// Whether the two sides, neither of them rare, alternate along the rows nearly as often as chance would have it.
fn is_scattered(survey: &Survey<'_>, light: &BitGrid) -> bool {
    let [all, set] = [known_count(survey), light.count_ones()].map(|count| count as u64);
    let is_telling = light.rows().min(light.cols()) >= 16 && 20 * set.min(all - set) > all;
    // Compression smooths noise.
    let quarters = if survey.raster.is_lossy { 2 } else { 3 };
    is_telling && 4 * light.runs().count() as u64 * all > quarters * set * (all - set)
}

/// Light, as in a mask, unless it covers the border as paper does.
fn by_border(survey: &Survey<'_>, split: &Split, reading: &mut Reading<()>) -> (Side, String) {
    let [light, all] = in_band(survey, &split.light, 1);
    let share = 100 * light / all.max(1);
    let covers = format!("light covers {share}% of the border");
    reading.notes.extend((50..PAPER).contains(&share).then(|| Note::new(&covers, Remedy::Dark)));
    let side = *reading.polarity.insert(if share >= PAPER { Dark } else { Light });
    (
        side,
        if side == Dark { format!("since {covers}, as paper does") } else { "as in a mask".into() },
    )
}

/// The side opposite the ground, which has two thirds of the pixels and most of the outer band.
fn by_ground(
    survey: &Survey<'_>,
    split: &Split,
    reading: &mut Reading<()>,
) -> Result<(Side, String)> {
    let (rows, cols) = (split.light.rows() / survey.raster.slices, split.light.cols());
    let [light, all] = [split.light.count_ones(), known_count(survey)];
    let [in_band, band] = in_band(survey, &split.light, (rows.min(cols) / 20).max(1));
    let counts =
        |side| if side == Light { [light, in_band] } else { [all - light, band - in_band] };
    let shares = |side| {
        let percent = |part: usize, whole: usize| 100 * part as u64 / whole.max(1) as u64;
        let (pixels, outer) = (percent(counts(side)[0], all), percent(counts(side)[1], band));
        format!("{pixels}% of the pixels are {side}, and {side} covers {outer}% of the border")
    };
    let ask = |doubt: &str| {
        let cause =
            format!("{doubt}; light is {}; {}; {}", split.names[0], shares(Light), shares(Dark));
        Error::ambiguous(cause).with(Remedy::LightOrDark)
    };
    let is_ground = |&side: &Side| 3 * counts(side)[0] >= 2 * all && 2 * counts(side)[1] > band;
    let ground = [Light, Dark].into_iter().find(is_ground);
    let ground = ground.ok_or_else(|| ask("neither side is plainly the ground"))?;
    let objects = match &survey.known {
        _ if ground == Dark => split.light.clone(),
        Some(known) => known - &split.light,
        None => !&split.light,
    };
    if let Some(largest) = objects.regions(Connectivity::Eight).largest()
        && 2 * largest.area() > objects.count_ones()
        && (largest.rows() >= rows - rows / 10 && largest.cols() >= cols - cols / 10)
    {
        return Err(ask("the rarer side is one mesh that spans the image, so it may be gaps"));
    }
    let paper = if ground == Light { ", as paper does" } else { "" };
    Ok((*reading.polarity.insert(!ground), format!("since {}{paper}", shares(ground))))
}

/// How many pixels of the band of this width are set in `mask`, and how many it has.
fn in_band(survey: &Survey<'_>, mask: &BitGrid, width: usize) -> [usize; 2] {
    let mut counts = [0, 0];
    survey.visit_band(width, |pos| counts = [counts[0] + usize::from(mask[pos]), counts[1] + 1]);
    counts
}

fn known_count(survey: &Survey<'_>) -> usize {
    survey.known.as_ref().map_or(survey.raster.shape().area(), BitGrid::count_ones)
}

/// The choice that a list of values or a threshold makes.
fn as_named(survey: &Survey<'_>, on: &On) -> Result<Choice> {
    let raster = survey.raster;
    let mask =
        |is_on: &dyn Fn(Level) -> bool| raster.mask(|level| level.opacity > 0.0 && is_on(level));
    let reading = match on {
        &On::Threshold(threshold, side) => {
            let most = raster.white.map(|white| if white > 255 { 65535.0 } else { 255.0 });
            if let Some(most) = most.filter(|&most| threshold > most) {
                let cause =
                    format!("the threshold is {threshold}; expected at most {most} for this image");
                return Err(Error::unsupported(cause));
            }
            let least = raster.shallow_white().map_or(threshold, |white| threshold * white / 255.0);
            let cells = mask(&|level| (level.brightness >= least) == (side == Light));
            Reading::new(cells, &threshold_names(raster, threshold)[side as usize])
        }
        On::Values(values) | On::AllBut(values) => {
            #[expect(
                clippy::cast_possible_truncation,
                reason = "0.1 in a file of 32-bit floats is rounded so"
            )]
            let is = |a: f64, b: f64| a == b || (a.fract() != 0.0 && f64::from(a as f32) == b);
            let is_wanted = matches!(on, On::Values(_));
            let cells =
                mask(&|level| values.iter().any(|&value| is(value, level.value)) == is_wanted);
            let what = if is_wanted { "the values" } else { "all values but" };
            Reading::new(cells, format!("{what} {}", values.iter().join(", ")))
        }
        On::Auto | On::Side(_) => unreachable!("these name no value"),
    };
    let is_mask = survey.levels.len() <= 2 && survey.known.is_none();
    let kind = if is_mask { Kind::Mask } else { Kind::Picture };
    Ok(Choice { reading, kind, side: on.side().unwrap_or_default() })
}

/// What reaches a threshold, and what does not.
fn threshold_names(raster: &Raster, threshold: f64) -> [String; 2] {
    let what = if raster.shallow_white().is_some() { "pixels of brightness" } else { "values of" };
    [format!("{what} {threshold} or more"), format!("{what} less than {threshold}")]
}

fn is_pale(survey: &Survey<'_>, level: Level) -> bool {
    if survey.raster.is_high_dark() {
        level.value == 0.0
    } else {
        level.brightness > survey.white() / 2.0
    }
}

/// The labels of an image that is known to be labels.
pub(crate) fn labels(raster: &Raster) -> Result<Reading<grid_kit::Grid<i64>>> {
    let ground = Survey::of(raster, false).ground();
    #[expect(clippy::cast_possible_truncation, reason = "it is a label")]
    Ok(Reading {
        is_labels: true,
        ground: ground as i64,
        ..Reading::new(raster.labels(ground)?, raster.label_rule(ground))
    })
}
