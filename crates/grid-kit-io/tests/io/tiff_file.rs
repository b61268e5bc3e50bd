//! TIFF files, put together tag by tag.

use std::collections::BTreeMap;

/// One directory, with its pixels in one strip. Each tag has a type, a count and its bytes.
#[derive(Clone)]
pub(crate) struct Page {
    tags: BTreeMap<u16, (u16, usize, Vec<u8>)>,
    strip: Vec<u8>,
}

impl Page {
    /// Of 8-bit greys.
    pub(crate) fn new(cols: u32, rows: u32, strip: impl Into<Vec<u8>>) -> Self {
        let page = Self { tags: BTreeMap::new(), strip: strip.into() };
        page.longs(256, &[cols]).longs(257, &[rows]).shorts(258, &[8]).shorts(262, &[1])
    }

    /// One row of 32-bit floats.
    pub(crate) fn of_floats(row: &[f32]) -> Self {
        let strip: Vec<u8> = row.iter().flat_map(|float| float.to_le_bytes()).collect();
        Self::new(row.len().try_into().unwrap(), 1, strip).shorts(258, &[32]).shorts(339, &[3])
    }

    pub(crate) fn shorts(self, tag: u16, all: &[u16]) -> Self {
        self.with(tag, 3, all.len(), all.iter().flat_map(|n| n.to_le_bytes()))
    }

    pub(crate) fn longs(self, tag: u16, all: &[u32]) -> Self {
        self.with(tag, 4, all.len(), all.iter().flat_map(|n| n.to_le_bytes()))
    }

    pub(crate) fn floats(self, tag: u16, all: &[f64]) -> Self {
        self.with(tag, 12, all.len(), all.iter().flat_map(|n| n.to_le_bytes()))
    }

    pub(crate) fn text(self, tag: u16, text: impl AsRef<[u8]>) -> Self {
        self.with(tag, 2, text.as_ref().len() + 1, text.as_ref().iter().copied().chain([0]))
    }

    pub(crate) fn described(self, description: impl AsRef<[u8]>) -> Self {
        self.text(270, description)
    }

    pub(crate) fn no_data(self, value: &str) -> Self {
        self.text(42113, value)
    }

    /// Pixels a unit, as a fraction, and the number of the unit.
    pub(crate) fn resolution(self, fraction: [u32; 2], unit: u16) -> Self {
        let bytes = fraction.map(u32::to_le_bytes).concat();
        self.with(282, 5, 1, bytes.clone()).with(283, 5, 1, bytes).shorts(296, &[unit])
    }

    /// GeoTIFF's keys, each with its value.
    pub(crate) fn keys(self, keys: &[[u16; 2]]) -> Self {
        let entries = keys.iter().flat_map(|&[key, value]| [key, 0, 1, value]);
        let header = [1, 1, 0, keys.len().try_into().unwrap()];
        self.shorts(34735, &header.into_iter().chain(entries).collect::<Vec<_>>())
    }

    /// In UTM, with pixels 10 m wide and 20 m high.
    pub(crate) fn on_earth(self) -> Self {
        (self.keys(&[[1024, 1], [3072, 32633]]).floats(33550, &[10.0, 20.0, 0.0]))
            .floats(33922, &[0.0, 0.0, 0.0, 5000.0, 9000.0, 0.0])
    }

    /// A file of this page alone.
    pub(crate) fn file(self) -> Vec<u8> {
        tiff([self])
    }

    fn with(
        mut self,
        tag: u16,
        kind: u16,
        count: usize,
        bytes: impl IntoIterator<Item = u8>,
    ) -> Self {
        self.tags.insert(tag, (kind, count, bytes.into_iter().collect()));
        self
    }
}

/// Each page's strip and long values come before its directory. The planes of a planar page share its strip out.
pub(crate) fn tiff(pages: impl IntoIterator<Item = Page>) -> Vec<u8> {
    let long = |number: usize| u32::try_from(number).unwrap();
    let (mut file, mut link) = (b"II*\0\0\0\0\0".to_vec(), 4);
    for mut page in pages {
        let planes = if page.tags.contains_key(&284) { page.tags[&277].2[0].into() } else { 1 };
        let (start, len) = (file.len(), page.strip.len() / planes);
        let starts: Vec<_> = (0..planes).map(|plane| long(start + plane * len)).collect();
        file.append(&mut page.strip);
        if !page.tags.contains_key(&273) {
            page = page.longs(273, &starts).longs(279, &vec![long(len); planes]);
        }
        let mut directory = u16::try_from(page.tags.len()).unwrap().to_le_bytes().to_vec();
        for (tag, (kind, count, mut value)) in page.tags {
            if value.len() > 4 {
                let offset = long(file.len()).to_le_bytes();
                file.append(&mut value);
                value.extend(offset);
            }
            value.resize(4, 0);
            directory.extend([tag, kind].map(u16::to_le_bytes).concat());
            directory.extend(long(count).to_le_bytes().into_iter().chain(value));
        }
        let offset = long(file.len()).to_le_bytes();
        file[link..link + 4].copy_from_slice(&offset);
        file.extend(directory);
        link = file.len();
        file.extend([0; 4]);
    }
    file
}

/// The bytes of a tag's values in the first directory of a file in this machine's byte order.
pub(crate) fn tag(file: &[u8], tag: u16) -> Option<&[u8]> {
    let short = |bytes: &[u8]| u16::from_ne_bytes(*bytes.first_chunk().unwrap());
    let long = |bytes: &[u8]| u32::from_ne_bytes(*bytes.first_chunk().unwrap()) as usize;
    let directory = &file[long(&file[4..])..];
    let mut entries = directory[2..].chunks(12).take(short(directory).into());
    let entry = entries.find(|entry| short(entry) == tag)?;
    let size = [0, 1, 1, 2, 4, 8].get(usize::from(short(&entry[2..]))).unwrap_or(&8);
    let len = size * long(&entry[4..]);
    Some(&if len <= 4 { &entry[8..] } else { &file[long(&entry[8..])..] }[..len])
}
