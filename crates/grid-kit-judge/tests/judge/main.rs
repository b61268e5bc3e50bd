//! The judge against right solutions, plausible mistakes and programs that misbehave.
//!
//! The tests that need Python or C++ are marked as ignored. `.ci/run` runs them where those are installed.

use std::ops::ControlFlow;
use std::time::Duration;

use grid_kit_judge::Language::{self, Cpp, Python, Rust};
use grid_kit_judge::{Options, Problem, Report, Solution, Verdict};
use rstest::rstest;

fn check(number: &str, language: Language, code: &str, options: &Options) -> Report {
    let solution = Solution::Code { language, name: "mine", code };
    Problem::find(number).unwrap().check(solution, options, |_| ControlFlow::Continue(())).unwrap()
}

/// Tests share the processor, so a right solution gets all the time that it may need.
fn patient() -> Options {
    Options::default().with_time_limit(Duration::from_secs(100))
}

fn accepts_the_right_and_catches_each_mistake(number: &str, language: Language) {
    let mut sections = 0;
    for section in include_str!("solutions.txt").split("\n=== ").skip(1) {
        let mut lines = section.lines();
        let (problem, extension) = lines.next().unwrap().split_once(' ').unwrap();
        if problem != number || Language::from_extension(extension) != Some(language) {
            continue;
        }
        sections += 1;
        let (mistakes, code): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with('!'));
        let code = code.join("\n");
        let report = check(number, language, &code, &patient());
        assert!(report.verdict == Verdict::Accepted && report.cases > 500, "{report:?}");
        for mistake in mistakes {
            let (old, new) = mistake[2..].split_once(" =>").unwrap();
            assert!(code.contains(old), "{mistake}");
            let wrong = code.replacen(old, &new.trim_start().replace(r"\n", "\n"), 1);
            let report = check(number, language, &wrong, &patient());
            assert!(
                matches!(report.verdict, Verdict::WrongAnswer | Verdict::RuntimeError),
                "{mistake}: {report:?}"
            );
        }
    }
    assert!(sections > 0);
}

#[rstest]
fn rust(#[values("130", "273", "289", "840", "885", "959", "1568", "2053", "3016")] number: &str) {
    accepts_the_right_and_catches_each_mistake(number, Rust);
}

#[rstest]
#[ignore = "needs Python"]
fn python(
    #[values("130", "273", "289", "840", "885", "959", "1568", "2053", "3016")] number: &str,
) {
    accepts_the_right_and_catches_each_mistake(number, Python);
}

#[rstest]
#[ignore = "needs a C++ compiler"]
fn cpp(#[values("130", "273", "289", "840", "885", "959", "1568", "2053", "3016")] number: &str) {
    accepts_the_right_and_catches_each_mistake(number, Cpp);
}

#[rstest]
#[case::rust(Rust, "130", "mine:4")]
#[case::rust(Rust, "885", "mine:4")]
#[ignore = "needs Python"]
#[case::python(Python, "2053", r#""mine", line 4"#)]
#[ignore = "needs a C++ compiler"]
#[case::cpp(Cpp, "959", "not written yet")]
fn a_stub_builds_and_fails_the_first_case(
    #[case] language: Language,
    #[case] number: &str,
    #[case] message: &str,
) {
    let report =
        check(number, language, &Problem::find(number).unwrap().stub(language), &patient());
    assert_eq!((report.verdict, report.cases), (Verdict::RuntimeError, 1), "{report:?}");
    assert!(report.message.as_ref().unwrap().contains(message), "{report:?}");
}

#[rstest]
#[case::rust(
    Rust,
    "impl Solution {\n    pub fn min_days(_: Vec<Vec<i32>>) -> i32 {\n        nope\n    }\n}",
    "mine:3:9"
)]
#[ignore = "needs Python"]
#[case::python(
    Python,
    "class Solution:\n    def minDays(self, grid)\n        return 0",
    r#""mine", line 2"#
)]
#[ignore = "needs a C++ compiler"]
#[case::cpp(
    Cpp,
    "class Solution {\npublic:\n    int minDays(vector<vector<int>>&) { return nope; }\n};",
    "mine:3:48"
)]
fn compile_errors_point_at_the_users_lines(
    #[case] language: Language,
    #[case] code: &str,
    #[case] place: &str,
) {
    let report = check("1568", language, code, &patient());
    assert!(
        report.verdict == Verdict::CompileError && report.message.as_ref().unwrap().contains(place),
        "{report:?}"
    );
}

#[test]
fn a_failure_is_shrunk_and_shown_with_its_prints() {
    let code = "impl Solution { pub fn minimum_pushes(word: String) -> i32 {
        println!(\"{} letters\", word.len());
        let mut counts = [0; 26];
        word.bytes().for_each(|letter| counts[(letter - b'a') as usize] += 1);
        counts.sort();
        counts.iter().rev().zip(0..).map(|(count, rank)| count.min(&70) * (rank / 8 + 1)).sum()
    } }";
    let Report { input, expected, got, prints, .. } = check("3016", Rust, code, &patient());
    assert_eq!(input.unwrap(), format!("word = \"{}\"", "a".repeat(71)));
    assert_eq!([expected, got, prints].map(Option::unwrap), ["71", "70", "71 letters"]);
}

#[test]
fn endless_output_runs_out_of_time() {
    let options = Options::default().with_time_limit(Duration::from_millis(100));
    let code = r#"impl Solution { pub fn number_to_words(_: i32) -> String { loop { print!("x"); eprintln!("y") } } }"#;
    assert_eq!(check("273", Rust, code, &options).verdict, Verdict::TimeLimit);
}

#[test]
fn every_problem_explains_itself() {
    for problem in Problem::all() {
        let approaches = problem.approaches();
        assert_eq!(
            approaches.iter().filter(|approach| approach.suits_interview).count(),
            1,
            "{problem:?}"
        );
        assert!(
            approaches.iter().all(|it| it.essay.contains("O(") && it.code.contains("fn ")),
            "{problem:?}"
        );
        assert_eq!(problem.read(problem.example()).unwrap().inputs.len(), 1);
        assert_eq!(
            Problem::find(problem.link().rsplit('/').nth(1).unwrap()).unwrap().name(),
            problem.name()
        );
    }
}
