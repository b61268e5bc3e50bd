//! Made-up problems with the types and the domains that no problem of the list need have.

use std::ops::ControlFlow;

use grid_kit::{Approach, Grid};
use grid_kit_cases::{
    Adapter, Case, Cells, Domain, Exercise, LETTERS, Rng, Rule, Signature, Type, grids, json,
};
use grid_kit_judge::{Language, Problem, Solution, Verdict};
use rstest::rstest;

use crate::{patient, with_body};

const ANY: Cells = Cells::Numbers(i32::MIN, i32::MAX);

/// The grid's first row if `first` is true, and else the list.
pub(crate) const PICK: Exercise = Exercise {
    number: 1,
    name: "pick",
    title: "Pick",
    statement: "",
    signature: Signature {
        method: "pick",
        parameters: &[
            ("grid", Domain::Grid { side: 9, cells: ANY }),
            ("first", Domain::Bool),
            ("nums", Domain::Ints { count: 9, least: i32::MIN, most: i32::MAX }),
            ("k", Domain::Int { least: -9, most: 9 }),
        ],
        rules: &[Rule { text: "k is not 7", holds: |case| case.int(3) != 7 }],
        returns: Some(Type::Ints),
    },
    example: "",
    interview: "",
    cases: |rng| {
        let case = |_| {
            let (rows, cols) = grids::any_shape(rng, 3..=9);
            let grid = Grid::from_fn(rows, cols, |_| rng.i32(..));
            let nums = vec![i32::MIN, rng.i32(..), i32::MAX];
            Case(vec![grid.into(), rng.bool().into(), nums.into(), rng.i32(-9..7).into()])
        };
        (0..40).map(case).collect()
    },
    scale: None,
    solver: &Adapter::new(
        &[Approach::new("", "", "", |case: &mut Case| {
            if case.bool(1) { case.numbers(0).row(0).to_vec() } else { case.ints(2) }
        })],
        Case::clone,
        |_, list, out| json::value(list, out),
    ),
    lesson: &[],
};

/// Whether the word starts with the cell at row 0 and column `col`.
pub(crate) const STARTS: Exercise = Exercise {
    signature: Signature {
        method: "starts",
        parameters: &[
            ("board", Domain::Grid { side: 9, cells: Cells::Chars("aB,]\"\\") }),
            ("word", Domain::Word { length: 9, letters: LETTERS }),
            ("col", Domain::ColumnOf(0)),
        ],
        rules: &[],
        returns: Some(Type::Bool),
    },
    cases: |rng| {
        let case = |_| {
            let board =
                Grid::from_fn(3, 4, |_| rng.choice(['a', 'B', ',', ']', '"', '\\']).unwrap());
            Case(vec![
                board.into(),
                rng.choice(["aZ", "Bcd"]).unwrap().into(),
                rng.usize(..4).into(),
            ])
        };
        (0..60).map(case).collect()
    },
    solver: &Adapter::new(
        &[Approach::new("", "", "", |case: &mut Case| {
            case.word(1).starts_with(case.chars(0)[(0, case.count(2))])
        })],
        Case::clone,
        |_, truth, out| json::value(truth, out),
    ),
    ..PICK
};

/// The number in the top left corner.
pub(crate) const CORNER: Exercise = Exercise {
    signature: Signature {
        method: "corner",
        parameters: &[("grid", Domain::Square { side: 30, cells: Cells::Permutation })],
        rules: &[],
        returns: Some(Type::Int),
    },
    cases: |rng: &mut Rng| {
        let mut cells: Vec<i32> = (0..900).collect();
        rng.shuffle(&mut cells);
        vec![Grid::from_vec(30, 30, cells).unwrap().into()]
    },
    solver: &Adapter::new(
        &[Approach::new("", "", "", |grid: &mut Grid<i32>| grid[(0, 0)])],
        |case| case.numbers(0),
        |_, number, out| json::value(number, out),
    ),
    ..PICK
};

/// Fills in each stub, so the stubs' types are tried too.
pub(crate) fn every_type(language: Language) {
    let bodies = match language {
        Language::C => [
            "*returnSize = first ? gridColSize[0] : numsSize; return first ? grid[0] : nums;",
            "return board[0][col] == word[0];",
        ],
        Language::Cpp | Language::JavaScript | Language::TypeScript => {
            ["return first ? grid[0] : nums;", "return board[0][col] == word[0];"]
        }
        Language::Go => {
            ["if first { return grid[0] }; return nums", "return board[0][col] == word[0]"]
        }
        Language::Java => {
            ["return first ? grid[0] : nums;", "return board[0][col] == word.charAt(0);"]
        }
        Language::Python => {
            ["        return grid[0] if first else nums", "        return board[0][col] == word[0]"]
        }
        _ => [
            "if first { grid[0].clone() } else { nums }",
            "word.starts_with(board[0][col as usize])",
        ],
    };
    for (problem, body) in [&PICK, &STARTS].map(Problem::new).iter().zip(bodies) {
        let code = &with_body(&problem.stub(language), body);
        let solution = Solution::Code { language, name: "mine", code };
        let report = problem.check(solution, &patient(), |_| ControlFlow::Continue(())).unwrap();
        assert!(report.verdict == Verdict::Accepted && report.cases >= 40, "{code}\n{report:?}");
    }
}

#[rstest]
#[case(&PICK, "grid = [[-5,300]], first = true, nums = [1], k = -2", "[-5,300]")]
#[case(&PICK, "k = 0, nums = {−1, 2_000,}, first = False, grid = vec![vec![0]]", "[-1,2000]")]
#[case(&PICK, "[[1],[2]] // a column\ntrue\n[3]\n0\n[[4]]\nfalse\n[5]\n0", "[1]\n[5]")]
#[case(&STARTS, r#"Input: board = [["a","B"]], word = "Be", col = 1"#, "true")]
#[case(&STARTS, r#"["aB","Ba"], Be, 0"#, "false")]
#[case(&CORNER, "3 1\n0 2", "3")]
#[case(&PICK, "[[2147483648]], true, [1], 0", "column 3: found the cell `2147483648`")]
#[case(&PICK, "[[1]], 1, [1], 0", "column 8: first is `1`; expected true or false")]
#[case(&PICK, "[[1]], true, [1,x], 0", "column 17: an item of nums is `x`; expected a whole number")]
#[case(&PICK, "[[1]], true, [1], 10", "k is `10`; expected a whole number, -9 to 9")]
#[case(&PICK, "[[1]], true, [1], 7", "expected that k is not 7")]
#[case(&PICK, "[[1],[]], true, [1], 0", "column 6: row 1 is blank")]
#[case(&STARTS, r#"["aB"], "a1", 0"#, r#"column 9: word is `"a1"`; expected letters of either case"#)]
#[case(&STARTS, r#"["aB"], "a", 2"#, "column 14: col is 2; expected 0 to 1")]
#[case(&STARTS, r#"["aB"]"#, "the argument word is missing")]
#[case(&CORNER, "[[0,1],[1,2]]", "each cell of grid must be a different number")]
fn a_paste_is_read_by_the_signature(
    #[case] exercise: &'static Exercise,
    #[case] text: &str,
    #[case] expected: &str,
) {
    let mut answers = Vec::new();
    match Problem::new(exercise).read(text) {
        Ok(reading) => {
            reading.inputs.into_iter().for_each(|input| input.solve(None, &mut answers).unwrap());
            assert_eq!(String::from_utf8(answers).unwrap().trim_end(), expected);
        }
        Err(error) => {
            assert!(expected.contains(' ') && error.to_string().contains(expected), "{error}");
        }
    }
}

/// No real approach disagrees, so only a table made for the purpose can show that it is caught.
#[test]
fn compare_fails_on_a_different_answer_or_a_different_board() {
    type Table = &'static [Approach<i32, i32>];
    const RIGHT: Approach<i32, i32> = Approach::new("right", "", "", |n| *n);
    const fn with(approaches: Table) -> Adapter<i32, i32> {
        Adapter::new(approaches, |_| 1, |board, answer, out| json::value(&[board, answer], out))
    }
    static ANSWER: Exercise =
        Exercise { solver: &with(&[RIGHT, Approach::new("wrong", "", "", |n| *n + 1)]), ..PICK };
    static BOARD: Exercise = Exercise {
        solver: &with(&[RIGHT, Approach::new("wrong", "", "", std::mem::take)]),
        ..PICK
    };
    for exercise in [&ANSWER, &BOARD] {
        let inputs = Problem::new(exercise).read("[[1]], true, [1], 0").unwrap().inputs;
        let error = inputs[0].compare(std::io::sink()).unwrap_err();
        assert!(error.to_string().starts_with("wrong disagrees with right"));
    }
}
