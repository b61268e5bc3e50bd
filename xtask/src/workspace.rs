//! The workspace as Cargo sees it, and running Cargo in it. No list of crates is kept here.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::{Map, Value};

/// The member that holds the comparisons. Its `peers` feature is slow to build.
pub(crate) const BENCHES: &str = "grid-kit-benches";

pub(crate) struct Workspace {
    pub(crate) root: PathBuf,
    pub(crate) target: PathBuf,
    pub(crate) members: Vec<Member>,
}

pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) id: String,
    pub(crate) version: String,
    pub(crate) folder: PathBuf,
    pub(crate) published: bool,
    pub(crate) has_library: bool,
    features: Vec<String>,
}

impl Member {
    pub(crate) fn is_problem(&self) -> bool {
        self.features.iter().any(|feature| feature == "problem")
    }
}

impl Workspace {
    pub(crate) fn find() -> Result<Self> {
        // Read untyped: a crate of types for it would double the time that xtask takes to build.
        let metadata = output(&mut cargo(Path::new("."), "metadata --no-deps --format-version 1"))?;
        let metadata: Value = serde_json::from_str(&metadata)?;
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let members = items(&metadata["packages"]).map(|package| Member {
            name: text(&package["name"]),
            id: text(&package["id"]),
            version: text(&package["version"]),
            folder: Path::new(&text(&package["manifest_path"])).with_file_name(""),
            published: package["publish"].is_null(),
            has_library: items(&package["targets"]).any(|target| target["kind"][0] == "lib"),
            features: package["features"]
                .as_object()
                .into_iter()
                .flat_map(Map::keys)
                .cloned()
                .collect(),
        });
        Ok(Self {
            root: text(&metadata["workspace_root"]).into(),
            target: text(&metadata["target_directory"]).into(),
            members: members.sorted_by(|a, b| a.name.cmp(&b.name)).collect(),
        })
    }

    /// A Cargo command to run at the root. `args` are split at spaces.
    pub(crate) fn cargo(&self, args: &str) -> Command {
        cargo(&self.root, args)
    }

    /// The member called `name`, or all of them.
    pub(crate) fn select(&self, name: Option<&str>) -> Result<Vec<&Member>> {
        let name = name.map(|name| if name == "benches" { BENCHES } else { name });
        let chosen = self
            .members
            .iter()
            .filter(|member| name.is_none_or(|name| name == member.name))
            .collect_vec();
        ensure!(
            !chosen.is_empty(),
            "there is no crate {:?}; expected one of {}",
            name.unwrap_or_default(),
            self.members.iter().map(|member| &member.name).join(", ")
        );
        Ok(chosen)
    }

    pub(crate) fn published(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.published)
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Cargo's flags for these members, with every feature that users can turn on.
pub(crate) fn package_flags(members: &[&Member]) -> String {
    let flags = members.iter().map(|Member { name, published, features, .. }| {
        let features = features.iter().filter(|_| *published);
        format!(
            "--package {name} {}",
            features.map(|feature| format!("--features {name}/{feature}")).join(" ")
        )
    });
    flags.format(" ").to_string()
}

pub(crate) fn cargo(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(folder).args(args.split_whitespace());
    // `cargo run` set these for xtask. Build scripts that watch them would run again and again.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            command.env_remove(name);
        }
    }
    command
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    eprintln!("$ {}", describe(command));
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// What the command prints, if it succeeds.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let done = command.stderr(Stdio::inherit()).output();
    let done = done.with_context(|| format!("could not start `{}`", describe(command)))?;
    ensure!(done.status.success(), "`{}` failed: {}", describe(command), done.status);
    Ok(String::from_utf8_lossy(&done.stdout).into_owned())
}

fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    [program].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).join(" ")
}
