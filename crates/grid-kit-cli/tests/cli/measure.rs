//! `measure`, and the steps and units that come with it. The files in `tests/inputs/measure` are tifffile's.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rstest::rstest;
use serde_json::{Value, json};

use crate::{run, run_in};

fn inputs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/measure")
}

fn column(report: &Value, name: &str) -> Value {
    report["objects"].as_array().unwrap().iter().map(|object| object[name].clone()).collect()
}

/// Each file has one block of 2 rows and 3 columns, in a stack through 2 slices.
#[rstest]
#[case("imagej-stack.tif", 12.0 * 3.0 * 0.5 * 0.25, "um")]
#[case("ome-stack.tif", 12.0 * 2.0 * 0.5 * 0.25, "um")]
#[case("imagej-72-dpi.tif", 6.0, "px")]
#[case("printer-300-dpi.tif", 6.0, "px")]
fn only_a_microscope_calibrates(#[case] file: &str, #[case] area: f64, #[case] unit: &str) {
    let object = &run_in(&inputs(), &["measure", file, "--json"], "").json()["objects"][0];
    assert_eq!((object["area"].as_f64(), object["unit"].as_str()), (Some(area), Some(unit)));
}

#[rstest]
#[case("imagej-channels.tif", "has 2 channels")]
#[case("imagej-times.tif", "has 4 time points")]
#[case("ome-channels.tif", "has 2 channels")]
#[case("four-axes.npy", "has 4 axes")]
fn what_is_not_slices_is_refused_by_name(#[case] file: &str, #[case] cause: &str) {
    run_in(&inputs(), &["measure", file], "").fails(1, cause);
    assert_eq!(
        column(&run_in(&inputs(), &["measure", file, "--page", "0", "--json"], "").json(), "rows"),
        json!([2])
    );
}

#[test]
fn a_stack_takes_its_own_flags() {
    let measure = |flags: &[&str]| {
        run_in(&inputs(), &[&["measure", "ome-stack.tif", "--json"], flags].concat(), "")
    };
    let object =
        &measure(&["--spacing", "4,1,1", "--intensity", "imagej-stack.tif"]).json()["objects"][0];
    assert_eq!(
        [&object["centroid_slice"], &object["front"], &object["slices"], &object["mean"]],
        [6, 1, 2, 255]
    );
    assert_eq!(measure(&["--steps", "min-area=13"]).json()["count"], 0);
    assert_eq!([&object["sum"], &object["std"]], [12 * 255, 0]);
    assert_eq!(measure(&["--steps", "max-area=12"]).json()["count"], 1);
    assert_eq!(measure(&["--steps", "max-area=11"]).json()["count"], 0);
    measure(&["--spacing", "1,1"]).fails(1, "SLICE,ROW,COL");
    measure(&["--steps", "split"]).fails(1, "on a stack, the steps are");
    measure(&["--intensity", "printer-300-dpi.tif"])
        .fails(1, "printer-300-dpi.tif: expected 4 slices, and found 1");
}

#[test]
fn a_volume_past_the_limit_is_refused_before_it_is_read() {
    let mut file = fs::read(inputs().join("imagej-stack.tif")).unwrap();
    let at = file.windows(17).position(|window| window == b"images=4\nslices=4").unwrap();
    file[at..at + 17].copy_from_slice(b"images=4000000000");
    run(&["measure", "-"], file).fails(1, "claims 4000000000 pages, past the limit");
}

#[test]
fn a_calibration_outlasts_the_steps() {
    let folder = tempfile::tempdir().unwrap();
    let file = inputs().join("ome-stack.tif");
    run_in(
        folder.path(),
        &["morph", file.to_str().unwrap(), "--page", "1", "split", "-o", "a.tif"],
        "",
    )
    .ok();
    let report = run_in(folder.path(), &["measure", "a.tif", "--json"], "").json();
    assert_eq!((column(&report, "area"), column(&report, "unit")), (json!([0.75]), json!(["um"])));
}

#[test]
fn a_folder_gives_one_table_in_order_and_a_bad_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("in/b.pbm", "P1 3 1 010"),
        ("in/a.pbm", "P1 3 1 011"),
        ("in/bad.png", "P4 9 9"),
        ("in/._a.pbm", ""),
        ("in/notes.txt", ""),
    ];
    let images = [("glow/a.pgm", "P2 3 1 9 1 2 3"), ("glow/b.pgm", "P2 3 1 9 4 5 6")];
    for (name, text) in files.into_iter().chain(images) {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    let args = "measure in --on light --intensity glow --json -o t.csv --pictures out"
        .split(' ')
        .collect_vec();
    let outcome = run_in(folder.path(), &args, "");
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(
        [&report["count"], &column(&report, "label"), &column(&report, "mean")],
        [&json!(3), &json!([1, 1, 2]), &json!([1, 4, 6])]
    );
    assert!(outcome.stderr.contains("bad.png: the image is cut short"));
    outcome.fails(1, "1 of 3 files could not be measured");

    let table = fs::read_to_string(folder.path().join("t.csv")).unwrap().replace('\\', "/");
    assert_eq!(
        table.lines().filter_map(|line| line.split(',').next()).collect_vec(),
        ["file", "in/a.pbm", "in/b.pbm", "in/b.pbm"]
    );
    let picture = crate::pictures::png(&folder.path().join("out/b.pbm.png"));
    assert_eq!((picture.rows(), picture.cols(), picture[(1, 31)]), (32, 96, [255, 200, 40]));
}

#[test]
fn pictures_must_differ_in_more_than_letter_case() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.csv", "A.csv"] {
        fs::write(folder.path().join(name), "0,1").unwrap();
    }
    run_in(folder.path(), &["measure", "a.csv", "A.csv", "--pictures", "out"], "")
        .fails(1, "two files would be drawn");
}

#[rstest]
fn no_picture_joins_a_folder_of_inputs(
    #[values("--pictures .", "-o b.png", "-o ./b.png")] flag: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pbm"), "P1 2 1 0 1").unwrap();
    let args = ["measure", "."].into_iter().chain(flag.split(' ')).collect_vec();
    run_in(folder.path(), &args, "").fails(1, "draw into another folder");
}

#[rstest]
fn no_output_replaces_an_input(#[values("a.csv", "a.png")] name: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), "0,1").unwrap();
    for args in
        [&["measure", name, "-o", name][..], &["measure", "-", "--intensity", name, "-o", name]]
    {
        run_in(folder.path(), args, "1,0").fails(1, "is an input");
    }
}

#[test]
fn steps_keep_labels_apart_with_no_flag() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &["morph", "-", "erode=1", "-o", "a.csv"], "P2 7 1 255 0 7 7 7 9 9 9")
        .ok();
    assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), "0,0,7,0,0,9,9\n");
    run_in(folder.path(), &["morph", "-", "split", "-o", "a.txt"], "#.#").ok();
    assert_eq!(fs::read_to_string(folder.path().join("a.txt")).unwrap(), "1 0 2\n");
}

#[rstest]
#[case("euclidean", "4,1.5", 5.0)]
#[case("manhattan", "4,1.5", 7.0)]
#[case("chebyshev", "3,3", 6.0)]
fn distances_take_a_spacing(#[case] metric: &str, #[case] spacing: &str, #[case] max: f64) {
    let distance = |metric, spacing| {
        run(&["distance", "-", "--json", "-m", metric, "--spacing", spacing], "#..\n...")
    };
    assert_eq!(distance(metric, spacing).json()["max"], max);
    distance("chebyshev", "1,2").fails(2, "square cells");
}
