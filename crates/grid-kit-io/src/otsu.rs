//! Otsu's threshold (1979): the split of the histogram with the greatest variance between its two classes.
#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "there are at most 100,001 bins, and 2^30 pixels"
)]

pub(crate) struct Otsu {
    /// The least value of the higher class.
    pub(crate) threshold: f64,
    /// The share of the variance that lies between the classes: 1 for two values, and 0.64 for Gaussian noise.
    pub(crate) separability: f64,
    /// Whether the least and the greatest value are each ten times as common as all those between.
    pub(crate) is_nearly_two_values: bool,
}

pub(crate) struct Histogram {
    counts: Vec<usize>,
    /// Where the first bin starts, in bins from 0.
    first: f64,
    /// A bin is 10 to this power wide, so that the threshold is short to type.
    exponent: i32,
    width: f64,
}

impl Histogram {
    fn new([least, most]: [f64; 2], is_whole: bool) -> Self {
        let exponent = ((most - least).log10().ceil().max(-295.0) as i32) - 5;
        let exponent = if is_whole { exponent.max(0) } else { exponent };
        let width = 10_f64.powi(exponent);
        let first = (least / width).floor();
        let top_bin = ((most / width).floor() - first).min(1e5) as usize;
        Self { counts: vec![0; top_bin + 1], first, exponent, width }
    }

    /// A value past either end counts in the bin at that end.
    #[inline]
    pub(crate) fn add(&mut self, value: f64, count: usize) {
        let bin = ((value / self.width - self.first) as u32 as usize).min(self.counts.len() - 1);
        self.counts[bin] += count;
    }

    fn start_of(&self, bin: usize) -> f64 {
        let bins = self.first + bin as f64;
        // Dividing by a power of ten rounds as reading a decimal does.
        if self.exponent < 0 { bins / 10_f64.powi(-self.exponent) } else { bins * self.width }
    }

    /// The first and the last bin, once the outliers at each end are left out.
    fn ends(&self) -> [usize; 2] {
        let total: usize = self.counts.iter().sum();
        // A tiny grid has no cells to spare.
        let outliers = (total / 10_000).max(10).min(total / 20);
        let past_outliers = |counts: &mut dyn Iterator<Item = &usize>| {
            let mut seen = 0;
            counts
                .take_while(|&&count| {
                    seen += count;
                    seen <= outliers
                })
                .count()
        };
        let last = self.counts.len() - 1;
        [
            past_outliers(&mut self.counts.iter()),
            last.saturating_sub(past_outliers(&mut self.counts.iter().rev())),
        ]
    }

    /// With the bins before `low` and after `high` counted as those.
    fn split(&self, [low, high]: [usize; 2]) -> Otsu {
        let bins = self.counts.iter().enumerate();
        let bins = bins.map(|(bin, &count)| ((bin.clamp(low, high) - low) as f64, count as f64));
        let [total, moment, squares] = bins.clone().fold([0.0; 3], |[a, b, c], (value, count)| {
            [a + count, b + count * value, c + count * value * value]
        });
        let (mut dark, mut dark_moment) = (0.0, 0.0);
        // Across empty bins the variance stays the same, and the middle of such a gap is taken.
        let (mut best, mut gap) = (0.0, [low, low]);
        for (bin, (value, count)) in bins.enumerate().take(high) {
            (dark, dark_moment) = (dark + count, dark_moment + count * value);
            let light = total - dark;
            let between =
                dark * light * (dark_moment / dark - (moment - dark_moment) / light).powi(2);
            if bin >= low && between > best {
                (best, gap) = (between, [bin, bin]);
            } else if count == 0.0 && gap[1] + 1 == bin {
                gap[1] = bin;
            }
        }
        let threshold = self.start_of(gap[0].midpoint(gap[1]) + 1);
        let sum = |counts: &[usize]| counts.iter().sum::<usize>();
        let rarer_end = sum(&self.counts[..=low]).min(sum(&self.counts[high..]));
        Otsu {
            threshold,
            separability: best / (total * squares - moment * moment),
            is_nearly_two_values: rarer_end / 10 >= sum(&self.counts[low + 1..high]),
        }
    }
}

/// The threshold of the values in `range` that `tally` adds. A hundredth of a percent of them at each end, and
/// at least ten, are first brought in to the next, so that a hot pixel has no say.
pub(crate) fn otsu(range: [f64; 2], is_whole: bool, tally: impl Fn(&mut Histogram)) -> Otsu {
    let mut range = range.map(|end| end.clamp(-1e300, 1e300));
    let mut found = Otsu { threshold: range[1], separability: 1.0, is_nearly_two_values: true };
    while range[0] < range[1] {
        let mut histogram = Histogram::new(range, is_whole);
        tally(&mut histogram);
        let (ends @ [low, high], last) = (histogram.ends(), histogram.counts.len() - 1);
        if last == 0 {
            break;
        }
        found = histogram.split(if low < high { ends } else { [0, last] });
        // Outliers that are far off leave the rest in a few bins, so those are counted again more finely.
        let closer = [histogram.start_of(low), histogram.start_of(high + 1)];
        if high > low + 1000
            || (is_whole && histogram.exponent == 0)
            || closer[1] - closer[0] >= range[1] - range[0]
        {
            break;
        }
        range = closer;
    }
    found
}
