//! `list` and `solve`, on input as people paste it.

use grid_kit_judge::{Approach, Problem};
use rstest::rstest;

use crate::{run, run_in, utf16};

#[rstest]
#[case("2053", r#"arr = ["d","b","c","b","c","a"], k = 2"#, r#""a""#)]
#[case("2053", "arr = ['a', 'b', 'a'], k = 3", r#""""#)]
#[case("2053", "Input: k = 2, arr = {“it's”, ‘b’, “c”,}", r#""b""#)]
#[case("2053", "[\"a\",\"b\"]\n2\n", r#""b""#)]
#[case("2053", "[a, b, a] 1", r#""b""#)]
#[case("2053", r#"["\u00e9\"],", 'é"],', 'it\'s'], 1"#, r#""it's""#)]
#[case("2053", "[\"\u{1b}[2J\u{9b}\"], 1", r#""\u001b[2J\u009b""#)]
#[case("3016", r#"word = "abcd""#, "4")]
#[case("minimum_pushes", "abcdefghi\r\n", "10")]
#[case("3016", r#""""#, "0")]
#[case("273", "num = 1,000,010", r#""One Million Ten""#)]
#[case("273", "-1000010", r#""Minus One Million Ten""#)]
#[case("273", "Example 1:\n\nInput: num = 07\nOutput: \"Seven\"", r#""Seven""#)]
#[case("885", "1\n4\n0\n0", "[[0,0],[0,1],[0,2],[0,3]]")]
#[case("885", "c_start: 1; rows: 2; r_start: 0; cols: 2", "[[0,1],[1,1],[1,0],[0,0]]")]
#[case("289", "Input: \n[\n  [0,1,0],\n  [0,1,0],\n  [0,1,0],\n]", "[[0,0,0],[1,1,1],[0,0,0]]")]
#[case("game-of-life", "int[][] board = {{1,1},{1,0}};", "[[1,1],[1,1]]")]
#[case("289", "11\n10", "[[1,1],[1,1]]")]
#[case("289", "[]", "[]")]
#[case("289", "[[]]", "[[]]")]
#[case("130", "board = []", "[]")]
#[case("130", "xxx\nxOx\nXXX\noxx", r#"[["X","X","X"],["X","X","X"],["X","X","X"],["O","X","X"]]"#)]
#[case("130", "board = [['x',“o”]]", r#"[["X","O"]]"#)]
#[case("130", "X O\nO X", r#"[["X","O"],["O","X"]]"#)]
#[case("130", r#"["XO","OX"]"#, r#"[["X","O"],["O","X"]]"#)]
#[case("840", "[[-1,2147483647,0],[3,5,7],[4,9,2]]", "0")]
#[case("840", "4  3 8 14\n9  5 1 -9\n2  7 6  2", "1")]
#[case("840", "438\n951\n276", "1")]
#[case("840", "[]", "0")]
#[case("959", r#"grid = ["/ /"]"#, "3")]
#[case("959", r#"["/\\","\\/"]"#, "5")]
#[case("959", r#"[["/","\\"],["\\","/"]]"#, "5")]
#[case("959", "/\\\r\n\\/\r\n", "5")]
#[case("959", "Input: / /\n   ", "2")]
#[case("959", "\n  \n /\n\n", "2")]
#[case("959", "  \n/ \n  ", "1")]
#[case("959", "/, ,/", "3")]
#[case("959", " ", "1")]
#[case("959", "[]", "0")]
#[case("1568", "grid = [[0,1,1,1],[1,1,1,1],[1,1,0,0]]", "1")]
#[case("1568", "1,1,0", "2")]
#[case("1568", "[]", "0")]
fn answers(#[case] problem: &str, #[case] input: &str, #[case] answer: &str) {
    assert_eq!(run(&["solve", problem, input], "").ok().trim_end(), answer);
    let compared = run(&["solve", problem, "--compare"], input).ok();
    assert_eq!(compared.lines().next(), Some(answer));
}

#[rstest]
#[case("289", "[[0,1],\n [1],\n [0,1,1]]", "line 2, column 2: row 1 has 1 cell; expected 2")]
#[case("289", "[[0,2]]", "line 1, column 5: found the cell `2`; expected 0 or 1")]
#[case("289", "[[0,1]", "line 1, column 7: expected `]`, found the end of the input")]
#[case("289", "[[0,,1]]", "line 1, column 5: expected a cell, found `,1]]`")]
#[case("289", "[[0,1]] 7", "line 1, column 9: expected the end of the input")]
#[case("289", "[0,1]", "line 1, column 2: expected a row")]
#[case("289", "[[[[[[[[", "line 1, column 3: expected a cell")]
#[case("289", " \n", "the grid is missing")]
#[case("130", "XO\nX0", "line 2, column 2: found the cell `0`; expected X or O")]
#[case("840", "[[1.5]]", "column 3: found the cell `1.5`; expected a whole number")]
#[case("840", "[[2147483648]]", "column 3: found the cell `2147483648`")]
#[case("959", r#"["\/"]"#, "column 3: a lone backslash")]
#[case("959", r#"["/\"]"#, "column 2: this string has no closing quote")]
#[case("959", "/ \n/", "line 2, column 1: row 1 has 1 cell")]
#[case("2053", r#"arr = ["a"]"#, "line 1, column 12: the argument k is missing")]
#[case("2053", r#"["a"], k = 0"#, "line 1, column 12: k is 0")]
#[case("2053", r#"["a"], k = -1"#, "column 12: k is `-1`; expected a whole number")]
#[case("2053", "k = 1, k = 2", "column 8: expected arr, found `k`")]
#[case("2053", r#"["\q"], 1"#, "column 2: a bad escape")]
#[case("885", "2, 2, 0, 2", "line 1, column 10: the start")]
#[case("885", "0, 0, 0, 0", "line 1, column 7: the start")]
#[case("3016", "\nword = \"abC\"", "line 2, column 11: character 3 is 'C'")]
#[case("3016", "", "the argument word is missing")]
#[case("273", "num = 1.5", "line 1, column 7: in `1.5`, expected a digit")]
#[case("3016", "abc def", "line 1, column 5: expected the end of the input, or another case")]
#[case("885", "1 1 0 0\n2 2 0", "line 2, column 6: the argument cStart is missing")]
#[case("289", "[[1]]\n[[2]]", "line 2, column 3: found the cell `2`")]
fn errors_name_the_place_and_the_cause(
    #[case] problem: &str,
    #[case] input: &str,
    #[case] message: &str,
) {
    run(&["solve", problem], input).fails(1, message);
}

#[rstest]
#[case(
    "840",
    "grid = [\n[2,7,6], // top\n[9,5,1], # middle, row [1]\n/* last */ [4,3,8]\n] # done",
    "1"
)]
#[case("1568", "let grid: Vec<Vec<i32>> = vec![vec![1,1],vec![1,1]];", "2")]
#[case("2053", r#"vec!["p".to_string(), "q".into()], 2"#, r#""q""#)]
#[case("2053", r#"输入：arr = ["p","q"], k = 2"#, r#""q""#)]
#[case("2053", r#"["p","q"]\n2"#, r#""q""#)]
#[case("2053", "[\"#\",\"//\"] # two\n2 // second", r#""//""#)]
#[case("885", r"1\n2\n0\n0\n1\n1\n0\n0", "[[0,0],[0,1]] [[0,0]]")]
#[case("273", "Input\nnum =\n40\nOutput\n\"Forty\"\nExpected\n\"Forty\"", r#""Forty""#)]
#[case("273", "**Input:** `num = 7`", r#""Seven""#)]
#[case("273", "7 # seven\n40\n", r#""Seven" "Forty""#)]
#[case("3016", "input", "5")]
#[case("3016", "\"a\"\n\"bc\"", "1 2")]
#[case("289", "[[1]]\n[[1,1],[1,0]]", "[[0]] [[1,1],[1,1]]")]
#[case("959", "[\"/\"]\n[\" /\",\"  \"]\n[\" \"]", "2 1 1")]
#[case("1568", "**Input**\n```\n11\n11\n```", "2")]
#[case(
    "1568",
    "**Example 1:**\n```\nInput: grid = [[1,1]]\nOutput: 2\nExplanation: [[0]]\n```\n\n\
     ### Example 2\n<strong>Input:</strong> grid = [[1]]\n<strong>Output:</strong> 1\n",
    "2 1"
)]
fn pasted_input_has_an_answer_for_each_case(
    #[case] problem: &str,
    #[case] input: &str,
    #[case] answers: &str,
) {
    for input in [input.into(), input.replace('\n', "\r\n")] {
        assert_eq!(run(&["solve", problem], input).ok(), answers.replace(' ', "\n") + "\n");
    }
}

#[test]
fn a_file_is_read_and_named() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.txt"), utf16("Island\r\n1,1\r\n1,0\r\n")).unwrap();
    let result = run_in(folder.path(), &["solve", "1568", "--file", "in.txt"], "");
    assert!(result.stderr.contains("skipped line 1"));
    assert_eq!(result.ok(), "1\n");
    run_in(folder.path(), &["solve", "130", "--file", "in.txt"], "").fails(1, "in.txt: line 2");
    run_in(folder.path(), &["solve", "130", "--file", "no.txt"], "").fails(1, "cannot open no.txt");
}

#[test]
fn every_listed_approach_runs_by_name() {
    let list = run(&["list"], "").ok();
    for problem in Problem::all() {
        assert!(list.contains(&format!("{} {} (", problem.number(), problem.name())), "{list}");
        let solve = ["solve", problem.name(), problem.example()];
        let answer = run(&solve, "").ok();
        for Approach { name, .. } in problem.approaches() {
            assert!(list.contains(&format!("\n    {name} ")), "{list}");
            assert_eq!(run(&[&solve[..], &["--approach", name]].concat(), "").ok(), answer);
        }
    }
}

#[test]
fn declining_is_no_failure_unless_that_approach_was_asked_for() {
    let land = format!("{}\n", "1".repeat(1000)).repeat(1000);
    let report = run(&["solve", "1568", "--compare"], &land).ok();
    let row = |name| report.lines().find(|line| line.starts_with(name)).unwrap();
    assert!(row("remove-and-flood").ends_with("declined") && row("tarjan").ends_with('s'));
    run(&["solve", "1568", "--approach", "remove-and-flood"], &land).fails(1, "declines");
}

#[test]
fn unknown_names_are_bad_usage() {
    run(&["solve", "1", "[]"], "").fails(2, "130 surrounded-regions");
    run(&["solve", "130", "[]", "--approach", "dfs"], "").fails(2, "runs, border-bfs");
}
