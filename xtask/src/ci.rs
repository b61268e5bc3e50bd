//! `cargo xtask ci`: all that a change must pass, the quickest checks first.

use std::env;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::workspace::{BENCHES, Workspace, output, run};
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
    try_template(workspace)?;
    cargo(&format!("run --package {BENCHES} --features peers --bin peers -- --rust-only --once"))?;
    test::test(workspace, None)
}

/// Adds a problem to a clone, as the manual says. It must pass its tests, and the judge must build with it.
fn try_template(workspace: &Workspace) -> Result<()> {
    let clone = tempfile::tempdir()?;
    run(Command::new("git").args(["clone", "--quiet"]).arg(&workspace.root).arg(clone.path()))?;
    let xtask = env::current_exe()?;
    let in_clone = |args: &str| {
        let mut command = Command::new(&xtask);
        command.current_dir(clone.path()).args(args.split(' '));
        command.env("CARGO_TARGET_DIR", clone.path().join("target"));
        output(command.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0"))
    };
    in_clone("new 200 number-of-islands")?;
    let printed = in_clone("test number-of-islands")?;
    ensure!(printed.contains("7 passed, 0 failed"), "the new crate's tests printed {printed}");
    let mut clippy = crate::workspace::cargo(
        clone.path(),
        "clippy --quiet --package grid-kit-judge --package number-of-islands -- -D warnings",
    );
    run(clippy.env("CARGO_TARGET_DIR", clone.path().join("target")))
}
