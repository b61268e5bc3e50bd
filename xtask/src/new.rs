//! `cargo xtask new`: copy `xtask/template` to a new problem crate.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::workspace::Workspace;

const FILES: [(&str, &str); 6] = [
    // Under its real name, Cargo would take the template for a package when it reads a git URL.
    ("Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("README.md", include_str!("../template/README.md")),
    ("src/lib.rs", include_str!("../template/src/lib.rs")),
    ("src/scan.rs", include_str!("../template/src/scan.rs")),
    ("tests/solve.rs", include_str!("../template/tests/solve.rs")),
    ("benches/approaches.rs", include_str!("../template/benches/approaches.rs")),
];

/// Words that cannot name a crate in Rust source, or that name one already.
const RESERVED: &str = "abstract alloc as async await become box break const continue core crate criterion do \
    dyn else enum extern false fastrand final fn for gen if impl in itertools let loop macro match mod move mut \
    override priv proptest pub ref return rstest self static std struct super test trait true try type typeof \
    unsafe unsized use virtual where while yield";

pub(crate) fn new(workspace: &Workspace, number: &str, name: &str) -> Result<()> {
    let number: u32 =
        number.parse().with_context(|| format!("{number:?} is not a problem's number"))?;
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.split('-').all(is_word),
        "{name:?} is not a crate name; expected lower-case words joined by hyphens, as in number-of-islands"
    );
    ensure!(
        RESERVED.split(' ').all(|word| word != name),
        "{name:?} is reserved; choose another name"
    );
    let folder = workspace.root.join("crates").join(name);
    ensure!(!folder.exists() && workspace.select(Some(name)).is_err(), "{name} exists already");

    // A half-written crate under `crates/` would break every Cargo command, this one included.
    let draft = tempfile::tempdir_in(&workspace.root)?;
    let written = draft.path().join(name);
    for (file, template) in FILES {
        let text = template.replace("NUMBER", &number.to_string()).replace("crate-name", name);
        let path = written.join(file);
        fs::create_dir_all(path.parent().unwrap_or(&written))?;
        fs::write(path, text.replace("crate_name", &name.replace('-', "_")))?;
    }
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(workspace.root.join(licence), written.join(licence))
            .with_context(|| format!("copying {licence}"))?;
    }
    fs::rename(written, folder)?;

    println!(
        "Made crates/{name}. It counts land cells, and passes `cargo xtask test {name}`.

Left to fill in:
  README.md, Cargo.toml    the problem in your own words, an example, the table of approaches
  src/lib.rs               the plain function and APPROACHES, the default first
  src/scan.rs              one file for each approach: the idea, why it is right, its cost
  tests/solve.rs           literal answers, and a naive oracle
  benches/approaches.rs    workloads at the judge's size and at a large one

To offer it in `grid-kit solve`, see docs/adding-a-problem.md."
    );
    Ok(())
}
