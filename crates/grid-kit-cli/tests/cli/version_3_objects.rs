//! Marked masks and labels, and what `measure` wrote, in format version 3. Each must open whole in every later
//! release, so never write them again with a newer binary.

use std::fs;
use std::path::{Path, PathBuf};

use rstest::rstest;
use serde_json::json;

use crate::run_in;

fn inputs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/version-3/objects")
}

#[rstest]
#[case("nearly-full", "png tif pbm pgm bmp npy", json!([[1, 14]]))]
#[case("pieces", "png tif pgm bmp", json!([[7, 3], [9, 4]]))]
fn a_mark_still_says_what_the_objects_are(
    #[case] name: &str,
    #[case] extensions: &str,
    #[case] wanted: serde_json::Value,
) {
    for file in extensions.split(' ').map(|extension| format!("{name}.{extension}")) {
        let report = run_in(&inputs(), &["measure", &file, "--json"], "").json();
        let objects = report["objects"].as_array().unwrap().iter();
        let found: Vec<_> = objects.map(|object| [&object["label"], &object["area"]]).collect();
        assert_eq!(json!(found), wanted, "{file}");
    }
}

#[test]
fn calibrated_labels_give_the_same_table_and_their_picture_is_ours() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("drawn")).unwrap();
    fs::copy(inputs().join("calibrated.tif"), folder.path().join("calibrated.tif")).unwrap();
    let (picture, drawn) =
        (inputs().join("calibrated.tif.png"), folder.path().join("drawn/calibrated.tif.png"));
    fs::copy(picture, drawn).unwrap();
    run_in(
        folder.path(),
        &["measure", "calibrated.tif", "-o", "table.csv", "--pictures", "drawn"],
        "",
    )
    .ok();
    let table = |folder: &Path| fs::read_to_string(folder.join("table.csv")).unwrap();
    // Every column is where it was, and newer ones follow.
    let (now, stored) = (table(folder.path()), table(&inputs()));
    let added = now.lines().zip(stored.lines()).map(|(now, stored)| now.strip_prefix(stored));
    assert!(added.eq([Some(",solidity,feret_max"), Some(",1,1.118033988749895")]), "{now}");
}
