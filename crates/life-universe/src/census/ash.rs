//! Proving that clusters which each repeat will never disturb each other.
//!
//! Two clusters can meet only while their boxes overlap. If their speeds differ, that is for one stretch of time,
//! which is then tried generation by generation. If not, they are tried until both are back in step.

use std::ops::Range;

use itertools::Itertools;

use super::cluster::{Cluster, Course, Lab, neighbourhoods};
use crate::Error;
use crate::bounds::Place;

/// The times at which two clusters are near, and which they are.
type Pass = (Range<i64>, [usize; 2]);

pub(super) struct Ash {
    pub(super) clusters: Vec<Cluster>,
    /// Of clusters whose speeds differ.
    passes: Vec<Pass>,
}

impl Ash {
    /// The clusters of `cells`, if they have settled.
    pub(super) fn of(
        cells: &[Place],
        max_period: u64,
        lab: &mut Lab,
    ) -> Result<Option<Self>, Error> {
        // An oscillator's parts may touch only once in a period. Short periods are far cheaper, so they go first.
        'periods: for period in
            [4, 32, 256, max_period].into_iter().filter(|&it| it <= max_period).dedup()
        {
            let mut ash = Self { clusters: Vec::new(), passes: Vec::new() };
            for group in lab.groups(cells, period)?.into_iter().sorted_by_key(Vec::len) {
                let Some(cluster) = Cluster::of(group, period, lab)? else { continue 'periods };
                ash.clusters.push(cluster.rewound(period));
            }
            if ash.at(0) != cells {
                continue;
            }
            for (times, pair) in
                overlaps(&ash.clusters.iter().map(Cluster::course).collect_vec(), lab)?
            {
                if times.start > i64::MIN {
                    ash.passes.push((times, pair));
                } else if ash.ever_touch(pair, lab)? {
                    continue 'periods;
                }
            }
            // A ship that hits something may be part of a larger oscillator.
            if ash.last_clash(0..i64::MAX, lab)?.is_none() {
                return Ok(Some(ash));
            }
        }
        Ok(None)
    }

    /// All cells at a time, in reading order.
    pub(super) fn at(&self, time: i64) -> Vec<Place> {
        self.clusters.iter().flat_map(|it| it.at(time)).sorted_unstable().collect()
    }

    /// Whether two clusters of the same speed ever share a neighbour.
    fn ever_touch(&self, pair: [usize; 2], lab: &mut Lab) -> Result<bool, Error> {
        let [one, other] = pair.map(|index| &self.clusters[index]);
        let [p, q] = [one, other].map(|it| it.period().generations.cast_signed());
        for time in (0..p * q).take_while(|time| *time == 0 || time % p != 0 || time % q != 0) {
            let mut cells = one.at(time).collect_vec();
            let (count, mut touch) = (cells.len(), false);
            cells.extend(other.at(time));
            lab.allow(cells.len())?;
            neighbourhoods(&cells, |_, _, seen| {
                touch |= !seen.iter().map(|it| (it.2 as usize) < count).all_equal();
            });
            if touch {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The last of these times at which the clusters together do not step as they do apart.
    pub(super) fn last_clash(
        &self,
        times: Range<i64>,
        lab: &mut Lab,
    ) -> Result<Option<i64>, Error> {
        let mut waiting = self.passes.iter().sorted_by_key(|pass| pass.0.end).rev().peekable();
        let (mut near, mut time) = (Vec::<&Pass>::new(), times.end);
        loop {
            near.retain(|pass| pass.0.start < time);
            time = match waiting.peek() {
                _ if !near.is_empty() => time,
                Some(pass) => time.min(pass.0.end),
                None => return Ok(None),
            } - 1;
            if time < times.start {
                return Ok(None);
            }
            near.extend(waiting.peeking_take_while(|pass| pass.0.end > time));
            let members = near.iter().flat_map(|pass| pass.1).unique().collect_vec();
            let cells = |time| {
                members
                    .iter()
                    .flat_map(|&it| self.clusters[it].at(time))
                    .sorted_unstable()
                    .collect_vec()
            };
            let now = cells(time);
            if now.array_windows().any(|[a, b]| a == b) || lab.step(&now)? != cells(time + 1) {
                return Ok(Some(time));
            }
        }
    }

    /// The generations in which each ship passes `fixed` for good, and all else goes through its phases.
    pub(super) fn time_to_pass(&self, fixed: &Cluster) -> u64 {
        let fixed = fixed.course();
        let time = |cluster: &Cluster| match overlap(&cluster.course(), &fixed) {
            Some(times) if times.start > i64::MIN => times.end.max(0).cast_unsigned(),
            _ => cluster.period().generations,
        };
        self.clusters.iter().map(time).max().unwrap_or(0)
    }
}

/// When two boxes overlap. With no end on either side, if they have the same speed.
#[expect(clippy::cast_possible_truncation, reason = "an infinity becomes the first or last time")]
fn overlap(one: &Course, other: &Course) -> Option<Range<i64>> {
    let (mut start, mut end) = (f64::NEG_INFINITY, f64::INFINITY);
    for (a, b) in one.iter().zip(other) {
        let (gaps, speed) = ([b[0] - a[1], b[1] - a[0]], a[2] - b[2]);
        if speed != 0.0 {
            let [first, last] = gaps.map(|gap| gap / speed);
            (start, end) = (start.max(first.min(last)), end.min(first.max(last)));
        } else if gaps[0] > 0.0 || gaps[1] < 0.0 {
            return None;
        }
    }
    (start <= end).then(|| start.floor() as i64..(end + 1.0).floor() as i64)
}

/// Every pair of boxes that ever overlap, and when.
///
/// Seen along the line on which two speeds differ, the boxes of both stand still. So for each two speeds, one
/// sweep across that line finds the pairs in the same lane.
fn overlaps(courses: &[Course], lab: &mut Lab) -> Result<Vec<Pass>, Error> {
    let by_speed =
        (0..courses.len()).into_group_map_by(|&it| courses[it].map(|axis| axis[2].to_bits()));
    let mut found = Vec::new();
    for classes in by_speed.values().combinations_with_replacement(2) {
        let is_one = classes[0] == classes[1];
        let [dy, dx] =
            [0, 1].map(|axis| courses[classes[0][0]][axis][2] - courses[classes[1][0]][axis][2]);
        // For one speed any direction will do, and this one is along no likely row of objects.
        let across = if is_one { [1.0, 0.618] } else { [dx, -dy] };
        let lane = |index: usize| {
            let side = |axis: usize, far: bool| {
                across[axis] * courses[index][axis][usize::from(far == (across[axis] > 0.0))]
            };
            [false, true].map(|far| side(0, far) + side(1, far))
        };
        let lanes = (0..2 - usize::from(is_one))
            .flat_map(|class| classes[class].iter().map(move |&it| (lane(it), class, it)));
        let mut open = [Vec::<(f64, usize)>::new(), Vec::new()];
        for ([start, end], class, index) in lanes.sorted_by(|a, b| a.0[0].total_cmp(&b.0[0])) {
            let others = &mut open[if is_one { 0 } else { 1 - class }];
            others.retain(|other| other.0 >= start);
            found.extend(others.iter().filter_map(|&(_, other)| {
                Some((overlap(&courses[index], &courses[other])?, [index, other]))
            }));
            open[class].push((end, index));
            lab.allow(found.len() / 4)?;
        }
    }
    Ok(found)
}
