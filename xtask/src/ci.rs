//! `cargo xtask ci`: all that a change must pass, the quickest checks first.

use anyhow::Result;

use crate::workspace::{BENCHES, Workspace, run};
use crate::{package, test};

pub(crate) fn ci(workspace: &Workspace) -> Result<()> {
    let cargo = |args: &str| run(&mut workspace.cargo(args));
    cargo("fmt --all --check")?;
    cargo("fmt --manifest-path fuzz/Cargo.toml --check")?;
    cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings")?;
    cargo(
        "clippy --manifest-path fuzz/Cargo.toml --target-dir target --all-targets -- -D warnings",
    )?;
    run(workspace
        .cargo("doc --workspace --no-deps --all-features")
        .env("RUSTDOCFLAGS", "-D warnings"))?;
    // Features unify across a workspace, so a crate that builds with the others may fail alone.
    for member in &workspace.members {
        cargo(&format!("check --package {}", member.name))?;
    }
    cargo("clippy --package grid-kit --no-default-features --features serde -- -D warnings")?;
    cargo("clippy --package grid-kit-io --no-default-features -- -D warnings")?;
    // Without `std` the kit runs its portable code, whatever this processor has.
    cargo("test --quiet --package grid-kit --no-default-features --tests")?;
    package::check(workspace)?;
    cargo(&format!("run --package {BENCHES} --features peers --bin peers -- --rust-only --once"))?;
    test::test(workspace, None)
}
