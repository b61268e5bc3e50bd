//! The packaging check: use each crate as a stranger would, from its package and from a git URL.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::workspace::{Member, Workspace, cargo, output, run};

pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    // Outside the checkout, and new each time: Cargo would reuse an old package of the same version.
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    // One profile throughout, so that the dependencies are built once.
    let outside = |folder: &Path, args: &str| {
        let mut command = cargo(folder, args);
        command.arg("--quiet").env("CARGO_TARGET_DIR", scratch.join("target"));
        command.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
        command
    };
    run(&mut outside(&workspace.root, "package --allow-dirty"))?;

    let unpacked = |member: &Member| {
        scratch.join(format!("target/package/{}-{}", member.name, member.version))
    };
    for (member, file) in
        workspace.published().cartesian_product(["README.md", "LICENSE-MIT", "LICENSE-APACHE"])
    {
        ensure!(
            unpacked(member).join(file).exists(),
            "the package of {} lacks {file}",
            member.name
        );
    }
    // The packages name each other by version, and nothing is published here, so point Cargo at them.
    let libraries = workspace.published().filter(|member| member.has_library).collect_vec();
    let patches = libraries
        .iter()
        .map(|member| format!("{} = {{ path = '{}' }}\n", member.name, unpacked(member).display()));
    let patches_file = scratch.join("patches.toml");
    fs::write(&patches_file, format!("[patch.crates-io]\n{}", patches.format("")))?;
    let url = format!("file://{}", workspace.root.display());

    for member in libraries {
        let project = scratch.join(&member.name);
        write_project(&project, &member.name, &format!("version = '{}'", member.version))?;
        run(outside(&project, "check").arg("--config").arg(&patches_file))?;
        write_project(&project, &member.name, &format!("git = '{url}'"))?;
        run(&mut outside(&project, "check"))?;
    }

    let cli = workspace.select(Some("grid-kit-cli"))?[0];
    run(outside(scratch, "install --debug --root packaged")
        .arg("--path")
        .arg(unpacked(cli))
        .arg("--config")
        .arg(&patches_file))?;
    run(outside(scratch, "install --debug --root cloned --locked grid-kit-cli")
        .args(["--git", &url]))?;
    ["packaged", "cloned"]
        .iter()
        .try_for_each(|root| try_binary(&scratch.join(root).join("bin/grid-kit")))
}

fn write_project(folder: &Path, name: &str, source: &str) -> Result<()> {
    fs::create_dir_all(folder.join("src"))?;
    let manifest = format!(
        "[package]\nname = 'user'\nedition = '2024'\n\n[dependencies]\n{name} = {{ {source} }}\n"
    );
    fs::write(folder.join("Cargo.toml"), manifest)?;
    Ok(fs::write(folder.join("src/lib.rs"), format!("pub use {};\n", name.replace('-', "_")))?)
}

fn try_binary(binary: &Path) -> Result<()> {
    for (args, expected) in
        [(&["solve", "273", "21"][..], "Twenty One"), (&["completions", "bash"], "complete")]
    {
        let printed = output(Command::new(binary).args(args))?;
        ensure!(
            printed.contains(expected),
            "the installed `grid-kit {}` printed {printed:?}",
            args.join(" ")
        );
    }
    Ok(())
}
