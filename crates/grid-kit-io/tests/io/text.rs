use std::convert::identity;

use grid_kit_io::{ErrorKind, Form, Options, Place, Remedy};
use itertools::{Itertools, iproduct};
use rstest::rstest;

use crate::{open, picture};

#[test]
fn nothing_around_a_grid_changes_it() {
    let grids = [
        "110\n001\n100",
        "##.\n..#\n#..",
        "X X O\nO O X\nX O O",
        "# # .\n. . #\n# . .",
        "#|#|.\n.|.|#\n#|.|.",
        "X | X | O\nO | O | X\nX | O | O",
        "1,1,0\n0,0,1\n1,0,0",
        "0,5;0,5;0\n0;0;0,5\n0,5;0;0",
        "1,5 1,5 0\n0 0 1,5\n1,50 0 0",
        "#\t#\t.\n.\t.\t#\n#\t.\t.",
        "|1|1|0|\n|0|0|1|\n|1|0|0|",
        "[[1,1,0],\n[0,0,1],\n[1,0,0]]",
        "[[#,#,.],[.,.,#],[#,.,.]]",
        "type octile\nheight 3\nwidth 3\nmap\n..@\nTW.\n.TW",
    ];
    let titles = [
        "",
        "Mask",
        "Level 1",
        "# a mask",
        "Room, east wing",
        "Maze #1\n=======",
        "[Level 2]",
        "地图\n",
        "sep=;",
    ];
    let footers = ["", "done", "# end", "\nSource: lab notes", "3 rows", "[3 rows x 3 columns]"];
    for (grid, title, footer, fence) in iproduct!(grids, titles, footers, ["", "```\n"]) {
        let text = format!("{title}\n{fence}{grid}\n{fence}{footer}\n");
        let read = picture(&text, identity);
        let is_as_wide = |line: &str| line.len() == grid.find('\n').unwrap();
        if read.contains("as wide as the rows") && title.lines().chain([footer]).any(is_as_wide) {
            continue;
        }
        assert_eq!(read, "##./..#/#..", "{text}");
        let notes = open(&text, identity).unwrap().mask().unwrap().notes;
        let skipped = notes.iter().filter(|note| note.to_string().starts_with("skipped line"));
        assert_eq!(
            skipped.count(),
            title.lines().chain(footer.lines()).filter(|line| !line.is_empty()).count(),
            "{text}"
        );
    }
}

#[rstest]
#[case("SabE\n####\n####", "..../####/####")]
#[case("#..#\n#..#\nSabE", "#..#/#..#/....")]
#[case("Maze\n#..#\ndoor", "..../#..#/....")]
#[case("a,b,c\n#,.,#", ".../#.#")]
fn a_line_that_could_be_cells_is_cells(#[case] text: &str, #[case] mask: &str) {
    for skip in [None, Some(0)] {
        let read = picture(text, |options| options.with_skip_rows(skip));
        assert!(read == mask || (skip.is_none() && read.contains("counts up")), "{read}");
    }
}

#[rstest]
#[case("Level 1\n#.....#\n#######", Remedy::FirstRow)]
#[case("mask\n0110\n1001", Remedy::FirstRow)]
#[case("A,B,C\nX,O,X\nO,O,X", Remedy::FirstRow)]
#[case("010\n101\nend", Remedy::LastRow)]
fn a_line_that_could_be_either_is_refused(#[case] text: &str, #[case] remedy: Remedy) {
    let error = open(text, identity).and_then(|file| file.mask()).unwrap_err();
    assert_eq!((error.kind(), error.remedy()), (ErrorKind::Ambiguous, Some(remedy)));
}

#[rstest]
fn a_row_of_the_wrong_length_is_no_title(
    #[values("#.abc.E##\n#.......\n########", "ABCAB\nABCA\nCCBA")] text: &str,
) {
    assert!(picture(text, identity).contains("ragged"));
}

#[rstest]
#[case::values("10,31\n45,1", "10,45", "#./#.")]
#[case::one_value("10,1\n0,10", "10", "#./.#")]
#[case::a_value_that_is_missing("1,0\n0,1", "10", "../..")]
#[case::a_negative_value("-1,1\n1,-1", "-1", "#./.#")]
#[case::digits_run_together("2,1\n3,0", "12", "##/..")]
#[case::dark("1,0\n0,7", "dark", ".#/#.")]
#[case::named_letter("TWT\n...\n.#.", "T", "#.#/.../...")]
#[case::named_in_a_table("a,b,c\n0,1,0", "b", ".#./...")]
#[case::named_below("...\n.#.\nTWT", "W", ".../.../.#.")]
#[case::a_list_of_characters("2,1\n0,1", "1,2", "##/.#")]
#[case::spaces("1 11\n1  1", " ", ".#../.##.")]
#[case::dots("1.1\n111", ".", ".#./...")]
fn what_is_named_as_on_is_a_cell(#[case] text: &str, #[case] on: &str, #[case] mask: &str) {
    assert_eq!(picture(text, |options| options.with_on(on)), mask);
}

#[rstest]
fn a_row_of_missing_values_is_no_header_or_footer(
    #[values("None", "inf", "#N/A", "NaN", "#DIV/0!", "null")] word: &str,
) {
    for (text, line) in
        [(format!("{word},{word}\n1,0\n0,1"), 1), (format!("1 0\n0 1\n{word} {word}"), 3)]
    {
        let error = open(text, identity).unwrap().mask().unwrap_err();
        assert_eq!(error.place(), Some(Place::Text { line, column: 1 }));
    }
}

#[rstest]
fn a_row_with_one_bad_cell_is_never_dropped(
    #[values("#DIV/0!", "#VALUE!", "#NAME?", "error", "None")] bad: &str,
    #[values(",", ";", "\t", " ")] separator: &str,
) {
    for (cols, row, col) in iproduct!([2, 4], [0, 2], [0, 1]) {
        let cell = |at| if at == (row, col) { bad } else { "0.5" };
        let text =
            (0..3).map(|row| (0..cols).map(|col| cell((row, col))).join(separator)).join("\n");
        assert!(picture(&text, identity).contains("is not a cell"), "{text}");
    }
}

#[rstest]
#[case("1 111\n111 1", None, ".#/#.")]
#[case("0.5\n100", None, "./#")]
#[case("200\n100", Some(128.0), "#/.")]
fn two_readings_are_named_until_the_form_is_given(
    #[case] text: &str,
    #[case] threshold: Option<f64>,
    #[case] as_table: &str,
) {
    let error = open(text, |options| options.with_threshold(threshold))
        .and_then(|file| file.mask())
        .unwrap_err();
    assert_eq!((error.kind(), error.remedy()), (ErrorKind::Ambiguous, Some(Remedy::Form)));
    assert!(error.to_string().contains("table") && error.to_string().contains("picture"));
    let as_said = |options: Options| options.with_threshold(threshold).with_form(Form::Table);
    assert_eq!(picture(text, as_said), as_table);
}

#[rstest]
#[case("1.200;0.5", Some([1.2, 0.5]))]
#[case("1,200;0,5", Some([1.2, 0.5]))]
#[case("1.200,5;1.000.000", Some([1200.5, 1e6]))]
#[case("\"1,200.5\",-12.25", Some([1200.5, -12.25]))]
#[case("1.200,3.000", Some([1.2, 3.0]))]
#[case("1.200;30", None)]
#[case("\"1,200\",\"1,200.5\"", None)]
#[case("1,200\t30", None)]
fn marks_in_numbers_are_read_only_where_they_are_clear(
    #[case] text: &str,
    #[case] numbers: Option<[f64; 2]>,
) {
    let read = open(text, identity).unwrap().numbers();
    let read = read.map(|numbers| numbers.cells.into_vec()).map_err(|error| error.kind());
    assert_eq!(read, numbers.map(Vec::from).ok_or(ErrorKind::Ambiguous));
    // Neither reading is 0.
    assert_eq!(picture(text, |options| options.with_floor(true)), "##");
}

#[test]
fn short_decimals_are_rounded_as_rust_rounds_them() {
    let mut rng = fastrand::Rng::with_seed(1);
    let cells: Vec<_> =
        (0..5000).map(|_| format!("{:.1$}", rng.f64() * 2000.0, rng.usize(..8))).collect();
    let read = open(cells.join(","), identity).unwrap().numbers().unwrap().cells;
    assert_eq!(
        read.into_vec(),
        cells.iter().map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>()
    );
}

#[test]
fn labels_keep_every_digit() {
    let labels =
        |text| open(text, identity).unwrap().labels().map(|labels| labels.cells.into_vec());
    assert_eq!(labels("9007199254740993,2.0,-2"), Ok(vec![9_007_199_254_740_993, 2, -2]));
    assert!(
        labels("1,0.5")
            .unwrap_err()
            .to_string()
            .starts_with("line 1, column 3: found the cell `0.5`")
    );
}

#[rstest]
#[case("0,7\n7,7", None, "")]
#[case("0,7\n7,12", None, "several values")]
#[case("0,7\n7,12", Some(8.0), "")]
#[case("0,7\n7,12", Some(13.0), "no cell reaches")]
fn a_doubtful_floor_gets_a_note(
    #[case] text: &str,
    #[case] threshold: Option<f64>,
    #[case] words: &str,
) {
    let as_floor = |options: Options| options.with_threshold(threshold).with_floor(true);
    let notes = open(text, as_floor).unwrap().mask().unwrap().notes;
    assert_eq!(notes.len(), words.len().min(1));
    assert!(notes.iter().all(|note| note.to_string().contains(words)));
}

#[rstest]
#[case::either_sign("-2.5,1.5,2,-3,-1\n2.5,-1.5,3,-2,1", ".##../#.#.#")]
#[case::whole_numbers("0,1,97,90,3\n4,2,80,95,10\n5,6,7,8,9", "..##./..##./.....")]
#[case::chances("0,0.01,0.97,0.9,0.03\n0.04,0.02,0.8,0.95,0.1\n0,0,0,0,0.2", "..##./..##./.....")]
#[case::a_few_weights("0,0.5\n1.5,0", ".#/#.")]
#[case::two_values("0.1,0.9\n0.9,0.1", ".#/#.")]
fn measurements_are_split_where_the_values_part(#[case] text: &str, #[case] mask: &str) {
    assert_eq!(picture(text, |options| options.with_on("light")), mask);
}
