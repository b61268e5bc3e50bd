//! How a solution's time grows with the size of its input.

use std::ops::RangeInclusive;
use std::time::Duration;

use itertools::Itertools;

use super::judge::{Judge, Sample};
use super::report::Growth;
use super::runner::Runner;
use crate::error::Error;

/// Each size is timed by its least of up to this many runs, which lets a JIT compiler warm up.
const ROUNDS: usize = 40;
/// After this long, only the runs that a claim needs are made.
const ENOUGH: Duration = Duration::from_millis(700);
/// Under this, the cost of the call and of the clock would decide the result.
const SHORTEST: Duration = Duration::from_micros(2);

impl<R: Runner> Judge<'_, R> {
    pub(super) async fn growth(&mut self) -> Result<Option<Growth>, Error> {
        let (Some(scale), Some(_)) = (&self.problem.exercise().scale, self.runner.code()) else {
            return Ok(None);
        };
        let (sizes, cases): (Vec<_>, Vec<_>) = scale.cases().unzip();
        // Each early round adds one size, so the small ones are timed again once the code is warm.
        let round = |length: usize| 0..length.min(sizes.len());
        let order = (1..=ROUNDS).flat_map(round).collect_vec();
        let fewest = (1..=sizes.len()).flat_map(round).count() + sizes.len() - 1;
        let runs = order.iter().map(|&size| cases[size].clone()).collect_vec();
        let (mut least, mut began) = (vec![None; cases.len()], None);
        self.sample(&runs, |Sample { index, time, at, .. }| {
            let least = &mut least[order[index]];
            *least = least.iter().copied().chain(time).min();
            at.saturating_sub(*began.get_or_insert(at)) < ENOUGH || index + 1 < fewest
        })
        .await?;
        let points = sizes.into_iter().zip(least).filter_map(|(size, time)| Some((size, time?)));
        Ok(fit(&points.collect_vec()).map(|(exponent, sizes)| Growth {
            exponent,
            sizes,
            unit: scale.unit,
        }))
    }
}

/// The slope of the least-squares line through the logarithms, and the sizes that it spans. `None` if
/// the points are too few, too quick or too far from a line to support a claim.
#[expect(clippy::cast_precision_loss, reason = "the sizes are small")]
fn fit(points: &[(usize, Duration)]) -> Option<(f64, RangeInclusive<usize>)> {
    // A fixed cost weighs most on the smallest.
    let points = &points[points.len().saturating_sub(4)..];
    let &[(smallest, _), _, .., (largest, longest)] = points else { return None };
    let logs = points
        .iter()
        .map(|&(size, time)| ((size as f64).ln(), time.as_secs_f64().ln()))
        .collect_vec();
    let mean =
        |of: &dyn Fn(&(f64, f64)) -> f64| logs.iter().map(of).sum::<f64>() / logs.len() as f64;
    let (x, y) = (mean(&|point| point.0), mean(&|point| point.1));
    let slope = mean(&|point| (point.0 - x) * (point.1 - y)) / mean(&|point| (point.0 - x).powi(2));
    let is_near_the_line =
        logs.iter().all(|point| (point.1 - y - slope * (point.0 - x)).abs() < 1.5_f64.ln());
    (longest >= SHORTEST && is_near_the_line).then_some((slope.max(0.0), smallest..=largest))
}

#[test]
fn a_growth_is_claimed_only_where_the_points_support_it() {
    let fitted = |nanoseconds: &[u64]| {
        let times = nanoseconds.iter().copied().map(Duration::from_nanos);
        let points = [50, 100, 200, 400, 800].into_iter().zip(times).collect_vec();
        fit(&points).map(|(exponent, sizes)| (format!("{exponent:.1}"), sizes))
    };
    assert_eq!(fitted(&[9000, 1000, 2100, 3900, 8000]), Some(("1.0".into(), 100..=800)));
    assert_eq!(fitted(&[1000, 4000, 16_000]), Some(("2.0".into(), 50..=200)));
    assert_eq!(fitted(&[1000, 4000]), None);
    assert_eq!(fitted(&[50, 100, 200, 400, 800]), None);
    assert_eq!(fitted(&[1000, 2000, 40_000, 8000, 16_000]), None);
}
