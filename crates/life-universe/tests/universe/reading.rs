//! Files as they are found, and files that must be refused.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use life_universe::{Error, Options, Universe};
use rstest::rstest;

use crate::{Cells, GLIDER, cells, read};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn refusal(file: impl Read) -> String {
    Universe::read(file, &Options::default()).unwrap_err().to_string()
}

#[rstest]
#[case::rle("#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")]
#[case::rle_tight("x=3,y=3\nbo$2bo$3o!")]
#[case::rle_wrong_size("x = 210515, y = -1\nbo$2bo$3o!")]
#[case::rle_no_header(GLIDER)]
#[case::rle_no_end("x = 3, y = 3\nbo$2bo$3o")]
#[case::rle_other_letters("x = 3, y = 3\n.A$2.A$3A!")]
#[case::rle_text_after("x = 3, y = 3\nbo$2bo$3o! 5o\nzzz")]
#[case::rle_spaces_and_split_count("x = 3, y = 3\nb o $ 2\nbo10\n0b$\n#C between\n3o\n!")]
#[case::plaintext("!Name: Glider $5 b\n.O\n..O\nOOO\n")]
#[case::plaintext_other_letters(".*.\n..o\nO*o\n\n")]
#[case::hashes("!A #1 ship\n.#.\n..#\n###\n")]
#[case::hashes_and_spaces(" #\n  #\n###")]
#[case::ruled_comments("####\n# Glider\n#\n.O\n..O\nOOO")]
#[case::rle_under_a_drawing("###\n# .O.\nbo$2bo$3o!")]
#[case::digits("# 1\n.1.\n..1\n111")]
#[case::life_105("#Life 1.05\n#D text\n#N\n#P 1 0\n*\n\n.*\n#P 0 2\n***\n")]
#[case::life_105_bare_block("#Life 1.05\n#P\n.*\n..*\n#P\n***\n")]
#[case::life_105_no_header("#P 1 0\n*\n.*\n#P 0 2\n***\n")]
#[case::life_106("#Life 1.06\n1 0\n2\t1\n0 2\n+1  2\n2 2\n2 2\n")]
#[case::macrocell("[M2] (golly 2.0)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n")]
fn a_glider_however_it_is_saved(#[case] text: &str) {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let (start, end) = text.as_bytes().split_at(5);
    let variants = [
        text.into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{FEFF}{text}").into(),
        format!("\n\n  {}", text.replace('\n', " \t\n  ")).into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        gzip(text.as_bytes()),
        [gzip(start), gzip(end)].concat(),
    ];
    for file in variants {
        let got = cells(&read(&file, &Options::default()));
        assert_eq!(got, Cells::from_iter([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]), "{file:?}");
    }
}

#[rstest]
#[case::tight_header("x=12, y=4, rule=B3/S23\nbo10b$2bo9b$\n12b$3o9b!", 0, 5, "3 x 4 at (0, 0)")]
#[case::absolute_coordinates(
    "#Life 1.06\n-40 7\n-39 7\n-38 7\n20 -3\n21 -3\n20 -2\n21 -2\n",
    1,
    7,
    "61 x 12 at (-39, -3)"
)]
#[case::long_line(
    &format!("x = 8998, y = 2\n{0}2o${0}2o!", "2o2b".repeat(2249)), 2, 9000, "8998 x 2 at (0, 0)"
)]
#[case::grows_past_header("x = 3, y = 3\nb2o$2o$bo!", 1103, 116, "501 x 525 at (-240, -258)")]
#[case::border_cells("x = 4, y = 4, rule = B3/S23:P4,4\n3o$o2$b3o!", 1, 6, "3 x 4 at (-2, -2)")]
#[case::traffic_light("x = 3, y = 2\n3o$bo!", 10, 12, "9 x 9 at (-3, -4)")]
#[case::position("#CXRLE Pos=-5,7 Gen=3\nx = 1, y = 1\no!", 0, 1, "1 x 1 at (-5, 7)")]
#[case::position_makes_rle("#CXRLE Pos=-5,7\nooo", 0, 3, "3 x 1 at (-5, 7)")]
#[case::position_only_opens_a_file("#C hi\n#CXRLE Pos=-5,7\no!", 0, 1, "1 x 1 at (0, 0)")]
#[case::centred_by_header("x = 5, y = 2, rule = Life:T9,8\no!", 0, 1, "1 x 1 at (-2, -1)")]
#[case::header_too_high("x = 2, y = 20, rule = Life:T9,8\no!", 0, 1, "1 x 1 at (-4, -4)")]
#[case::no_header_on_a_grid("#r Life:T9,8\no!", 0, 1, "1 x 1 at (-4, -4)")]
#[case::every_row_starts_with_a_hash("###\n#.#\n###", 0, 8, "3 x 3 at (0, 0)")]
#[case::first_row_of_hashes("###\n...\n...", 1, 3, "1 x 3 at (1, -1)")]
#[case::blank_row("O\n\n\nO", 0, 2, "1 x 4 at (0, 0)")]
#[case::bang_makes_rle("o\n\n\no!", 0, 2, "2 x 1 at (0, 0)")]
#[case::bang_alone_makes_rle("o\no\n!", 0, 2, "2 x 1 at (0, 0)")]
#[case::macrocell_of_one_leaf("[M2]\n*$", 0, 1, "1 x 1 at (-4, -3)")]
#[case::macrocell_of_level_6(
    "[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 3",
    0,
    2,
    "33 x 33 at (-32, -31)"
)]
#[case::largest_counts(
    "9223372036854775807b9223372036854775807bo!",
    0,
    1,
    "1 x 1 at (18446744073709551614, 0)"
)]
fn placement(
    #[case] file: &str,
    #[case] generations: u32,
    #[case] population: u32,
    #[case] bounds: &str,
) {
    let mut universe: Universe = file.parse().unwrap();
    universe.advance(generations).unwrap();
    assert_eq!(universe.population(), population.into());
    assert_eq!(universe.bounds().unwrap().to_string(), bounds);
}

#[rstest]
#[case("#r 23/36\nx = 1, y = 1\no!")]
#[case("X = 1, Y = 1, Rule = b36s23\no!")]
#[case("#Life 1.05\n#R 23/36\n*")]
#[case("[M2]\n#R HighLife")]
fn rules(#[case] universe: Universe) {
    assert_eq!(universe.ruleset().to_string(), "B36/S23");
}

#[rstest]
#[case("x = 5, y = 2, rule = LifeHistory\nA!")]
#[case("O....\n.")]
fn a_rule_in_the_options_places_the_pattern_as_a_header_would(#[case] file: &str) {
    let options = Options::default().with_ruleset("Life:P9,8".parse().unwrap());
    assert_eq!(cells(&read(file, &options)), Cells::from_iter([(-2, -1)]));
}

#[rstest]
#[case::spaces("   O\n    O\n  OOO")]
#[case::dblife("! a glider\n2k3h@!\n.O\n2.O\n3O")]
#[case::dashes("-X-\n--X\nXXX")]
#[case::dashes_and_hashes("!glider\n-#-\n--#\n###")]
#[case::dashes_under_a_comment("#C glider\n_x\n__x\nxxx")]
#[case::bits("010\n001\n111")]
#[case::squares("□■□\n□□■\n■■■")]
#[case::one_mark_and_spaces(" @\n  @\n@@@")]
#[case::rarer_mark("eaee\neeae\naaae")]
#[case::mcell("#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D glider\n#L .A$..C$2\n#L AaB")]
#[case::life_super("x = 4, y = 3, rule = LifeSuper\nBpAH$X.M$GIKF!")]
#[case::ctrl_z("bo$2bo$3o\r\n\x1a")]
#[case::ctrl_z_after_the_end("bo$2bo$3o\r\n!\x1a")]
#[case::fence("```rle\nbo$2bo$3o!\n```\n")]
#[case::fields("x = 3, y = 3, gen = 1, rule = B3/S23:T0,0, h = 9\nbx$2by$3z9!")]
#[case::history_macrocell(
    "[M2]\n#R LifeHistory\n1 2 1 0 4\n1 0 0 3 0\n1 5 1 0 0\n1 1 0 0 0\n2 1 2 3 4"
)]
fn other_spellings_of_a_glider(#[case] universe: Universe) {
    let bounds = universe.bounds().unwrap();
    let picture =
        universe.window(bounds.left, bounds.top, life_universe::Shape::new(3, 4).unwrap());
    assert_eq!(
        (picture.to_string().as_str(), universe.population()),
        (".#..\n..#.\n###.", 5_u8.into())
    );
}

#[rstest]
#[case("#BOARD 9x8\n#WRAP 1", "B36/S23:T9,8", "3 x 2 at (-1, -1)")]
#[case("#BOARD 10x9", "B36/S23:P10,9", "3 x 2 at (-1, 0)")]
#[case("#WRAP 1", "B36/S23", "3 x 2 at (0, 0)")]
fn an_mcell_board_is_a_grid(#[case] board: &str, #[case] rule: &str, #[case] bounds: &str) {
    let file = format!("#MCell 4.00\n#RULE 23/36\n{board}\n#D Mine\n#L 3A$A");
    let universe = read(file, &Options::default());
    assert_eq!(universe.ruleset().to_string(), rule);
    assert_eq!(universe.bounds().unwrap().to_string(), bounds);
    assert_eq!(universe.comments(), ["Mine"]);
}

#[test]
fn comments_lose_their_markers() {
    let file = "#N Dot\n#O René\n#C  indented\n#C\nx = 1, y = 1\no! after\nmore";
    let expected = ["Name: Dot", "Author: René", " indented", "", "after", "more"];
    assert_eq!(read(file, &Options::default()).comments(), expected);
}

#[test]
fn a_comment_that_is_not_utf_8_is_noted_and_the_pattern_runs() {
    let universe = read(b"#O Ren\xE9\n3o!", &Options::default());
    assert_eq!(universe.population(), 3_u8.into());
    assert_eq!(universe.comments(), ["Author: Ren\u{FFFD}"]);
    assert!(universe.notes()[0].contains("not UTF-8"));
    assert!(read("#O René\n3o!", &Options::default()).notes().is_empty());
}

#[test]
fn an_archive_is_refused_as_one() {
    let tar = [&b"a.rle"[..], &[0; 252], b"ustar\0", GLIDER.as_bytes()].concat();
    assert!(refusal(&gzip(&tar)[..]).contains("a tar archive"));
    assert!(refusal(&b"PK\x03\x04\x14\0"[..]).contains("a zip archive"));
}

#[rstest]
#[case::hashes_under_a_hash_comment(
    "#C blinker\n###\n...",
    "line 2, column 1: this line could be cells"
)]
#[case::hashes_under_a_size("3x2\n###\n...", "line 2, column 1: this line could be cells")]
#[case::hashes_among_letters("###\nOOO", "line 1, column 1: this line could be cells")]
#[case::two_marks_for_life("# title\n#.O\n.O.", "line 2, column 1: this line could be cells")]
#[case::empty("", "line 1, column 1: there is no pattern")]
#[case::only_comments("#C hello\n", "line 2, column 1: there is no pattern")]
#[case::prose("Dear reader,\nhello.", "line 1, column 1: found \"D\"")]
#[case::prose_with_a_digit("\n  hello 2 you", "line 2, column 3: found \"h\"")]
#[case::control_character("bo\u{1b}[2J!", "column 3: found \"\\u{1b}\"")]
#[case::unknown_tag("x = 1, y = 1\r\n\r\n2o3q!", "line 3, column 4: found \"q\"")]
#[case::multi_state("x = 3, y = 1, rule = B3/S23\nABA!", "more than two states")]
#[case::generations(
    "x = 0, y = 0, rule = /2/3\n!",
    "line 1, column 22: rule \"/2/3\": rules with more"
)]
#[case::past_history("[M2]\n#R LifeHistory\n1 0 7 0 1", "line 3, column 5: found state 7")]
#[case::past_super("x = 1, y = 1, rule = LifeSuper\npB!", "found state 26")]
#[case::even_marks("ac\nca", "either of ['a', 'c'] could be the live cells")]
#[case::mcell_game("#MCell 4.00\n#GAME Generations\n#L A", "line 2, column 7: found \"Generations")]
#[case::mcell_board("#MCell 4.00\n#BOARD 40\n#L A", "a size such as 40x30")]
#[case::mcell_tag("#MCell 4.00\n#L 2Az", "line 2, column 6: found \"z\"")]
#[case::mcell_cut_short("#MCell 4.00\n#L A2\n", "cut short")]
#[case::mcell_diversities("#MCell 4.00\n#DIV #SYSTEM,act=1\n#L A", "diversities")]
#[case::timeline("[M2]\n#FRAMES 2 0 2^0\n*$", "line 2, column 1: timelines")]
#[case::spaced_out(". O .\n. . O", "line 1, column 1: the spaces may part the cells")]
#[case::shifted_torus("x = 3, y = 3, rule = B3/S23:T12+3,8\nbo$2bo$3o!", "shifted grids")]
#[case::no_height("x = 3\no!", "expected y = height")]
#[case::header_junk("x = 3, y = 3, z\no!", "expected rule")]
#[case::count_overflows("9223372036854775808o!", "line 1, column 19: the number overflows")]
#[case::count_of_zero("0o!", "the count is 0")]
#[case::count_at_the_end("x = 1, y = 1\no12", "line 2, column 4: expected b, o or $")]
#[case::two_counts("1 2o!", "column 3: found \"2\"")]
#[case::bare_coordinates("1 2\n3 4", "line 1, column 3")]
#[case::endless_run("9223372036854775807o!", "more than 2^30 live cells")]
#[case::long_run("1000000000o!", "does not fit in the memory")]
#[case::bad_position("#CXRLE Pos=1\no!", "expected x,y")]
#[case::negative_generation("#CXRLE Gen=-1\no!", "expected a generation")]
#[case::outside("x = 1, y = 1, rule = Life:T4\n5o!", "outside the grid")]
#[case::tab_for_cells("\tO\nOOO", "line 1, column 2: the rows are indented unevenly")]
#[case::plaintext_digit("!c\n.O\n.1", "line 3, column 2")]
#[case::life_version("#Life 1.07\n", "expected Life 1.05 or Life 1.06")]
#[case::one_coordinate("#Life 1.06\n0 0\n5", "line 3, column 1")]
#[case::coordinate_overflows("#Life 1.06\n0 9223372036854775808", "needs macrocell")]
#[case::child_of_wrong_level("[M2]\n**$**$\n5 0 0 0 1", "line 3, column 9: child 1 has level 3")]
#[case::child_from_the_future("[M2]\n*$\n4 0 0 0 2", "line 3, column 9")]
#[case::wide_leaf("[M2]\n........*$", "line 2, column 9")]
#[case::tall_leaf("[M2]\n$$$$$$$$*", "line 2, column 9")]
#[case::short_node("[M2]\n*$\n4 0 0 1", "line 3, column 1")]
#[case::deep_node("[M2]\n4000000000 0 0 0 0", "a level from 4 to 640")]
#[case::macrocell_states("[M2]\n1 0 1 2 0", "more than two states")]
#[case::macrocell_cut_short("[M2]\n*$\n4 0 0 0 1\n.*$", "line 4, column 1: the last square")]
#[case::rle_cut_short(
    "x = 3, y = 3\nbo$2bo\n",
    "line 2, column 7: the pattern stops in row 2 of 3"
)]
#[case::rle_header_alone("x = 3, y = 3\n", "the pattern stops in row 1 of 3")]
fn refusals(#[case] file: &str, #[case] expected: &str) {
    let message = refusal(file.as_bytes());
    assert!(message.contains(expected), "{message}");
}

#[test]
fn damaged_gzip_is_refused() {
    let mut packed = gzip(b"x = 3, y = 3\nbo$2bo$3o!\n");
    for len in 2..packed.len() {
        let message = refusal(&packed[..len]);
        assert!(message.starts_with("line ") && message.contains("gzip data is"), "{message}");
    }
    let checksum = packed.len() - 8;
    packed[checksum] ^= 1;
    assert!(refusal(&packed[..]).starts_with("line 3, column 1: the gzip data is damaged"));
}

#[test]
fn a_gzip_bomb_is_refused() {
    let bomb = gzip(&vec![b'b'; 1 << 20]).repeat(513);
    assert!(refusal(&bomb[..]).contains("at most 512 MiB"));
}

#[test]
fn a_large_gzip_is_read_whole() {
    let file = [gzip(&vec![b' '; 1 << 20]).repeat(17), gzip(GLIDER.as_bytes())].concat();
    assert_eq!(read(file, &Options::default()).population(), 5u8.into());
}

#[test]
fn endless_comments_are_refused() {
    assert!(
        refusal(format!("o!{}", "\n#".repeat(1 << 21)).as_bytes()).contains("lines of comment")
    );
}

#[test]
fn a_failing_reader_is_an_io_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::PermissionDenied.into())
        }
    }
    assert!(matches!(Universe::read(Broken, &Options::default()), Err(Error::Io(_))));
}
