//! `cargo xtask test`: build every suite, run them side by side, and count what they report for each crate.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::num::NonZero;
use std::path::Path;
use std::process::Command;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::Value;

use crate::workspace::{Member, Workspace, output, package_flags};

/// The crates whose tests walk the list of problems. Each test about one problem has its name.
const ABOUT_PROBLEMS: [&str; 2] = ["grid-kit-judge", "grid-kit-study"];

/// A program that runs tests or benchmarks, or Cargo running the doctests.
struct Suite {
    /// The crate under which it is counted. Cargo names that of each doctest as it goes.
    owner: String,
    title: String,
    command: Command,
}

pub(crate) fn test(workspace: &Workspace, name: Option<&str>) -> Result<()> {
    let chosen = workspace.select(name)?;
    let mut members = chosen.clone();
    let problem = name.filter(|_| chosen[0].is_problem());
    for name in ABOUT_PROBLEMS.into_iter().filter(|_| problem.is_some()) {
        members.extend(workspace.select(Some(name))?);
    }
    let mut suites = build(workspace, &members)?;
    if let Some(problem) = problem {
        for suite in suites.iter_mut().filter(|suite| suite.owner != problem) {
            suite.command.args([&problem.replace('-', "_"), "every_lesson"]);
        }
    }
    if members.iter().any(|member| member.has_library) {
        // With the same flags, Cargo has nothing more to build.
        let flags = package_flags(&members);
        let command = workspace.cargo(&format!("test --doc --no-fail-fast --color never {flags}"));
        suites.insert(0, Suite { owner: String::new(), title: "doctests".into(), command });
    }
    let mut summary = Summary::default();
    run_all(suites, |suite, passed, printed| summary.add(suite, passed, printed))?;
    ensure!(summary.print() == 0, "the tests did not all pass");
    Ok(())
}

/// The largest programs come first, so that the long suites are not left to run alone at the end.
fn build(workspace: &Workspace, members: &[&Member]) -> Result<Vec<Suite>> {
    // `--all-targets` would also link each example, and those run as doctests.
    let build = "test --no-run --tests --benches --message-format json-render-diagnostics";
    let messages = output(&mut workspace.cargo(&format!("{build} {}", package_flags(members))))?;
    let suite = |message: Value| {
        let program = message["executable"].as_str()?;
        let member = members.iter().find(|member| message["package_id"] == member.id.as_str())?;
        let source = Path::new(message["target"]["src_path"].as_str()?);
        let mut command = Command::new(program);
        command.current_dir(&member.folder).env("CARGO_MANIFEST_DIR", &member.folder);
        let title = source.strip_prefix(&workspace.root).unwrap_or(source).display().to_string();
        let size = Path::new(program).metadata().ok()?.len();
        (message["profile"]["test"] == true)
            .then(|| (size, Suite { owner: member.name.clone(), title, command }))
    };
    let suites = messages.lines().filter_map(|line| suite(serde_json::from_str(line).ok()?));
    Ok(suites.sorted_by_key(|(size, _)| *size).rev().map(|(_, suite)| suite).collect())
}

/// Runs one suite at a time for each core, and shows `finished` whether each passed and what it printed.
fn run_all(suites: Vec<Suite>, mut finished: impl FnMut(&Suite, bool, &str)) -> Result<()> {
    let waiting = Mutex::new(suites.into_iter());
    let next = || waiting.lock().ok()?.next();
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            let sender = sender.clone();
            scope.spawn(move || {
                while let Some(mut suite) = next() {
                    let result = run_one(&mut suite.command);
                    if sender.send((suite, result)).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        results.into_iter().try_for_each(|(suite, result)| {
            let (passed, printed) = result.with_context(|| format!("running {}", suite.title))?;
            finished(&suite, passed, &printed);
            Ok(())
        })
    })
}

fn run_one(command: &mut Command) -> io::Result<(bool, String)> {
    // One pipe keeps both streams in order.
    let (mut reader, writer) = io::pipe()?;
    let mut child = command.stdout(writer.try_clone()?).stderr(writer).spawn()?;
    // The command holds its ends of the pipe until they are replaced.
    command.stdout(io::stdout()).stderr(io::stderr());
    let mut printed = Vec::new();
    reader.read_to_end(&mut printed)?;
    Ok((child.wait()?.success(), String::from_utf8_lossy(&printed).into_owned()))
}

#[derive(Default)]
struct Counts {
    tests: usize,
    doctests: usize,
    benchmarks: usize,
    failed: usize,
}

#[derive(Default)]
struct Summary(BTreeMap<String, Counts>);

impl Summary {
    /// Counts a suite's results, and prints a line if it passed, or else all that is not a pass.
    fn add(&mut self, suite: &Suite, passed: bool, printed: &str) {
        let (mut owner, mut failures) = (suite.owner.clone(), 0);
        for line in printed.lines().map(str::trim) {
            if let Some(library) =
                line.strip_prefix("Doc-tests ").filter(|_| suite.owner.is_empty())
            {
                owner = library.replace('_', "-");
            } else if let Some(result) = line.strip_prefix("test result: ") {
                let before =
                    |word| result.split(' ').tuple_windows().find(|&(_, next)| next == word);
                let count = |word| before(word).and_then(|(it, _)| it.parse().ok()).unwrap_or(0);
                let counts = self.0.entry(owner.clone()).or_default();
                *if suite.owner.is_empty() { &mut counts.doctests } else { &mut counts.tests } +=
                    count("passed;");
                counts.failed += count("failed;");
                failures += count("failed;");
            } else if line == "Success" {
                self.0.entry(owner.clone()).or_default().benchmarks += 1;
            }
        }
        println!("{:>12} {}", if passed { "Passed" } else { "FAILED" }, suite.title);
        if !passed {
            // A benchmark that panics, or a suite that crashes, reports no result of its own.
            self.0.entry(owner).or_default().failed += usize::from(failures == 0);
            println!("{}", printed.lines().filter(|line| !line.ends_with("... ok")).format("\n"));
        }
    }

    /// Gives the number that failed.
    fn print(&self) -> usize {
        println!(
            "\n{:<26}{:>7}{:>10}{:>12}{:>8}",
            "crate", "tests", "doctests", "benchmarks", "failed"
        );
        let (mut all_passed, mut all_failed) = (0, 0);
        for (name, Counts { tests, doctests, benchmarks, failed }) in &self.0 {
            println!("{name:<26}{tests:>7}{doctests:>10}{benchmarks:>12}{failed:>8}");
            all_passed += tests + doctests + benchmarks;
            all_failed += failed;
        }
        println!("\n{all_passed} passed, {all_failed} failed");
        all_failed
    }
}
