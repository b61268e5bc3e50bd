//! What the command asks about, and what it never loses. The files are made here.

use std::fs;

use itertools::Itertools;
use rstest::rstest;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Outcome, run_in};

pub(crate) struct Folder(pub(crate) TempDir);

impl Folder {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    pub(crate) fn run(&self, line: &str) -> Outcome {
        run_in(self.0.path(), &line.split(' ').collect_vec(), "")
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// These columns of each object that `measure` finds.
    pub(crate) fn measure(&self, args: &str, columns: &[&str]) -> Value {
        let report = self.run(&format!("measure {args} --json")).json();
        let row =
            |object: &Value| columns.iter().map(|name| object[name].clone()).collect::<Value>();
        report["objects"].as_array().unwrap().iter().map(row).collect()
    }
}

const CLASSES: &str = "7,7,0,7,0\n0,0,0,0,0\n9,0,9,9,9\n";

#[test]
fn values_in_several_pieces_are_asked_about_where_it_matters() {
    let folder = Folder::with(&[("a.csv", CLASSES)]);
    for line in ["measure a.csv", "morph a.csv min-area=2", "morph a.csv split"] {
        folder.run(line).fails(1, "4 pieces share 2 values");
        folder.run(line).fails(1, "--labels to take each value as one object, or --classes");
    }
    assert_eq!(folder.run("regions a.csv --json").json()["count"], 4);
    assert_eq!(folder.run("morph a.csv fill --json").json(), json!({"on": 7}));
    let columns = ["label", "value", "area"];
    assert_eq!(folder.measure("a.csv --labels", &columns), json!([[7, null, 3], [9, null, 4]]));
    assert_eq!(
        folder.measure("a.csv --classes", &columns),
        json!([[1, 7, 2], [2, 7, 1], [3, 9, 1], [4, 9, 3]])
    );
    assert_eq!(
        folder.measure("a.csv --classes --steps min-area=2 --steps split", &columns),
        json!([[1, 7, 2], [2, 9, 3]])
    );
}

#[rstest]
fn classes_are_still_classes_once_written(
    #[values("b.csv", "b.tif", "b.png", "b.npy")] name: &str,
) {
    let folder = Folder::with(&[("a.csv", CLASSES)]);
    folder.run(&format!("fill a.csv -o {name}")).ok();
    folder.run(&format!("measure {name}")).fails(1, "--classes");
    folder.run(&format!("morph a.csv min-area=2 --classes -o {name}")).ok();
    assert_eq!(folder.measure(name, &["label", "area"]), json!([[7, 2], [9, 3]]));
}

#[rstest]
fn a_ground_of_minus_one_is_no_object_and_is_kept(#[values("a.csv", "b.tif", "b.npy")] name: &str) {
    let text =
        "-1,-1,-1,-1,-1,-1\n-1,0,0,0,-1,-1\n-1,0,-1,0,4,-1\n-1,0,0,0,4,-1\n-1,-1,-1,-1,-1,-1\n";
    let folder = Folder::with(&[("a.csv", text)]);
    assert_eq!(folder.run("regions a.csv --json").json()["regions"][0]["value"], 0);
    folder.run(&format!("fill a.csv -o {name}")).ok();
    assert_eq!(folder.measure(name, &["label", "area"]), json!([[0, 9], [4, 2]]));
}

#[test]
fn objects_join_across_corners_but_regions_and_holes_do_not() {
    let folder = Folder::with(&[("a.txt", ".#.\n#.#\n.#.\n")]);
    assert_eq!(folder.measure("a.txt", &["area"]), json!([[4]]));
    assert_eq!(folder.measure("a.txt --steps fill", &["area"]), json!([[5]]));
    assert_eq!(folder.measure("a.txt -c 4", &["area"]), json!([[1], [1], [1], [1]]));
    assert_eq!(folder.run("morph a.txt min-area=4 --json").json()["on"], 4);
    assert_eq!(folder.run("regions a.txt --json").json()["count"], 4);
}

#[test]
fn the_files_of_a_run_share_one_polarity() {
    let (light, dark) = ("P1 3 3 111 101 111", "P1 3 3 000 010 000");
    let folder = Folder::with(&[
        ("in/a.pbm", light),
        ("in/b.pbm", dark),
        ("in/c.pbm", light),
        ("t.csv", "old"),
    ]);
    let outcome = folder.run("measure in -o t.csv");
    assert!(outcome.stdout.is_empty() && folder.read("t.csv") == "old");
    outcome.fails(1, "b.pbm, but light in 2 other files; say which they are with --on");
    assert_eq!(folder.measure("in --on light", &["area"]), json!([[1], [8], [1]]));
}

#[test]
fn objects_are_found_in_one_channel_and_measured_in_all() {
    let folder = Folder::with(&[("a.ppm", "P3 3 1 255  90 0 1  0 0 2  0 80 3")]);
    let columns = ["left", "mean", "mean_0", "mean_1", "max_2"];
    assert_eq!(
        folder.measure("a.ppm --channel red --intensity a.ppm", &columns),
        json!([[0, null, 90, 0, 1]])
    );
    assert_eq!(
        folder.measure("a.ppm --channel 1 --intensity a.ppm", &columns),
        json!([[2, null, 0, 80, 3]])
    );
    folder.run("measure a.ppm --channel pink").fails(2, "red, green or blue");
}

#[rstest]
fn text_under_the_name_of_an_image_is_refused(#[values("a.png", "a.TIF", "a.npy")] name: &str) {
    let folder = Folder::with(&[(name, "404\n"), ("b.csv", "0,1,0")]);
    for line in [
        format!("regions {name}"),
        format!("measure {name}"),
        format!("measure b.csv --intensity {name}"),
    ] {
        folder.run(&line).fails(1, "text that starts `404`");
    }
}

#[rstest]
#[case::only_a_header("area\n")]
#[case::quoted_header("\"mean (um)\"\r\n")]
#[case::header_and_numbers("area\n12\n30\n")]
#[case::header_as_wide("id\n12\n30\n")]
#[case::numbers("100\n255\n")]
fn a_table_of_one_column_is_not_taken_for_a_picture(
    #[case] text: &str,
    #[values("a.csv", "a.TSV")] name: &str,
) {
    let folder = Folder::with(&[(name, text), ("a.txt", text)]);
    folder.run(&format!("regions {name}")).fails(1, "a table of one column");
    let as_picture = folder.run(&format!("regions {name} --form picture --json")).json();
    assert_eq!(as_picture, folder.run("regions a.txt --json").json());
}

#[rstest]
#[case::column("area\n12\n30\n", " --form table --labels", 2)]
#[case::single_digits("mask\n1\n0\n1\n", "", 2)]
#[case::leading_zero("101\n001\n", "", 2)]
#[case::characters("XOX\n", "", 2)]
fn a_csv_with_no_commas_is_read_where_it_is_clear(
    #[case] text: &str,
    #[case] flags: &str,
    #[case] count: usize,
) {
    let report = Folder::with(&[("a.csv", text)]).run(&format!("regions a.csv --json{flags}"));
    assert_eq!(report.json()["count"], count);
}

#[rstest]
fn a_mask_never_replaces_measurements(
    #[values("", " --threshold 2.5", " --on 0 --invert")] flags: &str,
) {
    let text = "0,0,0,0,0\n0,1.5,3,2,0\n0,0,0,0,0\n";
    let folder = Folder::with(&[("a.csv", text)]);
    folder.run(&format!("morph a.csv dilate=1 -o a.csv{flags}")).fails(1, "is the input");
    assert_eq!(folder.read("a.csv"), text);
}

#[test]
fn pictures_replace_only_our_own() {
    let folder = Folder::with(&[("a.csv", "0,1"), ("b.csv", "1,0"), ("out/b.csv.png", "mine")]);
    folder.run("measure a.csv --pictures out").ok();
    folder.run("measure a.csv --pictures out").ok();
    folder
        .run("measure a.csv b.csv --pictures out")
        .fails(1, "b.csv.png was not drawn by grid-kit");
    assert_eq!(folder.read("out/b.csv.png"), "mine");
}

#[test]
fn distances_and_regions_keep_the_calibration() {
    let folder = Folder::with(&[]);
    let stack = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs/measure/ome-stack.tif");
    fs::copy(stack, folder.0.path().join("a.tif")).unwrap();
    let distance = |flags| folder.run(&format!("distance a.tif --page 1 --json {flags}")).json();
    let (own, given) = (distance("-o d.tif"), distance("--spacing 0.5,0.25"));
    assert_eq!([&own["max"], &own["unit"]], [&given["max"], &json!("um")]);
    folder.run("regions a.tif --page 1 -o r.tif").ok();
    for file in ["r.tif", "d.tif --on 0"] {
        assert_eq!(folder.measure(file, &["area", "unit"]), json!([[0.75, "um"]]));
    }
}
