//! Reading and writing mazes and scenarios.

mod costs;
#[cfg(feature = "pictures")]
mod pictures;
mod surroundings;

use proptest::prelude::*;
use searchwright::maze::{Cell, Grid, Maze, Reader, Scenario, Solver};

use crate::edges::seeded;
use crate::maze_solvers::mazes;

const CLEAN: &str = "S.#.\n.##.\n...G\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    Reader::new().read(bytes.as_ref()).map(|maze| maze.to_string()).map_err(|e| e.to_string())
}

#[test]
fn files_as_people_save_them_give_the_clean_maze() {
    let numpy = |zero: &str, one: &str, separator: &str| {
        let cell = |digit| if digit == '1' { one } else { zero };
        let row = |row: &str| row.chars().map(cell).collect::<Vec<_>>().join(separator);
        ["0010", "0110", "0000"].map(row).join("\n")
    };
    let forms = [
        CLEAN,
        "S.#.\r\n.##.\r\n...G",
        "S.#.\r.##.\r...G\r",
        "S.#.\r\r\n.##.\r\r\n...G\r\r\n",
        "\u{feff}\n\n \nS.#.  \n.##.\t\n...G \n\n  \n",
        "s.#.\n.##.\n...g",
        "S.#.\n.##.\n...E",
        "a.#.\n.##.\n...B",
        "..#.\n.##.\n....",
        "S # \n ## \n   G",
        "\n  █ \n ██ \n    \n\n",
        "S #.\n.##.\n . G",
        "    S.#.\n    .##.\n    ...G",
        "S . # .\n. # # .\n. . . G",
        "S,.,#,.\n.,#,#,.\n.,.,.,G",
        "0010\n0110\n0000 ",
        "S010\n0110\n000G",
        "0,0,1,0\n0, 1, 1, 0,\n\"0\",0,0,0\n,,,\n",
        "sep=;\n0;0;1;0\n0;1;1;0\n0;0;0;0",
        "0\t0\t1\t0\n0\t1\t1\t0\n0\t0\t0\t0",
        " 0  0  1  0\n 0  1  1  0\n 0  0  0  0",
        &numpy("0.000000000000000000e+00", "1.000000000000000000e+00", " "),
        &numpy("0.0", "1.0", ","),
        &numpy("0,0", "1,0", ";"),
        "type octile\r\nheight 3\r\nwidth 4\r\nmap\r\nG.@S\r\n.TW.\r\n....\r\n\r\n",
        "\nTYPE octile\nWidth\t4\nHeight 3\nMAP\n..O.\n.t@.\n....",
    ];
    for form in forms {
        assert_eq!(read(form).as_deref(), Ok(CLEAN), "{form:?}");
        let utf16 =
            || "\u{feff}".encode_utf16().chain(form.trim_matches('\u{feff}').encode_utf16());
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(read(utf16().flat_map(bytes).collect::<Vec<_>>()).as_deref(), Ok(CLEAN));
        }
    }
}

#[test]
fn ambiguous_files_get_the_place_and_the_cause() {
    let cases = [
        ("", "the file is empty"),
        (" \r\n\n", "the file is empty"),
        ("S.#\n.x.\n..G", "line 2, column 2: \"x\" is not a known cell"),
        ("█é█\n███", "line 1, column 2: \"é\""),
        ("MAP\nS.#\n..G", "If this line is a title"),
        ("S.1\n..G", "line 1, column 3"),
        ("S.#\n.A.\n..G", "line 2, column 2: this is a second start, after the one on line 1"),
        ("SGE", "column 3: this is a second goal"),
        ("S.#\n..\n..G", "line 2, column 3: the rows are ragged: this one has 2 cells"),
        ("S.#\n....\n..G", "line 2, column 4: the rows are ragged: this one has 4 cells"),
        ("S #\n#\n  G", "line 2, column 2: the rows are ragged"),
        ("S.#\n\n..G", "line 2, column 1: a blank line is inside"),
        ("S..\n...", "cannot tell where the goal is"),
        ("#..\n...", "the corner 0,0 is on a wall"),
        ("#.#\n...\n#.#", "the border has 4 gaps"),
        ("0,1,2\n0,0,0", "seems to number the columns"),
        ("0,1,5\n0,0,0", "line 1, column 5: \"5\" may be what the cell costs"),
        ("x,y\n0,0", "line 1, column 1"),
        ("0,,0\n0,0,0", "line 1, column 3: this cell is empty"),
        ("0,0\n0,0.5", "line 2, column 3: \"0.5\""),
        ("01 10\n00 00", "line 1, column 1"),
        ("0,0,0\n0,0", "line 2, column 4: the rows are ragged"),
        ("S\0.\0G\0", "A maze can be UTF-8 text"),
        ("\u{93}NUMPY\u{1}\0v\0{'descr': '<i8'}", "a list in brackets such as JSON"),
        ("<svg width=\"9\">\n</svg>", "this kind of file is not read"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", "promises 3 rows of 2 cells, but 2 rows"),
        ("type octile\nheight 1\nwidth 2\nmap\n.#", "line 5, column 2"),
        ("type octile\nheight 900000\nwidth 900000\nmap\n..", "the limit is 1073741824 cells"),
        ("type octile\nheight -1\n", "line 2, column 8: the height is not a count"),
        ("type octile\nheight 1\n..", "line 3, column 1: a map begins with"),
    ];
    for (text, expected) in cases {
        let message = read(text).expect_err(text);
        assert!(message.contains(expected), "{text:?} gave {message:?}");
    }
}

#[test]
fn two_gaps_in_the_border_are_the_ends() {
    assert_eq!(read("## #\n#  #\n# ##").unwrap(), "##S#\n#..#\n#G##\n");
    assert_eq!(read("1111\n1000\n0001\n1111").unwrap(), "####\n#..S\nG..#\n####\n");
}

#[test]
fn the_end_that_is_not_given_is_still_implied() {
    let with = |reader: Reader, text: &str| reader.read(text.as_bytes()).unwrap().to_string();
    assert_eq!(with(Reader::new().start(Cell::new(1, 0)), "#..\n..."), "#S.\n..G\n");
    let gaps = "#.###\n#...#\n##..#";
    assert_eq!(with(Reader::new().start(Cell::new(3, 2)), gaps), "#G###\n#...#\n##.S#\n");
    assert_eq!(with(Reader::new().goal(Cell::new(1, 0)), gaps), "#G###\n#...#\n##S.#\n");
    assert_eq!(with(Reader::new().start(Cell::new(2, 1)), gaps), "#.###\n#.S.#\n##G.#\n");
}

#[test]
fn a_legend_and_given_ends_override_the_file() {
    let with = |legend: &str, text: &str| {
        let reader = Reader::new().legend(legend.parse().unwrap());
        reader.read(text.as_bytes()).map(|maze| maze.to_string()).ok()
    };
    assert_eq!(with("wall=+-,start=@, goal=$", "@ + \n -- \n   $").as_deref(), Some(CLEAN));
    assert_eq!(with("wall=0,open=1", "1,1,0,1\n1,0,0,1\n1,1,1,1").as_deref(), Some(CLEAN));
    assert_eq!(with("wall=.,open= ", "S . \n .. \n   G").as_deref(), Some(CLEAN));
    assert_eq!(with("wall=X", CLEAN), None);
    assert_eq!(with("start=1,goal=2", "1.#.\n.##.\n...2").as_deref(), Some(CLEAN));
    assert_eq!(with("wall=1", "S.1.\n.11.\n...G").as_deref(), Some(CLEAN));
    assert_eq!(with("wall=1", "S1.\n..G").as_deref(), Some("S#.\n..G\n"));
    assert_eq!(with("wall=0,open=1", "1.0 0.0\n1.0 1.0").as_deref(), Some("S#\n.G\n"));
    assert_eq!(with("wall=0,open=1", "1. 0.\n1. 1.").as_deref(), Some("S#\n.G\n"));
    assert_eq!([with("open=.", "S . 1\n. . G"), with("wall=#", "#0#\n#0#")], [None, None]);
    let map = "type octile\nheight 2\nwidth 3\nmap\n.W@\n...";
    assert_eq!(with("open=.W", map).as_deref(), Some("S.#\n..G\n"));
    assert!(
        ["", "wall=", "door=D", "wall=X,open=X"]
            .iter()
            .all(|text| { text.parse::<searchwright::maze::Legend>().is_err() })
    );
    let moved = |cell| Reader::new().start(cell).read(CLEAN.as_bytes()).map_err(|e| e.to_string());
    assert_eq!(moved(Cell::new(3, 0)).unwrap().to_string(), "..#S\n.##.\n...G\n");
    assert_eq!(moved(Cell::new(2, 0)).unwrap_err(), "the start 2,0 is on a wall");
    assert!(moved(Cell::new(4, 0)).unwrap_err().contains("outside"));
}

#[test]
fn a_scenario_counts_matches_mismatches_and_skips() {
    let grid = Reader::new().read_grid(&b"..#.\n..#.\n"[..]).unwrap();
    let rows = "version 1.0\r\n0\tmy maps/a.map\t4\t2\t0\t0\t1\t1\t1.41\r\n0 a 4 2 0 0 3 0 0\n\
                0 a 4 2 1 1 1 1 0\n0 a 4 2 0 0 2 0 2\n0 a 4 2 0 0 1 0 1.02\n\n";
    let scenario = Scenario::read(grid.clone(), rows.as_bytes()).unwrap();
    for solver in [Solver::AStarOctile, Solver::JumpPoint] {
        let tally = scenario.run(solver).unwrap();
        let wrong: Vec<_> =
            tally.mismatched.iter().map(|(query, found)| (query.line, *found)).collect();
        assert_eq!((tally.matched, tally.skipped, wrong), (3, 1, vec![(6, Some(1.0))]));
    }
    let error = |row: &str| Scenario::read(grid.clone(), row.as_bytes()).unwrap_err().to_string();
    assert!(error("0 a 4 3 0 0 1 1 1").contains("for a 4 × 3 map"));
    assert!(error("0 a 4 2 0 0 9 1 1").starts_with("line 1, column 13: the goal 9,1 is outside"));
    assert!(error("0 a 4 2 0 0 1 1 NaN").starts_with("line 1, column 17"));
    assert!(error("0 a 4 2 0 0").contains("nine fields"));
    assert_eq!(error("version 1\n"), "the file is empty");
}

#[test]
fn a_scenario_without_a_version_may_leave_out_the_size() {
    let run = |rows: &str| Scenario::read(Grid::open(4, 2).unwrap(), rows.as_bytes());
    let scenario = run("0 a.map 0 0 3 0 3\n1 my own maps/a.map 0 0 1 1 1.41").unwrap();
    assert_eq!(scenario.run(Solver::JumpPoint).unwrap().matched, 2);
    assert!(run("0 a.map 4 2 0 0 1 1").is_err());
    assert!(run("version 1\n0 a.map 4 2 0 0 1").unwrap_err().to_string().contains("nine fields"));
}

#[test]
fn water_is_open_between_two_ends_on_water() {
    let map = "type octile\nheight 2\nwidth 3\nmap\nWWW\n...";
    let mut file = Reader::new().read_file(map.as_bytes()).unwrap();
    let water = file.take_water().unwrap();
    let rows = "0 m 3 2 0 0 2 0 2\n0 m 3 2 0 1 2 1 2\n0 m 3 2 0 0 2 1 2";
    let scenario = Scenario::read(file.into_grid(), rows.as_bytes()).unwrap().water(water);
    let tally = scenario.run(Solver::AStarOctile).unwrap();
    assert_eq!((tally.matched, tally.skipped), (2, 1));
    let afloat = Reader::new().start(Cell::new(0, 0)).goal(Cell::new(2, 0));
    assert_eq!(afloat.read(map.as_bytes()).unwrap().to_string(), "S.G\n###\n");
}

/// Bytes that are often nearly a file.
fn near_files() -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        ".",
        "#",
        "0",
        "1",
        "S",
        "G",
        "&",
        " ",
        ",",
        ";",
        "\t",
        "\n",
        "\r",
        "\"",
        "█",
        "\u{a0}",
        "1.0",
        "\u{feff}",
        "type octile\n",
        "height 2\n",
        "width 2\n",
        "map\n",
        "sep=",
        "P2 ",
        "BM",
        "2 ",
        "[",
        "]",
        "],[",
        "{",
        "'",
        "//",
        "title",
        "```",
    ];
    let text = prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..14);
    prop_oneof![9 => text.prop_map(|pieces| pieces.concat().into_bytes()), 1 => any::<Vec<u8>>()]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn writing_then_reading_is_the_identity(maze in mazes()) {
        let text = maze.to_string();
        prop_assert_eq!(&text.parse::<Maze>().unwrap(), &maze);
        prop_assert_eq!(&text.replace('.', " ").replace('#', "█").parse::<Maze>().unwrap(), &maze);
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_bytes_give_a_maze_or_an_error(bytes in near_files()) {
        match read(&bytes) {
            Ok(text) => prop_assert_eq!(read(&text), Ok(text)),
            Err(message) => prop_assert!(message.len() < 500, "{message}"),
        }
        if let Ok(maze) = Reader::new().costs().read(&bytes[..]) {
            prop_assert_eq!(Reader::new().costs().read(maze.to_string().as_bytes()).unwrap(), maze);
        }
        if let Ok(scenario) = Scenario::read(Grid::open(3, 3).unwrap(), &bytes[..]) {
            prop_assert!(scenario.run(Solver::JumpPoint).is_ok());
        }
    }
}
