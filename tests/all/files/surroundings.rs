//! Mazes in brackets, and with other text around them.

use searchwright::maze::{Cell, ReadError, Reader};

use super::{CLEAN, read};

#[test]
fn titles_notes_sizes_and_fences_are_skipped() {
    let numbers = "0 0 1 0\n0 1 1 0\n0 0 0 0\n";
    let around = [
        ("Level 3 (4 x 3)\n\n", ""),
        ("My maze\n", "the end"),
        ("Maze\n====\n", ""),
        ("# Stage 1\n\n```text\n", "```\n\nSolve it with BFS.\n"),
        ("Лабиринт\n", ""),
        ("4 3\n", ""),
        ("3x4\n\n", ""),
        ("Puzzle of the day\n3, 4\n", "\n-----\n"),
        ("3\n", ""),
        ("maze = \"\"\"\n", "\"\"\"\n"),
        ("", "\nexpected path: (0,0), (0,1), (0,2)\n"),
    ];
    for (above, below) in around {
        for rows in [CLEAN, numbers] {
            let text = format!("{above}{rows}{below}");
            assert_eq!(read(&text).as_deref(), Ok(CLEAN), "{text}");
            assert_eq!(read(text.replace('\n', "\r\n")).as_deref(), Ok(CLEAN), "{text}");
        }
    }
    let sheet = "My maze,,,\n,,,\ncol0,colA,colB,colC\n0,0,1,0\n0,1,1,0\n0,0,0,0\n,,,\n";
    assert_eq!(read(sheet).as_deref(), Ok(CLEAN));
    assert_eq!(read(b"Gr\xf6\xdfe vier\nS.#.\n.##.\n...G").as_deref(), Ok(CLEAN));
}

#[test]
fn lists_are_read_as_each_language_writes_them() {
    let lists = [
        "[[0, 0, 1, 0], [0, 1, 1, 0], [0, 0, 0, 0]]",
        "{0,0,1,0},\n{0,1,1,0},\n{0,0,0,0}",
        "[0, 0, 1, 0]\n[0, 1, 1, 0]\n[0, 0, 0, 0]\n",
        "[[0. 0. 1. 0.]\n [0. 1. 1.\n  0.]\n [0. 0. 0. 0.]]",
        "maze = np.array([[0, 0, 1, 0],  # row (0)\n  [0, 1, 1, 0],\n  [0, 0, 0, 0]], dtype=int)",
        "DIRS = [(0, 1), (1, 0), (0, -1), (-1, 0)]\nm = ((0,0,1,0), (0,1,1,0), (0,0,0,0),)",
        "#define N 4\nint maze[3][N] = {\n\t{0, 0, 1, 0}, /* top */\n\t{0, 1, 1, 0}, // {1}\n\t{0, 0, 0, 0}\n};",
        "int maze[] = {\n  0, 0, 1, 0,\n  0, 1, 1, 0,\n  0, 0, 0, 0 };",
        "M = [0 0 1 0; 0 1 1 0; 0 0 0 0];",
        "{\"name\": \"one\", \"grid\": [\n[\n\t0,\n\t0,\n\t1,\n\t0\n],\n[0,1,1,0],[0,0,0,0]]}",
        "[\"S.#.\", \".##.\", \"...G\"]",
        "const char *maze[] = {\n  \"S # \",\n  \" ## \",\n  \"   G\",\n};",
        "[['S', ' ', '#', ' '], [' ', '#', '#', ' '], [' ', ' ', ' ', 'G']]",
    ];
    for list in lists {
        assert_eq!(read(list).as_deref(), Ok(CLEAN), "{list}");
    }
}

#[test]
fn spaces_outside_the_rows_are_no_cells() {
    assert_eq!(read("S # \n ##   \n   G ").as_deref(), Ok(CLEAN));
    let walled = "# ###\n#   #\n### #\n";
    for text in [walled.replace('\n', " \n"), format!("  {}", walled.replace('\n', "\n  "))] {
        assert_eq!(read(&text).unwrap(), "#S###\n#...#\n###G#\n", "{text}");
    }
    let reader = Reader::new().legend("wall=%,start=P,goal=.".parse().unwrap());
    let pacman = reader.read(&b"%%%%%\n%P .% \n%%%%%\n"[..]).unwrap();
    assert_eq!(pacman.to_string(), "#####\n#S.G#\n#####\n");
}

#[test]
fn a_row_is_never_dropped_for_a_title() {
    let cases = [
        ("..xyz\n.....\n.....", "line 1, column 3"),
        (".....\n.....\n..... // last row", "line 3"),
        ("Maze: ..#.\n.##.\n....", "line 1"),
        ("SXXG\n....\n....", "line 1, column 2"),
        ("start,0,0\n0,1,0\n0,0,0", "line 1, column 1"),
        ("nan nan nan\n0 1 0\n0 0 0", "line 1, column 1"),
        ("1 1\n0 0 0\n0 0 0", "ragged"),
        ("[[0,0,0],\n [0,1,0],\n [0,0", "line 2, column 3: after this row"),
        ("{0,0,0},\n...\n{0,1,0},\n{0,0,0}", "a second maze"),
        ("[0, 0, 1, 0]", "line 1"),
        ("[\n0,\n0,\n1,\n0\n]", "does not say where its rows end"),
        ("[[True, False], [False, False]]", "\"True\" is not a known cell"),
    ];
    for (text, expected) in cases {
        let message = read(text).expect_err(text);
        assert!(message.contains(expected), "{text:?} gave {message:?}");
    }
}

#[test]
fn each_cause_has_its_own_error() {
    let error = |text: &str| Reader::new().read(text.as_bytes()).unwrap_err();
    assert!(matches!(error("4 5\nS.#.\n...G"), ReadError::WrongSize { line: 1, height: 2, .. }));
    let two = error("first\nS.G\n\nsecond\nS#G");
    assert!(matches!(two, ReadError::SeveralMazes { line: 5, .. }));
    assert!(matches!(error("1411\n1919"), ReadError::UnexpectedCost { line: 1, column: 2, .. }));
    assert!(matches!(error("S..\n.G"), ReadError::Ragged { cells: 2, width: 3, .. }));
    assert!(matches!(error("S?G"), ReadError::UnknownCell { column: 2, .. }));
}

#[test]
fn ends_that_a_note_gives_are_not_passed_over() {
    for text in ["start: 1 0\n\n0,0\n0,0", "{\"maze\": [[0,0],[0,0]], \"start\": [1, 0]}"] {
        assert!(read(text).unwrap_err().contains("line 1 seems to give it"), "{text}");
        let reader = Reader::new().start(Cell::new(1, 0)).goal(Cell::new(0, 1));
        assert_eq!(reader.read(text.as_bytes()).unwrap().to_string(), ".S\nG.\n");
    }
}

#[test]
fn text_that_begins_like_an_image_is_text() {
    for (legend, text) in
        [("start=P", "P110\n000G"), ("start=P", "P1\n0G"), ("start=B,wall=M", "BM\n.G")]
    {
        let maze = Reader::new().legend(legend.parse().unwrap()).read(text.as_bytes()).unwrap();
        assert!(maze.to_string().starts_with("S#"), "{text}");
    }
}
