//! Otsu's threshold (1979): the split of the histogram with the greatest variance between its two classes.

use grid_kit::{BitGrid, Grid};

use super::image::Raster;
use super::survey::Survey;

/// The threshold of `numbers`, and the cells that reach it.
pub(crate) fn high_side(numbers: Grid<f64>) -> (f64, BitGrid) {
    let raster = Raster::new(numbers, None);
    let least = threshold(&Survey::of(&raster, None));
    (least, raster.mask(|level| level.value >= least))
}

/// The least brightness of the lighter class.
#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "there are at most 100,001 bins, and 2^30 pixels"
)]
pub(super) fn threshold(survey: &Survey<'_>) -> f64 {
    let [least, most] = survey.range.map(|end| end.clamp(-1e300, 1e300));
    if least >= most {
        return most;
    }
    // A bin is a power of ten wide, so that the threshold is short to type.
    let exponent = ((most - least).log10().ceil() as i32 - 5).max(-300);
    let exponent = if survey.is_whole { exponent.max(0) } else { exponent };
    let width = 10_f64.powi(exponent);
    let first = (least / width).floor();
    let mut counts = vec![0.0; ((most / width).floor() - first).min(1e5) as usize + 1];
    let top_bin = counts.len() - 1;
    survey.raster.tally(|level, count| {
        if survey.is_known(level) {
            counts[((level.brightness / width - first) as usize).min(top_bin)] += count as f64;
        }
    });

    let moment = |(bin, count): (usize, &f64)| bin as f64 * count;
    let (total, total_moment) =
        (counts.iter().sum::<f64>(), counts.iter().enumerate().map(moment).sum::<f64>());
    let (mut dark, mut dark_moment) = (0.0, 0.0);
    // Across empty bins the variance stays the same, and the middle of such a gap is taken.
    let (mut best, mut gap) = (0.0, [0, 0]);
    for (bin, count) in counts[..top_bin].iter().enumerate() {
        (dark, dark_moment) = (dark + count, dark_moment + moment((bin, count)));
        let light = total - dark;
        let variance =
            dark * light * (dark_moment / dark - (total_moment - dark_moment) / light).powi(2);
        if variance > best {
            (best, gap) = (variance, [bin, bin]);
        } else if *count == 0.0 && gap[1] + 1 == bin {
            gap[1] = bin;
        }
    }
    let bins = first + (gap[0].midpoint(gap[1]) + 1) as f64;
    // Dividing by a power of ten rounds as reading a decimal does.
    if exponent < 0 { bins / 10_f64.powi(-exponent) } else { bins * width }
}
