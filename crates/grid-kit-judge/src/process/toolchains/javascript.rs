//! JavaScript, under Node.

use crate::languages::harness_arguments;
use crate::languages::source::Source;
use crate::process::build::{Build, Launch, Stop, tool};

pub(super) fn build(build: &mut Build<'_>, source: &Source) -> Result<Launch, Stop> {
    let launch = install(build)?;
    build.write(&[("solution.js", &source.text)])?;
    build.run(&Launch::new(&launch.program, "--check solution.js"))?;
    Ok(launch)
}

/// Writes the harness, which runs `solution.js`.
pub(super) fn install(build: &Build<'_>) -> Result<Launch, Stop> {
    let node = tool("NODE", &["node", "nodejs"])?;
    build.write(&[
        ("harness.js", include_str!("../../../harness/javascript/harness.js")),
        ("collections.js", include_str!("../../../harness/javascript/collections.js")),
        ("origin", &build.origin.to_string_lossy()),
        // Without it, one in a folder above could make these files modules.
        ("package.json", r#"{"type": "commonjs"}"#),
    ])?;
    Ok(Launch::new(node, &format!("harness.js {}", harness_arguments(build.signature).join(" "))))
}
