//! Scans and maps: the user's own, or generated ones.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use grid_kit::Grid;
use grid_kit_benches::{maze, noise, page};
use grid_kit_io::GridFile;
use itertools::Itertools;

use crate::Options;

/// Masks in 1 and 0, each with its name.
pub(crate) type Masks = Vec<(String, Grid<u8>)>;

impl Options {
    /// Pages, with the ink as 1.
    pub(crate) fn scans(&self) -> Result<Masks> {
        let ink = grid_kit_io::Options::default().with_threshold(128.0).with_invert(true);
        let scans = self.files("scans", "png", &ink)?;
        Ok(scans.unwrap_or_else(|| {
            vec![("generated page".into(), page(self.size(3300), self.size(2500)))]
        }))
    }

    /// Noise and maps, with the open cells as 1.
    pub(crate) fn maps(&self) -> Result<Masks> {
        let maps = self.files("maps", "map", &grid_kit_io::Options::default())?;
        let mut maps = maps.unwrap_or_else(|| {
            vec![("generated maze".into(), maze(self.size(512), self.size(512)))]
        });
        maps.insert(0, ("1024², 75% open".into(), noise(self.size(1024), 1, 0.75)));
        Ok(maps)
    }

    pub(crate) fn blocks(&self, density: f64) -> Masks {
        [1, 4, 16]
            .map(|block| {
                (format!("2048², blocks of {block}"), noise(self.size(2048), block, density))
            })
            .into()
    }

    /// `None` without `--data`, or where it has no such files.
    fn files(
        &self,
        folder: &str,
        extension: &str,
        options: &grid_kit_io::Options,
    ) -> Result<Option<Masks>> {
        let entries = self.data.iter().flat_map(|data| fs::read_dir(data.join(folder))).flatten();
        let paths: Vec<_> = entries.map_ok(|entry| entry.path()).try_collect()?;
        let paths = paths
            .iter()
            .filter(|path| path.extension().is_some_and(|found| found == extension))
            .sorted();
        let named = |path: &Path| -> Result<_> {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let mask = GridFile::from_bytes(fs::read(path)?, options).and_then(|file| file.mask());
            Ok((name, mask.with_context(|| path.display().to_string())?.cells.to_grid(0, 1)))
        };
        let masks: Masks = paths.map(|path| named(path)).try_collect()?;
        Ok(Some(masks).filter(|masks| !masks.is_empty()))
    }
}
