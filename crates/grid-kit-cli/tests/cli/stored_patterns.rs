//! Pattern files that format versions 2 and 3 wrote, under each kind of rule. Each must open whole in every later
//! release, so never write them again with a newer binary.
//!
//! `expected.jsonl` has the RLE that that release printed for each, at once and three generations later.

use std::fs;
use std::path::Path;

use rstest::rstest;

use crate::run_in;

#[rstest]
fn a_pattern_opens_whole_and_runs_on_as_it_did(#[values(2, 3)] version: u8) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(format!("tests/inputs/version-{version}/patterns"));
    let cases = fs::read_to_string(folder.join("expected.jsonl")).unwrap();
    assert_eq!(cases.lines().count() + 1, fs::read_dir(&folder).unwrap().count());
    for case in cases.lines() {
        let case: serde_json::Value = serde_json::from_str(case).unwrap();
        let file = case["file"].as_str().unwrap();
        for (generations, key) in [("0", "now"), ("3", "later")] {
            let rle = run_in(&folder, &["life", file, "-g", generations, "-o", "-"], "").ok();
            assert_eq!(rle, case[key], "{file}");
        }
    }
}
