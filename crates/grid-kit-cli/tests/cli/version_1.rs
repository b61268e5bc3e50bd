//! Files that format version 1 wrote, one of each kind. Users hold such files, so each must open whole
//! in every later release. Never write them again with a newer binary.

use std::path::Path;

use rstest::rstest;
use serde_json::json;

use crate::{Outcome, run_in};

fn run_on_stored(args: &[&str]) -> Outcome {
    run_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/version-1"), args, "")
}

#[rstest]
fn a_mask_keeps_every_cell(
    #[values("png", "pbm", "pgm", "bmp", "txt", "csv", "tsv", "json", "map")] extension: &str,
) {
    let found = run_on_stored(&["regions", &format!("mask.{extension}"), "--json"]).json();
    let expected = json!([
        {"area": 9, "perimeter": 12, "top": 0, "left": 1, "rows": 3, "cols": 3},
        {"area": 1, "perimeter": 4, "top": 0, "left": 9, "rows": 1, "cols": 1},
        {"area": 3, "perimeter": 8, "top": 1, "left": 6, "rows": 2, "cols": 2},
    ]);
    assert_eq!(found["regions"], expected);
}

const COMMENTS: &str = "#N Glider\n#C It travels.\n";
const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
const ON_A_TORUS: &str = "x = 3, y = 6, rule = B36/S23:T8,6\n3o4$bo$2bo!\n";

#[rstest]
#[case("glider.rle glider.rle.gz glider.mc glider.mc.gz", [100, 100], 400, COMMENTS, GLIDER)]
#[case("glider.lif glider.lif.gz", [100, 100], 0, "", GLIDER)]
#[case("glider.cells glider.cells.gz", [0, 0], 0, COMMENTS, GLIDER)]
#[case("torus.rle torus.mc", [1, -3], 8, COMMENTS, ON_A_TORUS)]
#[case("torus.lif", [1, -3], 0, "", ON_A_TORUS)]
#[case("far.rle far.mc", [1 << 98; 2], 1 << 100, COMMENTS, GLIDER)]
fn a_pattern_keeps_all_that_its_format_holds(
    #[case] files: &str,
    #[case] corner: [i128; 2],
    #[case] generation: u128,
    #[case] comments: &str,
    #[case] cells: &str,
) {
    let [x, y] = corner;
    for file in files.split(' ') {
        let rle = run_on_stored(&["life", file, "-g", "0", "-o", "-"]).ok();
        assert_eq!(
            rle,
            format!("#CXRLE Pos={x},{y} Gen={generation}\n{comments}{cells}"),
            "{file}"
        );
    }
}
