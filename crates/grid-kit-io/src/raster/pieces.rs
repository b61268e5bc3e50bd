//! Telling a label image from a photograph, by its connected pieces of equal value.

use grid_kit::Connectivity::{Eight, Four};
use grid_kit::Region;
use itertools::Itertools;

use super::survey::{FEW_LEVELS, Survey};
use crate::options::{On, Side};

/// A smaller piece is a speck.
const LEAST_PIECE: usize = 4;
/// Real label images have up to 2.2 pieces for each value, and a photograph that is not all specks has many more.
const MOST_PIECES_A_LABEL: usize = 3;
const MOST_CLASSES: usize = 32;

/// If the image is labels, whether they are so few that they may be classes.
pub(super) fn as_labels(survey: &Survey<'_>, ground: f64, on: &On) -> Option<bool> {
    let (raster, has_few_levels) = (survey.raster, survey.levels.len() <= FEW_LEVELS);
    // A dim photograph has few levels too, and whoever asks for the light side has one in mind.
    let may_be_dim = *on == On::Side(Side::Light) && raster.shape().area() >= 256;
    if raster.is_lossy
        || !survey.is_whole
        || ((!has_few_levels || may_be_dim) && is_busy(survey, ground))
    {
        return None;
    }
    let labels = raster.labels(ground).ok()?;
    let (pieces, objects) = (labels.regions_except(&0, Eight), labels.mask(|&label| label != 0));
    let specks = pieces.areas().into_iter().filter(|&area| (area as usize) < LEAST_PIECE).count();
    // Specks that touch nothing are points, and not noise.
    let is_solid = 2 * specks <= pieces.count() || objects.regions(Eight).count() == pieces.count();
    let pieces = (is_solid || has_few_levels).then(|| pieces.facts())?;

    // Black and white, with fewer greys that are mostly one pixel thin, is a mask with strays or soft edges.
    let is_grey =
        |piece: &&Region| ![0.0, survey.white()].contains(&raster.at(piece.first()).brightness);
    let greys = pieces.iter().filter(is_grey);
    let thin = greys.clone().filter(|piece| piece.perimeter() > 2 * piece.area());
    let (thin, all) = (thin.map(Region::area).sum::<usize>(), greys.map(Region::area).sum());
    if ground >= 0.0 && 2 * thin > all && 2 * all < objects.count_ones() {
        return None;
    }
    let rows = raster.shape().rows() / raster.slices;
    let in_slices = pieces.iter().map(|piece| (piece.first().row / rows, labels[piece.first()]));
    let has_few_pieces = pieces.len() <= MOST_PIECES_A_LABEL * in_slices.clone().unique().count();
    let has_few_values = in_slices.map(|(_, value)| value).unique().nth(MOST_CLASSES).is_none();
    let has_ground = objects.count_ones() < raster.shape().area();
    (has_few_pieces || (has_few_values && (is_solid || has_ground))).then_some(has_few_values)
}

/// Whether one in 25 of a sample of the objects' pixels touches objects but has no side on its own value. Most
/// photographs are known by this, at far less cost than their pieces have.
fn is_busy(survey: &Survey<'_>, ground: f64) -> bool {
    let (raster, shape) = (survey.raster, survey.raster.shape());
    let value =
        |pos| Some(raster.at(pos).value).filter(|&value| value != ground && !value.is_nan());
    let sample = (0..shape.area()).step_by((shape.area() / 2000) | 1).map(|at| shape.pos_of(at));
    let others = |pos| shape.neighbours(pos, Four).filter_map(value).collect_vec();
    let is_lone = sample.filter_map(|pos| {
        value(pos).map(|own| !others(pos).is_empty() && !others(pos).contains(&own))
    });
    is_lone.map(|is_lone| if is_lone { 24 } else { -1 }).sum::<i32>() > 0
}
