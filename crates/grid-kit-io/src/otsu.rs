//! Otsu's threshold (1979): the split of the histogram with the greatest variance between its two classes.
#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "there are at most 100,001 bins, and 2^30 pixels"
)]

pub(crate) struct Histogram {
    counts: Vec<f64>,
    /// Where the first bin starts, in bins from 0.
    first: f64,
    width: f64,
}

impl Histogram {
    #[inline]
    pub(crate) fn add(&mut self, value: f64, count: usize) {
        let bin = ((value / self.width - self.first) as usize).min(self.counts.len() - 1);
        self.counts[bin] += count as f64;
    }
}

/// The least value of the higher class, among the values in `range` that `tally` adds.
pub(crate) fn threshold(
    range: [f64; 2],
    is_whole: bool,
    tally: impl FnOnce(&mut Histogram),
) -> f64 {
    let [least, most] = range.map(|end| end.clamp(-1e300, 1e300));
    if least >= most {
        return most;
    }
    // A bin is a power of ten wide, so that the threshold is short to type.
    let exponent = ((most - least).log10().ceil() as i32 - 5).max(-300);
    let exponent = if is_whole { exponent.max(0) } else { exponent };
    let width = 10_f64.powi(exponent);
    let first = (least / width).floor();
    let top_bin = ((most / width).floor() - first).min(1e5) as usize;
    let mut histogram = Histogram { counts: vec![0.0; top_bin + 1], first, width };
    tally(&mut histogram);
    let counts = histogram.counts;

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
