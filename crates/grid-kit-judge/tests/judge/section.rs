//! A file of sections, each under a line that starts with `=== `.

use std::fs;
use std::path::Path;

pub(crate) struct Section {
    pub(crate) heading: String,
    pub(crate) code: String,
    /// The lines that start with `!`, `<` or `?`.
    directions: Vec<String>,
}

impl Section {
    pub(crate) fn all(path: &Path) -> Vec<Self> {
        let parse = |text: &str| {
            let mut lines = text.lines().map(String::from);
            let heading = lines.next().unwrap();
            let (directions, code): (_, Vec<_>) =
                lines.partition(|line| line.starts_with(['!', '<', '?']));
            Self { heading, code: code.join("\n"), directions }
        };
        let text = fs::read_to_string(path).unwrap_or_else(|it| panic!("{}: {it}", path.display()));
        format!("\n{text}").split("\n=== ").skip(1).map(parse).collect()
    }

    pub(crate) fn marked(&self, mark: &str) -> impl Iterator<Item = &str> {
        self.directions.iter().filter_map(move |line| line.strip_prefix(mark))
    }
}
