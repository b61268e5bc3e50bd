//! A convex hull in three dimensions, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996), in exact integers.
//!
//! Each point that is still outside the hull belongs to one face that it can see. The furthest point of a face
//! replaces all the faces that it sees, by a cone from itself to their rim.

use itertools::{Itertools, iproduct};

pub(super) type Vertex = [i64; 3];

/// A triangle. Several may lie in one plane.
pub(super) struct Face {
    /// Anticlockwise, as seen from outside.
    pub(super) corners: [Vertex; 3],
    /// It points outwards.
    pub(super) normal: Vertex,
    outside: Vec<Vertex>,
}

impl Face {
    fn new(corners: [Vertex; 3]) -> Self {
        Self { corners, normal: normal(corners), outside: Vec::new() }
    }

    /// Above 0 if `point` can see it.
    pub(super) fn height(&self, point: Vertex) -> i64 {
        (0..3).map(|axis| self.normal[axis] * (point[axis] - self.corners[0][axis])).sum()
    }

    pub(super) fn edges(&self) -> [[Vertex; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }
}

pub(super) fn normal([a, b, c]: [Vertex; 3]) -> Vertex {
    let product = |i: usize, j: usize| (b[i] - a[i]) * (c[j] - a[j]);
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| product(i, j) - product(j, i))
}

/// The hull of the six points next to each of `centres`, of which there is at least one.
pub(super) fn hull_of_diamonds(centres: &[Vertex]) -> Vec<Face> {
    let moved = |mut point: Vertex, axis: usize, by: i64| {
        point[axis] += by;
        point
    };
    // One diamond is a solid to start from, even if the centres lie in a plane.
    let first = iproduct!([-1, 1], [-1, 1], [-1, 1]).map(|(i, j, k)| {
        let [a, b, c] = [(0, i), (1, j), (2, k)].map(|(axis, by)| moved(centres[0], axis, by));
        Face::new(if i * j * k > 0 { [a, b, c] } else { [a, c, b] })
    });
    let mut faces = first.collect_vec();
    let points =
        iproduct!(centres, 0..3, [-1, 1]).map(|(&centre, axis, by)| moved(centre, axis, by));
    share_out(points, &mut faces);
    let furthest =
        |face: &Face| face.outside.iter().copied().max_by_key(|&point| face.height(point));
    while let Some(apex) = faces.iter().find_map(furthest) {
        let seen = faces.extract_if(.., |face| face.height(apex) > 0).collect_vec();
        let edges = seen.iter().flat_map(Face::edges).sorted_unstable().collect_vec();
        let rim = edges.iter().filter(|&&[a, b]| edges.binary_search(&[b, a]).is_err());
        let kept = faces.len();
        faces.extend(rim.map(|&[a, b]| Face::new([a, b, apex])));
        share_out(seen.into_iter().flat_map(|face| face.outside), &mut faces[kept..]);
    }
    faces
}

fn share_out(points: impl Iterator<Item = Vertex>, faces: &mut [Face]) {
    for point in points {
        if let Some(face) = faces.iter_mut().find(|face| face.height(point) > 0) {
            face.outside.push(point);
        }
    }
}
