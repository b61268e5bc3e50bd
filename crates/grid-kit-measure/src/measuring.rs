//! The row of the table that each object has.

use std::f64::consts::PI;

use crate::cells::{Cells, Grouped};
use crate::hull::Hull;
use crate::moments::{Ellipse, ellipsoid};
use crate::object::{Object, Planar};
use crate::objects::Objects;
use crate::spacing::Spacing;

impl Objects {
    /// One [`Object`] for each, in time that follows the number of runs, and of rows that each object spans.
    #[must_use]
    #[doc(alias = "regionprops", alias = "analyze particles")]
    pub fn measure(&self, spacing: Spacing) -> Vec<Object> {
        self.grouped().measure(spacing)
    }
}

impl Grouped {
    pub(crate) fn measure(&self, spacing: Spacing) -> Vec<Object> {
        let mut hull = Hull::default();
        self.iter().map(|cells| object(cells, spacing, &mut hull)).collect()
    }
}

#[expect(clippy::cast_precision_loss, reason = "an image has at most 2^30 cells")]
fn object(cells: Cells<'_>, spacing: Spacing, hull: &mut Hull) -> Object {
    let (is_volume, moments, bounds) = (cells.slices > 1, cells.moments(), cells.bounds());
    let depth = spacing.slice().filter(|_| is_volume).unwrap_or(1.0);
    let area = moments.count * (depth * spacing.row() * spacing.col());
    let ([major_axis, minor_axis], planar) = if is_volume {
        (ellipsoid(moments.covariance(spacing)).map(|variance| (20.0 * variance).sqrt()), None)
    } else {
        let Ellipse { variances, eccentricity, orientation } = moments.ellipse(spacing);
        let perimeter = cells.crofton_perimeter(spacing);
        let planar = Planar {
            eccentricity,
            orientation,
            perimeter,
            circularity: 4.0 * PI * area / (perimeter * perimeter),
            solidity: moments.count / hull.fit(cells).count() as f64,
            feret_max: hull.feret_max(spacing),
        };
        (variances.map(|variance| 4.0 * variance.sqrt()), Some(planar))
    };
    Object {
        label: cells.label(),
        value: None,
        area,
        centroid: moments.centroid(spacing),
        touches_border: cells.is_at_border(&bounds),
        bounds,
        major_axis,
        minor_axis,
        planar,
        intensity: None,
        channels: Vec::new(),
    }
}
