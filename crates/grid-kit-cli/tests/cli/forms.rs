//! One mask, saved every way: each must read as the clean one, or be refused with its cause.

use png::ColorType::{self, Grayscale, GrayscaleAlpha, Rgb, Rgba};
use rstest::rstest;
use serde_json::{Value, json};

use crate::{Outcome, run, utf16};

/// `0110 / 0000 / 1001`, which has no symmetry from top to bottom.
const MASK: [[u8; 4]; 3] = [[0, 1, 1, 0], [0, 0, 0, 0], [1, 0, 0, 1]];

fn expected() -> Value {
    let region = |area: u8, top: u8, left: u8| json!({"area": area, "perimeter": 2 * area + 2, "top": top, "left": left, "rows": 1, "cols": area});
    json!({"count": 3, "regions": [region(2, 0, 1), region(1, 2, 0), region(1, 2, 3)]})
}

fn regions(flags: &str, file: impl AsRef<[u8]>) -> Outcome {
    let args: Vec<&str> =
        ["regions", "-", "--json"].into_iter().chain(flags.split_whitespace()).collect();
    run(&args, file)
}

#[rstest]
#[case::digits("", "0110\n0000\n1001\n")]
#[case::other_digits("--on 0 --invert", "0270\n0000\n9001\n")]
#[case::hashes("", ".##.\n....\n#..#\n")]
#[case::hashes_and_spaces("", " ## \n    \n#  #\n")]
#[case::noughts("", "OXxO\noooo\nXOOX\n")]
#[case::spaced_noughts("", "O X X O\nO O O O\nX O O X\n")]
#[case::spaced_hashes("", ". # # .\n. . . .\n# . . #\n")]
#[case::padded("", "  .##. \n  ....\n  #..#\t\n")]
#[case::titled_picture("", "Level 1\n\n.##.\n....\n#..#\n")]
#[case::title_of_the_same_width("--skip-rows 1", "mask\n0110\n0000\n1001\n")]
#[case::quoted_rows("", "\".##.\",\n\"....\",\n\"#..#\"\n")]
#[case::commas("", "0,1,1,0\n0,0,0,0\n1,0,0,1\n")]
#[case::trailing_commas("", "0, 1, 1, 0,\n0, 0, 0, 0,\n1, 0, 0, 1\n")]
#[case::decimal_commas("", "sep=;\n0,0;1,0;0,5;0\n0;0;0;0\n1,0;0,0;0,0;-2,25\n")]
#[case::tabs("", "0\t255\t255\t0\n0\t0\t0\t0\n255\t0\t0\t255\n")]
#[case::bars("", "|0|1|1|0|\n|0|0|0|0|\n|1|0|0|1|\n")]
#[case::aligned("--on 0 --invert", " 0 10  1  0\n 0  0  0  0\n-1  0  0 12\n")]
#[case::quoted("", "\"0\",\"1.0\",\"1,5\",\"0\"\n0,0,0,0\n\"1\",\"0\",\"0\",\"1\"\n")]
#[case::booleans("", "FALSE,TRUE,TRUE,FALSE\nfalse,False,0,0\nTRUE,FALSE,FALSE,True\n")]
#[case::savetxt("", "# 3 4\n0.00e+00 1.00e+00 1e-9 -0.0\n0 0 0 0\n1.0 0.0 0.0 1.0\n")]
#[case::title_and_header("", "Survey 7,,,\n,,,\na,b,c,d\n0,1,1,0\n0,0,0,0\n1,0,0,1\n,,,\n")]
#[case::margins("", ",,,,\n,0,1,1,0\n,0,0,0,0\n,1,0,0,1\n")]
#[case::table_of_noughts("", "c1,c2,c3,c4\nO,X,X,O\nO,O,O,O\nX,O,O,X\n")]
#[case::lettered_noughts("--skip-rows 1", "A,B,C,D\nO,X,X,O\nO,O,O,O\nX,O,O,X\n")]
#[case::sized_picture("", "3 4\n.##.\n....\n#..#\n")]
#[case::sized_table("", "3 4\n0 1 1 0\n0 0 0 0\n1 0 0 1\n")]
#[case::fenced("", "```csv\n0,1,1,0\n0,0,0,0\n1,0,0,1\n```\n")]
#[case::commented("", "// the mask\n\nm = [[0,1,1,0],[0,0,0,0],[1,0,0,1]]\n")]
#[case::json("", "[[0,1,1,0],[0,0,0,0],[1,0,0,1]]\n")]
#[case::numpy_print("", "[[0. 1. 1. 0.]\n [0. 0. 0. 0.]\n [1. 0. 0. 1.]]\n")]
#[case::numpy_repr(
    "",
    "m = np.array([[0, 1, 1, 0],\n [0, 0, 0, 0],\n [1, 0, 0, 1]], dtype=uint8)\n"
)]
#[case::bare_rows("", "[0,1,1,0],\n[0,0,0,0],\n[1,0,0,1]\n")]
#[case::strings("", "['.##.', '....', '#..#']\n")]
#[case::map("", "type octile\nheight 3\nwidth 4\nmap\n@.GT\nOW@@\nS@@.\n")]
#[case::plain_pbm("", "P1\n# 1 is black\n4 3\n1 0 0 1\n1 1 1 1\n0 1 1 0\n")]
#[case::plain_pgm("", "P2\n4 3\n9\n0 9 9 0\n0 0 0 0\n9 0 0 9\n")]
#[case::on("--on é*", "-é*-\n----\n*--é\n")]
#[case::invert("--invert", "1001\n1111\n0110\n")]
#[case::threshold("--threshold 0.5", "0.1 0.5 7 0\n0 0.4 0 -3\n1 0 0 1\n")]
#[case::pandas("--skip-cols 1", ",0,1,2,3\n0,0,1,1,0\n1,0,0,0,0\n2,1,0,0,1\n")]
#[case::skipped("--skip-rows 1 --skip-cols 1", "id,1,2,3,4\nr1,0,1,1,0\nr2,0,0,0,0\nr3,1,0,0,1\n")]
#[case::skipped_literal("--skip-rows 1", "[['a'],[0,1,1,0],[0,0,0,0],[1,0,0,1]]\n")]
fn a_text_reads_like_the_clean_one_however_it_is_saved(#[case] flags: &str, #[case] text: &str) {
    let windows = text.replace('\n', "\r\n");
    let saved: [Vec<u8>; 7] = [
        text.into(),
        text.trim_end_matches('\n').into(),
        format!("\n\n{text}\n\n").into(),
        format!("\u{feff}{windows}").into(),
        text.replace('\n', "\r").into(),
        utf16(&windows),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for (index, bytes) in saved.into_iter().enumerate() {
        assert_eq!(regions(flags, bytes).json(), expected(), "way {index}");
    }
}

#[rstest]
#[case::ragged("", "01\n1\n011\n", "stdin: line 2, column 1: row 1 has 1 cell; expected 2")]
#[case::short_last_row("", "0,1\n1,0\n1\n", "line 3, column 1: row 2 has 1 cell")]
#[case::two_grids("", "01\n10\n\n01\n10\n", "line 3, column 1: row 2 is blank")]
#[case::numbered_columns("", "0,1,2\n0,1,0\n1,0,1\n", "--skip-rows 1")]
#[case::numbered_from_one("", "1 2\n0 1\n1 0\n", "--skip-rows 1")]
#[case::numbered_rows("", "a,b,c\n1,1,0\n2,0,1\n3,0,0\n", "--skip-cols 1")]
#[case::pandas("", ",0,1\n0,1,0\n1,0,1\n", "--skip-cols 1")]
#[case::labels("", "r1,0,1\nr2,1,0\n", "line 1, column 1: `r1` is not a cell")]
#[case::slip_in_the_first_row(
    "",
    "0,1,l\n1,0,1\n",
    "line 1, column 5: found `l`; expected a number"
)]
#[case::missing_values("", "nan,nan\n1,0\n", "line 1, column 1: `nan` is not a cell")]
#[case::empty_cell("", "0,1,0\n1,,1\n", "line 2, column 3: an empty cell")]
#[case::row_of_totals("", "0,1\n1,0\nTotal,1\n", "line 3, column 1: `Total` is not a cell")]
#[case::code("", "f(new int[][]{{0,1},{1,0}})", "column 14: a matrix literal after other text")]
#[case::digits_and_commas("", "0110,\n1001,\n", "line 1, column 5: found `,`")]
#[case::no_break_spaces("", "1\u{a0}0\n0\u{a0}1\n", "line 1, column 2: found")]
#[case::elided("", "[[0 1 ... 1]]", "column 7: `...` is not a cell")]
#[case::control("", "#\u{1b}#\n", r"column 2: `\u{1b}` is not a cell")]
#[case::short_map("", "type octile\nheight 2\nwidth 2\nmap\n..\n", "ends after 1 row")]
#[case::long_map("", "type octile\nheight 1\nwidth 1\nmap\n.\n.\n", "line 6, column 1: a row past")]
#[case::wide_map("", "type octile\nheight 1\nwidth 2\nmap\n...\n", "expected the width, 2")]
#[case::strange_terrain(
    "",
    "type octile\nheight 1\nwidth 2\nmap\n.?\n",
    "line 5, column 2: found `?`"
)]
#[case::spreadsheet("", "PK\x03\x04", "save the grid as CSV")]
#[case::binary("", "\x01\0\0\x07", "binary")]
#[case::empty("", "", "the grid is missing")]
#[case::cut_short("", "P5\n4 4\n255\nabc", "cut short")]
#[case::invert_letters("--invert", "ab\n", "--on")]
#[case::threshold_of_letters("--threshold 1", "#.\n", "expected a number")]
#[case::characters_among_numbers("--on x", "0,255\n", "not a list of numbers")]
#[case::characters_among_pixels("--on x", "P1 1 1 0", "expected light, dark or values")]
#[case::threshold_too_high("--threshold 256", "P2 1 1 255 7", "at most 255")]
#[case::skip_all("--skip-cols 2", "01\n", "no cells are left")]
fn a_doubtful_file_is_refused_with_its_cause(
    #[case] flags: &str,
    #[case] text: &str,
    #[case] cause: &str,
) {
    regions(flags, text).fails(1, cause);
}

#[rstest]
#[case::really_cells("--skip-rows 0", "0,1,2\n0,1,0\n", 2)]
#[case::one_column("", "1.0\n0.0\n1.0\n", 2)]
#[case::one_column_of_booleans("", "TRUE\nFALSE\nTRUE\n", 2)]
#[case::letters("", "abca\naaba\n", 5)]
#[case::letters_over_dots("", "abc\n...\n", 4)]
#[case::wide_letters("", "αβ\nαα\n", 2)]
#[case::table_of_letters("", "a,b\na,a\n", 2)]
#[case::brackets("", "[][]\n[][]\n", 4)]
#[case::a_row_of_spaces_on_top("--invert", "   \n# #\n", 1)]
#[case::commas_for_floor("", "#####\n,,,,,\n##,##\n", 3)]
#[case::nothing("", "[]", 0)]
fn look_alikes_are_told_apart(#[case] flags: &str, #[case] text: &str, #[case] count: usize) {
    assert_eq!(regions(flags, text).json()["count"], count);
}

#[test]
fn a_title_may_be_in_any_code_page_but_a_cell_must_be_utf8() {
    assert_eq!(regions("", b"Le caf\xe9\n0110\n0000\n1001\n").json(), expected());
    regions("", b"\xc3\xa9\n\xc3").fails(1, "line 2, column 1: a character that is not UTF-8");
}

#[test]
fn a_slip_that_turns_a_mask_into_letters_is_pointed_out() {
    assert!(regions("", "0110\n1O01\n").stderr.contains("line 2, column 2: found `O`"));
    assert_eq!(regions("", "abab\nabXO\n").stderr, "");
}

/// The mask, with these bytes for each pixel that is off and on.
fn pixels(off: &[u8], on: &[u8]) -> Vec<u8> {
    MASK.as_flattened().iter().flat_map(|&cell| if cell == 1 { on } else { off }).copied().collect()
}

fn png(colour: ColorType, off: &[u8], on: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 4, 3);
    encoder.set_color(colour);
    if on.len() > colour.samples() {
        encoder.set_depth(png::BitDepth::Sixteen);
    }
    encoder.write_header().unwrap().write_image_data(&pixels(off, on)).unwrap();
    file
}

#[test]
fn images_of_every_depth_read_alike() {
    let mut palette = Vec::new();
    let mut encoder = png::Encoder::new(&mut palette, 4, 3);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Two);
    encoder.set_palette([9, 9, 9, 255, 0, 0, 0, 0, 0].as_slice());
    encoder.set_trns([0, 255, 0].as_slice());
    // Red, and two colours that are transparent.
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&[0b0001_0110, 0b1010_0000, 0b0100_1001])
        .unwrap();

    let files = [
        palette,
        png(Grayscale, &[0], &[1]),
        png(Grayscale, &[0, 0], &[0, 1]),
        png(Rgb, &[0; 3], &[0, 0, 1]),
        png(GrayscaleAlpha, &[255, 0], &[255; 2]),
        png(Rgba, &[255, 255, 255, 255, 255, 255, 0, 0], &[255; 8]),
        png(Rgba, &[255, 255, 255, 0], &[255; 4]),
        oxideav_bmp::encode_rgb8(
            4,
            3,
            &pixels(&[0; 3], &[255; 3]),
            &oxideav_bmp::EncodeOptions::new(),
        )
        .unwrap(),
        b"P4\n4 3\n\x90\xf0\x60".to_vec(),
    ];
    for (index, file) in files.iter().enumerate() {
        assert_eq!(regions("", file).json(), expected(), "file {index}");
    }
    assert_eq!(regions("--threshold 128", png(Grayscale, &[127], &[128])).json(), expected());
    assert_eq!(regions("--threshold 32896", png(Rgb, &[127; 6], &[128; 6])).json(), expected());
    let deep = png(Grayscale, &999_u16.to_be_bytes(), &1000_u16.to_be_bytes());
    assert_eq!(regions("--threshold 1000", deep).json(), expected());
}

#[test]
fn the_summary_says_what_is_on_and_why() {
    let summary = |file: &str| run(&["regions", "-"], file).ok();
    assert!(summary("P1 3 3 000 010 000").contains(
        "on: dark pixels, since light covers 100% of the border, as paper does (1 cell)"
    ));
    assert!(summary("P1 3 3 000 010 001").contains("give --on dark"));
}
