//! `regions`, `fill`, `cuts` and `path`: their JSON, summaries, drawings and files.

use std::fs;

use itertools::Itertools;
use rstest::rstest;
use serde_json::json;

use crate::{run, run_in};

const RING: &str = ".##.\n#..#\n.##.\n";
const MAZE: &str = "S.#\n..#\n#.E\n";

#[rstest]
#[case(&[], 2)]
#[case(&["--wrap"], 2)]
#[case(&["--connectivity", "8"], 2)]
#[case(&["--wrap", "--connectivity", "8"], 1)]
fn regions_by_connectivity_and_edges(#[case] flags: &[&str], #[case] count: usize) {
    let args = [&["regions", "-", "--json"], flags].concat();
    assert_eq!(run(&args, "#..\n...\n..#").json()["count"], count);
}

#[test]
fn summaries_say_what_was_read_and_draw_it() {
    let summary = run(&["regions", "-"], "a,b,c\n1,0,1\n1,0,0\n").ok();
    let expected = "stdin: 2 rows, 3 columns\non: all but 0 (3 cells)\n\
        note: skipped line 1 as a title or header: `a,b,c`\n2 regions (4-connected)\n  \
        area 2, perimeter 6, box 2 x 1 at 0,0\n  area 1, perimeter 4, box 1 x 1 at 0,2\n\na.b\na..\n";
    assert_eq!(summary, expected);
    assert!(run(&["fill", "-"], RING).ok().ends_with("\n\n.##.\n#++#\n.##.\n"));
    assert!(run(&["cuts", "-"], MAZE).ok().ends_with("\n\n..#\n.X#\n#X.\n"));
    assert!(run(&["path", "-", "--moves", "8"], MAZE).ok().ends_with("\n\nS.#\n.*#\n#.E\n"));
    assert!(run(&["fill", "-"], "#".repeat(101)).ok().contains("too large to draw"));
    assert!(run(&["cuts", "-", "--invert"], MAZE).ok().contains("on: '#' (3 cells)"));
}

#[test]
fn fill_counts_by_the_background() {
    assert_eq!(run(&["fill", "-", "--json"], RING).json(), json!({"filled": 2}));
    assert_eq!(
        run(&["fill", "-", "--json", "--connectivity", "8"], RING).json(),
        json!({"filled": 0})
    );
    run(&["fill", "-"], "ab").fails(1, "--on");
}

#[test]
fn cuts_come_largest_first() {
    let cells = json!([{"row": 1, "col": 1, "cuts_off": 2}, {"row": 2, "col": 1, "cuts_off": 1}]);
    assert_eq!(run(&["cuts", "-", "--json"], MAZE).json(), json!({"count": 2, "cells": cells}));
}

#[test]
fn paths_by_each_kind_of_move() {
    let path = |flags: &[&str], maze| run(&[&["path", "-", "--json"], flags].concat(), maze).json();
    assert_eq!(path(&[], MAZE)["length"], 4);
    assert_eq!(
        path(&["--moves", "8"], MAZE),
        json!({"length": 2, "cells": [[0, 0], [1, 1], [2, 2]]})
    );
    let cells = json!([[0, 0], [1, 1], [2, 1], [2, 2]]);
    assert_eq!(
        path(&["--moves", "octile"], MAZE),
        json!({"length": 2.0 + 2_f64.sqrt(), "cells": cells})
    );
    assert_eq!(path(&["--to", "0,0"], MAZE), json!({"length": 0, "cells": [[0, 0]]}));
    assert_eq!(path(&["--on", "~"], "S~E")["length"], 2);

    let no_route = json!({"length": null, "cells": []});
    assert_eq!(path(&["--moves", "octile"], "S#\n#E"), no_route);
    assert_eq!(path(&["--from", "0,2"], MAZE), no_route);
}

#[test]
fn a_path_that_is_shut_off_goes_as_near_as_it_can() {
    let maze = "S..#..\n.#.#.E\n...#..";
    let found = run(&["path", "-", "--closest", "--json"], maze).json();
    assert_eq!((&found["length"], &found["cells"][3]), (&json!(3), &json!([1, 2])));
    assert!(run(&["path", "-", "--closest"], maze).ok().contains("to 1,2, the nearest to 1,5"));
    let costs = ["path", "-", "--closest", "--costs", "--from", "0,0", "--to", "0,3", "--json"];
    assert_eq!(run(&costs, "1,7,inf,1").json()["length"], 7);
}

#[test]
fn the_ends_of_a_path_must_be_clear() {
    run(&["path", "-"], "S#.").fails(1, "no E to find; give --to");
    run(&["path", "-"], "S#S\n..E").fails(1, "line 1, column 3: a second S");
    run(&["path", "-", "--to", "0,1"], "type octile\nheight 1\nwidth 2\nmap\nS.")
        .fails(1, "--from");
    run(&["path", "-", "--from", "3,0"], MAZE).fails(1, "--from 3,0 is outside the grid");
    run(&["path", "-", "--from", "3"], MAZE).fails(2, "such as 3,14");
}

#[rstest]
#[case("out.txt", &[], RING, ".##.\n####\n.##.\n")]
#[case("out.csv", &[], RING, "0,1,1,0\n1,1,1,1\n0,1,1,0\n")]
#[case("out.txt", &["--invert"], "O O O\nO X O\nO O O", "O O O\nO O O\nO O O")]
#[case("out.csv", &[], "a;b;c\r\n1,0;1;1\r\n1;\"0\";1\r\n1;1;0\r\n", "a;b;c\r\n1,0;1;1\r\n1;1,0;1\r\n1;1;0\r\n")]
#[case("out.tsv", &[], "0,7", "0\t1\n")]
#[case("out.json", &[], "[[0,7,0],[7,0,7],[0,7,0]]", "[[0,7,0],[7,7,7],[0,7,0]]")]
#[case("out.map", &[], "type octile\nheight 3\nwidth 3\nmap\nT..\n.@.\n...\n", "type octile\nheight 3\nwidth 3\nmap\nT..\n...\n...\n")]
#[case("out.txt", &[], "P1 3 3 100 010 000", "011\n111\n111\n")]
fn fill_writes_text_in_the_inputs_form(
    #[case] name: &str,
    #[case] flags: &[&str],
    #[case] input: &str,
    #[case] written: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &[&["fill", "-", "-o", name], flags].concat(), input).ok();
    assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), written);
}

#[rstest]
fn fill_writes_images_cell_for_cell(#[values("a.png", "a.PBM", "a.pgm", "a.bmp")] name: &str) {
    let mut rng = fastrand::Rng::with_seed(3);
    let text: String =
        (1..=9 * 68).map(|at| if at % 68 == 0 { '\n' } else { rng.char('0'..='1') }).collect();
    let folder = tempfile::tempdir().unwrap();
    for name in [name, "a.txt"] {
        run_in(folder.path(), &["fill", "-", "-o", name], &text).ok();
    }
    let filled = fs::read_to_string(folder.path().join("a.txt")).unwrap();
    assert_ne!(filled, text);
    let pixels = filled.lines().flat_map(str::chars).map(|cell| if cell == '1' { 255 } else { 0 });
    assert_eq!(crate::pictures::greys(&folder.path().join(name), 9, 67), pixels.collect_vec());
}

/// Which of the 3 x 3 cells share a colour, as letters in order of first use.
#[rstest]
#[case(&["regions"], "aabaabcaa")]
#[case(&["cuts"], "aabacbbca")]
#[case(&["path", "--moves", "8"], "abcbdccbe")]
fn pictures_are_enlarged_and_marked(#[case] verb: &[&str], #[case] pattern: &str) {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &[verb, &["-", "-o", "a.png"]].concat(), MAZE).ok();
    let picture = crate::pictures::png(&folder.path().join("a.png"));
    assert_eq!((picture.rows(), picture.cols()), (96, 96));
    let colours = (0..9).map(|at| picture[(at / 3 * 32 + 16, at % 3 * 32 + 16)]).collect_vec();
    let firsts = colours.iter().map(|a| colours.iter().position(|b| a == b)).collect_vec();
    assert_eq!(firsts, pattern.chars().map(|letter| pattern.find(letter)).collect_vec());
}

#[rstest]
#[case("regions a.png", "P1 2 2 01 11", false)]
#[case("distance a.npy", "0,1", false)]
#[case("regions a.csv", "0,7", false)]
#[case("cuts a.png", "P1 2 2 01 11", false)]
#[case("morph a.pgm fill --on light", "P2 3 1 255 3 7 9", false)]
#[case("morph a.pgm split", "P2 3 1 255 0 9 0", false)]
#[case("fill a.pgm --threshold 8", "P2 3 1 255 0 7 9", false)]
#[case("fill a.pbm --page 0", "P1 2 1 01\nP1 2 1 10", false)]
#[case("fill a.txt", "P1 2 2 01 11", false)]
#[case("fill a.pgm", "P2 3 1 255 0 7 9", true)]
#[case("morph a.pbm fill", "P1 2 2 01 11", true)]
#[case("morph a.csv dilate=1", "0,7", true)]
fn only_its_own_kind_replaces_the_input(
    #[case] args: &str,
    #[case] input: &str,
    #[case] is_replaced: bool,
) {
    let (folder, args) = (tempfile::tempdir().unwrap(), args.split(' ').collect_vec());
    fs::write(folder.path().join(args[1]), input).unwrap();
    let outcome =
        run_in(folder.path(), &[&args[..], &["-o", &format!("./{}", args[1])]].concat(), "");
    assert_eq!(fs::read(folder.path().join(args[1])).unwrap() != input.as_bytes(), is_replaced);
    assert_eq!(outcome.stderr.contains("is the input"), !is_replaced, "{outcome:?}");
}

#[test]
fn an_unknown_output_format_is_bad_usage() {
    run(&["regions", "-", "-o", "a.jpg"], RING).fails(2, "expected a .png");
    run(&["fill", "-", "-o", "a.jpg"], RING).fails(2, "expected .png, .pbm");
    run(&["fill", "-", "-o", "a.map"], RING).fails(2, "cannot be written as .map");
}

#[test]
fn values_and_names_may_start_with_a_hyphen() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str, input| run_in(folder.path(), &args.split(' ').collect_vec(), input);
    run("fill - --on -1 -o -1.csv", "1-2").ok();
    assert_eq!(
        run("regions --json --threshold -1e-3 -- -1.csv", "").json()["regions"][0]["area"],
        3
    );
    run("life - -o -1.rle", "x = 1, y = 1\no!").ok();
    assert!(folder.path().join("-1.rle").exists());
}

#[test]
fn labels_keep_touching_objects_apart() {
    let cells = "7,7,7,-2\n7,0,7,-2\n7,7,7,0\n";
    let regions = run(&["regions", "-", "--labels", "--json"], cells).json();
    assert_eq!(
        regions["regions"].as_array().unwrap().iter().map(|region| &region["value"]).collect_vec(),
        [7, -2]
    );
    assert!(run(&["regions", "-", "--labels"], cells).ok().contains("  value 7, area 8,"));
    assert_eq!(run(&["regions", "-", "--json"], cells).json(), regions);

    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &["fill", "-", "--labels", "-o", "a.csv"], cells).ok();
    assert_eq!(
        fs::read_to_string(folder.path().join("a.csv")).unwrap(),
        cells.replacen('0', "7", 1)
    );
    run(&["fill", "-", "--labels", "--invert"], cells).fails(2, "--invert");
}

#[rstest]
#[case("4", "1,9,1\n1,2,1", json!(5))]
#[case("8", "1,9,1\n1,2,1", json!(3))]
#[case("octile", "1,9,1\n9,2,9", json!(3.0 * 2_f64.sqrt()))]
#[case("octile", "1,0,1\n1,2,0.5", json!(4.5))]
#[case("4", "1,0,1\n1,0,1", json!(null))]
#[case("4", "0,1,1\n1,1,1", json!(null))]
fn a_step_costs_what_the_cell_it_enters_does(
    #[case] moves: &str,
    #[case] costs: &str,
    #[case] total: serde_json::Value,
) {
    let args = ["path", "-", "--costs", "--from", "0,0", "--to", "0,2", "--json", "--moves", moves];
    let found = run(&args, costs).json()["length"].as_f64();
    assert_eq!(
        found.map(|cost| format!("{cost:.9}")),
        total.as_f64().map(|cost| format!("{cost:.9}"))
    );
    run(&args, "1,1,1\n1,-3,1")
        .fails(1, "line 2, column 3: found the cell `-3`; expected a cost that is not negative");
}

#[test]
fn scenarios_are_run_and_compared() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), "...#.\n...#.\n").unwrap();
    let run = |flag, lines: &[&str]| {
        let file = lines.iter().map(|line| format!("0 a.map 5 2 {line}\r\n")).join("");
        run_in(
            folder.path(),
            &["path", "a.txt", "--scenarios", "-", flag],
            format!("version 1\n{file}"),
        )
    };
    let lines = ["0 0 2 1 2.41", "0 0 2 0 3", "0 0 4 0 4"];
    assert_eq!(
        run("--json", &lines).ok(),
        "{\"length\":2.414213562373095}\n{\"length\":2}\n{\"length\":null}\n"
    );
    let summary = run("-moctile", &lines).ok();
    assert!(
        summary.contains("1 of 3 lengths match")
            && summary.contains("scenario 3, from 0,0 to 0,4: no route")
    );
    run("--json", &["0 0 1 2 1"])
        .fails(1, "stdin: line 2, column 17: the goal, x 1 and y 2, is off the map");
    run("--json", &["0 0 1 1"]).fails(1, "line 2, column 1: expected the 9 fields");
    run("-m8", &[]).fails(2, "octile");
}
