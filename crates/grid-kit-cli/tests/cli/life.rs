//! `grid-kit life`. The engines and formats have their own tests in `life-universe`.

use std::fs::{self, File};

use rstest::rstest;
use serde_json::json;

use crate::{run, run_in};

const GLIDER: &str = "bo$2bo$3o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";

fn life(flags: &str) -> Vec<&str> {
    ["life"].into_iter().chain(flags.split(' ')).collect()
}

#[rstest]
fn json_has_numbers_as_strings(#[values("auto", "tiles", "hashlife")] engine: &str) {
    let flags = format!("- -g 1,103 --json --engine {engine} --threads 2 --max-memory 1.5MiB");
    let expected = json!({
        "generation": "1103",
        "population": "116",
        "rule": "B3/S23",
        "bounds": {"left": "-240", "top": "-258", "width": "501", "height": "525"},
    });
    assert_eq!(run(&life(&flags), R_PENTOMINO).json(), expected);
}

#[test]
fn one_generation_by_default_and_no_bounds_when_empty() {
    let expected = json!({"generation": "8", "population": "0", "rule": "B3/S23", "bounds": null});
    assert_eq!(run(&life("- --json"), "#CXRLE Gen=7\no!").json(), expected);
}

#[test]
fn the_summary_draws_a_small_pattern() {
    let expected = "generation  4\npopulation  5\nrule        B3/S23\nbounds      3 x 3 at (1, 1)\n\
                    repeats     spaceship, period 4, displacement (1, 1)\napgcode     xq4_153\n\n.O.\n..O\nOOO\n";
    assert_eq!(run(&life("- -g 4 --period"), GLIDER).ok(), expected);
    assert_eq!(run(&life("- -g 2^256"), R_PENTOMINO).ok().lines().count(), 4);
}

#[test]
fn the_period_in_json() {
    let expected =
        json!({"kind": "oscillator", "period": "2", "dx": "0", "dy": "0", "apgcode": "xp2_7"});
    assert_eq!(run(&life("- --period --json"), "3o!").json()["period"], expected);
    let report = run(&life("- --period --max-period 3 --json"), GLIDER).json();
    assert_eq!(report.get("period"), Some(&json!(null)));
}

#[test]
fn the_census_in_json() {
    let report = run(&life("- --census --json"), "3o$bo!").json();
    assert_eq!([&report["generation"], &report["settled"]], ["9", "9"]);
    assert_eq!(report["objects"], json!([{"apgcode": "xp2_7", "name": "blinker", "count": 4}]));
    let report = run(&life("- --census -g 2^100 --json"), "3o$bo!").json();
    assert_eq!(report["settled"], "9");
    let report = run(&life("- --census --max-lifespan 8 --json"), "3o$bo!").json();
    assert_eq!([report.get("settled"), report.get("objects")], [Some(&json!(null)); 2]);
    assert_eq!(report["unsettled"]["generations"], "8");
}

#[test]
fn an_apgcode_stands_for_a_file_that_is_not_there() {
    let folder = tempfile::tempdir().unwrap();
    let population =
        || run_in(folder.path(), &life("xq4_153 --json"), "").json()["population"].clone();
    assert_eq!(population(), "5");
    fs::write(folder.path().join("xq4_153"), "3o!").unwrap();
    assert_eq!(population(), "3");
}

#[rstest]
fn every_format_continues_the_run(
    #[values("rle", "cells", "lif", "mc", "RLE")] extension: &str,
    #[values("", ".gz")] gzip: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    let name = format!("half.{extension}{gzip}");
    run_in(folder.path(), &life(&format!("- -g 500 -o {name}")), R_PENTOMINO).ok();
    let is_gzip = fs::read(folder.path().join(&name)).unwrap().starts_with(&[0x1F, 0x8B]);
    assert_eq!(is_gzip, !gzip.is_empty());
    let report = run_in(folder.path(), &life(&format!("{name} -g 603 --json")), "").json();
    assert_eq!(report["population"], "116");
}

#[test]
fn rle_goes_to_stdout() {
    let expected = "#CXRLE Pos=-1,-2 Gen=1\nx = 1, y = 3, rule = B36/S23:T4,4\no$o$o!\n";
    assert_eq!(run(&life("- --rule highlife:t4 -o -"), "$3o!").ok(), expected);
}

#[test]
fn plaintext_keeps_the_rule() {
    let folder = tempfile::tempdir().unwrap();
    let done = run_in(folder.path(), &life("- --rule 23/36 -o a.cells"), GLIDER);
    assert!(done.stderr.contains("B36/S23 is in a comment"), "{done:?}");
    assert!(run_in(folder.path(), &life("a.cells -o -"), "").ok().contains("rule = B36/S23\n"));
}

#[rstest]
#[case::enlarged("0", 168, 5 * 23 * 23)]
#[case::shrunk_with_dots_for_its_gliders_and_ash("2^100", 1030, 49)]
fn a_png_is_scaled_to_fit(#[case] generations: &str, #[case] side: usize, #[case] bright: usize) {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &life(&format!("- -g {generations} -o a.png")), R_PENTOMINO).ok();
    let image = crate::pictures::png(&folder.path().join("a.png"));
    assert!(image.cols().abs_diff(side) <= 2, "{}", image.cols());
    assert_eq!(image.iter().filter(|pixel| pixel[0] == 255).count(), bright);
    assert!(image.iter().filter(|pixel| pixel[2] > 100).count() >= 4);
}

#[rstest]
#[case("-g 0", 1)]
#[case("-g 8", 9)]
#[case("-g 10 --frames 3", 4)]
fn a_gif_follows_the_run(#[case] flags: &str, #[case] count: usize) {
    let folder = tempfile::tempdir().unwrap();
    let report = run_in(folder.path(), &life(&format!("- {flags} --json -o a.gif")), GLIDER).json();
    assert_eq!(report["generation"], flags.split(' ').nth(1).unwrap());
    let decoder = gif::Decoder::new(File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(|frame| frame.unwrap().buffer).collect();
    assert_eq!(frames.len(), count);
    assert!(frames.windows(2).all(|pair| pair[0] != pair[1]));
    // The view holds the whole glider in every frame.
    for frame in frames {
        assert_eq!(frame.iter().filter(|&&colour| colour > 1).count(), 5 * 23 * 23);
    }
}

#[rstest]
#[case::blinker("3o!", "40")]
#[case::blinker_in_deep_time("3o!", "2^100")]
#[case::pentadecathlon("2bo4bo$2ob4ob2o$2bo4bo!", "300")]
#[case::glider_round_a_torus("x = 3, y = 3, rule = Life:T8\nbo$2bo$3o!", "640")]
fn a_gif_does_not_freeze_on_a_period(#[case] pattern: &str, #[case] generations: &str) {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &life(&format!("- -g {generations} --frames 20 -o a.gif")), pattern).ok();
    let decoder = gif::Decoder::new(File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(|frame| frame.unwrap().buffer).collect();
    assert!(frames.len() > 15, "{}", frames.len());
    assert!(frames.windows(3).all(|three| three[0] != three[1] || three[1] != three[2]));
}

#[rstest]
#[case("- -g 1.5", GLIDER, 1, "-g `1.5`: expected a whole number")]
#[case("- -g -3", GLIDER, 1, "expected a whole number")]
#[case("- -g 10^999999999", GLIDER, 1, "at most 2^512")]
#[case("- --rule B2/S/3", GLIDER, 1, "more than two states are not supported")]
#[case("- --rule Life:T2", GLIDER, 1, "outside the grid")]
#[case("- --engine tiles -g 2^100", GLIDER, 1, "use hashlife")]
#[case("- --rule B2/S -g 1e6 --max-memory 300K", GLIDER, 1, "--max-memory is 307200 bytes")]
#[case("-", "x = 1, y = 1\no\u{1b}!", 1, "stdin: line 2, column 2: found \"\\u{1b}\"")]
#[case("missing.rle", "", 1, "cannot open missing.rle")]
#[case("xq4_153.rle", "", 1, "cannot open xq4_153.rle")]
#[case("xs4_3", "", 1, "says 4 cells, but draws 2")]
#[case("- --census --rule Life:T9", GLIDER, 1, "not supported on a bounded grid")]
#[case("- --max-memory lots", GLIDER, 2, "expected a size")]
#[case("- --threads 0", GLIDER, 2, "--threads")]
#[case("- -o a.png.gz", GLIDER, 2, "unknown format")]
#[case("- -o - --json", GLIDER, 2, "the pattern alone")]
#[case("- --watch", GLIDER, 2, "needs a terminal")]
fn refusals(#[case] flags: &str, #[case] file: &str, #[case] code: i32, #[case] message: &str) {
    run(&life(flags), file).fails(code, message);
}

#[rstest]
fn a_refused_write_leaves_the_old_file(#[values("a.cells", "a.rle.gz", "a.lif")] name: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), "old").unwrap();
    run_in(folder.path(), &life(&format!("- -g 2^100 -o {name}")), R_PENTOMINO).fails(1, ".mc");
    assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[rstest]
#[case::picture("a.png", b"3o!", "a picture")]
#[case::film("a.gif", b"3o!", "a picture")]
#[case::windows_1252("a.rle", b"#O Ren\xE9\n3o!", "not UTF-8")]
#[case::history("a.rle", b"x = 3, y = 1, rule = LifeHistory\nABA!", "History")]
#[case::life_105_comments("a.lif", b"#Life 1.05\n#D Mine\n***", "comments")]
#[case::rle_named_lif("a.lif", b"#CXRLE Gen=40\n3o!", "generation")]
#[case::rle_named_cells("a.cells", b"#CXRLE Gen=40\n3o!", "generation")]
fn the_input_is_not_replaced_by_less(#[case] name: &str, #[case] file: &[u8], #[case] cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, file).unwrap();
    let refused = run_in(folder.path(), &life(&format!("{name} -o ./{name}")), "");
    assert!(refused.stderr.contains("is the input"), "{refused:?}");
    refused.fails(1, cause);
    let mut redirected = std::process::Command::new(crate::BINARY);
    redirected.args(["life", "-", "-o"]).arg(&path).stdin(File::open(&path).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(1));
    assert_eq!(fs::read(&path).unwrap(), file);
    run_in(folder.path(), &life(&format!("{name} -o other-{name}")), "").ok();
}

#[test]
fn a_piped_file_keeps_its_windows_1252_comment() {
    let (folder, file) = (tempfile::tempdir().unwrap(), b"#O Ren\xE9\n3o!");
    fs::write(folder.path().join("a.rle"), file).unwrap();
    run_in(folder.path(), &life("- -o a.rle"), file).fails(1, "may be the input");
    assert_eq!(fs::read(folder.path().join("a.rle")).unwrap(), file);
    run_in(folder.path(), &life("- -o b.rle"), file).ok();
}

#[test]
fn a_pattern_may_replace_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.rle"), "#O René\n3o!").unwrap();
    run_in(folder.path(), &life("a.rle -o a.rle"), "").ok();
    let saved = fs::read_to_string(folder.path().join("a.rle")).unwrap();
    assert!(saved.contains("Gen=1\n#O René\n"), "{saved}");
}

#[rstest]
fn blinking_space_is_saved_only_in_phase(#[values("a.lif", "a.cells.gz")] name: &str) {
    let folder = tempfile::tempdir().unwrap();
    let save =
        |g| run_in(folder.path(), &life(&format!("- --rule B026/S1 -g {g} -o {name}")), GLIDER);
    save(1).fails(1, "even generation");
    assert!(!folder.path().join(name).exists());
    save(2).ok();
}
