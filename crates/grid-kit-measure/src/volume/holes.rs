//! The holes of a volume: the objects of its background that reach no face.

use grid_kit::BitGrid;

use super::BitVolume;
use crate::labelling::Adjacency;
use crate::objects::Objects;

impl BitVolume {
    /// The clear voxels that no face of the volume reaches through other clear voxels, which touch as `background`
    /// says. A single slice is an image, with the holes of [`BitGrid::holes`].
    #[must_use]
    #[doc(alias = "binary_fill_holes", alias = "cavities", alias = "voids")]
    #[expect(clippy::missing_panics_doc, reason = "a volume is of one shape, and within the limit")]
    pub fn holes(&self, background: Adjacency) -> Self {
        if let [image] = self.slices() {
            return image.holes(background.in_slice()).into();
        }
        let [depth, rows, cols] = self.sides();
        let gaps = Objects::of_mask(self.slices.iter().map(|slice| !slice), background);
        let gaps = gaps.expect("any volume has objects");
        let mut is_outside = vec![false; gaps.count()];
        for (index, runs) in gaps.by_slice().enumerate() {
            for run in runs {
                let row = run.row as usize - index * rows;
                is_outside[run.object as usize] |= [0, depth - 1].contains(&index)
                    || [0, rows - 1].contains(&row)
                    || run.start == 0
                    || run.end as usize == cols;
            }
        }
        let holes = gaps.by_slice().enumerate().map(|(index, runs)| {
            let mut holes = BitGrid::new(rows, cols);
            let stride = holes.words_per_row();
            holes.edit_words(|words| {
                for run in runs.iter().filter(|run| !is_outside[run.object as usize]) {
                    run.set_in(&mut words[(run.row as usize - index * rows) * stride..], 0);
                }
            });
            holes
        });
        Self { slices: holes.collect() }
    }
}
