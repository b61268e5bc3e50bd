//! The tasks, run as a contributor runs them, in a scratch workspace that has no dependencies to build.

use std::fs;
use std::path::Path;
use std::process::Command;

use itertools::Itertools;
use rstest::{fixture, rstest};
use tempfile::TempDir;

#[fixture]
fn workspace() -> TempDir {
    let (root, scratch) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap(), TempDir::new().unwrap());
    for file in ["LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(root.join(file), scratch.path().join(file)).unwrap();
    }
    let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap();
    fs::write(scratch.path().join("Cargo.toml"), manifest.replace(r#", "benches", "xtask""#, ""))
        .unwrap();
    // A stand-in for the judge, with the real one's lists.
    let judge = scratch.path().join("crates/grid-kit-judge");
    fs::create_dir_all(judge.join("src")).unwrap();
    let manifest =
        "[package]\nname = 'grid-kit-judge'\nversion = '0.1.0'\n[dependencies]\n# The problems\n";
    fs::write(judge.join("Cargo.toml"), manifest).unwrap();
    fs::write(judge.join("src/lib.rs"), "").unwrap();
    fs::copy(root.join("crates/grid-kit-judge/src/list.rs"), judge.join("src/list.rs")).unwrap();
    let first = scratch.path().join("crates/first");
    fs::create_dir_all(first.join("src")).unwrap();
    fs::write(first.join("Cargo.toml"), "[package]\nname = 'first'\nedition = '2024'\n").unwrap();
    fs::write(first.join("src/lib.rs"), "//! ```\n//! assert_eq!(1 + 1, 2);\n//! ```\n#[test] fn right() {} #[test] fn wrong() { panic!() }")
        .unwrap();
    scratch
}

/// The exit code, and all that was printed with each run of spaces made one.
fn xtask(workspace: &TempDir, args: &str) -> (Option<i32>, String) {
    let done = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(args.split(' '))
        .current_dir(workspace)
        .env("CARGO_TARGET_DIR", workspace.path().join("target"))
        .env("CARGO_NET_OFFLINE", "true")
        .output()
        .unwrap();
    let printed = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
    (done.status.code(), printed.split_whitespace().join(" "))
}

/// `cargo xtask ci` goes on to build and test such a crate, which needs a second copy of every dependency.
#[rstest]
fn a_new_problem_is_written_and_registered(workspace: TempDir) {
    let (code, printed) = xtask(&workspace, "new 200 number-of-islands");
    assert!(code == Some(0) && printed.contains("Left to fill in"), "{printed}");
    let readme = fs::read_to_string(workspace.path().join("crates/number-of-islands/README.md"));
    assert!(readme.unwrap().contains("LeetCode 200"));
    assert!(workspace.path().join("crates/number-of-islands/lesson/scan.py").exists());
    let list =
        fs::read_to_string(workspace.path().join("crates/grid-kit-judge/src/list.rs")).unwrap();
    assert!(list.contains("&Problem(&number_of_islands::problem::EXERCISE),"));
}

#[rstest]
#[case("test", 1, "first 1 1 0 1 grid-kit-judge 0 0 0 0 2 passed, 1 failed")]
#[case("test second", 1, r#"there is no crate "second"; expected one of first"#)]
#[case("deploy", 2, r#"no such task: "deploy""#)]
#[case("new 200", 2, "new NUMBER NAME")]
#[case("new two islands", 1, r#""two" is not a problem's number"#)]
#[case("new 200 ../Islands", 1, "is not a crate name")]
#[case("new 200 match", 1, "is reserved")]
#[case("new 200 first", 1, "first exists already")]
fn failures_exit_non_zero(
    workspace: TempDir,
    #[case] args: &str,
    #[case] exit: i32,
    #[case] message: &str,
) {
    let (code, printed) = xtask(&workspace, args);
    assert!(code == Some(exit) && printed.contains(message), "{code:?}: {printed}");
}
