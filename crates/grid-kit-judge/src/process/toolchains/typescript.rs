//! TypeScript. As on the site, a type error is a compile error.

use itertools::Itertools;

use super::javascript;
use crate::languages::source::{Source, regex};
use crate::process::build::{Build, Launch, Stop, tool};

/// The errors that come of importing what is not here, such as a test framework.
const UNKNOWN_MODULE: &str = r"error TS(2307|2347|2580|2591|2691|2792|2882|5097):";

pub(super) fn build(build: &mut Build<'_>, source: &Source) -> Result<Launch, Stop> {
    // Most projects install the compiler for themselves alone.
    let near = |folder: &std::path::Path| which::which(folder.join("node_modules/.bin/tsc")).ok();
    let tsc = tool("TSC", &["tsc"])
        .or_else(|error| build.origin.ancestors().find_map(near).ok_or(error))?;
    let launch = javascript::install(build)?;
    build.write(&[
        ("tsconfig.json", include_str!("../../../harness/typescript/tsconfig.json")),
        ("site.d.ts", include_str!("../../../harness/typescript/site.d.ts")),
        // As a module, it may declare a `Queue` of its own.
        ("solution.ts", &format!("{}export {{}};\n", source.text)),
    ])?;
    match build.run(&Launch::new(tsc, "--project . --pretty false --skipLibCheck")) {
        Err(Stop::Rejected(output)) => {
            let harmless = regex(UNKNOWN_MODULE);
            let errors = output.lines().filter(|line| !harmless.is_match(line)).join("\n");
            let is_built =
                errors.trim().is_empty() && build.folder.path().join("solution.js").exists();
            if is_built { Ok(launch) } else { Err(Stop::Rejected(errors)) }
        }
        ended => ended.map(|()| launch),
    }
}
