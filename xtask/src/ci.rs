//! `cargo xtask ci`: all that a change must pass, the quickest checks first.

use std::env;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::scratch::Scratch;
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
    // The packaging check builds each of the published ones so.
    for member in workspace.members.iter().filter(|member| !member.published) {
        cargo(&format!("check --package {}", member.name))?;
    }
    cargo("clippy --package grid-kit --no-default-features --features serde -- -D warnings")?;
    cargo("clippy --package grid-kit-io --no-default-features -- -D warnings")?;
    cargo(
        "clippy --package grid-kit-judge --package grid-kit-study --no-default-features -- -D warnings",
    )?;
    // Without `std` the kit runs its portable code, whatever this processor has.
    cargo("test --quiet --package grid-kit --no-default-features --tests")?;
    let scratch = Scratch::new()?;
    package::check(workspace, &scratch)?;
    try_template(workspace, &scratch)?;
    cargo(&format!("run --package {BENCHES} --features peers --bin peers -- --rust-only --once"))?;
    test::test(workspace, None)
}

/// Adds a problem to a clone, as the manual says. It must pass its own tests, and the judge's of it.
fn try_template(workspace: &Workspace, scratch: &Scratch) -> Result<()> {
    let clone = scratch.path().join("clone");
    run(Command::new("git").args(["clone", "--quiet"]).arg(&workspace.root).arg(&clone))?;
    let xtask = env::current_exe()?;
    let in_clone = |args: &str| {
        output(
            Command::new(&xtask).current_dir(&clone).args(args.split(' ')).envs(scratch.settings()),
        )
    };
    in_clone("new 99999 trial-problem")?;
    let changed = output(Command::new("git").current_dir(&clone).args(["status", "--porcelain"]))?;
    ensure!(
        changed.lines().count() <= 4,
        "beside its folder and three files, `new` changed {changed}"
    );
    let printed = in_clone("test trial-problem")?;
    ensure!(printed.contains("grid-kit-judge"), "the judge's tests did not run: {printed}");
    run(&mut scratch
        .cargo(&clone, "clippy --quiet --package trial-problem --all-features -- -D warnings"))
}
