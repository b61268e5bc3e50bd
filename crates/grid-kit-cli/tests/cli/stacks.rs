//! `fill`, `morph`, `distance` and the steps of `measure` on volumes.

use std::fs;

use grid_kit_io::{GridFile, Options};
use itertools::{Itertools, iproduct};
use rstest::rstest;
use serde_json::json;

use crate::readings::Folder;

type Voxel = [usize; 3];

/// A folder whose `a.npy` is a cube of this side.
fn cube(side: usize, value: impl Fn(Voxel) -> u8) -> Folder {
    let folder = Folder::with(&[]);
    let shape = format!("({side}, {side}, {side})");
    let header = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}, }}");
    let mut file = [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes()].concat();
    file.extend(voxels(side).map(value));
    fs::write(folder.0.path().join("a.npy"), file).unwrap();
    folder
}

fn voxels(side: usize) -> impl Iterator<Item = Voxel> {
    iproduct!(0..side, 0..side, 0..side).map(Voxel::from)
}

fn numbers(folder: &Folder, name: &str) -> Vec<f64> {
    let bytes = fs::read(folder.0.path().join(name)).unwrap();
    let file = GridFile::from_bytes(bytes, &Options::default().with_volume(true)).unwrap();
    file.number_volume().unwrap().cells.iter().flatten().copied().collect()
}

/// Which shell round the middle of a cube of side 11 a voxel is in.
fn shell(voxel: Voxel) -> usize {
    voxel.into_iter().map(|at| at.abs_diff(5)).max().unwrap()
}

#[rstest]
#[case::whole([0, 0, 0], [27, 27, 27])]
#[case::no_corner([3, 3, 3], [27, 27, 0])]
#[case::no_edge([3, 3, 5], [27, 0, 0])]
#[case::no_lid([3, 5, 5], [0, 0, 0])]
fn a_box_holds_what_cannot_leak_out(#[case] gap: Voxel, #[case] filled: [u64; 3]) {
    let folder = cube(11, |voxel| u8::from(shell(voxel) == 2 && voxel != gap));
    let fill = |flags| folder.run(&format!("fill a.npy --json{flags}")).json()["filled"].clone();
    assert_eq!(["", " -c 18", " -c 26"].map(fill), filled);
    assert_eq!(fill(" --page 5"), 9);
}

#[test]
fn the_steps_of_a_mask_follow_one_another() {
    let folder = cube(11, |voxel| u8::from([1, 4].contains(&shell(voxel))));
    let areas = |steps| folder.measure(&format!("a.npy {steps}"), &["area"]);
    assert_eq!(areas("--steps=fill"), json!([[729]]));
    assert_eq!(areas("--steps=fill=315"), json!([[386], [27]]));
    assert_eq!(areas("--steps=max-area=26 --steps=fill"), json!([[27]]));

    let summary = folder.run("morph a.npy fill=1 max-area=27 -o b.tif").ok();
    assert!(summary.starts_with("a.npy: 11 slices, 11 rows, 11 columns\n"), "{summary}");
    assert!(summary.ends_with("27 cells on: 1 added, 386 removed\n"), "{summary}");
    let expected = voxels(11).map(|voxel| if shell(voxel) <= 1 { 255.0 } else { 0.0 });
    assert_eq!(numbers(&folder, "b.tif"), expected.collect_vec());
}

#[rstest]
#[case::nested([0, 9, 0, 0, 7, 0], "fill", [9, 9, 7, 7, 7, 0])]
#[case::small([0, 9, 0, 0, 7, 0], "fill=1", [9, 9, 0, 0, 7, 0])]
#[case::lined([0, 0, 7, 9, 9, 0], "fill", [7, 7, 7, 9, 9, 0])]
#[case::in_pieces([0, 7, 9, 0, 7, 0], "fill", [7, 7, 9, 7, 7, 0])]
fn a_hole_takes_the_innermost_label_round_it(
    #[case] shells: [u8; 6],
    #[case] step: &str,
    #[case] filled: [u8; 6],
) {
    let folder = cube(11, |voxel| shells[shell(voxel)]);
    folder.run(&format!("morph a.npy {step} --labels -o a.npy")).ok();
    let expected = voxels(11).map(|voxel| f64::from(filled[shell(voxel)])).collect_vec();
    assert_eq!(numbers(&folder, "a.npy"), expected);
}

#[test]
fn a_gap_that_two_labels_close_together_is_left() {
    let folder = cube(11, |voxel| u8::from(shell(voxel) == 2) * if voxel[0] < 5 { 7 } else { 9 });
    assert_eq!(folder.run("fill a.npy --json").json()["filled"], 0);
    assert_eq!(folder.run("fill a.npy --json --threshold 1").json()["filled"], 27);
}

#[test]
fn distances_are_those_to_the_nearest_voxel() {
    let on = [[0, 0, 0], [1, 4, 2], [0, 3, 4]];
    let folder = cube(5, |voxel| on.contains(&voxel).into());
    let report = folder.run("distance a.npy --spacing 3,0.5,2 -o b.tif --json").json();
    let apart = |a: Voxel, b: Voxel| {
        let along = |axis: usize| f64::from(u8::try_from(a[axis].abs_diff(b[axis])).unwrap());
        (3.0 * along(0)).hypot(0.5 * along(1)).hypot(2.0 * along(2))
    };
    for (voxel, found) in voxels(5).zip_eq(numbers(&folder, "b.tif")) {
        let least = on.map(|other| apart(voxel, other)).into_iter().fold(f64::MAX, f64::min);
        assert!((found - least).abs() < 1e-6, "{voxel:?}");
    }
    assert_eq!([&report["slice"], &report["row"], &report["col"]], [4, 0, 0]);

    let none = cube(5, |_| 0).run("distance a.npy --json").json();
    assert_eq!(none, json!({"max": null, "slice": null, "row": null, "col": null}));
}

#[test]
fn a_calibration_goes_through_fill_to_distance() {
    let folder = Folder::with(&[]);
    let stack = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs/measure/imagej-stack.tif");
    fs::copy(stack, folder.0.path().join("a.tif")).unwrap();
    let given = folder.run("distance a.tif --spacing 3,0.5,0.25 --json").json();
    folder.run("fill a.tif -o a.tif").ok();
    let own = folder.run("distance a.tif --json").json();
    assert_eq!((&own["max"], &own["unit"]), (&given["max"], &json!("um")));
}

#[rstest]
#[case("distance a.npy --spacing 1,1", "give --spacing SLICE,ROW,COL")]
#[case("distance a.npy --metric manhattan", "no --metric but euclidean; choose one slice with")]
#[case("distance a.npy --walls 0", "no --walls")]
#[case("distance a.npy -o b.png", "only as .tif or .npy")]
#[case("fill a.npy -o b.csv", "only as .tif or .npy")]
#[case("morph a.npy fill thin -o b.npy", "for the others, choose one slice with --page N")]
#[case("regions a.npy", "this is a stack of 5 pages")]
fn what_a_volume_lacks_is_refused_by_name(#[case] line: &str, #[case] cause: &str) {
    let folder = cube(5, |voxel| u8::from(voxel == [2; 3]));
    folder.run(line).fails(1, cause);
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 1);
    folder.run(&format!("{line} --page 2")).ok();
}
