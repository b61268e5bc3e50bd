//! The files in `tests/inputs`: small ones, of kinds that readers of grids and of Life patterns often get wrong.

use std::fs;
use std::path::Path;

use rstest::rstest;
use serde_json::Value;

use crate::run_in;

/// Each line of `expected.jsonl` has `args`, perhaps `stdin`, and one of `json`, `stdout` and `refused`.
#[rstest]
fn each_gives_its_answer_or_is_refused(
    #[values("tests/inputs", "tests/inputs/rules")] folder: &str,
) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let cases = fs::read_to_string(folder.join("expected.jsonl")).unwrap();
    assert!(cases.lines().count() >= 32);
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let args: Vec<_> =
            case["args"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        let run = run_in(&folder, &args, case["stdin"].as_str().unwrap_or_default());
        assert!(case["note"].is_null() || run.stderr.starts_with("note: "), "{line}");
        if case["refused"] == true || case["or_refused"] == true {
            run.fails(1, "error: ");
        } else if let Some(stdout) = case["stdout"].as_str() {
            assert_eq!(run.ok().trim_end(), stdout, "{line}");
        } else {
            let found = run.json();
            let (key, value) = case["json"].as_object().unwrap().iter().next().unwrap();
            assert_eq!(found[key], *value, "{line}");
        }
    }
}
