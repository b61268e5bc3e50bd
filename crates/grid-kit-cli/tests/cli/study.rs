//! `explain`, `trace` and `study`, as far as they go without Python. `.ci/pages` has the rest.

use std::fs;
use std::process::Command;

use rstest::rstest;

use crate::run;

#[test]
fn explain_gives_away_only_what_is_asked_for() {
    let explain = |flags: &[&str]| run(&[&["explain", "1568"], flags].concat(), "").ok();
    let parts = [
        "1 to 30 rows",
        "Try to draw an island",
        "has a corner",
        "Write a function",
        "give this one in an interview",
    ];
    let has = |flags: &[&str]| parts.map(|part| explain(flags).contains(part));
    assert_eq!(has(&[]), [true, false, false, false, false]);
    assert_eq!(has(&["--hint", "1"]), [false, true, false, false, false]);
    assert_eq!(has(&["--hint", "2"]), [false, true, true, false, false]);
    assert_eq!(has(&["--hint", "3"]), [false, true, true, true, false]);
    assert_eq!(has(&["--all"]), [true, false, false, false, true]);
    assert!(explain(&[]).contains("Output: 1") && !explain(&[]).contains("tarjan"));
    assert!(explain(&["--all"]).contains("    grid = [[1,1]]\n    gives 2\n"));
    assert!(explain(&["--code", "rust"]).starts_with("impl Solution {"));
    assert!(explain(&["tarjan", "--code", "python"]).contains("low[r][c] ="));
    let tarjan = explain(&["Tarjan"]);
    assert!(tarjan.contains("\nLooking for bridges is") && tarjan.contains("low[parent] ="));
}

#[rstest]
#[case("explain 1568 dfs", 2, "union-find, remove-and-flood, tarjan")]
#[case("explain 130 --hint 4", 2, "1..=3")]
#[case("explain 130 --hint 1 --all", 2, "cannot be used with")]
#[case("explain 130 border-bfs --code java", 2, "no Java answer by border-bfs")]
#[case("trace 130 --approach runs --json", 2, "Python has border-dfs, border-bfs, union-find")]
#[case("trace 130", 2, "--output")]
#[case("trace 130 -o mine.py", 2, "ends in .html")]
#[case("trace 130 mine.cpp --json", 2, "expected a .py file")]
#[case("trace 130 missing.py --json", 1, "cannot open missing.py")]
fn mistakes_are_named(#[case] line: &str, #[case] code: i32, #[case] message: &str) {
    run(&line.split(' ').collect::<Vec<_>>(), "").fails(code, message);
}

#[test]
fn study_without_python_writes_all_but_the_traces() {
    let folder = tempfile::tempdir().unwrap();
    let old_page = format!("{OLD_HEAD}<body>\n");
    fs::write(folder.path().join("130-surrounded-regions.html"), old_page).unwrap();
    let mut study = Command::new(env!("CARGO_BIN_EXE_grid-kit"));
    let study = study.args(["study", "-o"]).arg(folder.path()).env("PYTHON", "no-such-python");
    let done = study.output().unwrap();
    let note = String::from_utf8_lossy(&done.stderr);
    assert!(done.status.success() && note.contains("no traces") && note.contains("no-such-python"));
    let page = fs::read_to_string(folder.path().join("130-surrounded-regions.html")).unwrap();
    assert!(page.contains("Hint 3") && page.contains("popleft") && page.contains("no trace here"));
    assert!(study.output().unwrap().status.success(), "it replaces its own pages");
}

/// How every page of release 0.2 starts.
const OLD_HEAD: &str = "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
    <meta name=\"generator\" content=\"grid-kit\">\n</head>\n";

#[rstest]
#[case::index("index.html", "mine".into())]
#[case::lesson("959-regions-by-slashes.html", "my notes".into())]
#[case::quotation("index.html", format!("Its pages start so:\n{OLD_HEAD}<body>\n"))]
#[case::trace("130-surrounded-regions.html", format!("{OLD_HEAD}<body class=\"trace-page\">\n"))]
fn study_writes_nothing_beside_a_file_that_it_would_lose(#[case] name: &str, #[case] text: String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), &text).unwrap();
    let refused = run(&["study", "-o", folder.path().to_str().unwrap()], "");
    refused.fails(1, &format!("{name} is not one of our pages"));
    assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
