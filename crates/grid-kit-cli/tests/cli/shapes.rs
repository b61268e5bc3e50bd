//! `morph`, `distance`, and the outlines and label grids of `regions`.

use std::fs;

use rstest::rstest;
use serde_json::json;

use crate::{run, run_in};

const RING: &str = "###..\n#.#..\n###.#\n";

#[rstest]
#[case(&["dilate=0"], "###../#.#../###.#")]
#[case(&["dilate=1"], "####./#####/#####")]
#[case(&["dilate=1", "--element", "diamond"], "####./#####/#####")]
#[case(&["dilate=99999999999999999999999", "-e", "disk"], "#####/#####/#####")]
#[case(&["fill", "erode=1"], "##.../##.../##...")]
#[case(&["erode=1", "fill"], "...../...../.....")]
#[case(&["fill", "open=1"], "###../###../###..")]
#[case(&["close=1"], "###../###../#####")]
#[case(&["min-area=1"], "###../#.#../###.#")]
#[case(&["min-area=2"], "###../#.#../###..")]
#[case(&["max-area=1"], "...../...../....#")]
#[case(&["min-area=9", "largest"], "...../...../.....")]
#[case(&["largest", "thin"], ".#.../#.#../.#...")]
#[case(&["thin", "largest"], ".#.../#.#../.#...")]
#[case(&["thin", "largest", "-c", "4"], ".#.../...../.....")]
fn steps_go_in_order(#[case] steps: &[&str], #[case] expected: &str) {
    let folder = tempfile::tempdir().unwrap();
    let args = [&["morph", "-", "-o", "out.txt", "--json"], steps].concat();
    assert_eq!(
        run_in(folder.path(), &args, RING).json(),
        json!({"on": expected.matches('#').count()})
    );
    let written = fs::read_to_string(folder.path().join("out.txt")).unwrap();
    assert_eq!(written.trim_end().replace('\n', "/"), expected);
}

#[rstest]
fn a_bad_step_lists_the_good_ones(
    #[values("grow=1", "dilate", "dilate=-1", "open=1.5", "thin=2", "")] step: &str,
) {
    run(&["morph", "-", step], RING)
        .fails(2, "close=R, min-area=N, max-area=N, largest, clear-border, fill, fill=N, thin");
}

#[test]
fn morph_shows_what_changed() {
    let summary = run(&["morph", "-", "largest", "fill"], RING).ok();
    assert!(
        summary.ends_with("9 cells on: 1 added, 1 removed\n\n###..\n#+#..\n###.-\n"),
        "{summary}"
    );
}

#[rstest]
#[case("euclidean", 5)]
#[case("manhattan", 7)]
#[case("chebyshev", 4)]
fn the_furthest_cell(#[case] metric: &str, #[case] max: u8) {
    let report =
        run(&["distance", "-", "--json", "--metric", metric], "#....\n.....\n.....\n.....").json();
    assert_eq!(report, json!({"max": max, "row": if max == 4 { 0 } else { 3 }, "col": 4}));
}

#[rstest]
#[case("manhattan", "0,inf,4,inf,inf\n1,2,3,inf,inf\n")]
#[case("chebyshev", "0,inf,2,inf,inf\n1,1,2,inf,inf\n")]
#[case("euclidean", "0,inf,4,inf,inf\n1,2,3,inf,inf\n")]
fn distances_go_around_walls(#[case] metric: &str, #[case] table: &str) {
    let folder = tempfile::tempdir().unwrap();
    let args = ["distance", "-", "--walls", "#", "--metric", metric, "-o", "a.csv", "--on", "E"];
    run_in(folder.path(), &args, "E#.#.\n...#.").ok();
    assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), table);
    run_in(folder.path(), &args[..8], "E#.").fails(1, "every cell that is on is a wall");
}

#[test]
fn with_no_cell_on_there_is_no_furthest() {
    assert_eq!(
        run(&["distance", "-", "--json"], "000").json(),
        json!({"max": null, "row": null, "col": null})
    );
    assert!(run(&["distance", "-"], "000").ok().contains("every distance is infinite"));
}

#[test]
fn outlines_in_json_and_in_the_summary() {
    let report = run(&["regions", "-", "--outlines", "--json"], RING).json();
    assert_eq!(report["regions"][0]["outline"], json!([[0, 0], [0, 3], [3, 3], [3, 0]]));
    assert_eq!(report["regions"][0]["holes"], json!([[[1, 1], [2, 1], [2, 2], [1, 2]]]));
    assert_eq!(report["regions"][1]["holes"], json!([]));
    assert!(run(&["regions", "-", "--outlines"], RING).ok().contains("at 0,0, 8 sides, 1 hole\n"));
    run(&["regions", "-", "--outlines", "--wrap"], RING).fails(2, "--wrap");
    run(&["regions", "-", "-o", "x.svg", "--wrap"], RING).fails(2, "--wrap");
}

#[rstest]
#[case("regions", "x.csv", b"1,1,1,0,0\n1,0,1,0,0\n1,1,1,0,2\n")]
#[case("regions", "x.npy", b"u4', 'fortran_order': False, 'shape': (3, 5)")]
#[case("regions", "x.svg", br#"d="M0 0L3 0L3 3L0 3ZM1 1L1 2L2 2L2 1Z""#)]
#[case("distance", "x.csv", b"0,0,0,1,2\n0,1,0,1,1\n0,0,0,1,0\n")]
#[case("distance", "x.npy", b"f4', 'fortran_order': False, 'shape': (3, 5)")]
#[case("distance", "x.png", b"PLTE")]
fn files(#[case] verb: &str, #[case] name: &str, #[case] part: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &[verb, "-", "-o", name], RING).ok();
    let written = fs::read(folder.path().join(name)).unwrap();
    assert!(written.windows(part.len()).any(|window| window == part));
}
